#pragma once

#include <string>

#include "wayfield/map.hpp"

namespace wayfield::io {

/// In the largest unit that keeps it whole, if the map's costs have one: "90 min", "2 km", "7.5".
[[nodiscard]] std::string level_text(double level, MapView map);

}  // namespace wayfield::io
