#pragma once

// Nav2's filter masks, which are ROS maps themselves. These are defined only with yaml-cpp.

#include <cstdint>
#include <optional>
#include <vector>

#include "io/reading.hpp"

namespace wayfield::io {

/// Raises the `occupancy` of each of the map's cells to the highest that the mask has over it.
void add_keep_out_mask(Source& source, Reading& map, std::vector<std::uint8_t>& occupancy);

/// The costs that a speed mask's YAML file gives to the map's cells.
[[nodiscard]] Reading read_speed_mask(Source& source, const Reading& map);

/// The same for a speed mask's image. None if it is an ordinary picture of costs.
[[nodiscard]] std::optional<Reading> read_speed_image(Source& source, const Reading& map);

}  // namespace wayfield::io
