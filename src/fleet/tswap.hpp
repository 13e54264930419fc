#pragma once

#include <optional>

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// TSWAP, for agents that may all end at any of the goals: Okumura and Défago, "Solving
/// simultaneous target assignment and path planning efficiently with time-independent execution"
/// (2022). Agents only step towards their goals, and one that is held up hands its goal to the
/// agent in its way. The problem's goals and tables change hands too.
///
/// The goals must be a cheapest assignment. Then no ring of agents can wait for each other, so this
/// succeeds on any graph and however dense the crowd, unless the budget ends.
[[nodiscard]] std::optional<Tracks> plan_by_tswap(Problem& problem, Budget& budget);

}  // namespace wayfield::detail::fleet
