#include "lattice/lattice.hpp"

#include <cmath>
#include <numbers>

#include "base/fail.hpp"

namespace wayfield::detail {

Lattice::Lattice(const Layers& layers)
    : shape{layers.width, int(layers.rows())},
      hex(layers.hex),
      wrap(layers.wrap),
      cell_sizes(layers.cell_sizes),
      floor_rows(layers.height),
      floors(layers.depth.value_or(1)),
      volume(layers.depth.has_value()),
      cell_depth(layers.cell_depth) {
  if (std::ranges::all_of(cell_sizes, [&](CellSize size) { return size == cell_sizes[0]; })) {
    cell_sizes.resize(1);
  }
  for (const CellSize size : cell_sizes) {
    least_cell_size = {std::min(least_cell_size.x, size.x), std::min(least_cell_size.y, size.y)};
  }
}

Cuboid Lattice::block_around(Rect area, std::int64_t margin, int more_floors) const {
  if (area.empty()) return {};
  const Voxel first = voxel_of({area.x, area.y});
  const int depth = voxel_of({area.x, bottom(area) - 1}).z - first.z + 1;
  const Rect on_floor = depth == 1 ? Rect{area.x, first.y, area.width, area.height}
                                   : Rect{area.x, 0, area.width, floor_rows};
  const Rect plan = Shape{shape.width, floor_rows}.around(on_floor, margin);
  const Rect levels = Shape{1, floors}.around({0, first.z, 1, depth}, margin + more_floors);
  const Rect columns = around(area, margin);
  return {columns.x, plan.y, levels.y, columns.width, plan.height, levels.height};
}

std::string Lattice::name_of(Cell cell) const { return volume ? text(voxel_of(cell)) : text(cell); }

Lattice Lattice::without_sizes() const {
  Lattice bare(shape, hex, wrap);
  bare.floor_rows = floor_rows;
  bare.floors = floors;
  bare.volume = volume;
  return bare;
}

MoveSet Lattice::side_moves(Cell cell) const {
  if (!hexagons()) return kStraightMoves;
  // A hexagon also touches the two diagonal cells on the side to which it is shoved.
  const Move toward = shoves_rows(hex) ? kEast : kSouth;
  const Move side = is_shoved(hex, cell) ? toward : opposite(toward);
  return kStraightMoves | 1U << turned(side, -1) | 1U << turned(side, 1);
}

MoveSet Lattice::moves_between(Cell from, Cell to) const {
  MoveSet moves = 0;
  for_each_move(from == to || floors_between(from, to) != 0 ? 0 : side_moves(from),
                [&](Move move) { moves |= MoveSet{wrapped(moved(from, move)) == to} << move; });
  return moves;
}

Cell Lattice::wrapped_from_outside(Cell cell) const {
  return {wraps_x(wrap) ? modulo(cell.x, shape.width) : cell.x,
          wraps_y(wrap) ? modulo(cell.y, shape.height) : cell.y};
}

Cell Lattice::offset(Cell from, Cell to) const {
  Cell by = to - from;
  if (!wraps()) return by;
  const Cell direct = way(from, by);
  const Cell whole = doubled_size();
  if (wraps_x(wrap) && 2 * std::abs(direct.x) > whole.x) by.x -= sign(direct.x) * shape.width;
  if (wraps_y(wrap) && 2 * std::abs(direct.y) > whole.y) by.y -= sign(direct.y) * shape.height;
  return by;
}

Rect Lattice::around(Rect area, std::int64_t margin) const {
  Rect near = shape.around(area, margin);
  if (wraps_x(wrap) && near.width < area.width + 2 * margin) {
    near = {0, near.y, shape.width, near.height};
  }
  if (wraps_y(wrap) && near.height < area.height + 2 * margin) {
    near = {near.x, 0, near.width, shape.height};
  }
  return near;
}

Rect Lattice::unrolled(Rect area, std::int64_t margin) const {
  Rect near = shape.around(area, margin);
  if (wraps_x(wrap)) {
    const auto columns = int(std::min<std::int64_t>(margin, shape.width / 2 + 1));
    near = {area.x - columns, near.y, area.width + 2 * columns, near.height};
  }
  if (wraps_y(wrap)) {
    const auto rows = int(std::min<std::int64_t>(margin, shape.height / 2 + 1));
    near = {near.x, area.y - rows, near.width, area.height + 2 * rows};
  }
  return near;
}

Rect Lattice::doubled(Rect area) const {
  Rect box;
  // The extremes are in the first two rows and columns, or the last two.
  for (const int y : {0, 1, area.height - 2, area.height - 1}) {
    for (const int x : {0, 1, area.width - 2, area.width - 1}) {
      if (const Cell cell{area.x + x, area.y + y}; area.contains(cell)) {
        box = including(box, doubled(cell));
      }
    }
  }
  return box;
}

double Lattice::step_length(Cell from, Cell by) const {
  if (hexagons()) return length_in_row(0, way(from, by));
  if (even_rows()) return std::hypot(by.x * cell_sizes[0].x, by.y * cell_sizes[0].y);
  const int top = from.y + std::min(by.y, 0);
  const int low = from.y + std::max(by.y, 0);
  double down = 0;
  for (int row = top; row < low; ++row) down += (cell_size(row).y + cell_size(row + 1).y) / 2;
  return std::hypot(by.x * (cell_size(top).x + cell_size(low).x) / 2, down);
}

double Lattice::length_in_row(int row, Cell way) const {
  const CellSize size = cell_size(row);
  if (hexagons()) {  // In whole numbers, so that a neighbour is just one size away.
    const double along = shoves_rows(hex) ? way.x : way.y;
    const double across = shoves_rows(hex) ? way.y : way.x;
    return std::sqrt(along * along + 3 * across * across) / 2 * size.x;
  }
  const double across = way.x * size.x;
  const double down = way.y * size.y;
  return std::sqrt(across * across + down * down);
}

int Lattice::columns_within(int row, int other_row, double distance) const {
  const double down = rows_apart(row, other_row);
  if (down > distance) return -1;
  const double across = std::sqrt((distance - down) * (distance + down));
  return int(std::min<double>(across / cell_size((row + other_row) / 2).x, shape.width));
}

int Lattice::cells_within(double distance, bool across_floors) const {
  double cells = std::ceil(distance / std::min(least_cell_size.x, least_cell_size.y));
  if (hexagons() && distance > 0) cells = std::ceil(cells * 2 / std::numbers::sqrt3);
  const auto on_floor = int(std::min<double>(cells, std::max(shape.width, floor_rows)));
  return across_floors ? std::max(on_floor, floors_within(distance)) : on_floor;
}

}  // namespace wayfield::detail
