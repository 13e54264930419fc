#include "draw/ground.hpp"

#include <cmath>
#include <utility>

#include "draw/coordinates.hpp"
#include "draw/heading.hpp"
#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::draw {

Ground::Ground(MapView map, const View& view, const Field* field, CostSpan costs)
    : map_(map),
      field_(field),
      walls_(averaged(view, [this](Cell cell) { return charge(cell) == kInfinity ? 1.0 : 0.0; })) {
  const bool in_metres = is_in_metres(map) && std::isfinite(map.rules.z_scale);
  const CellValue height_of = [map, factor = in_metres ? map.rules.z_scale : 1](Cell cell) {
    return map.grid.height_at(cell) * factor;
  };
  if (map.grid.has_heights()) heights_ = smoothed(view, height_of);
  if (field != nullptr) {
    const Unit unit = unit_for(cost_unit(map), costs.high);
    value_of_ = [field, unit](Cell cell) { return field->cost(cell) / unit.size; };
    values_ = smoothed(view, value_of_);
    scale_ = {unit.of_cost(), &field_ramp(), costs.low / unit.size, costs.high / unit.size};
    return;
  }
  if (map.grid.has_costs() || map.grid.has_classes()) {
    value_of_ = [map](Cell cell) { return map.grid.cost_at(cell, map.rules); };
    values_ = averaged(view, value_of_);
    scale_ = fitted_scale("cell cost", cost_ramp(), values_->values());
  }
  if (heights_ && (!scale_ || scale_->step() == 0)) {
    value_of_ = height_of;
    values_ = heights_;
    scale_ = linear_scale(in_metres ? "height in m" : "height", height_ramp(), values_->values());
  }
  if (scale_ && scale_->step() == 0) scale_.reset();
}

Colour Ground::colour_at(int x, int y) const {
  return scale_ && !std::isnan(values_->at(x, y)) ? scale_->colour_of(values_->at(x, y)) : kFloor;
}

char Ground::character(Cell cell) const {
  const Grid& grid = map_.grid;
  const bool letters = map_.format == "letters";
  const bool numbered = grid.has_heights() || grid.has_costs() || grid.has_classes();
  if (field_ != nullptr || !numbered || (!letters && map_.format != "digits")) return 0;
  const double rank = grid.has_heights() ? grid.height_at(cell) : charge(cell);
  const bool has_character = rank == std::floor(rank) && rank >= 0 && rank < (letters ? 26 : 10);
  return has_character ? static_cast<char>((letters ? 'a' : '0') + rank) : '+';
}

std::string Ground::label(Cell cell) const {
  if (!scale_ || charge(cell) == kInfinity || value_of_(cell) == kInfinity) return "";
  if (map_.format == "letters" && scale_->ramp == &height_ramp()) return {character(cell)};
  return io::rounded_text(value_of_(cell), 3);
}

}  // namespace wayfield::draw
