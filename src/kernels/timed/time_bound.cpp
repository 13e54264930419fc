#include "kernels/timed/time_bound.hpp"

#include <algorithm>
#include <utility>

namespace wayfield::detail {

double least_step_cost(Model& model, const OwnRule* own_rule) {
  const GridData& grid = model.grid();
  const Profile& profile = model.profile();
  if (profile.has(kOtherRule)) return 0;
  double length = std::min(grid.least_cell_size.x, grid.least_cell_size.y);
  length *= std::min(1.0, model.rules().diagonal_cost.value_or(1));
  if (model.flies()) length = std::min(length, grid.cell_depth);
  for (const Leap& leap : model.rules().leaps)
    length = std::min(length, leap.length.value_or(length));
  if (own_rule != nullptr) return profile.has(kLinks) ? 0 : length * own_rule->rule->least_cost;
  const StepCosts& costs = model.step_costs();
  const double charge = costs.scale * (costs.charges ? profile.charges.least : 1);
  double least = length * (charge * costs.bound().best_pace + profile.least_friction);
  for (const Link& link : grid.links) least = std::min(least, link.cost);
  return least;
}

void TimeBound::begin(const TimedTask& task, Tick least_end) {
  task_ = task;
  top_rate_ = std::min(task.wait_cost, task.least_step);
  least_end_ = least_end;
  rates_.clear();
  legs_.clear();
  legs_.resize(task.via.size() + 1);
  for (std::size_t leg = 0; leg < legs_.size(); ++leg) {
    Task part = task.whole;
    Places end(model_.shape());
    if (leg != 0) part.starts = task.via.subspan(leg - 1, 1);
    if (leg < task.via.size()) {
      end.add(task.via[leg]);
      part.goals = &end;
    }
    legs_[leg].open_ground = Heuristic(model_, part);
  }
  sum_legs();
}

void TimeBound::sum_legs() {
  for (auto leg = std::uint32_t(task_.via.size()); leg != 0; --leg) {
    legs_[leg - 1].after = timeless(leg, task_.via[leg - 1]);
  }
}

void TimeBound::take_field(std::size_t leg, CellLabels& labels, double radius) {
  FieldData field{model_.grid().without_sizes()};
  labels.fill(model_, field);
  legs_[leg].bounds = field.bounds;
  legs_[leg].costs = std::move(field.costs);
  legs_[leg].radius = radius;
  if (leg == task_.via.size()) sum_legs();
}

double TimeBound::LegBound::to_end(Cell cell) const {
  const double cost = bounds.contains(cell) ? costs[position_in(bounds, cell)] : kInfinity;
  return cost < kInfinity ? cost : std::max(radius, open_ground(cell));
}

Outlay TimeBound::at(std::uint32_t leg, Cell cell, Tick tick) const {
  const double to_go = timeless(leg, cell);
  Outlay most{to_go, to_go};
  const auto raise_to = [&](double cost, double rate) {
    // A route that meets the bound pays no more than the rate for any wait. So below the top
    // rate it has none.
    const Outlay bound{std::max(cost, 0.0), rate < top_rate_ ? cost : to_go};
    if (bound.against(most) > 0) most = bound;
  };
  if (tick < least_end_) raise_to(top_rate_ * double(least_end_ - tick), top_rate_);
  for (const Rated& rated : rates_) {
    const double cost = std::min(rated.costs.get(leg, cell), rated.elsewhere);
    raise_to(cost - rated.rate * double(tick - task_.start_time), rated.rate);
  }
  return most;
}

void TimeBound::take_soonest(const IntervalLabels& labels, Tick end) {
  least_end_ = end;
  soonest_ = {model_.shape(), legs_.size(), end};
  for (const IntervalLabel& label : labels.all()) {
    Tick& tick = soonest_.at(label.leg, label.cell);
    tick = std::min(tick, label.tick);
  }
}

std::optional<double> TimeBound::next_rate() const {
  constexpr std::size_t kMostRates = 5;
  if (rates_.empty()) return top_rate_;
  if (rates_.size() == kMostRates || top_rate_ == 0) return std::nullopt;
  // The best rate lies between the highest at which the bound rises and the lowest where it falls.
  const Rated* rising = nullptr;
  const Rated* falling = nullptr;
  for (const Rated& rated : rates_) {
    if (!rated.at_start) return std::nullopt;
    (rated.at_start->slope >= 0 ? rising : falling) = &rated;
  }
  if (falling == nullptr) return std::nullopt;
  if (rising == nullptr) return rates_.size() == 1 ? std::optional(top_rate_ / 1024) : std::nullopt;
  const auto base = [](const Rated& rated) {
    return rated.at_start->cost - rated.at_start->slope * rated.rate;
  };
  const double rate =
      (base(*falling) - base(*rising)) / (rising->at_start->slope - falling->at_start->slope);
  const bool is_new = past_rounding(rising->rate) < rate && past_rounding(rate) < falling->rate;
  return is_new ? std::optional(rate) : std::nullopt;
}

bool TimeBound::begin_rate() {
  const std::optional<double> rate = next_rate();
  if (!rate) return false;
  rates_.push_back({*rate, {model_.shape(), legs_.size(), kInfinity}});
  back_ = StepGraph(model_, true, task_.whole.obstacles, task_.whole.own_rule);
  frontier_.begin({8 / std::clamp(task_.least_step, 1e-300, 1e300)}, 0, kInfinity);
  for (const Cell goal : task_.whole.goals->cells()) {
    const Tick end = task_.traffic->ends_from(goal, least_end_);
    if (end != kForever) reach({0, 0, goal, std::uint32_t(task_.via.size())}, end);
  }
  return true;
}

Progress TimeBound::advance_rate(Budget& budget) {
  Rated& rated = rates_.back();
  const Progress progress = best_first(
      frontier_, budget,
      [&](const Node& node) { return rated.costs.get(node.leg, node.cell) < node.cost; },
      [&](const Node& node) { expand(node); });
  rated.elsewhere = frontier_.bound();
  return progress;
}

void TimeBound::reach(Node node, Tick least) {
  Rated& rated = rates_.back();
  double& known = rated.costs.at(node.leg, node.cell);
  if (known <= node.cost * kClearly) return;

  const Tick soonest =
      task_.traffic->free_from(node.cell, std::max(least, soonest_.get(node.leg, node.cell))).first;
  if (soonest == kForever) return;
  const auto ticks = double(soonest - task_.start_time);
  if (const double floor = timeless(node.leg, node.cell) + rated.rate * ticks; floor > node.cost) {
    node.cost = floor;
    node.slope = ticks;
  }
  if (known <= node.cost * kClearly) return;
  known = node.cost;
  frontier_.push(node, node.cost, true);
  // Only a start is reached at the first tick.
  if (soonest == task_.start_time && (!rated.at_start || node.cost < rated.at_start->cost)) {
    rated.at_start = node;
    // The cheapest route may cost more than its bound, and stray a little further.
    frontier_.lower_bound_to(node.cost + timeless(node.leg, node.cell) / 4 + 8 * task_.least_step);
  }
}

void TimeBound::expand(const Node& node) {
  const double rate = rates_.back().rate;
  // The step to a `via` may have been taken on any of the legs that end there.
  for (std::uint32_t leg = node.leg;; --leg) {
    back_.for_each_edge(node.cell, [&](Edge edge) {
      const double price = back_.price(node.cell, edge);
      if (price == kInfinity || task_.leg_at(edge.to, leg) != leg) return;
      reach({node.cost + std::max(price - rate, 0.0), node.slope - 1, edge.to, leg}, 0);
    });
    if (leg == 0 || task_.via[leg - 1] != node.cell) return;
  }
}

}  // namespace wayfield::detail
