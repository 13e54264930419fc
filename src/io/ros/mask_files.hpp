#pragma once

// The files of filter masks. These are defined only with yaml-cpp.

#include <optional>

#include "io/ros/cells.hpp"

namespace wayfield::io {

/// From its YAML file or its image. `map` gets the names of the files.
[[nodiscard]] RosLayer read_mask_file(Source& source, RosRole role, Reading& map);

/// The costs that a speed mask's YAML file gives to the map's cells, as a layer of `costs`.
[[nodiscard]] Reading read_mask_as_costs(Source& source, const Reading& map);

/// The same for a speed mask's image. None if it is an ordinary picture of costs.
[[nodiscard]] std::optional<Reading> read_mask_image_as_costs(Source& source, const Reading& map);

}  // namespace wayfield::io
