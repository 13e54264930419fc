#pragma once

/// @file
/// Corridors: the cells that nearly cheapest routes pass.

#include "wayfield/field.hpp"
#include "wayfield/route.hpp"

namespace wayfield {

/// How much more than the cheapest route a route may cost. The two parts are added together.
struct Slack {
  double cost = 0;     ///< An amount of cost. Infinity includes every cell that any route passes.
  double percent = 0;  ///< A percentage of the cheapest route's cost.

  /// The most that a route may cost.
  [[nodiscard]] constexpr double limit(double cheapest) const {
    return cheapest + cost + cheapest * percent / 100;
  }
};

/// The answer of `Pathfinder::corridor`: every cell on a route that costs at most a `Slack` more
/// than the cheapest, allowing for rounding. Such a route may double back.
struct Corridor {
  Status status = Status::unreachable;  ///< How the query ended, as in a `Route`.
  Route route{};                        ///< A cheapest route. All its cells are in the corridor.
  /// For each cell of the corridor, the cost of the cheapest route through that cell.
  /// `Field::reached` counts the cells. With `kAnyAngle`, the route goes through the cell's centre,
  /// unless `route` passes the cell. This field has no directions.
  Field costs{};
  double limit = kInfinity;  ///< No cell costs more. It is never above the query's `max_cost`.
  bool exact = true;         ///< As in a `Route`.
  /// For outlines and pictures: `costs`, plus the cells that knight's moves and long moves pass
  /// over. Such a cell has the cost of the cheapest route that crosses it.
  Field covered{};

  /// True if there is a route.
  explicit operator bool() const { return status == Status::found || status == Status::closest; }
};

}  // namespace wayfield
