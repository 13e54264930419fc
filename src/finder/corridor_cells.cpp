#include "finder/corridor_cells.hpp"

#include "base/access.hpp"

namespace wayfield::detail {

void lower_label(CellLabels& labels, CellId id, double cost) {
  labels.make_valid(id);
  labels.costs()[id] = std::min(labels.costs()[id], cost);
  labels.directions()[id] = 0;  // It only marks the cell as reached.
}

Field corridor_field(const Model& model, CellLabels& labels, double least, bool exact) {
  const GridData& grid = model.grid();
  auto field = std::make_shared<FieldData>(FieldData{Lattice(grid.shape, grid.hex, grid.wrap)});
  labels.fill(model, *field);
  field->directions = {};
  field->links.clear();
  field->min_cost = least;
  field->exact = exact;
  return Access::wrap<Field>(Status::found, std::move(field));
}

CorridorUnion::CorridorUnion(const Model& model, double base)
    : model_(model), labels_(model.shape(), 1), base_(base) {
  labels_.begin({.max_cost = 0}, true);
}

void CorridorUnion::add(const Corridor& corridor) {
  const double* cost = corridor.costs.costs().data();
  for_each_cell(corridor.costs.bounds(), [&](Cell cell) {
    const double excess = *cost++ - corridor.route.cost;
    if (excess < kInfinity) lower_label(labels_, model_.shape().id(cell), base_ + excess);
  });
  exact_ = exact_ && corridor.exact;
}

}  // namespace wayfield::detail
