#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "wayfield/pathfinder.hpp"

namespace wayfield {

namespace detail {
struct PlannerData;
}  // namespace detail

/// Names a request. A planner counts them up from 1, so 0 names none.
using Ticket = std::uint64_t;

/// A request that has been answered, for the grid as it was at that moment.
struct Plan {
  Ticket ticket = 0;
  Route route{};
};

/// A queue of queries that are answered a little in each frame, while the grid may be edited. It
/// has the memory of two `Search`es at most, however many wait. A step rule must not use the
/// planner that runs it. A planner that was moved from may only be assigned to or destroyed.
class Planner {
 public:
  /// The pathfinder stays free for other queries, and may go first.
  explicit Planner(const Pathfinder& pathfinder);

  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner();

  /// The highest priority goes first, and of equals the oldest; NaN is the lowest. A request may
  /// interrupt the search under way, which loses no work. But if one is interrupted already, the
  /// lower of the two will have to start again.
  Ticket request(Query query, double priority = 0);
  /// False if the request is not pending.
  bool set_priority(Ticket ticket, double priority);
  /// Drops a request, or its plan if that has not been collected. False if there is neither.
  bool cancel(Ticket ticket);

  /// Works for about so long, and tells whether no request is left pending.
  bool run(std::chrono::duration<double> time);
  /// The same for so many expansions, as `Search::advance` counts them, and at least one for each
  /// request. Unlike `run`, it does the same on every machine.
  bool advance(std::uint64_t expansions);

  /// Hands over the plans that are ready, in the order in which they ended.
  [[nodiscard]] std::vector<Plan> collect();
  /// How many requests wait or are under way.
  [[nodiscard]] std::size_t pending() const;

 private:
  std::unique_ptr<detail::PlannerData> data_;
};

}  // namespace wayfield
