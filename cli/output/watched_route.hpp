#pragma once

// Pictures of the cells that a search expands.

#include <span>
#include <vector>

#include "wayfield/pathfinder.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::cli {

[[nodiscard]] Overlay overlay_of(const Route& route, const Query& query,
                                 std::span<const Cell> expanded = {});

/// Searches, and adds each cell that it expands to `expanded`.
[[nodiscard]] Route watched_route(const Pathfinder& finder, const Query& query,
                                  std::vector<Cell>& expanded);

/// A panel for each route. Each search runs again, watched; the times stay those of `routes`.
[[nodiscard]] Picture comparison_of(const Map& map, Query query, std::span<const Route> routes);

}  // namespace wayfield::cli
