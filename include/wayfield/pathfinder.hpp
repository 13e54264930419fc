#pragma once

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

/// The cost from each start to each goal, infinite where there is no route. It is true when its
/// status is `found`, and is otherwise empty.
struct Matrix {
  Status status = Status::unreachable;
  std::size_t rows = 0;         ///< One for each start, or for each zone of them.
  std::size_t columns = 0;      ///< Likewise, of the goals.
  std::vector<double> costs{};  ///< Row by row.
  bool exact = true;            ///< As in a `Route`.

  /// By the positions of a start and a goal, which must be in range.
  [[nodiscard]] double cost(std::size_t start, std::size_t goal) const {
    return costs[start * columns + goal];
  }
  explicit operator bool() const { return status == Status::found; }
};

/// Places after `Pathfinder::snapped`. They keep their numbers, and each cell has its zone.
struct Snapped {
  PlaceCells places{};
  std::vector<double> moved{};  ///< For each place, how far it went, in the map's units.
};

/// What is known of some places besides their cells, for `Pathfinder::snapped`.
struct SnapGuide {
  /// None, or for each cell a point of its place, as an offset from the centre. A place of one cell
  /// is measured from there.
  std::span<const Point> anchors{};
  /// Whether a place may move from one of its cells to an open one. Without it, any may.
  std::function<bool(Cell from, Point anchor, Cell to)> allows{};
  /// The way that a vehicle must be able to face there. Without it, any will do.
  std::optional<double> heading{};
};

/// Answers queries on one grid under one set of rules. It keeps the cells alive, follows their
/// edits, and reuses its memory. Use one for each thread: copies share what was derived from the
/// grid. A route, field, matrix, corridor or network never throws, even when memory runs out; the
/// other calls may then throw `std::bad_alloc`. A callback may ask the pathfinder that called it,
/// though a copy is quicker. A pathfinder that was moved from may only be assigned to or destroyed.
class Pathfinder {
 public:
  /// Throws `Error` with the text of `refusal`.
  explicit Pathfinder(const Grid& grid, const Rules& rules = {});
  /// The same, but it prepares nothing until a query needs it, which suits one that is used once.
  [[nodiscard]] static Pathfinder unprepared(const Grid& grid, const Rules& rules = {});
  explicit Pathfinder(const Map& map) : Pathfinder(map.grid, map.rules) {}
  /// On the grid and under the rules of an index, which it then uses for routes.
  explicit Pathfinder(const Index& index);

  Pathfinder(const Pathfinder& other);
  Pathfinder& operator=(const Pathfinder& other);
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  ~Pathfinder();

  /// Why these rules cannot be used on this grid, if they cannot.
  [[nodiscard]] static std::optional<std::string> refusal(const Grid& grid, const Rules& rules);
  /// Why a query would end as `invalid_query`, `unsupported` or `out_of_bounds`, if it would.
  /// It does not search, so it cannot foresee that a route among `busy` cells is `kTooManyTicks`.
  [[nodiscard]] std::optional<std::string> refusal(const Query& query) const;
  [[nodiscard]] std::optional<std::string> field_refusal(const FieldQuery& query) const;
  [[nodiscard]] std::optional<std::string> matrix_refusal(const MatrixQuery& query) const;
  [[nodiscard]] std::optional<std::string> corridor_refusal(const Query& query, Slack slack) const;
  [[nodiscard]] std::optional<std::string> network_refusal(const NetworkQuery& query) const;
  [[nodiscard]] std::optional<std::string> fleet_refusal(const FleetQuery& query) const;

  [[nodiscard]] const Rules& rules() const;

  [[nodiscard]] Route route(Cell start, Cell goal);
  [[nodiscard]] Route route(Voxel start, Voxel goal);
  [[nodiscard]] Route route(const Query& query, const Work& work = {});

  /// The answers in order. Those that a cancelled call did not reach are `cancelled`.
  [[nodiscard]] std::vector<Route> routes(std::span<const Query> queries, const Work& work = {});
  /// Hands each answer and its query's position to `each`, and keeps none. With several threads,
  /// `each` runs on all of them at once, in no fixed order. It must not throw, or edit the grid.
  /// Returns `found`, or `cancelled` or `out_of_memory` if some queries were left out.
  Status for_each_route(std::span<const Query> queries,
                        const std::function<void(std::size_t, Route&)>& each,
                        const Work& work = {});

  /// The cost from the nearest place to each cell; `next` leads back the way that the route came.
  [[nodiscard]] Field field_from(Cell place);
  [[nodiscard]] Field field_from(Voxel place);
  [[nodiscard]] Field field_from(const FieldQuery& query, const Work& work = {});
  /// The cost from each cell to the nearest place; `next` leads there.
  [[nodiscard]] Field field_to(Cell place);
  [[nodiscard]] Field field_to(Voxel place);
  [[nodiscard]] Field field_to(const FieldQuery& query, const Work& work = {});

  [[nodiscard]] Matrix matrix(const MatrixQuery& query, const Work& work = {});

  /// The cells that routes for the query pass, if they may cost a little more than the cheapest.
  [[nodiscard]] Corridor corridor(const Query& query, Slack slack = {}, const Work& work = {});
  [[nodiscard]] Network network(const NetworkQuery& query, const Work& work = {});
  /// Paths for many agents that never collide. Cancelling gives the best plan so far.
  [[nodiscard]] FleetPlan fleet(const FleetQuery& query, const Work& work = {});

  /// Whether the agent can stand here. A vehicle's body must fit in some heading.
  [[nodiscard]] bool can_stand(Cell cell) const;
  /// The same, but a vehicle must fit in its lattice's nearest heading to this one, in degrees.
  [[nodiscard]] bool can_stand(Cell cell, double heading) const;
  /// Moves each place that is wholly blocked to the nearest cell within `snap` where the agent can
  /// stand, or to all of several that are equally near. One with no such cell stays. Cells in
  /// `blocked` count as walls. Throws `Error` for what a query would be refused for. It knows
  /// only the grid, while `snap_places` also keeps a place on its own side of a map's barriers.
  [[nodiscard]] Snapped snapped(const PlaceCells& places, double snap,
                                std::span<const Cell> blocked = {}, const SnapGuide& guide = {});
  /// The position of the first cell of a path, or of its waypoints, that can no longer be reached
  /// from the one before, if there is one. Cells in `blocked` count as walls, as in a `Query`.
  /// With `kAnyAngle` the cells stand for legs between their centres, so pass the route instead.
  /// For a vehicle it throws `Error`, since cells do not tell how that faces.
  [[nodiscard]] std::optional<std::size_t> first_blocked(std::span<const Cell> path,
                                                         std::span<const Cell> blocked = {});
  /// The same for a route's `path`. With `kAnyAngle` it tests the legs, and gives the position of
  /// the first cell in which one is barred. For a vehicle it tests all that the body sweeps between
  /// the `poses`. Being a template, it leaves braced lists to the other.
  template <std::same_as<Route> Whole>
  [[nodiscard]] std::optional<std::size_t> first_blocked(const Whole& route,
                                                         std::span<const Cell> blocked = {}) {
    return first_blocked_in(route, blocked);
  }
  /// The position of the first cell of a route that the table does not leave free at its tick, or
  /// bars the step to, if there is one. It is the last if the route may not end there, as in a
  /// `Query`. A route with no `start_time` begins at tick 0. A route collides with itself, so take
  /// it from the table first.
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
