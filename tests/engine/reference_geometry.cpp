#include "engine/reference_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wayfield::test {
namespace {

constexpr double kRoot3 = std::numbers::sqrt3;

double length_of(double across, double down) { return std::sqrt(across * across + down * down); }

int modulo(int value, int period) {
  return period == 0 ? value : (value % period + period) % period;
}

/// Of a difference that is less than one period.
int short_way(int difference, int period) {
  if (period == 0 || 2 * std::abs(difference) <= period) return difference;
  return difference > 0 ? difference - period : difference + period;
}

}  // namespace

Geometry::Geometry(const Grid& grid)
    : grid_(grid),
      period_{wraps_x(grid.wrap()) ? grid.width() : 0, wraps_y(grid.wrap()) ? grid.height() : 0},
      rows_shoved_(grid.hex() == Hex::odd_r || grid.hex() == Hex::even_r),
      columns_shoved_(grid.hex() == Hex::odd_q || grid.hex() == Hex::even_q),
      shoved_parity_(grid.hex() == Hex::odd_r || grid.hex() == Hex::odd_q ? 1 : 0) {}

int Geometry::floor_of(Cell cell) const {
  return grid_.depth() == 1 ? 0 : (cell.y - modulo(cell.y, grid_.height())) / grid_.height();
}

Voxel Geometry::between(Cell from, Cell to) const {
  const int up = floor_of(to) - floor_of(from);
  return {to.x - from.x, to.y - from.y - up * grid_.height(), up};
}

double Geometry::length(Voxel by) const {
  return std::hypot(length({by.x, by.y}, 0), by.z * grid_.cell_depth());
}

Cell Geometry::wrapped(Cell cell) const {
  return {modulo(cell.x, period_.x), modulo(cell.y, period_.y)};
}

std::vector<Cell> Geometry::nearest_images(Cell from, Cell to) const {
  const auto squared = [&](Cell image) { return dot(way(from, image), way(from, image)); };
  std::vector<Cell> images{to};
  for (const int down : {-period_.y, 0, period_.y}) {
    for (const int across : {-period_.x, 0, period_.x}) {
      const Cell image = plus(to, {across, down});
      if (squared(image) < squared(images[0])) images = {image};
      if (squared(image) == squared(images[0]) && std::ranges::count(images, image) == 0) {
        images.push_back(image);
      }
    }
  }
  return images;
}

std::vector<Cell> Geometry::sides(Cell cell) const {
  std::vector<Cell> cells;
  cells.reserve(6);
  for (const Cell offset :
       {Cell{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}) {
    const Cell there = way(cell, plus(cell, offset));
    if (dot(there, there) == (hexagons() ? 4 : 1)) cells.push_back(plus(cell, offset));
  }
  return cells;
}

Cell Geometry::way(Cell from, Cell to) const {
  const auto drawn = [&](Cell cell) {
    if (rows_shoved_) cell.x = 2 * cell.x + int(modulo(cell.y, 2) == shoved_parity_);
    if (columns_shoved_) cell.y = 2 * cell.y + int(modulo(cell.x, 2) == shoved_parity_);
    return cell;
  };
  return minus(drawn(to), drawn(from));
}

double Geometry::degrees(Cell way) const {
  const auto [x, y] = in_cells(way);
  return std::atan2(-y, x) * 45 / std::atan(1.0);
}

std::int64_t Geometry::dot(Cell one, Cell other) const {
  return std::int64_t{one.x} * other.x * (columns_shoved_ ? 3 : 1) +
         std::int64_t{one.y} * other.y * (rows_shoved_ ? 3 : 1);
}

Point Geometry::in_cells(Cell way) const {
  if (rows_shoved_) return {way.x / 2.0, way.y * kRoot3 / 2};
  if (columns_shoved_) return {way.x * kRoot3 / 2, way.y / 2.0};
  return {double(way.x), double(way.y)};
}

double Geometry::length(Cell way, int row) const {
  const CellSize cell = size(row);
  if (hexagons()) return std::sqrt(double(dot(way, way))) / 2 * cell.x;
  return length_of(way.x * cell.x, way.y * cell.y);
}

double Geometry::step_length(Cell from, Cell to) const {
  if (hexagons()) return length(way(from, to), 0);
  double down = 0;
  for (int row = std::min(from.y, to.y); row < std::max(from.y, to.y); ++row) {
    down += (size(row).y + size(row + 1).y) / 2;
  }
  return length_of((to.x - from.x) * (size(from.y).x + size(to.y).x) / 2, down);
}

double Geometry::distance(Cell from, Cell to) const {
  to.y -= between(from, to).z * grid_.height();
  const Cell direct = way(from, to);
  const Cell round = way({0, 0}, period_);
  const Cell shortest{short_way(direct.x, round.x), short_way(direct.y, round.y)};
  return length(shortest, (from.y + to.y) / 2);
}

double Geometry::gap_to_side(Cell cell, Cell one, Cell other) const {
  // The side lies across the middle of the unit step between its cells.
  const Point centre = in_cells(way(cell, one));
  const Point step = in_cells(way(one, other));
  const double half = hexagons() ? 0.5 / kRoot3 : 0.5;
  const Point middle{centre.x + step.x / 2, centre.y + step.y / 2};
  const double along = std::clamp(middle.x * step.y - middle.y * step.x, -half, half);
  return length_of((middle.x - along * step.y) * size(cell.y).x,
                   (middle.y + along * step.x) * size(cell.y).y);
}

}  // namespace wayfield::test
