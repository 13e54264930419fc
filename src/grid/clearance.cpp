#include "grid/clearance.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace wayfield::detail {
namespace {

/// For each cell of `source`, the row in it of the nearest blocked cell in its column, or -1.
std::vector<int> nearest_in_column(const GridData& grid, const BitPlane& open, Rect source) {
  const Shape shape{source.width, source.height};
  const auto width = std::size_t(source.width);
  std::vector<int> nearest(shape.cells());
  for_each_cell(shape.whole(), [&](Cell cell) {
    const std::size_t id = shape.id(cell);
    const int above = cell.y == 0 ? -1 : nearest[id - width];
    nearest[id] = open.test({source.x + cell.x, source.y + cell.y}) ? above : cell.y;
  });
  for (std::size_t y = std::size_t(source.height) - 1; y-- > 0;) {
    const auto gap = [&](int row) {
      return row < 0 ? kInfinity : grid.rows_apart(source.y + row, source.y + int(y));
    };
    for (std::size_t id = y * width; id < (y + 1) * width; ++id) {
      if (gap(nearest[id + width]) < gap(nearest[id])) nearest[id] = nearest[id + width];
    }
  }
  return nearest;
}

/// The squared distance to the nearest blocked cell of one column, as a function of x.
struct Parabola {
  int column;
  double lift;         ///< Its least value.
  double lowest_from;  ///< The x at which it passes under the one before.
};

}  // namespace

// Felzenszwalb and Huttenlocher, "Distance Transforms of Sampled Functions" (2012): columns first,
// then each row's lower envelope.
Buffer<double> squared_clearance(const GridData& grid, const BitPlane& open, Rect area, int reach) {
  const Rect source = grid.shape.around(area, reach);
  Buffer<double> squared(Shape{area.width, area.height}.cells());
  double* next = squared.data();
  const std::vector<int> nearest = nearest_in_column(grid, open, source);

  std::vector<Parabola> envelope;
  for (int y = area.y; y < bottom(area); ++y) {
    const auto row = std::size_t(y - source.y);
    const double scale = grid.cell_size(y).x * grid.cell_size(y).x;
    envelope.clear();
    for (int x = source.x; x < right(source); ++x) {
      const int wall_row = nearest[row * std::size_t(source.width) + std::size_t(x - source.x)];
      if (wall_row < 0) continue;
      const double gap = grid.rows_apart(source.y + wall_row, y);
      Parabola added{x, gap * gap, -kInfinity};
      for (; !envelope.empty(); envelope.pop_back()) {
        const Parabola& last = envelope.back();
        added.lowest_from =
            ((added.lift - last.lift) / (scale * (x - last.column)) + (x + last.column)) / 2;
        if (added.lowest_from > last.lowest_from) break;
      }
      envelope.push_back(added);
    }
    std::size_t lowest = 0;
    for (int x = area.x; x < right(area); ++x) {
      double& result = *next++;
      result = kInfinity;
      if (envelope.empty()) continue;
      while (lowest + 1 < envelope.size() && envelope[lowest + 1].lowest_from < x) ++lowest;
      const double across = x - envelope[lowest].column;
      result = across * across * scale + envelope[lowest].lift;
    }
  }
  return squared;
}

int columns_under_disc(const GridData& grid, int row, int wall_row, double radius) {
  radius *= 1 - 1e-9;  // Rounding must not turn an exact fit into an overlap.
  const double down =
      row == wall_row ? 0 : grid.rows_apart(row, wall_row) - grid.cell_size(wall_row).y / 2;
  if (down > radius) return -1;
  const double across = std::sqrt((radius - down) * (radius + down));
  return int(std::min<double>(across / grid.cell_size(row).x + 0.5, grid.shape.width));
}

void fit_discs(const GridData& grid, const BitPlane& open, Rect area, double radius,
               BitPlane& fitting) {
  const Rect source = grid.shape.around(area, grid.cells_within(radius));
  const std::vector<int> nearest = nearest_in_column(grid, open, source);
  // At each column, how many more walls begin to be in the way than cease to be.
  std::vector<int> changes(std::size_t(area.width) + 1);
  for (int y = area.y; y < bottom(area); ++y) {
    std::ranges::fill(changes, 0);
    const int* wall_rows = &nearest[std::size_t(y - source.y) * std::size_t(source.width)];
    for (int x = source.x; x < right(source); ++x) {
      const int wall_row = wall_rows[x - source.x];
      const int columns =
          wall_row < 0 ? -1 : columns_under_disc(grid, y, source.y + wall_row, radius);
      if (columns < 0) continue;
      ++changes[std::size_t(std::clamp(x - columns - area.x, 0, area.width))];
      --changes[std::size_t(std::clamp(x + columns + 1 - area.x, 0, area.width))];
    }
    for (int x = area.x, in_the_way = 0; x < right(area); ++x) {
      in_the_way += changes[std::size_t(x - area.x)];
      fitting.set({x, y}, in_the_way == 0);
    }
  }
}

Buffer<double> squared_distances_to(const GridData& grid, std::span<const Cell> places) {
  BitPlane elsewhere(grid.shape);
  elsewhere.fill(grid.shape.whole(), true);
  for (const Cell place : places) elsewhere.set(place, false);
  return squared_clearance(grid, elsewhere, grid.shape.whole(), kMaxSide);
}

}  // namespace wayfield::detail
