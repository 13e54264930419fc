#pragma once

/// @file
/// A queue of route requests that share a frame's time.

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

/// Identifies a request. A planner numbers its requests from 1, so 0 is never a ticket.
using Ticket = std::uint64_t;

/// The answer to a request. It is valid for the grid as it was when the search ended.
struct Plan {
  Ticket ticket = 0;
  Route route{};
};

/// A queue of queries that are answered a little in each frame. The grid may be edited between
/// frames. A planner uses the memory of at most two `Search` objects, however many requests wait.
///
/// A step rule must not use the planner that calls it. A planner that was moved from may only be
/// assigned to or destroyed.
class Planner {
 public:
  /// Makes an empty queue. The pathfinder may answer other queries, or be destroyed first.
  explicit Planner(const Pathfinder& pathfinder);

  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;
  Planner(const Planner&) = delete;
  Planner& operator=(const Planner&) = delete;
  ~Planner();

  /// Queues a query. The highest priority goes first, and the oldest request wins a tie. NaN is the
  /// lowest priority. A request may interrupt the running search, which later resumes where it
  /// stopped. If another search is already interrupted, the one with the lower priority must start
  /// again.
  Ticket request(Query query, double priority = 0);
  /// Changes the priority of a request. Returns false if the request is not pending.
  bool set_priority(Ticket ticket, double priority);
  /// Drops a request, or its plan if that has not been collected. Returns false if there is
  /// neither.
  bool cancel(Ticket ticket);

  /// Works for about this much time. Returns true if no request is left pending.
  bool run(std::chrono::duration<double> time);
  /// Works for a number of expansions, counted as in `Search::advance`. Each request counts as at
  /// least one. Returns true if no request is left pending. Unlike `run`, it does the same work on
  /// every machine.
  bool advance(std::uint64_t expansions);

  /// Removes and returns the plans that are ready, in the order in which they were finished.
  [[nodiscard]] std::vector<Plan> collect();
  /// How many requests wait or are under way.
  [[nodiscard]] std::size_t pending() const;

 private:
  std::unique_ptr<detail::PlannerData> data_;
};

}  // namespace wayfield
