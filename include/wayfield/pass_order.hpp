#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wayfield/grid.hpp"
#include "wayfield/reservations.hpp"

namespace wayfield {

/// One agent's stay in a cell, by the ticks of the plan.
struct Pass {
  std::size_t agent = 0;
  Tick time = 0;
  Tick until = 0;  ///< `kForever` where its path ends.

  friend constexpr bool operator==(Pass, Pass) = default;
};

/// A cell that several agents pass, in their order. None may enter before the last has left.
struct SharedCell {
  Cell cell{};
  std::vector<Pass> passes{};
};

/// Agents that each enter the cell that the next one leaves, and so must move at once.
struct AgentRing {
  Tick time = 0;  ///< They move between this tick and the next.
  std::vector<std::size_t> agents{};
};

/// An agent's step from `time` to the next tick, which must follow another's that it crosses.
struct CrossedStep {
  std::size_t agent = 0;
  Tick time = 0;
  std::size_t after_agent = 0;
  Tick after_time = 0;
};

/// What keeps a plan safe however late its agents run.
struct PassOrder {
  std::vector<SharedCell> cells{};
  std::vector<CrossedStep> crossings{};  ///< Only diagonals have any.
  std::vector<AgentRing> rings{};
};

/// Of the paths of a plan on this grid. Throws `Error` if they collide.
[[nodiscard]] PassOrder pass_order(const Grid& grid, std::span<const std::vector<Cell>> paths);

}  // namespace wayfield
