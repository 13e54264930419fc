#pragma once

#include <utility>

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// The best plan so far and what has been proven, which all the solvers share. The call may end
/// whenever effort is spent or memory is asked for, so it must be true at all those times.
struct Incumbent {
  Tracks tracks{};
  Tick cost = kForever;  ///< Of the `tracks`, once there are any.
  Tick lower_bound = 0;
  bool impossible = false;           ///< It is proven that there is no plan.
  std::vector<std::size_t> stuck{};  ///< The agents that are known to be the reason, in order.
  std::function<void()> on_first_plan{};

  [[nodiscard]] bool has_plan() const { return cost != kForever; }
  /// Whether nothing is left to find.
  [[nodiscard]] bool settled() const { return impossible || cost <= lower_bound; }

  /// Keeps a legal plan if it is the cheapest so far, and tells whether it was.
  bool offer(Tracks plan) {
    const Tick offered = sum_of_arrivals(plan);
    if (offered >= cost) return false;
    tracks = std::move(plan);
    if (std::exchange(cost, offered) == kForever && on_first_plan) on_first_plan();
    return true;
  }
};

}  // namespace wayfield::detail::fleet
