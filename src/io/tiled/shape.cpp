#include "io/tiled/shape.hpp"

#include <algorithm>
#include <cmath>

namespace wayfield::io::tiled {
namespace {

/// By the even-odd rule, as Tiled fills it.
bool in_polygon(const std::vector<Point>& corners, Point point) {
  bool inside = false;
  Point a = corners.back();
  for (const Point b : corners) {
    if ((a.y > point.y) != (b.y > point.y) &&
        point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y)) {
      inside = !inside;
    }
    a = b;
  }
  return inside;
}

/// The left and top edges count and the others do not, so a box of one tile covers one cell.
bool contains(const Shape& shape, Point point) {
  const auto& [kind, low, high, corners, placement] = shape;
  if (!(point.x >= low.x && point.x < high.x && point.y >= low.y && point.y < high.y)) return false;
  if (kind == Shape::Kind::rectangle) return true;
  if (kind == Shape::Kind::polygon) return in_polygon(corners, point);
  const Point half{(high.x - low.x) / 2, (high.y - low.y) / 2};
  const Point out{std::abs(point.x - low.x - half.x), std::abs(point.y - low.y - half.y)};
  if (kind == Shape::Kind::ellipse) return std::hypot(out.x / half.x, out.y / half.y) <= 1;
  const double radius = std::min(half.x, half.y);
  return std::hypot(std::max(out.x - half.x + radius, 0.0),
                    std::max(out.y - half.y + radius, 0.0)) <= radius;
}

}  // namespace

bool draw_wall(const Shape& shape, const Frame& cells, Layers& layers) {
  Point low{kInfinity, kInfinity};
  Point high{-kInfinity, -kInfinity};
  for (const double x : {shape.low.x, shape.high.x}) {
    for (const double y : {shape.low.y, shape.high.y}) {
      const Point corner = cells.in_cells(placed(shape.placement, {x, y}));
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
  }
  const auto within = [](double index, int side) {
    return static_cast<int>(std::clamp<double>(index, 0, side));
  };
  const Cell first{within(low.x, layers.width), within(low.y, layers.height)};
  const Cell end{within(high.x + 1, layers.width), within(high.y + 1, layers.height)};
  bool drawn = false;
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      if (!contains(shape, shape.placement.in_cells(cells.centre({x, y})))) continue;
      layers.walls[static_cast<std::size_t>(y) * layers.width + x] = 1;
      drawn = true;
    }
  }
  return drawn;
}

}  // namespace wayfield::io::tiled
