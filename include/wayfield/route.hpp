#pragma once

/// @file
/// A route, and the status of an answer.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/query.hpp"

namespace wayfield {

/// How a query ended.
enum class Status : std::uint8_t {
  found,            ///< The query has an answer.
  closest,          ///< No goal can be reached; the route ends as near to one as it can.
  unreachable,      ///< No route exists.
  beyond_max_cost,  ///< No route was found within `max_cost`.
  start_blocked,    ///< Every start is blocked.
  goal_blocked,     ///< Every goal is blocked.
  out_of_bounds,    ///< A place is outside the grid.
  /// `Pathfinder::refusal` says why. If it gives no reason, a `StepRule` returned a bad price.
  invalid_query,
  /// The query has no exact method under these rules. `Pathfinder::refusal` says why.
  unsupported,
  stale,          ///< The grid was edited during a watched search, or by a progress callback.
  cancelled,      ///< The caller cancelled the query.
  out_of_memory,  ///< There was not enough memory.
  timed_out,      ///< No plan for a fleet was found in time, though one may exist.
};

/// The enumerator's own name, such as "start_blocked".
[[nodiscard]] std::string_view name(Status status);

/// A step of a path that took a link.
struct LinkTaken {
  std::size_t step = 0;  ///< It leads from `path[step]` to `path[step + 1]`.
  std::size_t link = 0;  ///< Its number in the grid.

  friend constexpr bool operator==(LinkTaken, LinkTaken) = default;
};

/// Where a vehicle is, in the coordinates of `Route::points`, and how it faces.
struct CellPose {
  double x = 0;
  double y = 0;
  double heading = 0;  ///< In degrees from 0 up to 360. See `Query::start_heading`.
  /// Whether the vehicle reverses from here to the next pose. The last pose repeats the value of
  /// the pose before it.
  bool reverse = false;

  friend constexpr bool operator==(CellPose, CellPose) = default;
};

/// The answer to a `Query`. It owns its data.
struct Route {
  Status status = Status::unreachable;  ///< How the query ended.
  double cost = kInfinity;              ///< The total cost, or infinity if there is no route.
  std::vector<Cell> path{};             ///< Every cell, both ends included.
  Algorithm algorithm = Algorithm::automatic;  ///< The algorithm that answered.
  std::uint64_t expanded = 0;      ///< How many cells the search took from its frontier.
  double seconds = 0;              ///< The time spent on searching and on building the path.
  std::vector<Cell> waypoints{};   ///< With `Query::smooth`: the ends of the straight legs.
  std::vector<LinkTaken> links{};  ///< The links that the path takes, in order.
  bool exact = true;               ///< Whether it is proven that no route is cheaper.
  /// With `kAnyAngle`: the ends of the straight legs. The centres of cells have whole coordinates,
  /// and their corners have halves. `path` then lists the cells that the legs pass, each a
  /// neighbour of the one before.
  std::vector<Point> points{};
  /// Each index i where a link or a wrapped edge, and not a leg, joins `points[i]` to the next
  /// point.
  std::vector<std::size_t> breaks{};
  /// Whether a better route may run outside the window of the raster that was read. If no route was
  /// found, it says whether one may exist there. A pathfinder never sets this; use a `WindowCheck`.
  bool cut_short = false;
  /// For a vehicle: its poses, which are distinct and at most half a cell apart. `path` then lists
  /// the cells that they pass, each a neighbour of the one before.
  std::vector<CellPose> poses{};
  /// Indexes into `Query::visit`, in the order in which the route visits those cells.
  std::vector<std::size_t> order{};
  /// If there is no route: the indexes into `Query::visit` of the cells that cannot be reached.
  std::vector<std::size_t> unreached{};
  /// With `Query::visit`: no route costs less than this. It equals `cost` if the route is `exact`.
  std::optional<double> lower_bound{};
  /// For a route by steps: the query's `start_heading`, which the path alone does not show.
  std::optional<double> start_heading{};
  std::optional<double> goal_heading{};  ///< For a route by steps: the query's `goal_heading`.
  /// With `Query::busy`: the tick of the first cell of the `path`, which has one for each tick.
  std::optional<Tick> start_time{};
  /// With `Query::busy` and an agent larger than a cell: the other cells that its body covers, and
  /// when. The cells that it covers at the end are busy until `kForever`.
  std::vector<Busy> covers{};

  /// The number of steps in the path.
  [[nodiscard]] std::size_t steps() const { return path.empty() ? 0 : path.size() - 1; }
  /// True if there is a path, which means that the status is `found` or `closest`.
  explicit operator bool() const { return status == Status::found || status == Status::closest; }
};

}  // namespace wayfield
