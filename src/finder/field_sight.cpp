#include "finder/field_sight.hpp"

#include <algorithm>
#include <vector>

#include "finder/sight.hpp"

namespace wayfield::detail {

Status keep_in_sight(Workspace& space, const Task& task, bool directed, const Work& work) {
  Model& model = *space.model;
  CellLabels& labels = space.labels;
  const Shape shape = model.shape();
  const auto hidden = [&](Cell cell) { return labels.costs()[shape.id(cell)] == kInfinity; };
  std::vector<Cell> cells;
  labels.for_each_reached([&](Cell cell) { cells.push_back(cell); });

  const Sight sight(model, space.obstacles);
  std::size_t done = 0;
  std::size_t place = 0;  // The one that saw the last cell is the likeliest to see the next.
  const Status end = run_to_end(work, model.grid(), [&](std::uint64_t lines) {
    for (std::uint64_t tried = 0; done < cells.size() && tried < lines; ++done) {
      const Cell cell = cells[done];
      std::size_t left = task.starts.size();
      for (; left != 0; --left, place = (place + 1) % task.starts.size()) {
        const Cell start = task.starts[place];
        ++tried;
        if (task.backward ? sight.sees(cell, start) : sight.sees(start, cell)) break;
      }
      if (left == 0) labels.costs()[shape.id(cell)] = kInfinity;
    }
    return done == cells.size();
  });
  if (end != Status::found) return end;

  // Legs pass other cells than the directions do, so at any angle all of those are kept.
  if (directed && model.any_angle()) return Status::found;
  Places& passed = space.goals;
  passed.clear();
  for (Cell cell : cells) {
    if (!directed || hidden(cell) || labels.directions()[shape.id(cell)] == 0) continue;
    do {
      cell = labels.before(model, cell);
    } while (hidden(cell) && passed.add(cell));
  }
  for (const Cell cell : cells) {
    if (hidden(cell) && !passed.contains(cell)) labels.directions()[shape.id(cell)] = kNoDirection;
  }
  return Status::found;
}

}  // namespace wayfield::detail
