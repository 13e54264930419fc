#include "grid/grid_data.hpp"

#include <cmath>

#include "grid/cpu.hpp"

namespace wayfield::detail {

GridData::GridData(Layers layers)
    : EditLog{{layers.width, layers.height}},
      costs(std::move(layers.costs)),
      heights(std::move(layers.heights)),
      classes(std::move(layers.classes)),
      class_costs(std::move(layers.class_costs)),
      cell_sizes(std::move(layers.cell_sizes)),
      least_cell_size{kInfinity, kInfinity},
      floor(shape),
      open(shape) {
  if (cell_sizes.empty()) cell_sizes.emplace_back();
  if (std::ranges::all_of(cell_sizes, [&](CellSize size) { return size == cell_sizes[0]; })) {
    cell_sizes.resize(1);
  }
  for (const CellSize size : cell_sizes) {
    least_cell_size = {std::min(least_cell_size.x, size.x), std::min(least_cell_size.y, size.y)};
  }
  floor.fill(shape.whole(), true);
  with_isa(chosen_isa(), [&] {
    if (const std::uint8_t* walls = layers.walls.data(); !layers.walls.empty()) {
      floor.clear_where(shape.whole(), [walls](std::size_t id) { return walls[id] != 0; });
    }
    update_open(shape.whole());
  });
}

const Ranges& GridData::ranges() const {
  return ranges_.current(*this, [&](Ranges& ranges, Rect area) {
    ranges.mend(shape, LayerView(costs), classes, area);
  });
}

double GridData::distance_in_row(int row, Cell a, Cell b) const {
  const CellSize size = cell_size(row);
  const double across = (a.x - b.x) * size.x;
  const double down = (a.y - b.y) * size.y;
  return std::sqrt(across * across + down * down);
}

int GridData::columns_within(int row, int other_row, double distance) const {
  const double down = rows_apart(row, other_row);
  if (down > distance) return -1;
  const double across = std::sqrt((distance - down) * (distance + down));
  return int(std::min<double>(across / cell_size((row + other_row) / 2).x, shape.width));
}

int GridData::cells_within(double distance) const {
  const double cells = std::ceil(distance / std::min(least_cell_size.x, least_cell_size.y));
  return int(std::min<double>(cells, std::max(shape.width, shape.height)));
}

void GridData::update_open(Rect area) {
  open.copy(floor, area);
  for (const Values* values : {&costs, &heights}) {
    LayerView(*values).visit([&](const auto* layer) {
      open.clear_where(area, [layer](std::size_t id) { return !std::isfinite(layer[id]); });
    });
  }
}

void GridData::edited(Rect area, bool new_layer) {
  update_open(area);
  log(area, new_layer);
}

}  // namespace wayfield::detail
