#include "wayfield/grid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/fail.hpp"
#include "grid/grid_data.hpp"
#include "grid/grid_shapes.hpp"
#include "grid/grid_volume.hpp"

namespace wayfield {
namespace {

using detail::GridData;
using detail::LayerView;
using detail::Shape;
using detail::text;

std::optional<std::size_t> size_of(const Values& values) {
  if (const auto* layer = std::get_if<std::vector<float>>(&values)) return layer->size();
  if (const auto* layer = std::get_if<std::vector<double>>(&values)) return layer->size();
  return std::nullopt;
}

template <class T>
std::optional<std::size_t> size_of(const std::vector<T>& layer) {
  return layer.empty() ? std::nullopt : std::optional(layer.size());
}

/// Minus infinity is blocked, as the other values that are not finite are.
template <class T>
bool faulty(T cost) {
  const bool finite = std::abs(cost) <= std::numeric_limits<T>::max();
  const bool too_large = sizeof(T) == sizeof(double) && cost > kMaxAmount;
  const bool negative = cost < 0;
  return finite & (negative | too_large);
}

std::string cost_fault(const std::string& noun, double cost, const std::string& place) {
  return (cost < 0 ? "negative " : "too large a ") + noun + " " + text(cost) + " at " + place +
         ": a " + noun + " is from 0 to " + text(kMaxAmount) + ", and infinity blocks a cell";
}

std::optional<std::string> first_fault(const char* noun, const Values& costs,
                                       const detail::Lattice& lattice) {
  const Shape shape = lattice.shape;
  std::optional<std::string> message;
  LayerView(costs).visit([&]<class T>(const T* layer) {
    const T* end = layer + shape.cells();
    // Unlike a search, this is vectorised.
    unsigned any = 0;
    for (const T* cost = layer; cost != end; ++cost) any |= unsigned(faulty(*cost));
    if (any == 0) return;
    const T* found = std::find_if(layer, end, faulty<T>);
    message = cost_fault(noun, *found, lattice.name_of(shape.cell(detail::CellId(found - layer))));
  });
  return message;
}

template <class T>
bool same(T one, T other) {
  return one == other || (std::isnan(double(one)) && std::isnan(double(other)));
}

bool overflows_float(double value) {
  return std::isfinite(value) && std::abs(value) > std::numeric_limits<float>::max();
}

/// The value as the layer would hold it.
double stored(const Values& values, double value) {
  const bool narrow = std::holds_alternative<std::vector<float>>(values) && !overflows_float(value);
  return narrow ? float(value) : value;
}

/// Whether every cell of the area has the value already. An edit that changes nothing must not end
/// the searches under way, or a game that sets its doors in each frame would never finish one.
template <class T, class ValueAt>
bool already(Rect area, T value, const ValueAt& value_at) {
  for (int y = area.y; y < detail::bottom(area); ++y) {
    for (int x = area.x; x < detail::right(area); ++x) {
      if (!same(value_at(Cell{x, y}), value)) return false;
    }
  }
  return true;
}

template <class T>
void fill(std::vector<T>& layer, Shape shape, Rect area, T value) {
  for (int y = area.y; y < detail::bottom(area); ++y) {
    std::fill_n(&layer[shape.id({area.x, y})], area.width, value);
  }
}

/// Writes at the layer's precision; or in 64 bits to a new layer, or one that cannot hold the
/// value.
void edit_values(GridData& grid, Values& values, double if_absent, Rect area, double value) {
  bool new_layer = !LayerView(values);
  if (new_layer) values = std::vector<double>(grid.shape.cells(), if_absent);
  if (const auto* narrow = std::get_if<std::vector<float>>(&values);
      narrow && overflows_float(value)) {
    values = std::vector<double>(narrow->begin(), narrow->end());
    new_layer = true;
  }
  if (auto* layer = std::get_if<std::vector<float>>(&values)) {
    fill(*layer, grid.shape, area, float(value));
  } else {
    fill(*std::get_if<std::vector<double>>(&values), grid.shape, area, value);
  }
  grid.edited(area, new_layer);
}

/// All the layers that a grid does not keep in that form.
Layers derived_layers(const Grid& grid, const GridData& data) {
  Layers layers{.width = grid.width(),
                .height = grid.height(),
                .walls = std::vector<std::uint8_t>(data.volume ? 0 : data.shape.cells()),
                .cell_sizes = data.cell_sizes,
                .class_costs = data.class_costs,
                .hex = data.hex,
                .wrap = data.wrap,
                .one_way = std::vector<OneWay>(grid.has_one_way_cells() ? data.shape.cells() : 0),
                .fences = grid.fences(),
                .links = data.links,
                .timed = data.timed,
                .driven = data.driven,
                .cell_depth = data.cell_depth};
  if (data.volume) {
    layers.depth = data.floors;
    layers.wall_bits = data.wall_bits();
  }
  if (layers.walls.empty() && layers.one_way.empty()) return layers;
  detail::for_each_cell(data.shape.whole(), [&](Cell cell) {
    if (!data.volume) layers.walls[data.shape.id(cell)] = data.floor().test(cell) ? 0 : 1;
    if (!layers.one_way.empty()) layers.one_way[data.shape.id(cell)] = grid.one_way_at(cell);
  });
  return layers;
}

}  // namespace

std::optional<std::string> Grid::refusal(const Layers& layers) {
  const std::string size = text(layers.width) + " x " + text(layers.height) +
                           (layers.depth ? " x " + text(*layers.depth) : "");
  const std::int32_t depth = layers.depth.value_or(1);
  if (depth < 1 || layers.width < 1 || layers.height < 1)
    return "a grid of " + size + " cells is empty";
  if (std::max({layers.width, layers.height, depth}) > kMaxSide ||
      layers.width * layers.rows() > kMaxCells) {
    return "a grid of " + size + " cells is too large: the limits are " + text(kMaxSide) +
           " on a side and " + text(kMaxCells) + " in all";
  }
  if (auto reason = detail::refuse_volume(layers)) return reason;
  const Shape shape{layers.width, int(layers.rows())};
  if (!layers.wall_bits.empty() && layers.wall_bits.size() != (shape.cells() + 63) / 64) {
    return "there are " + std::to_string(layers.wall_bits.size()) +
           " words of `wall_bits` for a grid of " + size;
  }
  for (const auto& [name, count] :
       {std::pair{"walls", size_of(layers.walls)}, std::pair{"costs", size_of(layers.costs)},
        std::pair{"heights", size_of(layers.heights)},
        std::pair{"values of friction", size_of(layers.friction)},
        std::pair{"driven marks", size_of(layers.driven)},
        std::pair{"classes", size_of(layers.classes)},
        std::pair{"one-way marks", size_of(layers.one_way)}}) {
    if (count && *count != shape.cells()) {
      return "there are " + std::to_string(*count) + " " + name + " for a grid of " + size;
    }
  }
  if (!layers.timed && !layers.driven.empty()) return "only a `timed` grid has `driven` cells";
  if (layers.cell_sizes.size() > 1 && layers.cell_sizes.size() != std::size_t(layers.height)) {
    return "there are " + std::to_string(layers.cell_sizes.size()) + " cell sizes for " +
           text(layers.height) + " rows: give one for all, or one for each row";
  }
  for (const auto [x, y] : layers.cell_sizes) {
    if (!(x >= 1 / kMaxAmount && y >= 1 / kMaxAmount && std::max(x, y) <= kMaxAmount)) {
      return "`cell_size` is " + text(x) + "," + text(y) + ", but must be from " +
             text(1 / kMaxAmount) + " to " + text(kMaxAmount);
    }
  }
  if (auto reason = detail::refuse_shapes(layers)) return reason;
  const detail::Lattice lattice(layers);
  if (auto reason = first_fault("cost", layers.costs, lattice)) return reason;
  return first_fault("friction", layers.friction, lattice);
}

Grid::Grid(std::int32_t width, std::int32_t height) : Grid(Layers{width, height}) {}

Grid::Grid(Layers layers) {
  if (const auto reason = refusal(layers)) detail::fail(*reason);
  data_ = std::make_shared<GridData>(std::move(layers));
}

Grid::Grid(std::shared_ptr<GridData> data) : data_(std::move(data)) {}

Grid Grid::clone() const { return Grid(std::make_shared<GridData>(*data_)); }

Layers Grid::layers() const& {
  Layers layers = derived_layers(*this, *data_);
  layers.costs = data_->costs;
  layers.heights = data_->heights;
  layers.classes = data_->classes;
  layers.friction = data_->friction;
  return layers;
}

Layers Grid::layers() && {
  if (data_.use_count() > 1) return layers();
  Layers layers = derived_layers(*this, *data_);
  layers.costs = std::move(data_->costs);
  layers.heights = std::move(data_->heights);
  layers.classes = std::move(data_->classes);
  layers.friction = std::move(data_->friction);
  return layers;
}

std::int32_t Grid::width() const { return data_->shape.width; }
std::int32_t Grid::height() const { return data_->floor_rows; }
bool Grid::contains(Cell cell) const { return data_->shape.contains(cell); }
std::uint64_t Grid::revision() const { return data_->revision; }
bool Grid::has_costs() const { return bool(LayerView(data_->costs)); }
bool Grid::has_heights() const { return bool(LayerView(data_->heights)); }
bool Grid::has_classes() const { return !data_->classes.empty(); }
bool Grid::has_friction() const { return bool(LayerView(data_->friction)); }
bool Grid::timed() const { return data_->timed; }
bool Grid::blocked(Cell cell) const { return !contains(cell) || !data_->open.test(cell); }
const Values& Grid::costs() const { return data_->costs; }
const Values& Grid::heights() const { return data_->heights; }
const Values& Grid::friction() const { return data_->friction; }
std::span<const CellSize> Grid::cell_sizes() const { return data_->cell_sizes; }
CellSize Grid::cell_size(std::int32_t row) const { return data_->cell_size(row); }

double Grid::cost_at(Cell cell) const {
  return contains(cell) ? LayerView(data_->costs).at(data_->shape.id(cell), 1) : kInfinity;
}

double Grid::cost_at(Cell cell, const Rules& rules) const {
  return blocked(cell) ? kInfinity : data_->cost_at(data_->shape.id(cell), rules);
}

double Grid::height_at(Cell cell) const {
  return contains(cell) ? LayerView(data_->heights).at(data_->shape.id(cell), 0)
                        : std::numeric_limits<double>::quiet_NaN();
}

std::uint16_t Grid::class_at(Cell cell) const {
  return contains(cell) ? data_->class_at(data_->shape.id(cell)) : std::uint16_t{0};
}

double Grid::friction_at(Cell cell) const {
  return contains(cell) ? LayerView(data_->friction).at(data_->shape.id(cell), 0) : kInfinity;
}

bool Grid::driven(Cell cell) const {
  return contains(cell) && !data_->driven.empty() && data_->driven[data_->shape.id(cell)] != 0;
}

void Grid::set_blocked(Rect area, bool blocked) {
  area = data_->shape.around(area);
  if (already(area, !blocked, [&](Cell cell) { return data_->floor().test(cell); })) return;
  data_->floor().fill(area, !blocked);
  data_->edited(area, false);
}

void Grid::set_cost(Rect area, double cost) {
  if (faulty(cost)) detail::fail(cost_fault("cost", cost, data_->name_of({area.x, area.y})));
  area = data_->shape.around(area);
  if (already(area, stored(data_->costs, cost), [&](Cell cell) { return cost_at(cell); })) return;
  edit_values(*data_, data_->costs, 1, area, cost);
}

void Grid::set_height(Rect area, double height) {
  area = data_->shape.around(area);
  if (already(area, stored(data_->heights, height), [&](Cell cell) { return height_at(cell); }))
    return;
  edit_values(*data_, data_->heights, 0, area, height);
}

void Grid::set_friction(Rect area, double friction) {
  if (faulty(friction))
    detail::fail(cost_fault("friction", friction, data_->name_of({area.x, area.y})));
  area = data_->shape.around(area);
  const double value = stored(data_->friction, friction);
  if (already(area, value, [&](Cell cell) { return friction_at(cell); })) return;
  edit_values(*data_, data_->friction, 0, area, friction);
}

void Grid::set_class(Rect area, std::uint16_t cell_class) {
  area = data_->shape.around(area);
  if (already(area, cell_class, [&](Cell cell) { return class_at(cell); })) return;
  const bool new_layer = !has_classes();
  data_->classes.resize(data_->shape.cells());
  fill(data_->classes, data_->shape, area, cell_class);
  data_->edited(area, new_layer);
}

}  // namespace wayfield
