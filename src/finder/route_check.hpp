#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include "finder/finder.hpp"

namespace wayfield::detail {

/// Whether a step may be barred by the steps before it.
[[nodiscard]] bool limits_turns_or_runs(Model& model);

/// Visits each smoothed leg that replaces several steps, as the positions of its ends in the path.
void for_each_shortcut(const Route& route, const auto& visit) {
  std::size_t start = 0;
  for (std::size_t i = 1; i < route.waypoints.size(); ++i) {
    std::size_t end = std::min(start + 1, route.steps());
    while (end < route.steps() && route.path[end] != route.waypoints[i]) ++end;
    if (end > start + 1) visit(start, end);
    start = end;
  }
}

/// `Pathfinder::first_blocked` for bare cells.
[[nodiscard]] std::optional<std::size_t> first_blocked(Finder& finder, std::span<const Cell> path,
                                                       std::span<const Cell> blocked);
/// The same for a route, from a position in its path on. That is at most the path's size.
[[nodiscard]] std::optional<std::size_t> first_blocked(Finder& finder, const Route& route,
                                                       std::size_t from,
                                                       std::span<const Cell> blocked);

}  // namespace wayfield::detail
