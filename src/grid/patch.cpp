#include "grid/patch.hpp"

#include "base/access.hpp"
#include "grid/grid_data.hpp"

namespace wayfield::detail {

std::size_t apply_patch(Grid& grid, Cell corner, const Layers& patch) {
  // One edit for each cell would overflow the log, and one for them all would have everything
  // between two far changes mended. So each block logs the box round its own changes.
  constexpr int kSide = 32;
  GridData& data = *Access::inside(grid);
  const Shape own{patch.width, patch.height};
  std::size_t count = 0;
  for (int top = 0; top < own.height; top += kSide) {
    for (int left = 0; left < own.width; left += kSide) {
      const bool had_classes = !data.classes.empty();
      Rect changed;
      for_each_cell(intersection({left, top, kSide, kSide}, own.whole()), [&](Cell from) {
        const Cell cell{corner.x + from.x, corner.y + from.y};
        const CellId id = data.shape.id(cell);
        const bool is_floor = patch.walls[own.id(from)] == 0;
        const std::uint16_t cell_class = patch.classes.empty() ? 0 : patch.classes[own.id(from)];
        if (cell_class != data.class_at(id)) {
          data.classes.resize(data.shape.cells());
          data.classes[id] = cell_class;
        } else if (is_floor == data.floor().test(cell)) {
          return;
        }
        data.floor().set(cell, is_floor);
        changed = including(changed, cell);
        ++count;
      });
      if (!changed.empty()) data.edited(changed, had_classes == data.classes.empty());
    }
  }
  return count;
}

}  // namespace wayfield::detail
