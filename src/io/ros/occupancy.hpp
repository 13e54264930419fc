#pragma once

#include <cstdint>
#include <vector>

#include "io/reading.hpp"

namespace wayfield::io {

inline constexpr std::uint8_t kOccupied = 100;
inline constexpr std::uint8_t kUnknownSpace = 255;

/// Each cell's occupancy as a map server publishes it: from 0 to `kOccupied`, or `kUnknownSpace`.
/// `reading` gets the map's size, frame, files and warnings. Defined only with yaml-cpp.
[[nodiscard]] std::vector<std::uint8_t> read_occupancy(Source& source, Reading& reading);

}  // namespace wayfield::io
