#pragma once

/// @file
/// The query and the answer of `Pathfinder::network`, which joins places at the least cost.

#include <cstdint>
#include <optional>
#include <vector>

#include "wayfield/corridor.hpp"

namespace wayfield {

/// Asks for the cheapest set of routes that joins some places.
struct NetworkQuery {
  std::vector<Cell> places{};
  /// Optional: the zone of each cell in `places`, as in `PlaceCells`. The cost between two zones is
  /// the cost between their nearest cells. A route across a zone pays for that zone's cells.
  std::vector<std::uint32_t> zones{};
  double max_cost = kInfinity;   ///< A pair that costs more is not joined.
  std::vector<Cell> blocked{};   ///< Walls for this network alone.
  StepRule step_rule{};          ///< Optional: your own cost for each step.
  std::optional<Slack> slack{};  ///< If set, the answer also has `Network::corridors`.
  /// Optional: each place's offset, as in `Query::start_offsets`. The pairs are still chosen by the
  /// centres of their cells, so the answer is not exact.
  std::vector<Point> offsets{};
};

/// A route between two places of a network. `from` and `to` are indexes into the query's `places`,
/// or zone numbers if it has zones.
struct NetworkRoute {
  std::uint32_t from = 0;
  std::uint32_t to = 0;  ///< Always greater than `from`.
  Route route{};         ///< A cheapest route from `from` to `to`.
  double back_cost = 0;  ///< The cost of the cheapest route in the other direction.

  /// The mean of the costs in the two directions.
  [[nodiscard]] double mean_cost() const { return (route.cost + back_cost) / 2; }
};

/// The routes that join all the places most cheaply: a minimum spanning tree. A pair of places
/// costs the mean of its two directions, so a pair that has a route in only one direction is not
/// joined. Places that are cut off from the others form separate trees.
struct Network {
  Status status = Status::unreachable;
  std::vector<NetworkRoute> routes{};  ///< The cheapest pair first.
  /// For each place, the number of its tree, counted from 0 in the order of the places. It is -1 if
  /// the agent cannot stand on any cell of the place.
  std::vector<std::int32_t> trees{};
  double cost = 0;  ///< The sum of the pairs' mean costs.
  /// With a `slack`: the corridors of all the joined pairs, in both directions. Each cell holds the
  /// least extra cost of a route that passes it, so cells on a cheapest route hold 0.
  Field corridors{};
  bool exact = true;  ///< As in a `Route`.
  /// `corridors`, plus the cells that long moves pass over. See `Corridor::covered`.
  Field covered{};

  /// True if the status is `found`, which it is even if no two places can be joined.
  explicit operator bool() const { return status == Status::found; }
};

}  // namespace wayfield
