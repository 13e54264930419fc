#pragma once

// What stands in a vehicle's way, and what to change.

#include <string>

#include "wayfield/explain.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::io {

/// For a query whose start or goal is on open ground but has no room for the body, or whose goal is
/// unreachable although an agent that steps could reach it. Otherwise it is empty.
[[nodiscard]] std::string vehicle_advice(Status status, const Query& query, Pathfinder& finder,
                                         MapView map, const ExplainOptions& options);

}  // namespace wayfield::io
