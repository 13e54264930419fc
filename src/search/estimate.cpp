#include "search/estimate.hpp"

namespace wayfield::detail {

Estimate::Estimate(Terrain& terrain, const Task& task) {
  if (task.goals == nullptr || !task.estimating) return;
  const Rules& rules = terrain.rules();
  const StepCosts& costs = terrain.step_costs();
  const double charge = costs.scale * (costs.charges ? terrain.profile().charges.least : 1);
  const CellSize size = terrain.grid().least_cell_size;

  shape_ = terrain.shape();
  box_ = task.goals->box();
  if (task.landmarks.costs != nullptr) {
    landmarks_ = LandmarkBound(task.landmarks, shape_, task.goals->cells(), task.backward);
  }
  per_column_ = size.x * charge;
  per_row_ = size.y * charge;
  knights_ = rules.moves == 16;
  if (rules.moves == 8) {
    const double diagonal =
        rules.diagonal_cost ? *rules.diagonal_cost * per_row_ : std::hypot(per_column_, per_row_);
    diagonal_saving_ = per_column_ + per_row_ - diagonal;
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
