#include "search/heuristic.hpp"

namespace wayfield::detail {

Heuristic::Heuristic(Rect box, CellSize per_cell, const Rules& rules)
    : box_(box), per_column_(per_cell.x), per_row_(per_cell.y), knights_(rules.moves == 16) {
  if (rules.moves != 8) return;
  const double diagonal =
      rules.diagonal_cost ? *rules.diagonal_cost * per_row_ : std::hypot(per_column_, per_row_);
  diagonal_saving_ = per_column_ + per_row_ - diagonal;
}

Heuristic::Heuristic(Model& model, const Task& task) {
  if (task.goals == nullptr || !task.estimating) return;
  const StepCosts& costs = model.step_costs();
  double charge = costs.scale * (costs.charges ? model.profile().charges.least : 1);
  if (model.profile().has(kOtherRule)) charge = 0;  // It might make any step cheaper.
  const CellSize size = model.grid().least_cell_size;
  *this = Heuristic(task.goals->box(), {size.x * charge, size.y * charge}, model.rules());

  shape_ = model.shape();
  if (task.landmarks.costs != nullptr) {
    landmarks_ = LandmarkBound(task.landmarks, shape_, task.goals->cells(), task.backward);
  }
  if (!costs.heights) return;

  heights_ = costs.heights;
  walk_ = WalkBound(costs.walk);
  per_rise_ = (task.backward ? -charge : charge) * costs.z_scale;
  goal_height_ = task.backward ? -kInfinity : kInfinity;
  for (const Cell goal : task.goals->cells()) {
    const double height = heights_.at(shape_.id(goal), 0);
    goal_height_ = task.backward ? std::max(goal_height_, height) : std::min(goal_height_, height);
  }
}

}  // namespace wayfield::detail
