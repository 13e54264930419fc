#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "wayfield/route.hpp"

namespace wayfield {

/// How far the planning of a fleet has come.
struct FleetProgress {
  Tick cost = 0;  ///< Of the best plan so far.
  Tick lower_bound = 0;
  double seconds = 0;
};

/// Agents that go each from its start to its goal. No two are in one cell at one tick, swap cells,
/// or cross on diagonals. One may follow another closely, and a ring may rotate.
struct FleetQuery {
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};  ///< One for each agent, unless one of the next two says otherwise.
  /// None, or for each of the `goals` the number of its agent, which may end at any of its own.
  std::vector<std::uint32_t> goal_agents{};
  bool any_goal = false;  ///< Each agent may end at any of the `goals`, but no two at one.
  /// Seconds after which the best plan so far is given: 1 unless there is a `work_limit`. That
  /// default, and a limit of 0, wait for the first plan as a `work_limit` of 0 does.
  std::optional<double> time_limit{};
  /// The same in units of work, which take about a millisecond each. With the same seed and no time
  /// limit, it gives the same plan on any machine and any number of threads. 0 gives the first
  /// plan, the search for which may always take 10,000 units.
  std::optional<std::uint64_t> work_limit{};
  std::uint64_t seed = 0;
  std::vector<Cell> blocked{};  ///< Walls for this plan alone.
  /// As in a `Query`. An agent ends only where it can stay for good.
  const Reservations* busy = nullptr;
  Tick start_time = 0;
  /// None, or a path of an earlier plan for each agent. The first plan keeps those that are still
  /// legal where it can, and plans the other agents round them. A path may be empty.
  std::vector<std::vector<Cell>> previous{};
  /// Called on the caller's thread with the first plan, now and then as the figures improve, and
  /// with the last. It must not throw, edit the grid, or change `busy`.
  std::function<void(const FleetProgress&)> improved{};
};

/// The answer for a fleet. It is true when its status is `found`, as it is when the call was
/// cancelled or ran out of memory after a first plan. `unreachable` is a proof that there is none,
/// and `timed_out` is not.
struct FleetPlan {
  Status status = Status::unreachable;
  /// For each agent, its cell at each tick up to its last arrival. It stays there afterwards.
  /// None leaves a cell and comes back to it where it could have waited.
  std::vector<std::vector<Cell>> paths{};
  Tick cost = 0;         ///< The sum of the arrival ticks, counted from the start.
  Tick lower_bound = 0;  ///< No plan costs less.
  bool exact = false;    ///< Those two are equal.
  Tick makespan = 0;     ///< The latest arrival.
  double seconds = 0;
  double first_seconds = 0;  ///< Until the first plan.
  std::uint64_t work = 0;    ///< As a `work_limit`, it gives this plan again.
  /// Where there is no plan: the agents that are known to be the reason, or that `fleet_refusal`
  /// names, in order.
  std::vector<std::size_t> stuck{};

  explicit operator bool() const { return status == Status::found; }
};

}  // namespace wayfield
