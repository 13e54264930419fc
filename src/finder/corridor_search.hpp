#pragma once

// The cheapest cost by way of a cell is its cost from the starts plus its cost to the goals: the
// "conditional minimum transit cost" of Pinto and Keitt, "Beyond the Least-Cost Path" (2009).
//
// Neither is a whole field. The first search ends once it is past the corridor's limit. The second
// knows from the first what the rest of any route costs, and so hardly leaves the corridor.

#include <algorithm>
#include <chrono>
#include <optional>

#include "finder/corridor_cells.hpp"
#include "finder/ends.hpp"
#include "finder/sweep.hpp"
#include "model/step_graph.hpp"
#include "search/state_labels.hpp"

namespace wayfield::detail {

inline FieldQuery ends_as_places(const Query& whole, const Places& cells,
                                 std::span<const Spot> spots) {
  FieldQuery query{.start_heading = whole.start_heading, .goal_heading = whole.goal_heading};
  if (spots.empty()) query.places.assign(cells.cells().begin(), cells.cells().end());
  for (const Spot& spot : spots) {
    query.places.push_back(spot.cell);
    query.offsets.push_back(spot.offset);
  }
  return query;
}

/// Where turns matter: the cost from a cell to the goals, for an agent that is in a state there.
inline double cost_onward(const StateLabels& back, Cell cell, TurnState state) {
  return back.least(cell, [&](TurnState own) { return back.turns().joining(state, own); });
}

/// Where turns matter, the legs of a route are not independent. These are the states in which the
/// legs before one reach its start, and in which those after it leave its end, with their costs.
struct Handover {
  std::vector<Arrival> before{};
  std::vector<Arrival> after{};
};

/// The corridor of a query with no `via`, whose route reaches a goal if it has one at all.
class CorridorSearch {
 public:
  CorridorSearch(Workspace& out, Workspace& back, const Query& query, const Slack& slack,
                 Handover handover = {})
      : out_(out),
        back_(back),
        model_(*out.model),
        query_(query),
        slack_(slack),
        handover_(std::move(handover)) {}

  /// Only labels the cells from which the goals are within a limit.
  Status search_to_goals(double limit, const Work& work) {
    const Status status = find_ends();
    return status == Status::found ? sweep_back(limit, nullptr, work) : status;
  }

  /// Without a route, it traces one.
  Corridor run(std::optional<Route> route, const Work& work) {
    const auto began = std::chrono::steady_clock::now();
    if (const Status status = find_ends(); status != Status::found) return failed(status);
    const bool traces = !route;
    if (route) take(std::move(*route));
    Status status = search_out(traces, part_of(work, 0, 0.6));
    if (status == Status::found && traces) status = trace(began);
    if (status == Status::found) status = search_back(part_of(work, 0.6, 1));
    if (status != Status::found) return failed(status);

    const auto crossed = cells_under_steps();
    add_up();
    const double cheapest = found_.route.cost;
    for (const Cell cell : found_.route.path) {
      lower_label(back_.labels, model_.shape().id(cell), cheapest);
    }
    found_.exact =
        found_.route.exact && out_.relay.finisher().exact() && back_.relay.finisher().exact();
    found_.costs = corridor_field(model_, back_.labels, cheapest, found_.exact);
    found_.covered = crossed.empty() ? found_.costs : costs_with(crossed);
    return std::move(found_);
  }

 private:
  using Crossed = std::vector<std::pair<Cell, double>>;

  static Corridor failed(Status status) { return {status, {status}}; }

  /// Whether fields only come close to what routes cost. The slack then counts from their own best.
  [[nodiscard]] bool marches() const {
    return model_.any_angle() && !only(model_.profile().features, kTautGround | kDiscs);
  }
  [[nodiscard]] double spare() const { return found_.limit - found_.route.cost; }

  Status find_ends() {
    out_.assign(query_);
    back_.assign(query_);
    std::vector<Cell> body_goals;
    find_starts(out_, query_, back_.starts);
    find_goals(out_, aims_of(model_, query_, body_goals), query_);
    if (out_.starts.empty()) return Status::start_blocked;
    starts_ = ends_as_places(query_, out_.starts, out_.start_spots);
    goals_ = ends_as_places(query_, out_.goals, out_.goal_spots);
    return out_.goals.empty() ? Status::goal_blocked : Status::found;
  }

  void take(Route route) {
    found_ = {Status::found, std::move(route)};
    found_.limit = corridor_limit(query_, slack_, found_.route.cost);
  }

  Status search_out(bool traces, const Work& work) {
    if (!traces && !marches()) {
      starts_.max_cost = past_rounding(found_.limit);
      return sweep(out_, starts_, false, work, [&](Task& task) {
        task.passing = true;
        task.entries = handover_.before;
      });
    }
    if (traces) starts_.max_cost = query_.max_cost;
    if (!traces) slack_ = {spare()};
    // An estimate spares much between near ends. Between far ones, threads are worth more.
    const Cell gap = gap_to(out_.goals.box(), starts_.places.front());
    const Shape shape = model_.shape();
    const bool near =
        model_.spans_floors() || std::max(gap.x, gap.y) < std::max(shape.width, shape.height) / 2;
    return sweep(out_, starts_, false, work, [&](Task& task) {
      task.goals = &out_.goals;
      task.every_goal = true;
      task.slack = &slack_;
      task.estimating = near;
      if (near) task.threads = 1;
    });
  }

  [[nodiscard]] double cost_out(Cell cell) const {
    return out_.labels.cost_if_reached(model_.shape().id(cell));
  }
  [[nodiscard]] Cell nearest_goal() const {
    return std::ranges::min(out_.goals.cells(), {}, [&](Cell goal) { return cost_out(goal); });
  }

  Status trace(std::chrono::steady_clock::time_point began) {
    const Cell goal = nearest_goal();
    if (cost_out(goal) == kInfinity) {
      return query_.max_cost < kInfinity ? Status::beyond_max_cost : Status::unreachable;
    }
    Way way;
    out_.labels.trace(model_, goal, way);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    take({.status = Status::found,
          .cost = cost_out(goal),
          .path = std::move(way.path),
          .algorithm = Algorithm::astar,
          .expanded = out_.labels.extent(),
          .seconds = taken.count(),
          .links = std::move(way.links)});
    return Status::found;
  }

  Status search_back(const Work& work) {
    return sweep_back(marches() ? cost_out(nearest_goal()) + spare() : found_.limit, &out_.labels,
                      work);
  }

  Status sweep_back(double limit, const CellLabels* rest, const Work& work) {
    goals_.max_cost = past_rounding(limit);
    return sweep(back_, goals_, true, work, [&](Task& task) {
      task.rest = rest;
      task.passing = true;
      task.entries = handover_.after;
    });
  }

  /// The cheapest route that takes a step, once both searches have ended.
  [[nodiscard]] double cost_by_step(const StepGraph& graph, Cell from, Edge edge) const {
    const double rest = back_.labels.cost_if_reached(model_.shape().id(edge.to));
    const StateLabels* const out = out_.relay.finisher().states();
    if (rest == kInfinity) return kInfinity;
    if (out == nullptr) return cost_out(from) + graph.price(from, edge) + rest;
    const StateLabels& back = *back_.relay.finisher().states();
    return graph.price(from, edge) + out->least(from, [&](TurnState state) {
      const auto [next, turn] = out->turns().after(state, graph.heading(from, edge));
      return turn == kInfinity ? turn : turn + cost_onward(back, edge.to, next);
    });
  }

  /// The cells that the corridor's long steps touch, each with the cost of a route by that step.
  /// It may leave out those that routes stand on.
  [[nodiscard]] Crossed cells_under_steps() {
    if (!has_long_steps(model_)) return {};
    const GridData& grid = model_.grid();
    const double most = past_rounding(found_.limit);
    const auto is_within = [&](double cost) { return cost <= most && cost < kInfinity; };
    const auto sum_at = [&](CellId id) {
      return out_.labels.cost_if_reached(id) + back_.labels.cost_if_reached(id);
    };
    // With turns, the sum is only a bound.
    const bool turns = out_.relay.finisher().states() != nullptr;
    const auto is_gap = [&](Cell image) {
      const Cell cell = grid.wrapped(image);
      return grid.shape.contains(cell) && (turns || !is_within(sum_at(grid.shape.id(cell))));
    };
    const StepGraph graph(model_, false, out_.active_obstacles(), out_.active_rule());
    Crossed crossed;
    back_.labels.for_each_reached([&](Cell from) {
      if (!is_within(sum_at(grid.shape.id(from)))) return;
      bool by_gap = false;
      for_each_cell({from.x - 2, from.y - 2, 5, 5},
                    [&](Cell at) { by_gap = by_gap || is_gap(at); });
      if (!by_gap) return;
      graph.for_each_edge(from, [&](Edge edge) {
        if (edge.move < 8 || edge.move >= kMoves.size()) return;
        const double cost = cost_by_step(graph, from, edge);
        if (!is_within(cost)) return;
        for (const Cut& cut : kCrossings[edge.move].cuts()) {
          for (const Cell by : cut.cells) {
            if (is_gap(from + by)) crossed.emplace_back(grid.wrapped(from + by), cost);
          }
        }
      });
    });
    return crossed;
  }

  [[nodiscard]] Field costs_with(const Crossed& crossed) {
    const double cheapest = found_.route.cost;
    CellLabels labels = blank_labels(model_);
    lower_labels(labels, model_.shape(), found_.costs);
    for (const auto& [cell, cost] : crossed) {
      if (found_.costs.cost(cell) < kInfinity || !model_.passable().test(cell)) continue;
      lower_label(labels, model_.shape().id(cell), std::clamp(cost, cheapest, found_.limit));
    }
    return corridor_field(model_, labels, cheapest, found_.exact);
  }

  /// Leaves the corridor's costs in the labels of the second search.
  void add_up() {
    const CellLabels& out = out_.labels;
    const double cheapest = found_.route.cost;
    const double limit = found_.limit;
    const auto kept = [cheapest, limit, most = past_rounding(limit)](double cost) {
      return cost <= most && cost < kInfinity ? std::clamp(cost, cheapest, limit) : kInfinity;
    };
    if (marches()) {
      double least = kInfinity;
      back_.labels.revise([&](CellId id, double cost) {
        least = std::min(least, cost += out.cost_if_reached(id));
        return cost;
      });
      back_.labels.revise([&](CellId, double cost) { return kept(cheapest + (cost - least)); });
    } else if (const StateLabels* states = out_.relay.finisher().states()) {
      const StateLabels& back = *back_.relay.finisher().states();
      back_.labels.revise([&](CellId id, double cost) {
        if (kept(cost + out.cost_if_reached(id)) == kInfinity) return kInfinity;
        const Cell cell = model_.shape().cell(id);
        return kept(
            states->least(cell, [&](TurnState state) { return cost_onward(back, cell, state); }));
      });
    } else {
      back_.labels.revise(
          [&](CellId id, double cost) { return kept(cost + out.cost_if_reached(id)); });
    }
  }

  Workspace& out_;   ///< For the search from the starts.
  Workspace& back_;  ///< For that to the goals.
  Model& model_;
  const Query& query_;
  Slack slack_;
  Handover handover_;
  FieldQuery starts_;
  FieldQuery goals_;
  Corridor found_;
};

}  // namespace wayfield::detail
