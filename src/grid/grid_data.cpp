#include "grid/grid_data.hpp"

#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "grid/cpu.hpp"

namespace wayfield::detail {
namespace {

/// Numbers that are not negative sort as their bits do, and unlike them, the bits vectorise.
template <class T>
CostRange range_of(const T* costs, std::size_t count) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
  constexpr Bits kNone = std::bit_cast<Bits>(std::numeric_limits<T>::infinity());
  Bits least = kNone;
  Bits greatest = 0;
  for (std::size_t id = 0; id < count; ++id) {
    const Bits bits = std::bit_cast<Bits>(costs[id]) & std::numeric_limits<Bits>::max();
    least = std::min(least, bits);
    greatest = std::max(greatest, bits < kNone ? bits : 0);
  }
  // A large prime stride spreads the sample over rows and columns alike.
  std::vector<double> sample(std::min<std::size_t>(count, 256));
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = costs[i * 2654435761ULL % count];
  return {std::bit_cast<T>(least), std::bit_cast<T>(greatest), typical_low(std::move(sample))};
}

}  // namespace

double typical_low(std::vector<double> costs) {
  std::erase_if(costs, [](double cost) { return !(cost > 0 && cost < kInfinity); });
  if (costs.empty()) return 1;
  const auto low = costs.begin() + std::ssize(costs) / 16;
  std::ranges::nth_element(costs, low);
  return *low;
}

GridData::GridData(Layers layers)
    : shape{layers.width, layers.height},
      costs(std::move(layers.costs)),
      heights(std::move(layers.heights)),
      classes(std::move(layers.classes)),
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
  if (!LayerView(costs)) cost_range.include(1);
  floor.fill(shape.whole(), true);
  with_isa(chosen_isa(), [&] {
    LayerView(costs).visit([&](const auto* layer) { cost_range = range_of(layer, shape.cells()); });
    if (!classes.empty()) greatest_class = std::ranges::max(classes);
    if (const std::uint8_t* walls = layers.walls.data(); !layers.walls.empty()) {
      floor.clear_where(shape.whole(), [walls](std::size_t id) { return walls[id] != 0; });
    }
    update_open(shape.whole());
  });
}

double GridData::distance(Cell a, Cell b) const {
  const CellSize size = cell_size((a.y + b.y) / 2);
  const double across = (a.x - b.x) * size.x;
  const double down = (a.y - b.y) * size.y;
  return std::sqrt(across * across + down * down);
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
  // Past this many edits, deriving everything afresh costs no more than mending after each.
  const std::size_t worth_keeping = 64 + shape.cells() / 512;
  if (recent_edits.size() >= 2 * worth_keeping) {
    recent_edits.erase(recent_edits.begin(), recent_edits.end() - std::ptrdiff_t(worth_keeping));
  }
  recent_edits.push_back(area);
  if (new_layer) recent_edits.clear();
  ++revision;
}

}  // namespace wayfield::detail
