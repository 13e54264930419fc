#include "search/leg_writer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wayfield::detail {

LegWriter::LegWriter(const Passage& passage, Spot start, Way& way)
    : passage_(passage), way_(way), at_(start.point()), cell_(start.cell) {
  way.points.push_back(at_);
  way.path.push_back(cell_);
}

void LegWriter::take_link(std::size_t number, Cell exit) {
  way_.links.push_back({way_.path.size() - 1, number});
  way_.breaks.push_back(way_.points.size() - 1);
  way_.path.push_back(cell_ = exit);
  way_.points.push_back(at_ = Spot{exit}.point());
  last_ = {};
}

void LegWriter::go(Point by, Cell toward) {
  if (by == Point{}) return;
  const bool at_corner = std::abs(at_.x - cell_.x) == 0.5;
  const Cell first =
      at_corner ? Cell{int(at_.x + 0.5 * toward.x), int(at_.y + 0.5 * toward.y)} : cell_;
  const std::size_t known = way_.path.size();
  add_cells(by, first);
  add_points(by, first);

  const Lattice& grid = passage_.grid();
  at_ = {at_.x + by.x - cell_.x, at_.y + by.y - cell_.y};
  cell_ = grid.wrapped(cell_);
  at_ = {at_.x + cell_.x, at_.y + cell_.y};
  if (!grid.wraps()) return;
  for (Cell& cell : std::span(way_.path).subspan(known)) cell = grid.wrapped(cell);
}

void LegWriter::glide(Point by) {
  if (by == Point{}) return;
  add_points(by, cell_);
  const Lattice& grid = passage_.grid();
  const Cell way{by.x < 0 ? -1 : 1, by.y < 0 ? -1 : 1};
  Cell cell = cell_;
  for (;;) {
    // The shares of the leg after which it leaves the cell on each axis.
    const Cell next = held_on_map(grid, cell + way);
    const Point shares{
        by.x == 0 || next.x == cell.x ? kInfinity : (cell.x + 0.5 * way.x - at_.x) / by.x,
        by.y == 0 || next.y == cell.y ? kInfinity : (cell.y + 0.5 * way.y - at_.y) / by.y};
    const double share = std::min(shares.x, shares.y);
    if (!(share < 1)) break;
    cell = {share == shares.x ? next.x : cell.x, share == shares.y ? next.y : cell.y};
    way_.path.push_back(grid.wrapped(cell));
  }
  cell_ = grid.wrapped(cell);
  at_ = {at_.x + by.x + (cell_.x - cell.x), at_.y + by.y + (cell_.y - cell.y)};
}

Cell* LegWriter::go_round(Cell toward, Cell to, Cell* next, int most) {
  const Cell from = std::exchange(cell_, to);
  if (from == to) return next;
  // Most corners are passed in one step, or else by the one open cell beside it.
  if (passage_.may_step(from, to - from)) return *next = to, next + 1;
  for (const Cell side : {Cell{to.x, from.y}, Cell{from.x, to.y}}) {
    if (side != from && side != to && passage_.may_step(from, side - from) &&
        passage_.may_step(side, to - side)) {
      return next[0] = side, next[1] = to, next + 2;
    }
  }
  const std::array<int, 4> before = passage_.ways_round(from, toward);
  Cell* end = next;
  for (int number = int(to.x != from.x) + 2 * int(to.y != from.y); number > 0 && end < next + most;
       number = before[std::size_t(number)]) {
    *end++ = Passage::round(from, toward, number);
  }
  std::reverse(next, end);
  return end;
}

// The walk of Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987), in
// whole parts of a cell, so that meeting a corner is an exact tie.
void LegWriter::add_cells(Point by, Cell first) {
  const auto parts = [](double cells) { return std::int64_t(std::abs(cells) * kCellParts); };
  const Cell way{by.x < 0 ? -1 : 1, by.y < 0 ? -1 : 1};
  const std::int64_t wide = parts(by.x);
  const std::int64_t tall = parts(by.y);
  const std::int64_t to_column = wide == 0 ? 1 : parts(first.x + 0.5 * way.x - at_.x);
  const std::int64_t to_row = tall == 0 ? 1 : parts(first.y + 0.5 * way.y - at_.y);
  std::int64_t borders = (wide - to_column + kCellParts - 1) / kCellParts +
                         (tall - to_row + kCellParts - 1) / kCellParts;

  std::vector<Cell>& path = way_.path;
  const std::size_t known = path.size();
  path.resize(known + std::size_t(borders) + 3);
  const Cell toward{at_.x < cell_.x ? -1 : 1, at_.y < cell_.y ? -1 : 1};
  Cell* next = go_round(toward, first, &path[known], 3);
  Cell cell = first;
  // It is negative where the next column comes before the next row.
  for (std::int64_t lead = to_column * tall - to_row * wide; borders > 0; --borders) {
    if (lead == 0) [[unlikely]] {
      cell_ = cell;
      cell = cell + way;
      next = go_round(way, cell, next, 2);
      lead = (tall - wide) * kCellParts;
      --borders;
      continue;
    }
    const std::int64_t across = lead >> 63;
    cell.x += way.x & int(across);
    cell.y += way.y & ~int(across);
    lead += (across & ((tall + wide) * kCellParts)) - wide * kCellParts;
    *next++ = cell;
  }
  cell_ = cell;
  path.resize(std::size_t(next - path.data()));
}

void LegWriter::add_points(Point by, Cell first) {
  const Lattice& grid = passage_.grid();
  std::vector<Point>& points = way_.points;
  const auto jump_to = [&](Point point) {
    way_.breaks.push_back(points.size() - 1);
    points.push_back(point);
  };
  const Cell shift = grid.wrapped(first) - first;
  Point from{at_.x + shift.x, at_.y + shift.y};
  if (shift != Cell{}) {
    jump_to(from);
  } else if (last_.x * by.y == last_.y * by.x && last_.x * by.x + last_.y * by.y > 0) {
    points.pop_back();
  }
  last_ = by;

  // The share of the leg after which it leaves the map on one axis.
  const auto leaves = [](double start, double along, int side, bool wraps) {
    return along == 0 || !wraps ? kInfinity : ((along < 0 ? 0 : side) - 0.5 - start) / along;
  };
  const auto [width, height] = grid.shape;
  while (grid.wraps()) {
    const Point shares{leaves(from.x, by.x, width, wraps_x(grid.wrap)),
                       leaves(from.y, by.y, height, wraps_y(grid.wrap))};
    const double share = std::min(shares.x, shares.y);
    if (share >= 1) break;
    Point edge{from.x + share * by.x, from.y + share * by.y};
    Point back{};
    if (share == shares.x) {
      edge.x = (by.x < 0 ? 0 : width) - 0.5;
      back.x = by.x < 0 ? width : -width;
    }
    if (share == shares.y) {
      edge.y = (by.y < 0 ? 0 : height) - 0.5;
      back.y = by.y < 0 ? height : -height;
    }
    if (points.back() != edge) points.push_back(edge);
    jump_to({edge.x + back.x, edge.y + back.y});
    from = {from.x + back.x, from.y + back.y};
  }
  points.push_back({from.x + by.x, from.y + by.y});
}

}  // namespace wayfield::detail
