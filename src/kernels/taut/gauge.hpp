#pragma once

#include <algorithm>
#include <cmath>

#include "kernels/taut/frame.hpp"
#include "model/model.hpp"

namespace wayfield::detail {

/// A straight leg between two circles, either of which may be a point.
struct Tangent {
  Point heading;  ///< Of length 1.
  double length;
};

/// How a search among walls measures. Its lengths are in the longer side of a cell.
///
/// A disc goes round a corner on a circle of its own radius. Its *side* is 1 if it goes clockwise
/// as the map is drawn, and so passes to the left of the corner; -1 the other way; and 0 at a point
/// that is no corner.
struct Gauge {
  Point size{1, 1};  ///< Of a cell.
  double unit = 1;   ///< What a length of 1 costs.
  double radius = 0;

  [[nodiscard]] Gauge in(Frame frame) const { return {frame.ordered(size), unit, radius}; }
  /// From columns and rows to lengths, and back.
  [[nodiscard]] Point scaled(Point by) const { return {by.x * size.x, by.y * size.y}; }
  [[nodiscard]] Point in_cells(Point way) const { return {way.x / size.x, way.y / size.y}; }
  [[nodiscard]] double length(Point by) const {
    const Point way = scaled(by);
    return std::sqrt(way.x * way.x + way.y * way.y);
  }

  /// So much overlap is put down to rounding, so that a disc passes a gap of just its width.
  [[nodiscard]] double slack() const { return 4e-9 * radius + 1e-11; }
  /// Whether a leg leads from one side of a point to a side of another, so many cells away.
  [[nodiscard]] bool has_tangent(Point by, int side, int next_side) const {
    return length(by) >= std::abs(side - next_side) * radius - slack() / 2;
  }
  [[nodiscard]] Tangent tangent(Point by, int side, int next_side) const {
    const auto [x, y] = scaled(by);
    const double squared = x * x + y * y;
    if (squared == 0) return {{0, 1}, 0};
    const double shift = (side - next_side) * radius;
    const double spare = squared - shift * shift;
    // Between circles that touch, a square root would magnify the rounding.
    if (shift != 0 && spare < std::abs(shift) * slack()) {
      const double scale = std::copysign(1 / std::sqrt(squared), shift);
      return {{-y * scale, x * scale}, 0};
    }
    const double along = std::sqrt(spare);
    return {{(along * x - shift * y) / squared, (along * y + shift * x) / squared}, along};
  }
  /// In cells, from a corner to the centre of a disc that passes it with a heading.
  [[nodiscard]] Point beside(Point heading, int side) const {
    return in_cells({side * radius * heading.y, -side * radius * heading.x});
  }
};

[[nodiscard]] inline Gauge gauge_of(Model& model) {
  const CellSize size = model.grid().cell_size(0);
  const double longer = std::max(size.x, size.y);
  Gauge gauge{{size.x / longer, size.y / longer}, longer * model.step_costs().scale};
  if (model.rules().radius == 0) return gauge;
  // A smaller disc would be lost in rounding, and a larger one covers the map from anywhere.
  const auto [width, height] = model.shape();
  gauge.radius =
      std::clamp(model.rules().radius / longer, 1e-5 * std::min(gauge.size.x, gauge.size.y),
                 gauge.length({width + 1.0, height + 1.0}));
  return gauge;
}

[[nodiscard]] constexpr Point plus(Point one, Point other) {
  return {one.x + other.x, one.y + other.y};
}
[[nodiscard]] constexpr Point minus(Point one, Point other) {
  return {one.x - other.x, one.y - other.y};
}

}  // namespace wayfield::detail
