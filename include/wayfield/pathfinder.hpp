#pragma once

/// @file
/// The pathfinder, which answers every kind of query.

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "wayfield/corridor.hpp"
#include "wayfield/field.hpp"
#include "wayfield/fleet_plan.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/index.hpp"
#include "wayfield/map.hpp"
#include "wayfield/network.hpp"
#include "wayfield/query.hpp"
#include "wayfield/route.hpp"
#include "wayfield/rules.hpp"

namespace wayfield {

namespace detail {
class Finder;
}  // namespace detail

/// The answer of `Pathfinder::matrix`: the cost from each start to each goal, or infinity where
/// there is no route. It is empty unless its status is `found`.
struct Matrix {
  Status status = Status::unreachable;
  std::size_t rows = 0;         ///< One for each start, or for each zone of them.
  std::size_t columns = 0;      ///< One for each goal, or for each zone of goals.
  std::vector<double> costs{};  ///< Row by row.
  bool exact = true;            ///< As in a `Route`.

  /// The cost from a start to a goal, given their indexes, which must be in range.
  [[nodiscard]] double cost(std::size_t start, std::size_t goal) const {
    return costs[start * columns + goal];
  }
  /// True if the status is `found`.
  explicit operator bool() const { return status == Status::found; }
};

/// The answer of `Pathfinder::snapped`. The places keep their numbers, and each cell's zone is the
/// number of its place.
struct Snapped {
  PlaceCells places{};
  std::vector<double> moved{};  ///< For each place, how far it went, in the map's units.
};

/// Optional details of the places for `Pathfinder::snapped`.
struct SnapGuide {
  /// Optional: for each cell, a point of its place, as an offset from the cell's centre. For a
  /// place of one cell, distances are measured from that point.
  std::span<const Point> anchors{};
  /// Says whether a place may move from one of its cells to an open cell. By default, it may.
  std::function<bool(Cell from, Point anchor, Cell to)> allows{};
  /// The heading in which a vehicle must fit at the new cell. By default, any heading counts.
  std::optional<double> heading{};
};

/// Finds routes, fields and other answers on one grid under one set of rules.
///
/// A pathfinder keeps the grid's cells alive, follows their edits, and reuses its memory between
/// queries. Give each thread its own copy; copies share the data that was derived from the grid.
///
/// A query for a route, field, matrix, corridor or network never throws, even when memory runs out.
/// Other calls may throw `std::bad_alloc`. A callback may query the pathfinder that called it,
/// though a copy is faster. A pathfinder that was moved from may only be assigned to or destroyed.
class Pathfinder {
 public:
  /// Makes a pathfinder. Throws `Error` with the text of `refusal` if the rules do not suit the
  /// grid.
  explicit Pathfinder(const Grid& grid, const Rules& rules = {});
  /// Makes a pathfinder that prepares nothing until a query needs it. Use it for a single query.
  [[nodiscard]] static Pathfinder unprepared(const Grid& grid, const Rules& rules = {});
  /// Makes a pathfinder for a map's grid, under the map's rules.
  explicit Pathfinder(const Map& map) : Pathfinder(map.grid, map.rules) {}
  /// Makes a pathfinder that uses an index for its routes. The index gives the grid and the rules.
  explicit Pathfinder(const Index& index);

  Pathfinder(const Pathfinder& other);
  Pathfinder& operator=(const Pathfinder& other);
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  ~Pathfinder();

  /// The reason why these rules cannot be used on this grid, or nothing if they can.
  [[nodiscard]] static std::optional<std::string> refusal(const Grid& grid, const Rules& rules);
  /// The reason why a query would end as `invalid_query`, `unsupported` or `out_of_bounds`, or
  /// nothing if it would not. This does not search, so it cannot foresee `kTooManyTicks`.
  [[nodiscard]] std::optional<std::string> refusal(const Query& query) const;
  /// Like `refusal`, for `field_to` and `field_from`.
  [[nodiscard]] std::optional<std::string> field_refusal(const FieldQuery& query) const;
  /// Like `refusal`, for `matrix`.
  [[nodiscard]] std::optional<std::string> matrix_refusal(const MatrixQuery& query) const;
  /// Like `refusal`, for `corridor`.
  [[nodiscard]] std::optional<std::string> corridor_refusal(const Query& query, Slack slack) const;
  /// Like `refusal`, for `network`.
  [[nodiscard]] std::optional<std::string> network_refusal(const NetworkQuery& query) const;
  /// Like `refusal`, for `fleet`.
  [[nodiscard]] std::optional<std::string> fleet_refusal(const FleetQuery& query) const;

  /// The rules that this pathfinder applies.
  [[nodiscard]] const Rules& rules() const;

  /// Finds a cheapest route between two cells. If there is none, `Route::status` says why.
  [[nodiscard]] Route route(Cell start, Cell goal);
  /// Finds a cheapest route between two voxels of a volume.
  [[nodiscard]] Route route(Voxel start, Voxel goal);
  /// Finds a cheapest route for a query, which may have several starts and goals, and options.
  [[nodiscard]] Route route(const Query& query, const Work& work = {});

  /// Answers many queries, and returns the routes in the same order. If the call is cancelled, the
  /// queries that it did not reach have the status `cancelled`.
  [[nodiscard]] std::vector<Route> routes(std::span<const Query> queries, const Work& work = {});
  /// Answers many queries without storing the routes. It calls `each` with every query's index and
  /// route. With several threads, `each` runs on all of them at once, in no fixed order. It must
  /// not throw, or edit the grid. Returns `found` if every query was answered, and otherwise
  /// `cancelled` or `out_of_memory`.
  Status for_each_route(std::span<const Query> queries,
                        const std::function<void(std::size_t, Route&)>& each,
                        const Work& work = {});

  /// Finds the cost from a place to every cell. `Field::next` leads back toward the place.
  [[nodiscard]] Field field_from(Cell place);
  /// Finds the cost from a voxel to every cell of a volume.
  [[nodiscard]] Field field_from(Voxel place);
  /// Finds the cost from the nearest of several places to every cell.
  [[nodiscard]] Field field_from(const FieldQuery& query, const Work& work = {});
  /// Finds the cost from every cell to a place. `Field::next` leads toward the place.
  [[nodiscard]] Field field_to(Cell place);
  /// Finds the cost from every cell of a volume to a voxel.
  [[nodiscard]] Field field_to(Voxel place);
  /// Finds the cost from every cell to the nearest of several places.
  [[nodiscard]] Field field_to(const FieldQuery& query, const Work& work = {});

  /// Finds the cost from each start to each goal.
  [[nodiscard]] Matrix matrix(const MatrixQuery& query, const Work& work = {});

  /// Finds the cells of all the routes that cost at most `slack` more than the cheapest.
  [[nodiscard]] Corridor corridor(const Query& query, Slack slack = {}, const Work& work = {});
  /// Finds the cheapest set of routes that joins some places.
  [[nodiscard]] Network network(const NetworkQuery& query, const Work& work = {});
  /// Plans paths for many agents so that they never collide. If the call is cancelled, it returns
  /// the best plan so far.
  [[nodiscard]] FleetPlan fleet(const FleetQuery& query, const Work& work = {});

  /// Whether the agent can stand here. A vehicle's body must fit in some heading.
  [[nodiscard]] bool can_stand(Cell cell) const;
  /// Whether the agent can stand here with a heading, in degrees. A vehicle must fit in the nearest
  /// heading of its lattice.
  [[nodiscard]] bool can_stand(Cell cell, double heading) const;
  /// Moves each place whose cells are all blocked to the nearest cell where the agent can stand,
  /// within the distance `snap`. If several cells are equally near, the place gets them all. If
  /// there is none, the place stays. Cells in `blocked` count as walls. Throws `Error` for input
  /// that a query would refuse.
  ///
  /// This function knows only the grid. `snap_places` also keeps a place on its own side of a map's
  /// barriers.
  [[nodiscard]] Snapped snapped(const PlaceCells& places, double snap,
                                std::span<const Cell> blocked = {}, const SnapGuide& guide = {});
  /// Checks a route's `path` or `waypoints` against the grid as it is now. Returns the index of the
  /// first cell that cannot be reached from the cell before it, or nothing if the path is clear.
  /// Cells in `blocked` count as walls.
  ///
  /// With `kAnyAngle`, it tests legs between the centres of the cells, so pass the whole route
  /// instead. For a vehicle it throws `Error`, because cells do not give the vehicle's heading.
  [[nodiscard]] std::optional<std::size_t> first_blocked(std::span<const Cell> path,
                                                         std::span<const Cell> blocked = {});
  /// Checks a whole `Route`, and returns an index into its `path`. With `kAnyAngle`, it tests the
  /// legs, and returns the first cell in which a leg is blocked. For a vehicle, it tests all the
  /// ground that the body sweeps between the `poses`. For a smoothed route, it also tests the legs
  /// between the `waypoints`. It is a template so that a braced list selects the other overload.
  template <std::same_as<Route> Whole>
  [[nodiscard]] std::optional<std::size_t> first_blocked(const Whole& route,
                                                         std::span<const Cell> blocked = {}) {
    return first_blocked_in(route, blocked);
  }
  /// Checks a route against reservations. Returns the index of the first cell that is taken at its
  /// tick, or whose step is forbidden, or nothing if the route is clear. If the route may not end
  /// where it does (see `Query::at_goal`), the result is its last index. A route with no
  /// `start_time` begins at tick 0. A route collides with its own reservation, so remove that
  /// first.
  [[nodiscard]] std::optional<std::size_t> first_busy(const Route& route, const Reservations& busy,
                                                      std::optional<AtGoal> at_goal = {}) const;
  /// Whether the agent can go in a straight line from the centre of one cell to another's.
  [[nodiscard]] bool line_of_sight(Cell start, Cell goal, std::span<const Cell> blocked = {});

 private:
  friend struct detail::Access;
  explicit Pathfinder(std::unique_ptr<detail::Finder> data);
  std::optional<std::size_t> first_blocked_in(const Route& route, std::span<const Cell> blocked);

  std::unique_ptr<detail::Finder> data_;
};

}  // namespace wayfield
