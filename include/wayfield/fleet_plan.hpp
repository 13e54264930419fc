#pragma once

/// @file
/// The query and the answer of `Pathfinder::fleet`, which plans for many agents at once.

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "wayfield/route.hpp"

namespace wayfield {

/// How far the planning of a fleet has come.
struct FleetProgress {
  Tick cost = 0;         ///< The cost of the best plan so far.
  Tick lower_bound = 0;  ///< No plan costs less than this.
  double seconds = 0;    ///< The time spent so far.
};

/// Asks for a path for each agent from its start to its goal, with no collisions. Two agents never
/// share a cell at one tick, swap cells, or cross on diagonals. An agent may enter a cell as
/// another leaves it, so a ring of agents may rotate.
struct FleetQuery {
  std::vector<Cell> starts{};  ///< One cell for each agent.
  /// One cell for each agent, unless `goal_agents` or `any_goal` is set.
  std::vector<Cell> goals{};
  /// Optional: for each of the `goals`, the number of the agent that it belongs to. An agent may
  /// end at any of its own goals.
  std::vector<std::uint32_t> goal_agents{};
  /// Lets each agent end at any of the `goals`. No two agents end at the same one.
  bool any_goal = false;
  /// The seconds after which the best plan so far is returned. The default is 1, unless there is a
  /// `work_limit`. With the default, or with 0, the call waits for the first plan, as it does with
  /// a `work_limit` of 0.
  std::optional<double> time_limit{};
  /// A limit in units of work, each of which takes about a millisecond. With the same seed and no
  /// time limit, it gives the same plan on any machine and any number of threads. 0 returns the
  /// first plan. The search for the first plan may always use 10,000 units.
  std::optional<std::uint64_t> work_limit{};
  std::uint64_t seed = 0;       ///< Seeds the planner's random choices.
  std::vector<Cell> blocked{};  ///< Walls for this plan alone.
  /// Cells that are taken at certain ticks, as in a `Query`. An agent ends only where it can stay
  /// for ever.
  const Reservations* busy = nullptr;
  Tick start_time = 0;  ///< With `busy`: the tick at which the plan starts.
  /// Optional: each agent's path in an earlier plan, which may be empty. The first plan keeps the
  /// paths that are still legal where it can, and routes the other agents round them.
  std::vector<std::vector<Cell>> previous{};
  /// Called on the caller's thread for the first plan, now and then as the figures improve, and for
  /// the last plan. It must not throw, edit the grid, or change `busy`.
  std::function<void(const FleetProgress&)> improved{};
};

/// The answer of `Pathfinder::fleet`.
struct FleetPlan {
  /// `found` if there is a plan, even if the call was then cancelled or ran out of memory.
  /// `unreachable` proves that no plan exists. `timed_out` means that one may still exist.
  Status status = Status::unreachable;
  /// For each agent, its cell at each tick up to its final arrival, after which it stays there. No
  /// agent leaves a cell and comes back to it if it could have waited instead.
  std::vector<std::vector<Cell>> paths{};
  Tick cost = 0;         ///< The sum of the arrival ticks, counted from the start.
  Tick lower_bound = 0;  ///< No plan costs less.
  bool exact = false;    ///< Whether `cost` equals `lower_bound`, which proves the plan optimal.
  Tick makespan = 0;     ///< The latest arrival.
  double seconds = 0;    ///< The time that the call took.
  double first_seconds = 0;  ///< The time that it took to find the first plan.
  std::uint64_t work = 0;    ///< The work done. Pass it as `work_limit` to get this plan again.
  /// If there is no plan: the agents that are known to be the cause, or that
  /// `Pathfinder::fleet_refusal` names, in order.
  std::vector<std::size_t> stuck{};

  /// True if there is a plan.
  explicit operator bool() const { return status == Status::found; }
};

}  // namespace wayfield
