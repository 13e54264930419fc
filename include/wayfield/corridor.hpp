#pragma once

#include "wayfield/field.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

/// How much dearer than the cheapest a route may be. The two parts add up.
struct Slack {
  double cost = 0;     ///< Infinity takes in every cell that any route passes.
  double percent = 0;  ///< Of the cheapest route's cost.

  /// The most that a route may cost.
  [[nodiscard]] constexpr double limit(double cheapest) const {
    return cheapest + cost + cheapest * percent / 100;
  }
};

/// The cells that some route passes at no more than a `Slack` over the cheapest, allowing for
/// rounding. Such a route may double back. It is true when there is a route.
struct Corridor {
  Status status = Status::unreachable;  ///< As a route's.
  Route route{};                        ///< A cheapest one. All its cells are in the corridor.
  /// For each of those cells, the cheapest cost by way of it; `reached()` counts them. With
  /// `kAnyAngle` that is by way of its centre, unless `route` passes it. It has no directions.
  Field costs{};
  double limit = kInfinity;  ///< No cell costs more. It is never above the query's `max_cost`.
  bool exact = true;         ///< As in a `Route`.
  /// For outlines and pictures: the `costs`, and the cells under those routes' knight's moves and
  /// long moves too. Such a cell has the cost of the cheapest route that crosses it.
  Field covered{};

  explicit operator bool() const { return status == Status::found || status == Status::closest; }
};

}  // namespace wayfield
