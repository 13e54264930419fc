#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "wayfield/corridor.hpp"

namespace wayfield {

/// Places to be joined.
struct NetworkQuery {
  std::vector<Cell> places{};
  /// None, or the zone of each of those cells, as in `PlaceCells`. The cost between two zones is
  /// that between their nearest cells, and a route across a zone pays for its cells.
  std::vector<std::uint32_t> zones{};
  double max_cost = kInfinity;  ///< A pair that costs more is not joined.
  std::vector<Cell> blocked{};  ///< Walls for this network alone.
  StepRule step_rule{};
  std::optional<Slack> slack{};  ///< Also fill `Network::corridors`.
  /// As in a `Query`. The pairs are still chosen by the cells' centres, so the answer is not exact.
  std::vector<Point> offsets{};
};

/// Two places that a network joins. Each is a position in the query's `places`, or else a zone.
struct NetworkRoute {
  std::uint32_t from = 0;
  std::uint32_t to = 0;  ///< It is the later of the two.
  Route route{};         ///< A cheapest one, from the first to the second.
  double back_cost = 0;  ///< Of the cheapest route the other way.

  [[nodiscard]] double mean_cost() const { return (route.cost + back_cost) / 2; }
};

/// The routes between places that join them all most cheaply: a minimum spanning tree. A pair costs
/// the mean of its two ways, so one that has only one way is not joined. Places that are cut off
/// from the others get trees of their own. It is true when its status is `found`, as it is even
/// if no two places can be joined.
struct Network {
  Status status = Status::unreachable;
  std::vector<NetworkRoute> routes{};  ///< The cheapest pair first.
  /// For each place, the number of its tree, counted from 0 in the order of the places; or -1
  /// where the agent can stand on none of its cells.
  std::vector<std::int32_t> trees{};
  double cost = 0;  ///< The sum of the pairs' mean costs.
  /// With a `slack`: the corridors of all those pairs, both ways. Each cell has the least extra
  /// cost at which a route of some pair passes it, so it is 0 on a cheapest route.
  Field corridors{};
  bool exact = true;  ///< As in a `Route`.
  Field covered{};  ///< The `corridors` with the cells under their long steps, as in a `Corridor`.

  explicit operator bool() const { return status == Status::found; }
};

}  // namespace wayfield
