#pragma once

#include "wayfield/output_layer.hpp"

namespace wayfield::io {

inline constexpr const char* kRouteLayer = "route";
inline constexpr const char* kRoutesLayer = "routes";

/// The layer of a file that holds one route, which has a path.
[[nodiscard]] OutputLayer layer_of_one(const Route& route, MapView map);

}  // namespace wayfield::io
