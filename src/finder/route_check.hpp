#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "finder/finder.hpp"

namespace wayfield::detail {

/// Whether a step may be barred by the steps before it.
[[nodiscard]] bool limits_turns_or_runs(Model& model);

/// `Pathfinder::first_blocked` for bare cells.
[[nodiscard]] std::optional<std::size_t> first_blocked(Finder& finder, std::span<const Cell> path,
                                                       std::span<const Cell> blocked);
/// The same for a route, from a position in its path on. That is at most the path's size.
[[nodiscard]] std::optional<std::size_t> first_blocked(Finder& finder, const Route& route,
                                                       std::size_t from,
                                                       std::span<const Cell> blocked);

}  // namespace wayfield::detail
