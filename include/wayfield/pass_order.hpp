#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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

/// Names one of an agent's moves. They count from 0, and a wait is not a move.
struct MoveNumber {
  std::uint32_t agent = 0;
  std::uint32_t move = 0;

  friend constexpr bool operator==(MoveNumber, MoveNumber) = default;
};

/// A move of the plan, with the moves of others that must have ended before it starts.
struct PlannedMove {
  Cell to{};
  Tick time = 0;  ///< The plan makes it between this tick and the next.
  /// The move by which the last agent in that cell leaves it. In a ring they are made at once.
  std::optional<MoveNumber> follows{};
  std::optional<MoveNumber> crosses{};  ///< The last move across this one's diagonal.
  std::optional<std::uint32_t> ring{};  ///< Its position in `PassOrder::rings`.
};

/// What keeps a plan safe however late its agents run: the temporal plan graph of Hoenig and
/// others, "Multi-Agent Path Finding with Kinematic Constraints" (2016). Its ticks count from the
/// plan's start.
struct PassOrder {
  std::vector<SharedCell> cells{};       ///< Row by row.
  std::vector<CrossedStep> crossings{};  ///< By time. Only diagonals have any.
  std::vector<AgentRing> rings{};        ///< By time.
  /// The same order, as each agent's moves.
  std::vector<std::vector<PlannedMove>> moves{};

  /// The agents that may start their next move, given how many moves each has finished. One that is
  /// under way stays among them until it has finished, and a ring's agents join them together.
  /// Throws `Error` unless there is a count for each agent, which is at most its number of moves.
  [[nodiscard]] std::vector<std::size_t> may_move(std::span<const std::size_t> finished) const;
};

/// Of the paths of a plan on this grid. Throws `Error` if they collide, or if one is empty or
/// leaves the grid.
[[nodiscard]] PassOrder pass_order(const Grid& grid, std::span<const std::vector<Cell>> paths);

}  // namespace wayfield
