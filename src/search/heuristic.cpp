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
  const bool climbs = profile.has(kSlopes) && !profile.has(kLinks) && task.own_rule == nullptr;
  double charge = costs.scale * (costs.charges ? profile.charges.least : 1);
  if (!climbs) charge *= walk.best_pace;
  if (profile.has(kOtherRule)) charge = 0;
  double per_length = profile.has(kOtherRule) ? 0 : charge + profile.least_friction;
  if (task.own_rule != nullptr) per_length = task.own_rule->rule->least_cost;
  const Metric metric = metric_of(
      model.grid(), model.spans_floors() ? model.rules() : model.given_rules(), per_length);
  *this = Heuristic(model.grid(), *task.goals, metric);
  const bool tolls = !profile.has(kLinks | kOtherRule) && task.own_rule == nullptr;
  if (model.walks()) {
    look_from_above(*task.goals);
    backward_ = task.backward;
    per_floor_ = tolls ? model.rules().climb_cost * model.grid().cell_depth : 0;
  } else if (model.flies()) {
    const VoxelMoves& flight = model.voxel_moves();
    // Leaps have shrunk the metric, if they are cheaper than moves.
    fly({flight, metric.per_column / model.grid().cell_size(0).x,
         tolls ? flight.tolls[cube_bit({0, 0, 1})] : 0},
        *task.goals, task.backward);
  }
  allow_for_links(model, task, task.own_rule == nullptr ? 1 : 0);
  rings_ = RingBound(model, task);

  if (linked(kLandmarksPart) && task.landmarks.costs != nullptr) {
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

void Heuristic::look_from_above(const Places& goals) {
  block_ = block_of(*lattice_, goals.cells());
  box_ = {block_.x, block_.y, block_.width, block_.height};
  from_above_ = true;
  by_steps_ = false;
}

void Heuristic::allow_for_links(Model& model, const Task& task, double per_cost) {
  in_building_ = lattice_->floors > 1 && !model.spans_floors() && metric_.per_column > 0;
  first_floor_ = floor_of({0, task.goals->box().y});
  last_floor_ = floor_of({0, bottom(task.goals->box()) - 1});
  const auto shortcut = [&](Cell entry, Cell exit, double cost) {
    const auto rest = [&](Cell end) {
      return has_goals(floor_of(end)) ? to_goals(end) : kInfinity;
    };
    return Shortcut{point_of(entry), point_of(exit),  cost,          rest(entry),
                    rest(exit),      floor_of(entry), floor_of(exit)};
  };
  std::vector<Shortcut> shortcuts;
  for (const Link& link : model.grid().links) {
    if (link.cost == kInfinity) continue;
    const double cost = link.cost * per_cost;
    if (const double span = between(link.from, link.to); cost < span) {
      least_share_ = std::min(least_share_, cost / span);
      all_savings_ += span - cost;
    } else if (floor_of(link.from) == floor_of(link.to)) {
      continue;
    }
    const auto [entry, exit] =
        task.backward ? std::pair(link.to, link.from) : std::pair(link.from, link.to);
    shortcuts.push_back(shortcut(entry, exit, cost));
    if (!link.one_way) shortcuts.push_back(shortcut(exit, entry, cost));
  }
  if (shortcuts.empty()) return;
  // A search seldom strays to cells that are much further from the goals than its start is.
  const double horizon = in_building_ ? kInfinity : 2 * to_goals(task.starts.front());
  const double across_floor = metric_(2 * shape_.width, 2 * lattice_->floor_rows);
  links_ = std::make_shared<LinkBound>(shortcuts, metric_, period_, horizon,
                                       in_building_ ? across_floor : 0, model.isa());
  by_steps_ = false;
}

double Heuristic::across(Cell point, Rect box) const {
  return metric_(gap_round(point.x, box.x, box.width, period_.x),
                 gap_round(point.y, box.y, box.height, period_.y));
}

Cell Heuristic::point_of(Cell cell) const {
  if (in_building_ || !block_.empty()) cell.y %= lattice_->floor_rows;
  return lattice_->doubled(cell);
}

double Heuristic::to_goals(Cell cell) const {
  if (block_.empty()) return across(lattice_->doubled(cell), box_);
  if (from_above_) return across(point_of(cell), box_);
  const auto [x, y, z] = offset_to(block_, lattice_->voxel_of(cell));
  return in_space_({x, y, backward_ ? -z : z});
}

double Heuristic::between(Cell from, Cell to) const {
  const Cell start = in_building_ ? lattice_->doubled(from) : point_of(from);
  const Cell end = in_building_ ? lattice_->doubled(to) : point_of(to);
  if (block_.empty() || from_above_) return across(start, {end.x, end.y, 1, 1});
  return in_space_({end.x - start.x, end.y - start.y, lattice_->floors_between(from, to)});
}

double Heuristic::with_rise(double level, Cell cell) const {
  const int floor = cell.y / lattice_->floor_rows;
  const int floors = backward_ ? floor - (block_.z + block_.depth - 1) : block_.z - floor;
  return walk_(level, floors * lattice_->cell_depth * std::abs(per_rise_)) +
         std::max(floors, 0) * per_floor_;
}

double Heuristic::on_any_shape(Cell cell) const {
  if (!links_ && block_.empty()) return across(lattice_->doubled(cell), box_);
  const double direct = to_goals(cell);
  if (!links_) return from_above_ ? with_rise(direct, cell) : direct;
  // Where links are too many to tell apart, they may still save only a little.
  const double at_least = std::max(direct * least_share_, direct - all_savings_) * (1 - 1e-6);
  const int floor = floor_of(cell);
  return std::clamp((*links_)(point_of(cell), floor), at_least,
                    has_goals(floor) ? direct : kInfinity);
}

}  // namespace wayfield::detail
