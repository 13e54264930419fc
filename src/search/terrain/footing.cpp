#include "search/terrain/footing.hpp"

#include <algorithm>
#include <vector>

#include "grid/class_cost.hpp"
#include "search/terrain/profile.hpp"

namespace wayfield::detail {
namespace {

/// Marks the cells of `area` that are the top left of an open square. Linear, whatever its side.
void fit_squares(BitPlane& fitting, const BitPlane& open, Rect area, int side) {
  const Rect seen = open.shape().around(area, side - 1);
  std::vector<int> wide_rows_below(std::size_t(area.width));
  for (int y = bottom(seen) - 1; y >= area.y; --y) {
    int open_to_the_right = 0;
    for (int x = right(seen) - 1; x >= area.x; --x) {
      open_to_the_right = open.test({x, y}) ? open_to_the_right + 1 : 0;
      if (x >= right(area)) continue;
      int& rows = wide_rows_below[std::size_t(x - area.x)];
      rows = open_to_the_right >= side ? rows + 1 : 0;
      if (y < bottom(area)) fitting.set({x, y}, rows >= side);
    }
  }
}

}  // namespace

Footing::Footing(const GridData& grid, const Rules& rules)
    : grid_(grid), rules_(rules), radius_cells_(grid.cells_within(rules.radius)) {
  std::vector<bool> wall_classes;
  for (std::size_t cell_class = 0; cell_class < rules.class_costs.size(); ++cell_class) {
    if (rules.class_costs[cell_class] < kInfinity) continue;
    wall_classes.resize(cell_class);
    wall_classes.push_back(true);
  }
  has_wall_classes_ = !wall_classes.empty();
  if (keeps_away(rules)) {
    clearance_ = SharedClearance::of(grid, std::move(wall_classes),
                                     grid.cells_within(rules.keep_away.reach));
  }
}

const BitPlane& Footing::passable() {
  if (!has_wall_classes_) return grid_.open;
  return passable_.current(grid_, [&](BitPlane& plane, Rect area) {
    if (plane.empty()) plane = BitPlane(grid_.shape);
    plane.copy(grid_.open, area);
    plane.clear_where(
        area, [&](std::size_t id) { return class_cost(rules_, grid_.class_at(id)) == kInfinity; });
  });
}

const double* Footing::clearance() { return clearance_->current(grid_, passable()); }

const BitPlane& Footing::clear_of_walls() {
  if (rules_.radius == 0) return passable();
  return clear_of_walls_.current(grid_, [&](BitPlane& plane, Rect area) {
    if (plane.empty()) plane = BitPlane(grid_.shape);
    fit_discs(grid_, passable(), grid_.shape.around(area, radius_cells_), rules_.radius, plane);
  });
}

const BitPlane& Footing::plane() {
  if (rules_.agent_size == 1) return clear_of_walls();
  return fitting_.current(grid_, [&](BitPlane& plane, Rect area) {
    if (plane.empty()) plane = BitPlane(grid_.shape);
    fit_squares(plane, clear_of_walls(), affected_by(area), rules_.agent_size);
  });
}

}  // namespace wayfield::detail
