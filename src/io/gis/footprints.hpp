#pragma once

// Where a map's cells lie on a layer that has other cells.

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "io/gis/resample.hpp"
#include "io/gis/whereabouts.hpp"

namespace wayfield::io {

/// An overlap of less than this share of a cell is only rounding.
constexpr double kSliver = 1e-3;

/// The corners of one of the map's cells, in order, as the layer's columns and rows.
struct Footprint {
  std::array<Point, 4> corners{};
  Bounds bounds{};

  [[nodiscard]] Point centre() const {
    return {(corners[0].x + corners[1].x + corners[2].x + corners[3].x) / 4,
            (corners[0].y + corners[1].y + corners[2].y + corners[3].y) / 4};
  }

  /// The least and the greatest x of its part between two values of y.
  [[nodiscard]] std::pair<double, double> span_between(double top, double bottom) const {
    if (top <= bounds.low.y && bottom >= bounds.high.y) return {bounds.low.x, bounds.high.x};
    double left = kInfinity;
    double right = -kInfinity;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      Point from = corners[i];
      Point to = corners[(i + 1) % corners.size()];
      if (from.y > to.y) std::swap(from, to);
      if (to.y < top || from.y > bottom) continue;
      const double slope = to.y > from.y ? (to.x - from.x) / (to.y - from.y) : 0;
      const double first = from.x + slope * std::max(top - from.y, 0.0);
      const double last = to.x - slope * std::max(to.y - bottom, 0.0);
      left = std::min({left, first, last});
      right = std::max({right, first, last});
    }
    return {left, right};
  }
};

class FootprintTracer {
 public:
  /// `frame` is the map's. Both must outlive it.
  FootprintTracer(const ForeignLayer& layer, const Frame& frame);

  /// Row by row. The bounds of a cell that has no place on the layer stay empty.
  [[nodiscard]] std::vector<Footprint> footprints_of(Rect area) const;
  /// Once round the Earth, in the layer's columns and rows.
  [[nodiscard]] Point turn() const { return turn_; }

 private:
  [[nodiscard]] Point on_layer(int x, int y) const;
  void trace(std::span<Point> line, int x, int y) const;
  [[nodiscard]] Point nearest_to(Point other, Point point) const;

  const ForeignLayer& layer_;
  const Frame& frame_;
  Point turn_;
};

}  // namespace wayfield::io
