#pragma once

/// @file
/// Queries: where to go from, where to go to, and when to give up.

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/reservations.hpp"

namespace wayfield {

/// The search that answers a query.
enum class Algorithm : std::uint8_t {
  automatic,  ///< The fastest algorithm that is exact for the query.
  bfs,        ///< Breadth-first search; every step must cost the same.
  dijkstra,   ///< Uniform-cost search.
  astar,      ///< A*, whose estimate is the cheapest way across open ground.
  jps,  ///< Jump point search. It needs a map of plain walls, and a single start or a single goal.
  index,  ///< Appears only in a `Route`, when `automatic` used the pathfinder's index.
};

/// The name that the command uses: "auto", "bfs", "dijkstra", "astar", "jps" or "index".
[[nodiscard]] std::string_view name(Algorithm algorithm);

/// A step that the rules allow. A `StepRule` is given one to price.
struct Step {
  Cell from{};
  Cell to{};
  double length = 0;  ///< In the map's units; 0 for a link.
  double cost = 0;    ///< The step's cost under the rules, without the cost of any turn.
  std::optional<std::size_t> link{};  ///< Its number in the grid, if the step is a link.
  /// The step as a vector, in cells as the map is drawn: x is east and y is south. Unlike `to`
  /// minus `from`, it is right on hexagons and across a wrapped edge. It is 0,0 for a link.
  Point way{};
  /// The height that the step gains, in the map's units, on a layer of heights or between floors.
  /// It is negative for a descent, and 0 for a link.
  double rise = 0;
};

/// Your own function for the cost of a step. It applies to one query.
struct StepRule {
  /// Returns the cost of a step, or infinity to forbid the step. It must give the same answer each
  /// time, and must not throw or edit the grid. A call with several threads runs it on all of them.
  std::function<double(const Step&)> price{};
  /// Your promise that no step costs less than its length times this number. A higher value makes
  /// the search faster. The call ends as `invalid_query` if it meets a price that breaks the
  /// promise, is NaN, or is finite and above `kMaxAmount`. If a step that the search never looks at
  /// breaks the promise, the route may not be the cheapest.
  double least_cost = 0;
};

/// Places that may each have several cells, as a polygon has. Such a place is a *zone*. Zones are
/// numbered from 0 with none skipped, and may overlap.
struct PlaceCells {
  std::vector<Cell> cells{};
  /// The number of each cell's place. If it is empty, each cell is a separate place.
  std::vector<std::uint32_t> zones{};
  /// Optional: an offset for each cell, as in `Query::start_offsets`.
  std::vector<Point> offsets{};
};

/// Asks for the cheapest route from any of the `starts` to any of the `goals`. Distances are in the
/// map's units, between the centres of cells.
struct Query {
  std::vector<Cell> starts{};  ///< The route begins at one of these cells.
  std::vector<Cell> goals{};   ///< The route ends at one of these cells.
  Algorithm algorithm = Algorithm::automatic;
  double max_cost = kInfinity;  ///< The search ignores routes that cost more than this.
  /// Counts a goal, or a cell to `visit`, as reached once any cell of the agent is within this
  /// distance of it. The goal itself may be blocked. An agent that stays on its floor must be on
  /// the goal's floor.
  std::optional<double> within{};
  /// If no goal can be reached, ends at the reachable cell that is nearest to a goal. The cheapest
  /// route wins a tie.
  bool closest = false;
  double snap = 0;  ///< Moves a blocked start to the nearest open cell within this distance.
  std::vector<Cell> via{};      ///< Pass these cells, in order.
  std::vector<Cell> blocked{};  ///< Walls for this query alone, such as the other units.
  bool smooth = false;          ///< Also fill `Route::waypoints`.
  /// Set it to false to make the algorithm search even when the answer is known without a search.
  /// This is for comparing algorithms.
  bool shortcuts = true;
  StepRule step_rule{};  ///< Optional: your own cost for each step.
  /// With `within`: the route must end at a cell that has a line of sight to the goal.
  bool in_sight = false;
  /// Optional, with `kAnyAngle`: how far each start is from its cell's centre, from -0.5 to 0.5
  /// cells on each axis. An offset is rounded to 1/1,024, away from any wall that the agent
  /// touches. A point on the border of a blocked cell belongs to an open cell beside it.
  std::vector<Point> start_offsets{};
  std::vector<Point> goal_offsets{};  ///< The same as `start_offsets`, for each goal.
  /// Optional: the zone of each cell in `via`. The route then passes one cell of each zone, in the
  /// order of the zones' numbers. This computes a field for each leg. It is refused with a
  /// `turn_cost`, and is `unsupported` in a `Search` or a `Planner`.
  std::vector<std::uint32_t> via_zones{};
  /// The direction that the agent faces at the start, in degrees anticlockwise from east as the map
  /// is drawn. So 90 points toward row 0. A first step in another direction counts as a turn. The
  /// heading must be the direction of one of the moves, except that a vehicle takes the nearest
  /// heading of its lattice.
  std::optional<double> start_heading{};
  /// The direction of the last step, given like `start_heading`.
  std::optional<double> goal_heading{};
  /// Pass each of these cells, in the best order. With no `goals` the route ends at the last one.
  std::vector<Cell> visit{};
  bool round_trip = false;  ///< With `visit` and no `goals`: end at the start.
  /// Cells that are taken at certain ticks. The agent may then wait, and its path has one cell for
  /// each tick. The reservations must outlive the call, the `Search`, or the request to a
  /// `Planner`.
  const Reservations* busy = nullptr;
  Tick start_time = 0;   ///< With `busy`: the tick at the start.
  double wait_cost = 1;  ///< With `busy`: what each wait of a tick costs.
  /// With `busy`: `stay` ends the route only where the agent can stay for ever, and `leave` ends it
  /// on arrival. If it is not set, the route ends on arrival, provided that no reserved path comes
  /// there later.
  std::optional<AtGoal> at_goal{};
};

/// Asks for the cost between every cell and the nearest of the `places`.
struct FieldQuery {
  std::vector<Cell> places{};   ///< The cells that the routes lead to, or from.
  double max_cost = kInfinity;  ///< Leave out the cells that cost more.
  std::vector<Cell> blocked{};  ///< Walls for this field alone.
  /// Set it to false to compute only costs, which saves breaking ties where cells cost 0.
  bool directions = true;
  StepRule step_rule{};  ///< Optional: your own cost for each step.
  /// Optional: a cost for each place, which is added to every route from or to that place. It may
  /// be negative, and `max_cost` may then be negative too. Infinity leaves the place out.
  std::vector<double> start_costs{};
  /// Leaves out the cells that have no line of sight from, or to, any place. A route may still pass
  /// such cells, and the cells that it passes keep their directions.
  bool in_sight = false;
  /// Optional: an offset for each place, as in `Query::start_offsets`.
  std::vector<Point> offsets{};
  /// Optional: the zone of each cell in `places`. `Field::nearest` then gives zones.
  std::vector<std::uint32_t> zones{};
  /// The heading at the start of each cell's route, as in a `Query`. Routes start at a place in a
  /// `field_from`, and at the cell in a `field_to`.
  std::optional<double> start_heading{};
  std::optional<double> goal_heading{};  ///< The heading at the end of each cell's route.
};

/// Asks for the cost from each of the `starts` to each of the `goals`.
struct MatrixQuery {
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  double max_cost = kInfinity;         ///< A pair that costs more counts as having no route.
  std::vector<Cell> blocked{};         ///< Walls for this matrix alone.
  StepRule step_rule{};                ///< Optional: your own cost for each step.
  std::vector<Point> start_offsets{};  ///< See `Query::start_offsets`.
  std::vector<Point> goal_offsets{};   ///< See `Query::goal_offsets`.
  /// Optional: the zone of each start. Each zone then has one row, which holds the least cost from
  /// any of its cells.
  std::vector<std::uint32_t> start_zones{};
  /// Optional: the zone, and so the column, of each goal.
  std::vector<std::uint32_t> goal_zones{};
  std::optional<double> start_heading{};  ///< See `Query::start_heading`.
  std::optional<double> goal_heading{};   ///< See `Query::goal_heading`.
};

/// The threads that a long call may use, and a callback for its progress.
struct Work {
  unsigned threads = 1;  ///< The most threads to use, the caller's included; 0 is every core.
  /// Called now and then on the caller's thread, with an estimate of the fraction done, from 0 to
  /// 1. Return false to cancel the call. It must not throw, or edit the grid.
  std::function<bool(double)> progress{};
};

}  // namespace wayfield
