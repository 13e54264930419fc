#pragma once

#include <cstdint>
#include <string>

#include "io/ros/cells.hpp"

namespace wayfield::io {

/// A message holds 0.05 in 32 bits, which make it 0.0500000007. This gives the 0.05 back.
[[nodiscard]] double as_written(double number);

/// Checks it, and makes each percent from `lethal` up `kOccupied`.
[[nodiscard]] RosLayer layer_in_memory(const Occupancy& occupancy, std::string name,
                                       std::uint8_t lethal);

}  // namespace wayfield::io
