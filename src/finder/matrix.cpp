// The cost from each start to each goal, by routes, or by one search for each row or column.

#include <algorithm>
#include <atomic>
#include <functional>

#include "finder/end_spots.hpp"
#include "finder/finder.hpp"
#include "finder/refusals.hpp"
#include "kernels/kernels.hpp"

namespace wayfield::detail {
namespace {

/// Whether a search that stops at the last of the places would cover far less than a field.
bool are_close_together(Model& model, const MatrixQuery& query) {
  Rect box;
  for (const auto* places : {&query.starts, &query.goals}) {
    for (const Cell place : *places) box = including(box, place);
  }
  return !model.profile().has(kTurns) &&
         Shape{box.width, box.height}.cells() <= model.shape().cells() / 4;
}

/// Leaves the cost of each goal in the labels. False if there was nothing to search for.
bool search_every_goal(Workspace& space, const FieldQuery& from, std::span<const Cell> goals,
                       bool backward, std::span<const Spot> start_spots = {}) {
  space.assign(from.blocked, from.step_rule);
  space.goals.clear();
  for (const Cell goal : goals) {
    if (space.obstacles.can_stand(goal)) space.goals.add(goal);
  }
  if (space.goals.empty() || !space.obstacles.can_stand(from.places[0])) return false;
  Request request = space.field_request();
  request.features |= kEveryGoal;
  request.goals = space.goals.size();
  const Task task{.starts = from.places,
                  .goals = &space.goals,
                  .start_spots = start_spots,
                  .max_cost = inclusive(from.max_cost),
                  .backward = backward,
                  .obstacles = space.active_obstacles(),
                  .own_rule = space.active_rule(),
                  .every_goal = true};
  space.relay.begin(request, choose(request), task, false);
  return run_to_end({}, space.model->grid(), [&](std::uint64_t expansions) {
           return space.relay.advance(expansions);
         }) == Status::found;
}

/// After that search.
double cost_at_centre(Workspace& space, Cell cell) {
  const CellId id = space.model->shape().id(cell);
  return space.labels.reached(id) ? space.labels.costs()[id] : kInfinity;
}

/// Fills one row at any angle off walls.
void march_row(Workspace& space, const MatrixQuery& query, std::size_t row,
               std::span<double> costs) {
  const GridData& grid = space.model->grid();
  std::ranges::fill(costs, kInfinity);
  space.obstacles.assign(query.blocked);
  const std::optional<Spot> start =
      EndSpots(*space.model, space.obstacles, query.start_offsets, EndSpots::Use::field)
          .find(query.starts[row], row);
  if (!start) return;
  const EndSpots spots(*space.model, space.obstacles, query.goal_offsets, EndSpots::Use::field);
  std::vector<std::pair<std::size_t, Spot>> goals;
  std::vector<Cell> needed;
  for (std::size_t column = 0; column < costs.size(); ++column) {
    const std::optional<Spot> goal = spots.find(query.goals[column], column);
    if (!goal) continue;
    goals.emplace_back(column, *goal);
    needed.push_back(goal->cell);
    // The cost to a goal that is off its centre is read from the cells around it.
    for (Move move = 0; move < 8 && goal->offset != Point{}; ++move) {
      needed.push_back(grid.wrapped(moved(goal->cell, move)));
    }
  }
  if (!search_every_goal(space, {{start->cell}, query.max_cost, query.blocked}, needed, false,
                         std::span(&*start, 1))) {
    return;
  }
  for (const auto& [column, goal] : goals) {
    const double cost = goal.offset == Point{} ? cost_at_centre(space, goal.cell)
                                               : space.relay.finisher().cost_off_centre(goal);
    if (cost <= inclusive(query.max_cost)) costs[column] = cost;
  }
}

}  // namespace

Matrix Finder::matrix(const MatrixQuery& query, const Work& work) {
  if (const auto refusal = refuse_matrix(model(), query)) return {refusal->status};
  const std::size_t rows = query.starts.size();
  const std::size_t columns = query.goals.size();
  Matrix matrix{Status::found, rows, columns, std::vector<double>(rows * columns)};
  if (matrix.costs.empty()) return matrix;
  std::atomic<Status> failure = Status::found;
  std::atomic<bool> exact = true;
  const auto note = [&](Status status) {
    if (status == Status::out_of_memory || status == Status::invalid_query) failure = status;
  };

  StepRule rule{.least_cost = query.step_rule.least_cost};  // The callback may be dear to copy.
  if (query.step_rule.price) rule.price = std::cref(query.step_rule.price);

  // One field serves a whole row or column, and takes about as long as this many routes.
  const bool jumps = only(features_with(model(), !query.blocked.empty(), &query.step_rule),
                          kShapedJumpSearch.handles & ~Features{kCosts}) &&
                     suits_shaped_jumps(model());
  const bool taut = model().any_angle() && only(model().profile().features, kTautGround | kDiscs);
  const std::size_t routes_for_a_field = jumps || taut ? 100 : 3;
  // A field on walls knows only the centres of cells.
  const bool off_centre = !query.start_offsets.empty() || !query.goal_offsets.empty();
  const auto offset = [](const std::vector<Point>& offsets, std::size_t place) {
    return offsets.empty() ? offsets : std::vector{offsets[place]};
  };
  const auto fill_by_route = [&](Finder& finder, std::size_t at) {
    const Route route = finder.route({.starts = {query.starts[at / columns]},
                                      .goals = {query.goals[at % columns]},
                                      .max_cost = query.max_cost,
                                      .blocked = query.blocked,
                                      .step_rule = rule,
                                      .start_offsets = offset(query.start_offsets, at / columns),
                                      .goal_offsets = offset(query.goal_offsets, at % columns)},
                                     {}, Wanted::cost);
    matrix.costs[at] = route.cost;
    note(route.status);
    if (!route.exact) exact = false;
  };
  if (model().any_angle() && !taut) {
    // Here routes, fields from a place and fields to it all differ a little. So one of them serves
    // every matrix, or an entry would depend on how many others there are.
    exact = false;
    matrix.status = share_out(rows, work, [&](Finder& finder, std::size_t row) {
      march_row(finder.space, query, row, std::span(matrix.costs).subspan(row * columns, columns));
      if (!may_squeeze(finder.model())) return;
      for (std::size_t at = row * columns; at < (row + 1) * columns; ++at) {
        if (matrix.costs[at] == kInfinity) fill_by_route(finder, at);
      }
    });
  } else if (std::max(rows, columns) <= routes_for_a_field || off_centre) {
    matrix.status = share_out(matrix.costs.size(), work, fill_by_route);
  } else {
    const bool backward = columns < rows;
    const std::vector<Cell>& sources = backward ? query.goals : query.starts;
    const std::vector<Cell>& others = backward ? query.starts : query.goals;
    const bool nearby = are_close_together(model(), query);
    matrix.status = share_out(sources.size(), work, [&](Finder& finder, std::size_t source) {
      const FieldQuery from{{sources[source]}, query.max_cost, query.blocked, false, rule};
      const auto fill = [&](const auto& cost_at) {
        for (std::size_t other = 0; other < others.size(); ++other) {
          const std::size_t at = backward ? other * columns + source : source * columns + other;
          matrix.costs[at] = cost_at(others[other]);
        }
      };
      if (nearby) {
        Workspace& own = finder.space;
        const bool searched = search_every_goal(own, from, others, backward);
        if (own.own_rule.broken) note(Status::invalid_query);
        if (searched && !own.relay.finisher().exact()) exact = false;
        return fill([&](Cell cell) { return searched ? cost_at_centre(own, cell) : kInfinity; });
      }
      const Field field = finder.field(from, backward, {});
      note(field.status());
      if (!field.exact()) exact = false;
      fill([&](Cell cell) { return field.cost(cell); });
    });
  }
  if (failure != Status::found) return {failure};
  if (!matrix) return {matrix.status};
  matrix.exact = exact;
  return matrix;
}

}  // namespace wayfield::detail
