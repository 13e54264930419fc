#include "io/tiled/tiling.hpp"

#include <cmath>

namespace wayfield::io::tiled {

std::optional<Cell> Tiling::cell_at(Point point) const {
  if (!(std::abs(point.x) + std::abs(point.y) <= 2.0 * (width + height))) return std::nullopt;
  Point node{std::floor(point.x + 0.5), std::floor(point.y + 0.5)};
  if (hex != Hex::none) {
    // Of the three cube coordinates, the one that rounding moved most follows from the others.
    const double sum = std::floor(point.x + point.y + 0.5);
    const Point moved{std::abs(node.x - point.x), std::abs(node.y - point.y)};
    const double sum_moved = std::abs(sum - point.x - point.y);
    if (moved.x > moved.y && moved.x > sum_moved) {
      node.x = sum - node.y;
    } else if (moved.y > sum_moved) {
      node.y = sum - node.x;
    }
  }
  const Cell cell = cell_of({static_cast<std::int32_t>(node.x), static_cast<std::int32_t>(node.y)});
  return contains(cell) ? std::optional(cell) : std::nullopt;
}

std::optional<Cell> Tiling::after(Cell cell, int step) const {
  const Cell node = node_of(cell);
  Cell next = cell_of({node.x + kNodeSteps[step].x, node.y + kNodeSteps[step].y});
  if (wraps_x(wrap)) next.x = (next.x + width) % width;
  if (wraps_y(wrap)) next.y = (next.y + height) % height;
  return contains(next) && next != cell ? std::optional(next) : std::nullopt;
}

}  // namespace wayfield::io::tiled
