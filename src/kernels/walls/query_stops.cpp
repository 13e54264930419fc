#include "kernels/walls/query_stops.hpp"

#include <tuple>

#include "kernels/kernels.hpp"

namespace wayfield::detail {

QueryStops::QueryStops(Model& model) : model_(model), shared_(model.shared<StopTable>()) {
  std::ignore = shared();
}

const StopTable& QueryStops::shared() {
  return shared_.current(
      model_.grid(), model_.edit_reach() + kPatchReach, [&](StopTable& table, Rect area) {
        table.mend(model_, {&model_.footing(), model_.masks().near()}, model_.affected_by(area));
      });
}

QueryStops::Copy& QueryStops::copy() {
  const Shape shape = model_.shape();
  const auto mend = [&](std::unique_ptr<Copy>& own, Rect area) {
    const bool first_time = own == nullptr;
    if (first_time) {
      own = std::make_unique<Copy>(
          Copy{BitPlane(shape), Buffer<std::uint8_t>(shape.cells()), shared()});
    }
    area = model_.affected_by(area);
    own->footing.copy(model_.footing(), area);
    const Rect near = shape.around(area, 1);
    for (int y = near.y; y < bottom(near); ++y) {
      const CellId first = shape.id({near.x, y});
      std::copy_n(model_.masks().near() + first, near.width, &own->masks[first]);
    }
    if (!first_time) own->table.mend(model_, own->ground(), area);
  };
  return *copy_.current(model_.grid(), model_.edit_reach() + kPatchReach, mend);
}

const StopTable& QueryStops::among(const Obstacles* obstacles) {
  if (obstacles == nullptr) return shared();
  const Shape shape = model_.shape();
  const std::uint8_t* masks = model_.masks().near();
  Copy& own = copy();
  // The cells of the query before are opened again, along with the closing of these.
  std::vector<Cell>& changed = own.covered;
  const auto earlier = std::ssize(changed);
  const std::span<const Cell> covered = obstacles->covered().cells();
  changed.insert(changed.end(), covered.begin(), covered.end());
  for (const Cell cell : changed) {
    own.footing.set(cell, obstacles->can_stand(cell));
    for_each_cell(shape.around(cell, 1), [&](Cell near) {
      const CellId id = shape.id(near);
      own.masks[id] = std::uint8_t(masks[id] & obstacles->moves_left(near, false));
    });
  }
  for (const Cell cell : changed) own.table.mend(model_, own.ground(), {cell.x, cell.y, 1, 1});
  changed.erase(changed.begin(), changed.begin() + earlier);
  return own.table;
}

// Each cell takes about as long to close and open again as so many expansions of a general search.
// That cannot be sliced, so too many cells are left to that search altogether.
Budget trial_before_stops(const Task& task) {
  constexpr Budget kExpansionsACell = 128;
  constexpr Budget kMostCells = 64;
  const auto cells = Budget(task.obstacles == nullptr ? 0 : task.obstacles->covered().size());
  return cells <= kMostCells ? cells * kExpansionsACell : Budget{1} << 62;
}

}  // namespace wayfield::detail
