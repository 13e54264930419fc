#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/query.hpp"

namespace wayfield {

enum class Status : std::uint8_t {
  found,
  closest,          ///< No goal can be reached; the route ends as near to one as it can.
  unreachable,      ///< No route exists.
  beyond_max_cost,  ///< None was found within `max_cost`.
  start_blocked,    ///< Every start is blocked.
  goal_blocked,     ///< Every goal is blocked.
  out_of_bounds,    ///< A place is outside the grid.
  invalid_query,    ///< `Pathfinder::refusal` says why; if not, a `StepRule` gave a bad price.
  unsupported,      ///< It cannot be answered exactly under these rules; `refusal` says why.
  stale,            ///< The grid was edited under a watched search, or by a progress report.
  cancelled,
  out_of_memory,
  timed_out,  ///< Of a fleet: no plan was found in time, though there may be one.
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
  double heading = 0;  ///< As in a `Query`, from 0 up to 360.
  /// It backs from here to the next pose. The last is like the one before it.
  bool reverse = false;

  friend constexpr bool operator==(CellPose, CellPose) = default;
};

/// One answer. It owns its data, and is true when there is a path.
struct Route {
  Status status = Status::unreachable;
  double cost = kInfinity;
  std::vector<Cell> path{};                    ///< Every cell, both ends included.
  Algorithm algorithm = Algorithm::automatic;  ///< The one that answered.
  std::uint64_t expanded = 0;                  ///< Cells taken from the frontier.
  double seconds = 0;                          ///< The search and building the path.
  std::vector<Cell> waypoints{};               ///< With `Query::smooth`: ends of straight legs.
  std::vector<LinkTaken> links{};              ///< In the order of the path.
  bool exact = true;                           ///< It is proven that no answer is cheaper.
  /// With `kAnyAngle`: the ends of the legs, where centres are whole numbers and corners are
  /// halves. The `path` is then the cells that the legs pass, each a neighbour of the last.
  std::vector<Point> points{};
  /// Each i for which no leg joins `points[i]` to the next, since a link or a wrapped edge does.
  std::vector<std::size_t> breaks{};
  /// A cheaper route, or any where none was found, may lie partly outside the window that was read.
  /// A pathfinder knows only its grid, so a `WindowCheck` sets this.
  bool cut_short = false;
  /// Of a vehicle: its poses, which are distinct and at most half a cell apart. The `path` is then
  /// the cells that they pass, each a neighbour of the last.
  std::vector<CellPose> poses{};
  /// The positions in `Query::visit` of its cells, in the order in which they are visited.
  std::vector<std::size_t> order{};
  /// Where there is no route: the positions of those cells that cannot be reached.
  std::vector<std::size_t> unreached{};
  /// With `Query::visit`: no route costs less. It is the `cost` where that is `exact`.
  std::optional<double> lower_bound{};
  /// Of a route by steps: the query's, since a path does not show how the agent faces at its ends.
  std::optional<double> start_heading{};
  std::optional<double> goal_heading{};
  /// With `Query::busy`: the tick of the first cell of the `path`, which has one for each tick.
  std::optional<Tick> start_time{};
  /// With that, for a body larger than a cell: when it covers which cells beside its path. Those
  /// that it covers at the end are busy until `kForever`.
  std::vector<Busy> covers{};

  [[nodiscard]] std::size_t steps() const { return path.empty() ? 0 : path.size() - 1; }
  explicit operator bool() const { return status == Status::found || status == Status::closest; }
};

}  // namespace wayfield
