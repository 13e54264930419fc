#pragma once

// Nav2's filter masks, which are ROS maps themselves.

#include <cstdint>
#include <vector>

#include "io/ros/cells.hpp"

namespace wayfield::io {

/// From its file or from memory. `map` gets the names of the files.
[[nodiscard]] RosLayer read_mask(const FilterMask& mask, RosRole role, Reading& map);

/// For each of the map's cells, the highest value of the mask's cells that overlap it. So a thin
/// line is never lost, and never spreads past the cells that it lies on. Unknown space counts as 0.
[[nodiscard]] std::vector<std::uint8_t> marks_on_map(RosLayer mask, const Reading& map);

}  // namespace wayfield::io
