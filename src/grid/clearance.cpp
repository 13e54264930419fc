#include "grid/clearance.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "grid/envelope.hpp"

namespace wayfield::detail {
namespace {

/// For each point of `source`, which is in doubled coordinates, the row in it of the nearest
/// blocked cell in its column, or -1.
std::vector<int> nearest_in_column(const GridData& grid, const BitPlane& open, Rect source) {
  const Shape shape{source.width, source.height};
  const auto width = std::size_t(source.width);
  std::vector<int> nearest(shape.cells());
  const auto look_up = [&](const auto& is_open) {
    for_each_cell(shape.whole(), [&](Cell at) {
      const std::size_t id = shape.id(at);
      const int above = at.y == 0 ? -1 : nearest[id - width];
      nearest[id] = is_open(Cell{source.x + at.x, source.y + at.y}) ? above : at.y;
    });
  };
  if (grid.hexagons() || grid.wraps()) {
    look_up([&](Cell point) {
      const Cell cell = grid.halved(point);
      return grid.doubled(cell) != point || open.test(grid.wrapped(cell));
    });
  } else {
    look_up([&](Cell cell) { return open.test(cell); });
  }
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

/// Visits the part of an area on each floor, and the cells and images of that floor that are within
/// so many columns and rows of it.
void for_each_floor(const GridData& grid, Rect area, int margin, const auto& visit) {
  if (grid.floors == 1) return visit(area, grid.unrolled(area, margin));
  for (int top = area.y - area.y % grid.floor_rows; top < bottom(area); top += grid.floor_rows) {
    const Rect part = intersection(area, {area.x, top, area.width, grid.floor_rows});
    const Rect near = grid.unrolled(part, margin);
    visit(part, intersection(near, {near.x, top, near.width, grid.floor_rows}));
  }
}

/// Clears the cells of `area` where a disc overlaps a square that is clear in `open`, and sets the
/// others. Linear in the area, whatever the radius.
void fit_among_squares(const GridData& grid, const BitPlane& open, Rect area, Rect source,
                       double radius, BitPlane& fitting) {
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

// Columns first, then each row's lower envelope.
void measure_clearance(const GridData& grid, const BitPlane& open, Rect area, Rect near,
                       double* squared) {
  const Rect source = grid.doubled(near);
  const Rect points = grid.doubled(area);
  const Shape wanted{area.width, area.height};
  const std::vector<int> nearest = nearest_in_column(grid, open, source);

  Envelope envelope;
  for (int y = points.y; y < bottom(points); ++y) {
    const auto row = std::size_t(y - source.y);
    envelope.clear(grid.pitch(grid.cell_size(y)).x);
    for (int x = source.x; x < right(source); ++x) {
      const int wall_row = nearest[row * std::size_t(source.width) + std::size_t(x - source.x)];
      if (wall_row < 0) continue;
      const double gap = grid.rows_apart(source.y + wall_row, y);
      envelope.add(x, gap * gap);
    }
    for (int x = points.x; x < right(points); ++x) {
      const Cell cell = grid.halved({x, y});
      if (grid.doubled(cell) != Cell{x, y}) continue;
      squared[wanted.id(cell - Cell{area.x, area.y})] = envelope.at(x);
    }
  }
}

}  // namespace

Buffer<double> squared_clearance(const GridData& grid, const BitPlane& open, Rect area, int reach) {
  const Shape wanted{area.width, area.height};
  Buffer<double> squared(wanted.cells());
  for_each_floor(grid, area, reach, [&](Rect part, Rect near) {
    measure_clearance(grid, open, part, near, squared.data() + wanted.offset({0, part.y - area.y}));
  });
  return squared;
}

int columns_under_disc(const GridData& grid, int row, int wall_row, double radius) {
  radius *= kSnug;
  const double down =
      row == wall_row ? 0 : grid.rows_apart(row, wall_row) - grid.cell_size(wall_row).y / 2;
  if (down > radius) return -1;
  const double across = std::sqrt((radius - down) * (radius + down));
  return int(std::min<double>(across / grid.cell_size(row).x + 0.5, grid.shape.width));
}

bool overlaps_side(const GridData& grid, Cell centre, double radius, Cell cell, Move side) {
  // In cell sizes, a side lies across the middle of a step that is 1 long.
  const CellSize pitch = grid.pitch({1, 1});
  const auto in_sizes = [&](Cell way) { return Point{way.x * pitch.x, way.y * pitch.y}; };
  const Point start = in_sizes(grid.way(centre, cell - centre));
  const Point step = in_sizes(grid.way(cell, kMoves[side]));
  const Point middle{start.x + step.x / 2, start.y + step.y / 2};
  const double half = grid.hexagons() ? 0.5 / std::numbers::sqrt3 : 0.5;
  const double along = std::clamp(middle.x * step.y - middle.y * step.x, -half, half);
  const CellSize size = grid.cell_size(centre.y);
  const double across = (middle.x - along * step.y) * size.x;
  const double down = (middle.y + along * step.x) * size.y;
  return std::sqrt(across * across + down * down) < radius * kSnug;
}

void fit_discs(const GridData& grid, const BitPlane& open, Rect area, double radius,
               BitPlane& fitting) {
  const int reach = grid.cells_within(radius);
  if (grid.hexagons()) {
    fitting.copy(open, area);
  } else {
    for_each_floor(grid, area, reach, [&](Rect part, Rect source) {
      fit_among_squares(grid, open, part, source, radius, fitting);
    });
    if (grid.fenced_cells == 0) return;
  }
  for_each_cell(grid.around(area, reach), [&](Cell cell) {
    MoveSet sides = grid.sides_at(cell) & kFenceBits;
    for_each_move(grid.hexagons() && !open.test(cell) ? grid.side_moves(cell) : 0, [&](Move side) {
      sides |= MoveSet{grid.keeps_floor(cell, kMoves[side].y) &&
                       open.test(grid.wrapped(moved(cell, side)))}
               << side;
    });
    if (sides == 0) return;
    for_each_cell(grid.unrolled({cell.x, cell.y, 1, 1}, reach), [&](Cell image) {
      if (!grid.keeps_floor(cell, image.y - cell.y)) return;
      const Cell centre = grid.wrapped(image);
      for_each_move(fitting.test(centre) ? sides : 0, [&](Move side) {
        if (overlaps_side(grid, image, radius, cell, side)) fitting.set(centre, false);
      });
    });
  });
}

Buffer<double> squared_distances_to(const GridData& grid, std::span<const Cell> places) {
  BitPlane elsewhere(grid.shape);
  elsewhere.fill(grid.shape.whole(), true);
  for (const Cell place : places) elsewhere.set(place, false);
  return squared_clearance(grid, elsewhere, grid.shape.whole(), kMaxSide);
}

}  // namespace wayfield::detail
