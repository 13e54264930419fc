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
  auto field = std::make_shared<FieldData>(FieldData{grid.without_sizes()});
  labels.fill(model, *field);
  field->directions = {};
  field->links.clear();
  field->min_cost = least;
  field->exact = exact;
  return Access::wrap<Field>(Status::found, std::move(field));
}

CellLabels blank_labels(const Model& model) {
  CellLabels labels(model);
  labels.begin({.max_cost = 0}, true);
  return labels;
}

void lower_labels(CellLabels& labels, Shape shape, const Field& costs, double least, double base) {
  const double* cost = costs.costs().data();
  for_each_cell(costs.bounds(), [&](Cell cell) {
    const double excess = *cost++ - least;
    if (excess < kInfinity) lower_label(labels, shape.id(cell), base + excess);
  });
}

CorridorUnion::CorridorUnion(const Model& model, double base)
    : model_(model), labels_(blank_labels(model)), base_(base) {
  if (has_long_steps(model)) covered_.emplace(blank_labels(model));
}

void CorridorUnion::add(const Corridor& corridor) {
  const double cheapest = corridor.route.cost;
  lower_labels(labels_, model_.shape(), corridor.costs, cheapest, base_);
  if (covered_) lower_labels(*covered_, model_.shape(), corridor.covered, cheapest, base_);
  exact_ = exact_ && corridor.exact;
}

void CorridorUnion::finish(Field& costs, Field& covered) {
  costs = corridor_field(model_, labels_, base_, exact_);
  covered = covered_ ? corridor_field(model_, *covered_, base_, exact_) : costs;
}

}  // namespace wayfield::detail
