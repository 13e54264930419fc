#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "wayfield/cell.hpp"
#include "wayfield/reservations.hpp"

namespace wayfield {

enum class Algorithm : std::uint8_t {
  automatic,  ///< The fastest that is exact.
  bfs,        ///< Breadth-first search; every step must cost the same.
  dijkstra,   ///< Uniform-cost search.
  astar,      ///< A*, whose estimate is the cheapest way across open ground.
  jps,        ///< Jump point search; on walls alone, with a single start or a single goal.
  index,      ///< Only in a `Route`: `automatic` used the pathfinder's index.
};

/// The name that the command uses: "auto", "bfs", "dijkstra", "astar", "jps" or "index".
[[nodiscard]] std::string_view name(Algorithm algorithm);

/// A step that the rules allow, as a `StepRule` is asked about it.
struct Step {
  Cell from{};
  Cell to{};
  double length = 0;                  ///< In the map's units; 0 for a link.
  double cost = 0;                    ///< Under the rules, without any turn.
  std::optional<std::size_t> link{};  ///< Its number in the grid, if the step is a link.
  /// From centre to centre as the map is drawn, in cell sizes: x is east and y is south. Unlike
  /// `to` less `from`, it holds on hexagons and across a wrapped edge. It is 0,0 for a link.
  Point way{};
  /// The height that it gains in the map's units, by the heights or from floor to floor. It is
  /// below 0 for a descent, and 0 for a link.
  double rise = 0;
};

/// A rule of your own, for one call.
struct StepRule {
  /// What a step costs, or infinity to bar it. It must give the same answer each time, and must not
  /// throw or edit the grid. A call with several threads runs it on all of them.
  std::function<double(const Step&)> price{};
  /// No step costs less than its length times this. The nearer it is to the truth, the quicker the
  /// search. If it meets a price that is lower, not a number, or finite and above `kMaxAmount`,
  /// the call ends as `invalid_query`. A lower one that it never meets may hide the cheapest route.
  double least_cost = 0;
};

/// Places that may each have several cells, as a polygon has. Such a place is a *zone*. Zones are
/// numbered from 0 with none skipped, and may overlap.
struct PlaceCells {
  std::vector<Cell> cells{};
  /// For each cell, the number of its place; or none, if each cell is a place of its own.
  std::vector<std::uint32_t> zones{};
  std::vector<Point> offsets{};  ///< As in a `Query`.
};

/// From any of `starts` to any of `goals`. Distances are in the map's units, between centres.
struct Query {
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  Algorithm algorithm = Algorithm::automatic;
  double max_cost = kInfinity;  ///< Look no further than this, inclusive.
  /// It will do to bring a cell of the body this near to a goal or a `visit`, even a blocked one.
  /// An agent that keeps to a floor must be on the same one.
  std::optional<double> within{};
  /// If no goal can be reached, go to the reachable cell nearest to one; the cheapest of equals.
  bool closest = false;
  double snap = 0;              ///< A blocked start moves to the nearest open cell this near.
  std::vector<Cell> via{};      ///< Pass these cells, in order.
  std::vector<Cell> blocked{};  ///< Walls for this query alone, such as the other units.
  bool smooth = false;          ///< Also fill `Route::waypoints`.
  /// False makes the algorithm search even where the answer is known without, to compare them.
  bool shortcuts = true;
  StepRule step_rule{};
  /// With `within`: only cells that have a line of sight to the goal will do.
  bool in_sight = false;
  /// With `kAnyAngle`: none, or for each start or goal how far it is from its cell's centre, from
  /// -0.5 to 0.5 of a cell on each axis. It is rounded to 1/1,024, away from any wall that the
  /// agent touches. On the border of a blocked cell, it belongs to an open one beside it.
  std::vector<Point> start_offsets{};
  std::vector<Point> goal_offsets{};
  /// None, or the zone of each `via`. The route then passes one cell of each zone, in the order of
  /// their numbers, which takes a field for each leg. A `turn_cost` refuses that, and to a `Search`
  /// or a `Planner` it is `unsupported`.
  std::vector<std::uint32_t> via_zones{};
  /// The way that the agent faces at the start, in degrees anticlockwise from east as the map is
  /// drawn, so that 90 points at row 0. A first step in another direction is a turn. It must be
  /// some move's direction, but a vehicle takes the nearest heading of its lattice.
  std::optional<double> start_heading{};
  std::optional<double> goal_heading{};  ///< Likewise, the direction of the last step.
  /// Pass each of these cells, in the best order. With no `goals` the route ends at the last one.
  std::vector<Cell> visit{};
  bool round_trip = false;  ///< With `visit` and no `goals`: end at the start.
  /// Cells that are taken at some ticks. The agent may then wait, and its path has one cell for
  /// each tick. The table must outlive the call, or the `Search` or the request of a `Planner`.
  const Reservations* busy = nullptr;
  Tick start_time = 0;   ///< With `busy`: the tick at the start.
  double wait_cost = 1;  ///< With `busy`: what each wait of a tick costs.
  /// With `busy`: `stay` ends only where the agent can stay for good, and `leave` on arrival.
  /// Without it, the route ends on arrival where no reserved path is still to come.
  std::optional<AtGoal> at_goal{};
};

/// The cost from, or to, the nearest of `places`, for every cell.
struct FieldQuery {
  std::vector<Cell> places{};
  double max_cost = kInfinity;  ///< Leave out the cells that cost more.
  std::vector<Cell> blocked{};  ///< Walls for this field alone.
  /// False leaves out the directions, which saves breaking ties where cells are free.
  bool directions = true;
  StepRule step_rule{};
  /// None, or one for each place: it is added to the cost of every route from or to that place. It
  /// may be negative, and so may `max_cost` then. Infinity leaves the place out.
  std::vector<double> start_costs{};
  /// Leave out the cells that have no line of sight from, or to, any place. A route may still pass
  /// them, and those that it passes keep their directions.
  bool in_sight = false;
  std::vector<Point> offsets{};  ///< Of the places, as in a `Query`.
  /// None, or the zone of each of `places`, which `Field::nearest` then gives.
  std::vector<std::uint32_t> zones{};
  /// As in a `Query`, for the route of each cell. So in a `field_from` the start is a place and the
  /// goal is the cell, and in a `field_to` it is the other way round.
  std::optional<double> start_heading{};
  std::optional<double> goal_heading{};
};

/// The cost from each of `starts` to each of `goals`.
struct MatrixQuery {
  std::vector<Cell> starts{};
  std::vector<Cell> goals{};
  double max_cost = kInfinity;  ///< A pair that costs more counts as having no route.
  std::vector<Cell> blocked{};  ///< Walls for this matrix alone.
  StepRule step_rule{};
  std::vector<Point> start_offsets{};  ///< As in a `Query`, like the next.
  std::vector<Point> goal_offsets{};
  /// None, or the zone of each start. Each zone is then a row, with the least cost from its cells.
  std::vector<std::uint32_t> start_zones{};
  std::vector<std::uint32_t> goal_zones{};  ///< Likewise, the column of each goal.
  std::optional<double> start_heading{};    ///< As in a `Query`, like the next.
  std::optional<double> goal_heading{};
};

/// How a long call is run.
struct Work {
  unsigned threads = 1;  ///< The most threads to use, the caller's included; 0 is every core.
  /// Called now and then on the caller's thread, with the share done from 0 to 1, as far as that
  /// is known. Returning false cancels the call. It must not throw, or edit the grid.
  std::function<bool(double)> progress{};
};

}  // namespace wayfield
