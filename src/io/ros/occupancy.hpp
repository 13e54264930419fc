#pragma once

#include <cstdint>
#include <vector>

#include "io/reading.hpp"

namespace wayfield::io {

inline constexpr std::uint8_t kOccupied = 100;
inline constexpr std::uint8_t kUnknownSpace = 255;

enum class RosRole : std::uint8_t { map, keep_out, speed };

/// Each cell's occupancy, from 0 to `kOccupied`, or else `kUnknownSpace`. `reading` gets the map's
/// size, frame and files. Defined only with yaml-cpp.
[[nodiscard]] std::vector<std::uint8_t> read_occupancy(Source& source, RosRole role,
                                                       Reading& reading);

}  // namespace wayfield::io
