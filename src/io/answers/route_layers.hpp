#pragma once

// The names of the layers that hold one route, and many.

namespace wayfield::io {

inline constexpr const char* kRouteLayer = "route";
inline constexpr const char* kRoutesLayer = "routes";
inline constexpr const char* kCorridorLayer = "corridor";
inline constexpr const char* kCorridorsLayer = "corridors";

}  // namespace wayfield::io
