#include "grid/grid_data.hpp"

#include <cmath>

#include "base/cpu.hpp"

namespace wayfield::detail {

GridData::GridData(Layers layers)
    : Lattice(layers),
      costs(std::move(layers.costs)),
      heights(std::move(layers.heights)),
      classes(std::move(layers.classes)),
      class_costs(std::move(layers.class_costs)),
      floor(shape),
      open(shape) {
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
  log(area, new_layer, shape);
}

}  // namespace wayfield::detail
