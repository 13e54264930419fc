#include "io/vectors/burnt_cells.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "grid/layer_view.hpp"
#include "io/speeds.hpp"
#include "wayfield/io.hpp"

namespace wayfield::io {
namespace {

using detail::LayerView;

void store_at(Values& layer, std::size_t index, double value) {
  if (auto* floats = std::get_if<std::vector<float>>(&layer)) {
    (*floats)[index] = static_cast<float>(value);
  } else if (auto* doubles = std::get_if<std::vector<double>>(&layer)) {
    (*doubles)[index] = value;
  }
}

/// A layer keeps its precision, as under `Grid::set_cost`. A map of walls alone is far quicker to
/// search, so it stays one if it can.
void make_room_for(std::span<const double> prices, std::size_t cells, Values& costs) {
  const auto all = [&](const auto& holds) {
    return std::ranges::all_of(prices,
                               [&](double cost) { return cost == kInfinity || holds(cost); });
  };
  const bool fit_floats =
      all([](double cost) { return cost <= std::numeric_limits<float>::max(); });
  if (const auto* floats = std::get_if<std::vector<float>>(&costs); floats && !fit_floats) {
    costs = std::vector<double>(floats->begin(), floats->end());
  }
  if (LayerView(costs) || all([](double cost) { return cost == 1; })) return;
  if (fit_floats && all([](double cost) { return cost == static_cast<float>(cost); })) {
    costs = std::vector<float>(cells, 1);
  } else {
    costs = std::vector<double>(cells, 1);
  }
}

}  // namespace

BurntCells::BurntCells(Layers& layers, const Frame& frame, std::span<const double> prices)
    : layers_(layers), frame_(frame), marks_(index_of({0, layers.height})) {
  layers.walls.resize(marks_.size());
  if (layers.timed) layers.driven.resize(marks_.size());
  make_room_for(prices, marks_.size(), layers.costs);
}

bool BurntCells::is_blocked(std::size_t index) const {
  if (marks_[index] != Mark::untouched) return false;
  return layers_.walls[index] != 0 || !std::isfinite(LayerView(layers_.costs).at(index, 1)) ||
         !std::isfinite(height(index)) || lacks_friction(index);
}

bool BurntCells::lacks_friction(std::size_t index) const {
  return !std::isfinite(LayerView(layers_.friction).at(index, 0));
}

double BurntCells::cost(std::size_t index) const { return LayerView(layers_.costs).at(index, 1); }

double BurntCells::height(std::size_t index) const {
  return LayerView(layers_.heights).at(index, 0);
}

void BurntCells::block(std::size_t index) {
  layers_.walls[index] = 1;
  marks_[index] = Mark::untouched;
}

bool BurntCells::price(RowSpan span, double cost) {
  const auto store_cost = [&](std::size_t index) {
    store_at(layers_.costs, index, cost);
    if (layers_.timed) layers_.driven[index] = std::uint8_t{is_driven(cost)};
  };
  bool any_reopened = false;
  for (std::size_t i = index_of({span.first, span.y}); i < index_of({span.end, span.y}); ++i) {
    if (marks_[i] == Mark::untouched) {
      marks_[i] = is_blocked(i) ? Mark::reopened : Mark::priced;
      layers_.walls[i] = 0;
      if (lacks_friction(i)) store_at(layers_.friction, i, 0);
      if (!layers_.classes.empty()) layers_.classes[i] = kBurntClass;
      store_cost(i);
    } else if (cost < LayerView(layers_.costs).at(i, 1)) {
      store_cost(i);
    }
    any_reopened = any_reopened || is_reopened(i);
  }
  return any_reopened;
}

void BurntCells::cheapen(std::size_t index, double to_cost) {
  const bool has_class = !layers_.classes.empty() && layers_.classes[index] != kBurntClass;
  const Cell cell = cell_of(index);
  if (has_class || to_cost < cost(index)) price({cell.y, cell.x, cell.x + 1}, to_cost);
}

void BurntCells::set_height(std::size_t index, double height) {
  store_at(layers_.heights, index, height);
  marks_[index] = Mark::priced;
}

}  // namespace wayfield::io
