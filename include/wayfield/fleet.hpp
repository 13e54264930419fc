#pragma once

/// @file
/// Fleets that run without end, one tick at a time.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/pathfinder.hpp"

namespace wayfield {

namespace detail::fleet {
class EndlessFleet;
}  // namespace detail::fleet

/// How much one `Fleet::tick` may spend on planning. The moves are free of collisions however small
/// the budget is: an agent whose route is not yet known waits, and keeps out of the way. With
/// neither limit set, no agent has to wait for its route.
struct TickBudget {
  std::optional<double> time_limit{};         ///< In seconds.
  std::optional<std::uint64_t> work_limit{};  ///< In units of work, as in a `FleetQuery`.
};

/// Moves many agents without collisions, for as long as the program runs. In each tick, every agent
/// takes one step or waits. Between ticks, you can give agents new goals and edit the grid. Without
/// a time limit, the same seed and the same calls give the same moves. Bad input throws `Error` and
/// changes nothing.
class Fleet {
 public:
  /// The cell of an agent that was removed.
  static constexpr Cell kRemoved{-1, -1};

  /// Agent i starts at `starts[i]`. All the agents begin idle, with no goal.
  Fleet(const Pathfinder& finder, std::span<const Cell> starts, std::uint64_t seed = 0);
  Fleet(Fleet&& other) noexcept;
  Fleet& operator=(Fleet&& other) noexcept;
  ~Fleet();

  /// The reason why the constructor would throw, or nothing if it would not.
  [[nodiscard]] static std::optional<std::string> refusal(const Pathfinder& finder,
                                                          std::span<const Cell> starts);

  /// Adds an agent on a free cell. Returns the agent's number, which is the lowest unused one.
  std::size_t add_agent(Cell start);
  /// Removes an agent. The other agents keep their numbers.
  void remove_agent(std::size_t agent);

  /// Sends an agent to a goal, which may be blocked for now. Agents that share a goal arrive there
  /// in turn.
  void set_goal(std::size_t agent, Cell goal);
  /// Sends an agent to any one of several goals. With no goals, the agent is idle, and moves only
  /// to get out of the way.
  void set_goals(std::size_t agent, std::span<const Cell> goals);
  /// Keeps an agent on its cell until you call this again with `held` false. The agent keeps its
  /// goals, and the other agents go round it.
  void hold(std::size_t agent, bool held = true);

  /// Moves every agent by one step or wait, and returns `cells()`.
  std::span<const Cell> tick(const TickBudget& budget = {});
  /// Tells the fleet that an agent failed to make its last move. The fleet puts the agent back,
  /// along with any agents that followed it closely. Returns all the agents that were put back;
  /// they no longer count as `arrived`.
  std::vector<std::size_t> undo_move(std::size_t agent);

  /// The cell of each agent. The span is valid until the next call that changes the fleet.
  [[nodiscard]] std::span<const Cell> cells() const;
  /// The agents that reached a goal in the last tick. They are idle until they get another.
  [[nodiscard]] std::span<const std::size_t> arrived() const;
  /// An agent's goals, row by row and without repeats. An idle agent has none.
  [[nodiscard]] std::vector<Cell> goals(std::size_t agent) const;
  /// The agents that could reach none of their goals even alone, on the grid as it is now.
  [[nodiscard]] std::vector<std::size_t> unreachable();
  /// The agents that cannot reach a goal only because held agents are in the way. Held agents
  /// themselves are left out.
  [[nodiscard]] std::vector<std::size_t> shut_in();
  /// The agents that have come no nearer to their goals for `ticks` ticks, for any reason. Held
  /// agents are left out, and time spent on hold does not count.
  [[nodiscard]] std::vector<std::size_t> stalled(Tick ticks) const;
  /// The number of ticks so far.
  [[nodiscard]] Tick time() const;

 private:
  std::unique_ptr<detail::fleet::EndlessFleet> data_;
};

}  // namespace wayfield
