#include "finder/ends.hpp"

#include <algorithm>

#include "finder/nearest.hpp"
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
    if (query.snap == 0) continue;
    // An obstacle may cover the end of a run, and then any of its cells may be the nearest.
    const BitPlane& footing = space.terrain->footing();
    const auto candidates = [&](int y, int word) {
      return space.obstacles.empty() ? ends_facing(footing, y, word, start.x)
                                     : footing.row(y)[word];
    };
    Nearest(spare, query.snap).offer_around(grid, start, candidates, [&](Cell cell) {
      return space.obstacles.can_stand(cell);
    });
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
  if (!grid.even_rows()) {
    BitPlane near(grid.shape);
    for (const Cell goal : query.goals) {
      grid.for_each_span_within(goal, reach, [&](Rect span) { near.fill(span, true); });
    }
    return for_each_cell(grid.shape.whole(), [&](Cell cell) {
      if (near.test(cell)) add(cell);
    });
  }
  const Buffer<double> squared = squared_distances_to(grid, query.goals);
  for_each_cell(grid.shape.whole(), [&](Cell cell) {
    if (squared[grid.shape.id(cell)] <= reach * reach) add(cell);
  });
}

}  // namespace wayfield::detail
