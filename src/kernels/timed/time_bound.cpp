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
  const auto raise_to = [&](double cost, double length, double rate) {
    // A route that meets the bound pays no more than the rate for any wait, so below the top
    // rate it has none.
    const Outlay bound{std::max(cost, 0.0), rate < top_rate_ ? cost : length};
    if (bound.against(most) > 0) most = bound;
  };
  if (tick < least_end_) raise_to(top_rate_ * double(least_end_ - tick), to_go, top_rate_);
  for (const Rated& rated : rates_) {
    Outlay known = rated.costs.get(leg, cell);
    if (known.cost >= rated.elsewhere) known = {rated.elsewhere, to_go};
    raise_to(known.cost - rated.rate * double(tick - task_.start_time), known.length, rated.rate);
  }
  return most;
}

void TimeBound::begin_soonest() {
  soonest_ = {model_.shape(), legs_.size(), kForever};
  graph_ = StepGraph(model_, false, task_.whole.obstacles, task_.whole.own_rule);
  first_wait_ = kForever;
  visits_.begin({}, task_.start_time, kForever);
  for (const Cell start : task_.whole.starts)
    visit(start, task_.leg_at(start, 0), task_.start_time);
}

void TimeBound::visit(Cell cell, std::uint32_t leg, Tick tick) {
  if (task_.whole.max_cost < kInfinity && timeless(leg, cell) > task_.whole.max_cost) return;
  const Tick free = task_.traffic->free_from(cell, tick).first;
  if (free == kForever) return;
  if (free > tick) first_wait_ = std::min(first_wait_, free);
  // Cells are left in the order of their ticks, so the first visit is the soonest.
  soonest_.at(leg, cell) = tick = std::min(free, kLastCountedTick);
  visits_.push({tick, cell, leg}, tick);
  if (leg == task_.via.size() && task_.whole.goals->contains(cell))
    visits_.lower_bound_to(task_.traffic->ends_from(cell, tick));
}

Progress TimeBound::advance_soonest(Budget& budget) {
  const Progress progress = best_first(
      visits_, budget, [](const Visit&) { return false; },
      [&](const Visit& from) {
        graph_.for_each_edge(from.cell, [&](Edge edge) {
          const std::uint32_t leg = task_.leg_at(edge.to, from.leg);
          if (soonest_.get(leg, edge.to) == kForever && graph_.price(from.cell, edge) < kInfinity)
            visit(edge.to, leg, from.cost + 1);
        });
      });
  least_end_ = visits_.bound();
  return progress;
}

void TimeBound::take_soonest(const IntervalLabels& labels, Tick end) {
  least_end_ = end;
  rates_.clear();
  soonest_ = {model_.shape(), legs_.size(), kForever};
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
  rates_.push_back({*rate, {model_.shape(), legs_.size(), {kInfinity, 0}}});
  graph_ = StepGraph(model_, true, task_.whole.obstacles, task_.whole.own_rule);
  frontier_.begin({8 / std::clamp(task_.least_step, 1e-300, 1e300)}, 0, kInfinity);
  for (const Cell goal : task_.whole.goals->cells()) {
    const Tick end = task_.traffic->ends_from(goal, least_end_);
    if (end != kForever) reach({0, 0, 0, goal, std::uint32_t(task_.via.size())}, end);
  }
  return true;
}

Progress TimeBound::advance_rate(Budget& budget) {
  Rated& rated = rates_.back();
  const Progress progress = best_first(
      frontier_, budget,
      [&](const Node& node) {
        const Outlay known = rated.costs.get(node.leg, node.cell);
        return known.cost != node.cost || known.length != node.length;
      },
      [&](const Node& node) { expand(node); });
  rated.elsewhere = frontier_.bound();
  return progress;
}

void TimeBound::reach(Node node, Tick least) {
  Rated& rated = rates_.back();
  least = std::max(least, std::min(soonest_.get(node.leg, node.cell), least_end_));
  const Tick soonest = task_.traffic->free_from(node.cell, least).first;
  if (soonest == kForever) return;
  const auto ticks = double(soonest - task_.start_time);
  // Before the first wait a floor would add little, and hide the slope.
  if (soonest >= std::min(first_wait_, least_end_)) {
    const double to_go = timeless(node.leg, node.cell);
    const double floor = to_go + rated.rate * ticks;
    if (clearly_less(node.cost, floor)) node = {floor, to_go, ticks, node.cell, node.leg};
  }
  if (rated.rate < top_rate_) node.length = 0;
  Outlay& known = rated.costs.at(node.leg, node.cell);
  if (known.against({node.cost, node.length}) <= 0) return;
  known = {node.cost, node.length};
  if (frontier_.is_due(node.cost)) {
    frontier_.push_ranked(node, node.cost, node.cost + node.length * 0x1p-20);
  } else {
    frontier_.push(node, node.cost);
  }
  // Only a start is reached at the first tick.
  if (soonest == task_.start_time && (!rated.at_start || node.cost < rated.at_start->cost)) {
    rated.at_start = node;
    // The cheapest route may cost more than its bound, and stray a little further.
    frontier_.lower_bound_to(node.cost + timeless(node.leg, node.cell) / 16 + 8 * task_.least_step);
  }
}

void TimeBound::expand(const Node& node) {
  const Rated& rated = rates_.back();
  // The step to a `via` may have been taken on any of the legs that end there.
  for (std::uint32_t leg = node.leg;; --leg) {
    graph_.for_each_edge(node.cell, [&](Edge edge) {
      const Outlay known = rated.costs.get(leg, edge.to);
      if (known.cost <= node.cost && known.length <= node.length) return;
      const double price = graph_.price(node.cell, edge);
      if (price == kInfinity || task_.leg_at(edge.to, leg) != leg) return;
      const Outlay way{node.cost + std::max(price - rated.rate, 0.0), node.length + price};
      if (way.against(known) < 0) reach({way.cost, way.length, node.slope - 1, edge.to, leg}, 0);
    });
    if (leg == 0 || task_.via[leg - 1] != node.cell) return;
  }
}

}  // namespace wayfield::detail
