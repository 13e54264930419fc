#pragma once

/// @file
/// The order in which a fleet's agents pass each cell, for robots that may run late.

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
  Tick until = 0;  ///< The last tick of the stay. It is `kForever` where the agent's path ends.

  friend constexpr bool operator==(Pass, Pass) = default;
};

/// A cell that several agents pass, in order. Each must wait until the one before it has left.
struct SharedCell {
  Cell cell{};
  std::vector<Pass> passes{};
};

/// Agents that each enter the cell that the next one leaves, and so must move at once.
struct AgentRing {
  Tick time = 0;  ///< They move between this tick and the next.
  std::vector<std::size_t> agents{};
};

/// Two diagonal steps that cross. The step that `agent` starts at `time` must come after the step
/// that `after_agent` starts at `after_time`.
struct CrossedStep {
  std::size_t agent = 0;
  Tick time = 0;
  std::size_t after_agent = 0;
  Tick after_time = 0;
};

/// Identifies one move of one agent. Moves count from 0, and a wait is not a move.
struct MoveNumber {
  std::uint32_t agent = 0;
  std::uint32_t move = 0;

  friend constexpr bool operator==(MoveNumber, MoveNumber) = default;
};

/// A move of the plan, with the moves of others that must have ended before it starts.
struct PlannedMove {
  Cell to{};
  Tick time = 0;  ///< The plan makes it between this tick and the next.
  /// The move by which the previous agent leaves the cell `to`. In a ring, the two moves are made
  /// at the same time.
  std::optional<MoveNumber> follows{};
  std::optional<MoveNumber> crosses{};  ///< The last move across this one's diagonal.
  /// The index in `PassOrder::rings` of the ring that this move belongs to.
  std::optional<std::uint32_t> ring{};
};

/// The order of moves that keeps a plan free of collisions however late its agents run. This is the
/// temporal plan graph of Hoenig and others, "Multi-Agent Path Finding with Kinematic Constraints"
/// (2016). Its ticks count from the start of the plan.
struct PassOrder {
  std::vector<SharedCell> cells{};       ///< Row by row.
  std::vector<CrossedStep> crossings{};  ///< By time. Only diagonals have any.
  std::vector<AgentRing> rings{};        ///< By time.
  /// The same order in another form: a list of moves for each agent.
  std::vector<std::vector<PlannedMove>> moves{};

  /// The agents that may start their next move, given how many moves each agent has finished. An
  /// agent stays in the list until it finishes that move. The agents of a ring enter the list
  /// together. Throws `Error` unless `finished` has a count for each agent that is at most its
  /// number of moves.
  [[nodiscard]] std::vector<std::size_t> may_move(std::span<const std::size_t> finished) const;
};

/// Finds the pass order of a plan's paths. Throws `Error` if paths collide, or if a path is empty
/// or leaves the grid.
[[nodiscard]] PassOrder pass_order(const Grid& grid, std::span<const std::vector<Cell>> paths);

}  // namespace wayfield
