// The cost from each start to each goal: by a route for each pair, or by one search for each row or
// column. A start or a goal may be a zone of many cells.

#include <algorithm>
#include <atomic>
#include <functional>

#include "finder/end_spots.hpp"
#include "finder/finder.hpp"
#include "finder/zones.hpp"
#include "kernels/kernels.hpp"

namespace wayfield::detail {
namespace {

/// Whether a search that stops at the last of the places would cover far less than a field.
bool are_close_together(Model& model, const MatrixQuery& query) {
  // A whole field of a vast volume would hardly fit in memory.
  if (model.pages() == Pages::small) return (features_with(model, query) & kTurns) == 0;
  Rect box;
  for (const auto* places : {&query.starts, &query.goals}) {
    for (const Cell place : *places) box = including(box, place);
  }
  return (features_with(model, query) & kTurns) == 0 &&
         Shape{box.width, box.height}.cells() <= model.shape().cells() / 4;
}

/// Adds the cells of a place where the agent can stand, and its spots in them.
void add_open(Workspace& space, Aims place, Places& cells, std::vector<Spot>& spots) {
  const EndSpots ends(*space.model, space.obstacles, place.offsets, EndSpots::Use::field);
  for (std::size_t i = 0; i < place.size(); ++i) {
    const std::optional<Spot> spot = ends.find(place.cells[i], i);
    if (!spot) continue;
    cells.add(spot->cell);
    spots.push_back(*spot);
  }
}

/// One matrix. Several threads fill it at once, each with its own finder.
class MatrixWork {
 public:
  MatrixWork(Model& model, const MatrixQuery& query)
      : query_(query),
        starts_(query.starts, query.start_zones, query.start_offsets),
        goals_(query.goals, query.goal_zones, query.goal_offsets),
        rule_{.least_cost = query.step_rule.least_cost},
        marches_(model.any_angle() && !only(model.profile().features, kTautGround | kDiscs)),
        backward_(!marches_ && goals_.size() < starts_.size()),
        stops_early_(marches_ || are_close_together(model, query)),
        costs_(starts_.size() * goals_.size(), kInfinity) {
    // The callback may be dear to copy.
    if (query.step_rule.price) rule_.price = std::cref(query.step_rule.price);
  }

  [[nodiscard]] Matrix fill(Finder& finder, const Work& work) {
    if (costs_.empty()) return {Status::found, starts_.size(), goals_.size()};
    const Status status =
        suits_routes(finder.model())
            ? finder.share_out(costs_.size(), work, std::bind_front(&MatrixWork::fill_pair, this))
            : finder.share_out((backward_ ? goals_ : starts_).size(), work,
                               std::bind_front(&MatrixWork::fill_line, this));
    if (failure_ != Status::found) return {failure_};
    if (status != Status::found) return {status};
    return {status, starts_.size(), goals_.size(), std::move(costs_), exact_ && !marches_};
  }

 private:
  [[nodiscard]] bool suits_routes(Model& model) const {
    // In a march, routes, fields from a place and fields to it all differ a little. So one of them
    // serves every matrix, or an entry would depend on how many others there are.
    if (marches_) return false;
    // A field on walls knows only the centres of cells.
    if (!query_.start_offsets.empty() || !query_.goal_offsets.empty()) return true;
    // An estimate is blunt between zones, but not between the few cells that snapping gives.
    constexpr std::size_t kFewCells = 4;
    if (std::max(starts_.largest(), goals_.largest()) > kFewCells) return costs_.size() == 1;
    if (model.pages() == Pages::small && !model.profile().has(kCosts)) return true;
    const bool jumps =
        only(features_with(model, query_), kShapedJumpSearch.handles & ~Features{kCosts}) &&
        suits_shaped_jumps(model);
    const std::size_t routes_for_a_field =
        jumps || model.any_angle() || model.profile().has(kVehicle) ? 100 : 3;
    return std::max(starts_.size(), goals_.size()) <= routes_for_a_field;
  }

  void fill_pair(Finder& finder, std::size_t at) {
    const Aims start = starts_[at / goals_.size()];
    const Aims goal = goals_[at % goals_.size()];
    const auto copy = [](auto some) { return std::vector(some.begin(), some.end()); };
    const Route route = finder.route({.starts = copy(start.cells),
                                      .goals = copy(goal.cells),
                                      .max_cost = query_.max_cost,
                                      .blocked = query_.blocked,
                                      .step_rule = rule_,
                                      .start_offsets = copy(start.offsets),
                                      .goal_offsets = copy(goal.offsets),
                                      .start_heading = query_.start_heading,
                                      .goal_heading = query_.goal_heading},
                                     {}, Wanted::cost);
    costs_[at] = route.cost;
    if (route.status == Status::out_of_memory || route.status == Status::invalid_query) {
      failure_ = route.status;
    }
    if (!route.exact) exact_ = false;
  }

  /// Fills a row; or a column, by a search backward.
  void fill_line(Finder& finder, std::size_t line) {
    Workspace& space = finder.space;
    const ZoneList& others = backward_ ? starts_ : goals_;
    space.assign(query_);
    space.goals.clear();
    space.goal_spots.clear();
    std::vector<std::size_t> first = {0};  // Where the spots of each of the others begin.
    for (std::size_t other = 0; other < others.size(); ++other) {
      add_open(space, others[other], space.goals, space.goal_spots);
      first.push_back(space.goal_spots.size());
    }
    const bool searched = search_from(space, (backward_ ? goals_ : starts_)[line]);
    const auto entry = [&](std::size_t other) {
      return backward_ ? other * goals_.size() + line : line * goals_.size() + other;
    };
    for (std::size_t other = 0; searched && other < others.size(); ++other) {
      double least = kInfinity;
      for (std::size_t i = first[other]; i < first[other + 1]; ++i) {
        least = std::min(least, cost_at(space, space.goal_spots[i]));
      }
      if (least <= inclusive(query_.max_cost)) costs_[entry(other)] = least;
    }
    // A route may squeeze through where no march does.
    for (std::size_t other = 0; marches_ && other < others.size(); ++other) {
      if (costs_[entry(other)] == kInfinity && may_squeeze(*space.model)) {
        fill_pair(finder, entry(other));
      }
    }
  }

  /// Leaves in the labels the costs of the workspace's goals. False if there was no search.
  [[nodiscard]] bool search_from(Workspace& space, Aims place) {
    space.starts.clear();
    space.start_spots.clear();
    add_open(space, place, space.starts, space.start_spots);
    if (space.starts.empty() || space.goals.empty()) return false;
    // The cost to a goal that is off its centre is read from the cells around it.
    for (const Spot goal : space.goal_spots) {
      for (Move move = 0; move < 8 && goal.offset != Point{}; ++move) {
        const Cell beside = space.model->grid().wrapped(moved(goal.cell, move));
        if (space.obstacles.can_stand(beside)) space.goals.add(beside);
      }
    }
    Request request = space.field_request();
    Task task{.starts = space.starts.cells(),
              .max_cost = inclusive(query_.max_cost),
              .backward = backward_,
              .obstacles = space.active_obstacles(),
              .own_rule = space.active_rule(),
              .start_heading = query_.start_heading,
              .goal_heading = query_.goal_heading};
    if (marches_) task.start_spots = space.start_spots;
    if (stops_early_) {
      request.features |= kEveryGoal;
      request.goals = space.goals.size();
      task.goals = &space.goals;
      task.every_goal = true;
    }
    space.relay.begin(request, choose(request), task, false);
    const Status end = run_to_end({}, space.model->grid(), [&](std::uint64_t expansions) {
      return space.relay.advance(expansions);
    });
    if (space.own_rule.broken) failure_ = Status::invalid_query;
    if (!space.relay.finisher().exact()) exact_ = false;
    return end == Status::found;
  }

  /// After that search.
  [[nodiscard]] static double cost_at(Workspace& space, Spot spot) {
    if (spot.offset != Point{}) return space.relay.finisher().cost_off_centre(spot);
    const CellId id = space.model->shape().id(spot.cell);
    return space.labels.reached(id) ? space.labels.cost(id) : kInfinity;
  }

  const MatrixQuery& query_;
  ZoneList starts_;
  ZoneList goals_;
  StepRule rule_;
  bool marches_;  ///< It is at any angle, off walls.
  bool backward_;
  bool stops_early_;  ///< A search ends at the last of the places, and is no whole field.
  std::vector<double> costs_;
  std::atomic<Status> failure_ = Status::found;
  std::atomic<bool> exact_ = true;
};

}  // namespace

Matrix Finder::matrix(const MatrixQuery& query, const Work& work) {
  if (const auto refusal = refuse_matrix(model(), query)) return {refusal->status};
  return MatrixWork(model(), query).fill(*this, work);
}

}  // namespace wayfield::detail
