#include "finder/ends.hpp"

#include <algorithm>

#include "finder/closest.hpp"
#include "grid/clearance.hpp"

namespace wayfield::detail {

void find_starts(Workspace& space, const Query& query, Places& spare) {
  const GridData& grid = space.terrain->grid();
  space.starts.clear();
  for (const Cell start : query.starts) {
    if (space.obstacles.can_stand(start)) {
      space.starts.add(start);
      continue;
    }
    // In growing circles, so that a generous `snap` costs no more than a tight one.
    Nearest nearest(spare);
    const double furthest = std::min(query.snap, grid.span());
    for (double reach = 0; spare.empty() && reach < furthest;) {
      reach = std::min(furthest, 2 * reach + grid.least_cell_size.x);
      grid.for_each_within(start, inclusive(reach), [&](Cell cell) {
        if (space.obstacles.can_stand(cell)) nearest.offer(cell, grid.distance(cell, start));
      });
    }
    for (const Cell cell : spare.cells()) space.starts.add(cell);
  }
}

void find_goals(Workspace& space, const Query& query) {
  const GridData& grid = space.terrain->grid();
  space.goals.clear();
  const auto add = [&](Cell cell) {
    if (space.obstacles.can_stand(cell)) space.goals.add(cell);
  };
  if (!query.within) {
    std::ranges::for_each(query.goals, add);
    return;
  }
  const double reach = inclusive(*query.within);
  const double side = 2.0 * grid.cells_within(reach) + 1;
  const double circles =
      double(query.goals.size()) * std::min(side * side, double(grid.shape.cells()));
  if (circles <= 8.0 * double(grid.shape.cells())) {
    for (const Cell goal : query.goals) grid.for_each_within(goal, reach, add);
    return;
  }
  // The circles overlap so much that one pass over the whole grid is quicker.
  const Buffer<double> squared = squared_distances_to(grid, query.goals);
  for_each_cell(grid.shape.whole(), [&](Cell cell) {
    if (squared[grid.shape.id(cell)] <= reach * reach) add(cell);
  });
}

}  // namespace wayfield::detail
