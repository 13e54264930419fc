#include "search/heuristic.hpp"

#include <vector>

namespace wayfield::detail {

namespace {

Rect box_around(const Lattice& lattice, const Places& places) {
  if (!lattice.wraps()) return lattice.hexagons() ? lattice.doubled(places.box()) : places.box();
  const Cell first = places.cells().front();
  Rect box;
  for (const Cell cell : places.cells()) {
    box = including(box, lattice.doubled(first + lattice.offset(first, cell)));
  }
  return box;
}

/// From a point to a stretch of a circle.
int gap_round(int point, int first, int count, int period) {
  int past = point - first;
  past += past < 0 ? period : past >= period ? -period : 0;
  return std::max(0, std::min(past - (count - 1), period - past));
}

}  // namespace

Heuristic::Heuristic(const Lattice& lattice, const Places& goals, Metric metric)
    : lattice_(&lattice),
      shape_(lattice.shape),
      box_(box_around(lattice, goals)),
      period_{wraps_x(lattice.wrap) ? lattice.doubled_size().x : 4 * kMaxRows,
              wraps_y(lattice.wrap) ? lattice.doubled_size().y : 4 * kMaxRows},
      metric_(metric),
      by_steps_(!metric.euclidean && !lattice.hexagons() && !lattice.wraps()) {}

Heuristic::Heuristic(Model& model, const Task& task) {
  if (task.goals == nullptr || !task.estimating) return;
  const Profile& profile = model.profile();
  const StepCosts& costs = model.step_costs();
  const WalkBound walk = costs.bound();
  // A link may climb for nothing, and a rule that is not known here may make any step cheaper.
  const bool climbs = costs.heights && !profile.has(kLinks) && task.own_rule == nullptr;
  double charge = costs.scale * (costs.charges ? profile.charges.least : 1);
  if (!climbs) charge *= walk.best_pace;
  if (profile.has(kOtherRule)) charge = 0;
  double per_length = profile.has(kOtherRule) ? 0 : charge + profile.least_friction;
  if (task.own_rule != nullptr) per_length = task.own_rule->rule->least_cost;
  const Metric metric =
      metric_of(model.grid(), model.flies() ? model.rules() : model.given_rules(), per_length);
  *this = Heuristic(model.grid(), *task.goals, metric);
  if (model.flies()) {
    const bool tolls = !profile.has(kLinks | kOtherRule) && task.own_rule == nullptr;
    const VoxelMoves& flight = model.voxel_moves();
    // Leaps have shrunk the metric, if they are cheaper than moves.
    fly({flight, metric.per_column / model.grid().cell_size(0).x,
         tolls ? flight.tolls[cube_bit({0, 0, 1})] : 0},
        *task.goals, task.backward);
  }
  allow_for_links(model, task, task.own_rule == nullptr ? 1 : 0);
  rings_ = RingBound(model, task);

  if (task.landmarks.costs != nullptr) {
    landmarks_ =
        LandmarkBound(task.landmarks, shape_, task.starts, task.goals->cells(), task.backward);
  }
  if (!climbs) return;

  heights_ = costs.heights;
  walk_ = walk;
  if (per_length > charge) {
    // The walk is given the cost on the level, of which friction's share is the same on any slope.
    for (double* pace : {&walk_.best_pace, &walk_.level_pace}) {
      *pace = (*pace * charge + profile.least_friction) / per_length;
    }
  }
  per_rise_ = (task.backward ? -charge : charge) * costs.z_scale;
  goal_height_ = task.backward ? -kInfinity : kInfinity;
  for (const Cell goal : task.goals->cells()) {
    const double height = heights_.at(shape_.id(goal), 0);
    goal_height_ = task.backward ? std::max(goal_height_, height) : std::min(goal_height_, height);
  }
}

void Heuristic::fly(VoxelMetric metric, const Places& goals, bool backward) {
  in_space_ = metric;
  block_ = block_of(*lattice_, goals.cells());
  backward_ = backward;
  by_steps_ = false;
}

void Heuristic::allow_for_links(Model& model, const Task& task, double per_cost) {
  std::vector<Shortcut> shortcuts;
  for (const Link& link : model.grid().links) {
    const double cost = link.cost * per_cost;
    const double span = cost < kInfinity ? between(link.from, link.to) : 0;
    if (!(cost < span)) continue;
    least_share_ = std::min(least_share_, cost / span);
    all_savings_ += span - cost;
    const Shortcut there{point_of(link.from), point_of(link.to), cost, to_goals(link.from),
                         to_goals(link.to)};
    const Shortcut back{there.exit, there.entry, cost, there.from_exit, there.from_entry};
    shortcuts.push_back(task.backward ? back : there);
    if (!link.one_way) shortcuts.push_back(task.backward ? there : back);
  }
  if (shortcuts.empty()) return;
  // A search seldom strays to cells that are much further from the goals than its start is.
  const double horizon = 2 * to_goals(task.starts.front());
  links_ = std::make_shared<LinkBound>(shortcuts, metric_, period_, horizon, model.isa());
  by_steps_ = false;
}

double Heuristic::across(Cell point, Rect box) const {
  return metric_(gap_round(point.x, box.x, box.width, period_.x),
                 gap_round(point.y, box.y, box.height, period_.y));
}

Cell Heuristic::point_of(Cell cell) const {
  return block_.empty() ? lattice_->doubled(cell) : Cell{cell.x, cell.y % lattice_->floor_rows};
}

double Heuristic::to_goals(Cell cell) const {
  if (block_.empty()) return across(lattice_->doubled(cell), box_);
  const auto [x, y, z] = offset_to(block_, lattice_->voxel_of(cell));
  return in_space_({x, y, backward_ ? -z : z});
}

double Heuristic::between(Cell from, Cell to) const {
  const Cell start = point_of(from);
  const Cell end = point_of(to);
  if (block_.empty()) return across(start, {end.x, end.y, 1, 1});
  return in_space_({end.x - start.x, end.y - start.y, lattice_->floors_between(from, to)});
}

double Heuristic::on_any_shape(Cell cell) const {
  const double direct = to_goals(cell);
  if (!links_) return direct;
  // Where links are too many to tell apart, they may still save only a little.
  const double at_least = std::max(direct * least_share_, direct - all_savings_) * (1 - 1e-6);
  return std::clamp((*links_)(point_of(cell)), at_least, direct);
}

}  // namespace wayfield::detail
