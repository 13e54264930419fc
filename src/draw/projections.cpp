// A volume as an X-ray shows it. Walls are read as words of bits, since there may be a billion.

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/access.hpp"
#include "draw/facet.hpp"
#include "grid/grid_data.hpp"

namespace wayfield::draw {
namespace {

using detail::Word;

/// The cells that the rules block, row by row.
class WallWords {
 public:
  explicit WallWords(MapView map) : data_(*detail::Access::inside(map.grid)) {
    if (data_.classes.empty()) return;
    open_ = &by_class_.emplace(data_.open);
    by_class_->clear_where(data_.shape.whole(), [&](std::size_t id) {
      return data_.class_cost(id, map.rules) == kInfinity;
    });
  }
  WallWords(const WallWords&) = delete;
  WallWords& operator=(const WallWords&) = delete;

  [[nodiscard]] int row_words() const { return open_->row_words(); }

  /// Calls `visit(number, bits)` for each word of a row that has a wall.
  void for_each(int y, int z, const auto& visit) const {
    const Word* const row = open_->row(data_.cell_of({0, y, z}).y);
    const int last = row_words() - 1;
    for (int i = 0; i < last; ++i) {
      if (~row[i] != 0) visit(i, ~row[i]);
    }
    visit(last, ~row[last] & (~Word{0} >> (-data_.shape.width & 63)));
  }

 private:
  const detail::GridData& data_;
  std::optional<detail::BitPlane> by_class_;
  const detail::BitPlane* open_ = &data_.open;
};

void for_each_column(int word, Word bits, const auto& visit) {
  for (; bits != 0; bits &= bits - 1) visit(64 * word + std::countr_zero(bits));
}

/// A projection's own cells, and where the volume's fall among them.
struct Screen {
  Projection projection;
  std::array<int, 3> extent;  ///< The volume's.

  Screen(const Grid& volume, Projection how)
      : projection(how), extent{volume.width(), volume.height(), volume.depth()} {}

  [[nodiscard]] int count(int axis) const {
    return ((extent[axis] - 1) >> projection.shifts[axis]) + 1;
  }
  [[nodiscard]] int width() const { return count(projection.across); }
  [[nodiscard]] int height() const { return count(projection.down); }
  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(width()) * height(); }
  [[nodiscard]] int length_of_sight() const {
    return extent[3 - projection.across - projection.down];
  }

  /// Cell x of a row of the volume falls on `first_of(y, z) + (x >> x_shift())`.
  [[nodiscard]] std::size_t first_of(int y, int z) const {
    const Cell cell = projection.cell_of({0, y, z});
    return static_cast<std::size_t>(cell.y) * width() + cell.x;
  }
  [[nodiscard]] int x_shift() const { return projection.across == 0 ? projection.shifts[0] : 31; }

  /// How many of the volume's cells fall on one.
  [[nodiscard]] double voxels_behind(std::size_t id) const {
    const auto span = [&](int axis, std::size_t at) {
      const int shift = projection.shifts[axis];
      return std::min(1 << shift, extent[axis] - (static_cast<int>(at) << shift));
    };
    return 1.0 * length_of_sight() * span(projection.across, id % width()) *
           span(projection.down, id / width());
  }
};

std::vector<std::uint32_t> count_along_rows(const Screen& screen, const WallWords& walls) {
  std::vector<std::uint32_t> counts(screen.cells());
  for (int z = 0; z < screen.extent[2]; ++z) {
    for (int y = 0; y < screen.extent[1]; ++y) {
      std::uint32_t& count = counts[screen.first_of(y, z)];
      walls.for_each(y, z, [&](int /*word*/, Word bits) { count += std::popcount(bits); });
    }
  }
  return counts;
}

/// It keeps 64 counts side by side, with a word for each of their binary digits.
std::vector<std::uint32_t> count_across_rows(const Screen& screen, const WallWords& walls) {
  std::vector<std::uint32_t> counts(screen.cells());
  const bool from_above = screen.projection.down == 1;
  const auto places = static_cast<int>(std::bit_width(unsigned(screen.length_of_sight())));
  std::vector<Word> digits(static_cast<std::size_t>(walls.row_words()) * places);
  for (int line = 0; line < screen.extent[screen.projection.down]; ++line) {
    for (int far = 0; far < screen.length_of_sight(); ++far) {
      walls.for_each(from_above ? line : far, from_above ? far : line, [&](int word, Word carry) {
        for (int i = word * places; carry != 0; ++i) {
          digits[i] ^= carry;
          carry &= ~digits[i];
        }
      });
    }
    const std::size_t first = from_above ? screen.first_of(line, 0) : screen.first_of(0, line);
    for (int i = 0; i < std::ssize(digits); ++i) {
      for_each_column(i / places, std::exchange(digits[i], 0),
                      [&](int x) { counts[first + (x >> screen.x_shift())] += 1U << i % places; });
    }
  }
  return counts;
}

/// Seen from above, the height of the highest wall's top. There is none if it does not vary.
Values roofs_of(const Screen& screen, const WallWords& walls, double cell_depth) {
  std::vector<double> heights(screen.cells());
  for (int y = 0; y < screen.extent[1]; ++y) {
    std::vector<Word> hidden(walls.row_words());
    const std::size_t first = screen.first_of(y, 0);
    for (int z = screen.extent[2] - 1; z >= 0; --z) {
      walls.for_each(y, z, [&](int word, Word bits) {
        for_each_column(word, bits & ~hidden[word], [&](int x) {
          double& height = heights[first + (x >> screen.x_shift())];
          height = std::max(height, (z + 1) * cell_depth);
        });
        hidden[word] |= bits;
      });
    }
  }
  if (std::ranges::min(heights) == std::ranges::max(heights)) return {};
  return heights;
}

/// Spreads the shares of wall that are below 1 from 0 to 1. Like a camera, it puts their mean at a
/// middle grey, so that neither a few thick walls nor a solid rock hides the rest.
std::vector<float> exposed(std::vector<float> shares) {
  constexpr double kMiddle = 0.4;
  constexpr double kFaintest = 0.08;
  float low = 1;
  float high = 0;
  for (const float share : shares) {
    low = std::min(low, share);
    if (share < 1) high = std::max(high, share);
  }
  if (high <= low) return {};
  double sum = 0;
  double count = 0;
  for (float& share : shares) {
    share = (share - low) / (high - low);
    if (share <= 0 || share > 1) continue;
    sum += share;
    ++count;
  }
  const double mean = std::min(sum / count, 0.9);
  const double power = std::clamp(std::log(kMiddle) / std::log(mean), 0.25, 1.5);
  const double full = std::min(1.0, kMiddle / std::pow(mean, power));
  for (float& share : shares) {
    if (share > 0) share = float(std::clamp(full * std::pow(share, power), kFaintest, 1.0));
  }
  return shares;
}

std::vector<double> least_of(const Screen& screen, Rect box, const auto& value_of) {
  std::vector<double> least(screen.cells(), kInfinity);
  const int shift = screen.x_shift();
  for (int row = box.y; row < box.y + box.height; ++row) {
    double* const line = &least[screen.first_of(row % screen.extent[1], row / screen.extent[1])];
    for (int x = box.x; x < box.x + box.width; ++x) {
      line[x >> shift] = std::min(line[x >> shift], value_of(Cell{x, row}));
    }
  }
  return least;
}

Facet project(MapView map, const WallWords& walls, const char* label, Projection projection) {
  const detail::GridData& data = *detail::Access::inside(map.grid);
  const Screen screen(map.grid, projection);
  const std::array sides{map.grid.cell_size().x, map.grid.cell_size().y, data.cell_depth};
  const auto side = [&](int axis) {
    return std::min(std::ldexp(sides[axis], projection.shifts[axis]), kMaxAmount);
  };
  Layers layers{.width = screen.width(),
                .height = screen.height(),
                .walls = std::vector<std::uint8_t>(screen.cells()),
                .cell_sizes = {{side(projection.across), side(projection.down)}},
                .wrap = projection.across == 0 && wraps_x(data.wrap) ? Wrap::x : Wrap::none};
  if (map.grid.has_costs() || map.grid.has_classes()) {
    layers.costs = least_of(screen, data.shape.whole(), [&](Cell cell) {
      const double cost = data.cost_at(data.shape.id(cell), map.rules);
      return data.open.test(cell) && cost < kInfinity ? std::min(cost, kMaxAmount) : kInfinity;
    });
  }
  // To a walker the walls are the ground, whose height says more than its thickness.
  if (map.rules.headroom && projection.down == 1)
    layers.heights = roofs_of(screen, walls, data.cell_depth);

  const std::vector<std::uint32_t> counts =
      projection.across == 0 ? count_across_rows(screen, walls) : count_along_rows(screen, walls);
  std::vector<float> shares(counts.size());
  for (std::size_t id = 0; id < counts.size(); ++id) {
    const double share = counts[id] == 0 ? 0 : counts[id] / screen.voxels_behind(id);
    layers.walls[id] = share == 1 ? 1 : 0;
    shares[id] = static_cast<float>(share);
  }
  std::vector<float> haze;
  if (!detail::LayerView(layers.heights)) haze = exposed(std::move(shares));
  return {label, Grid(std::move(layers)), {}, std::nullopt, projection, std::move(haze)};
}

}  // namespace

std::vector<Facet> projections_of(MapView map) {
  constexpr int kMostCells = 2048;  // On a side, which bounds the memory.
  const auto shift = [](int cells) {
    return static_cast<int>(std::bit_width(unsigned(cells - 1) / kMostCells));
  };
  const Grid& grid = map.grid;
  const std::array shifts{shift(grid.width()), shift(grid.height()), shift(grid.depth())};
  const WallWords walls(map);
  std::vector<Facet> facets;
  facets.push_back(project(map, walls, "from above (x, y)", {0, 1, grid.depth() - 1, shifts}));
  facets.push_back(project(map, walls, "from the front (x, z)", {0, 2, grid.depth() - 1, shifts}));
  facets.push_back(project(map, walls, "from the side (y, z)", {1, 2, grid.depth() - 1, shifts}));
  return facets;
}

std::vector<double> least_in_sight(const Facet& facet, const Grid& volume, const CostPatch& patch) {
  const double* next = patch.costs.data();
  return least_of(Screen(volume, facet.projection), patch.bounds,
                  [&](Cell /*cell*/) { return *next++; });
}

}  // namespace wayfield::draw
