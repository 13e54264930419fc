#include "draw/ground.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "draw/coordinates.hpp"
#include "draw/heading.hpp"
#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::draw {

CostSpan span_of(const std::deque<Scene>& scenes, CostPatch Scene::* patch) {
  CostSpan span;
  for (const Scene& scene : scenes) {
    for (const double cost : (scene.*patch).costs) {
      if (std::isfinite(cost)) span = {std::min(span.low, cost), std::max(span.high, cost)};
    }
  }
  return span;
}

Ground::Ground(const Scene& scene, const View& view, CostSpan field_costs)
    : map_(scene.map),
      of_field_(scene.answer.field != nullptr),
      in_metres_(is_in_metres(map_) && std::isfinite(map_.rules.z_scale)),
      walls_(averaged(view, [this](Cell cell) { return charge(cell) == kInfinity ? 1.0 : 0.0; })) {
  if (scene.is_hazy()) {
    haze_ = averaged(view, [&haze = scene.facet->haze, width = map_.grid.width()](Cell cell) {
      return haze[cell.y * width + cell.x];
    });
  }
  if (map_.grid.has_heights()) heights_ = smoothed(view, height_of());
  if (of_field_) {
    const auto [low, high] = field_costs.low <= field_costs.high ? field_costs : CostSpan{0, 0};
    const Unit unit = unit_for(cost_unit(scene.whole), high);
    value_of_ = [field = scene.field, unit](Cell cell) { return cost_in(field, cell) / unit.size; };
    values_ = smoothed(view, value_of_);
    scale_ = {(scene.is_projection() ? "least " : "") + unit.of_cost(), &field_ramp(),
              low / unit.size, high / unit.size};
  } else if (map_.grid.has_costs() || map_.grid.has_classes()) {
    value_of_ = [map = map_](Cell cell) { return map.grid.cost_at(cell, map.rules); };
    values_ = averaged(view, value_of_);
    cost_name_ = scene.is_projection() ? "least cell cost" : "cell cost";
  }
}

CellValue Ground::height_of() const {
  return [&grid = map_.grid, factor = in_metres_ ? map_.rules.z_scale : 1](Cell cell) {
    return grid.height_at(cell) * factor;
  };
}

void Ground::fit_scales(std::deque<Ground>& grounds) {
  const auto all = [&](std::optional<Plane> Ground::* plane) {
    std::vector<double> values;
    for (const Ground& ground : grounds) {
      const std::optional<Plane>& some = ground.*plane;
      if (some && !ground.of_field_)
        values.insert(values.end(), some->values().begin(), some->values().end());
    }
    return values;
  };
  const Scale costs = fitted_scale("", cost_ramp(), all(&Ground::values_));
  const Scale heights = linear_scale("", height_ramp(), all(&Ground::heights_));
  for (Ground& ground : grounds) {
    if (ground.of_field_) continue;
    if (costs.step() > 0) {
      ground.scale_.emplace(costs).name = ground.cost_name_;
    } else if (ground.heights_ && heights.step() > 0) {
      ground.value_of_ = ground.height_of();
      ground.values_ = ground.heights_;
      ground.scale_.emplace(heights).name = ground.in_metres_ ? "height in m" : "height";
    }
  }
}

Colour Ground::colour_at(int x, int y) const {
  const bool tinted = scale_ && !std::isnan(values_->at(x, y));
  const Colour colour = tinted ? scale_->colour_of(values_->at(x, y)) : kFloor;
  // Over a ramp, a deep haze would pass for a higher number.
  return haze_ ? mix(colour, kWall, haze_->at(x, y) * (tinted ? kDeepestHaze / 2 : kDeepestHaze))
               : colour;
}

char Ground::character(Cell cell) const {
  const Grid& grid = map_.grid;
  const bool letters = map_.format == "letters";
  const bool numbered = grid.has_heights() || grid.has_costs() || grid.has_classes();
  if (of_field_ || !numbered || (!letters && map_.format != "digits")) return 0;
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
