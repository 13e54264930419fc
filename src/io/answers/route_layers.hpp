#pragma once

// The names of the layers that hold one route, and many.

namespace wayfield::io {

inline constexpr const char* kRouteLayer = "route";
inline constexpr const char* kRoutesLayer = "routes";

}  // namespace wayfield::io
