#include "io/gis/footprints.hpp"

#include <cmath>

#include "io/placed.hpp"

namespace wayfield::io {

FootprintTracer::FootprintTracer(const ForeignLayer& layer, const Frame& frame)
    : layer_(layer), frame_(frame) {
  const Frame& own = *layer.extent.frame;
  turn_ = own.in_cells({own.origin.x + layer.turn, own.origin.y});
}

Point FootprintTracer::on_layer(int x, int y) const {
  Point point = placed(frame_, {1.0 * x, 1.0 * y});
  if (layer_.from_map) layer_.from_map({&point, 1});
  return layer_.extent.frame->in_cells(point);
}

/// Fills in a line of corners whose ends are known, and whose first is the map's corner x,y. A
/// projection is slow, so a short stretch that is straight is not projected point by point.
void FootprintTracer::trace(std::span<Point> line, int x, int y) const {
  constexpr int kLongestStraight = 64;
  const int steps = static_cast<int>(line.size()) - 1;
  if (steps < 2) return;
  const Point from = line.front();
  const Point step{(line.back().x - from.x) / steps, (line.back().y - from.y) / steps};
  const auto along = [&](int i) { return Point{from.x + i * step.x, from.y + i * step.y}; };
  const int half = steps / 2;
  line[half] = on_layer(x + half, y);
  const double error = std::hypot(line[half].x - along(half).x, line[half].y - along(half).y);
  const double tolerance = kSliver / 2 * std::min(1.0, std::hypot(step.x, step.y));
  if (steps <= kLongestStraight && error < tolerance) {
    for (int i = 1; i < steps; ++i) line[i] = along(i);
    return;
  }
  trace(line.first(half + 1), x, y);
  trace(line.subspan(half), x + half, y);
}

/// The same point of the Earth, by whole turns as near to `other` as it can be.
Point FootprintTracer::nearest_to(Point other, Point point) const {
  if (layer_.turn == 0) return point;
  const double turns = std::round(((other.x - point.x) * turn_.x + (other.y - point.y) * turn_.y) /
                                  (turn_.x * turn_.x + turn_.y * turn_.y));
  return {point.x + turns * turn_.x, point.y + turns * turn_.y};
}

std::vector<Footprint> FootprintTracer::footprints_of(Rect area) const {
  const Point middle{layer_.extent.width / 2.0, layer_.extent.height / 2.0};
  std::vector<Footprint> footprints;
  footprints.reserve(std::size_t(area.width) * std::size_t(area.height));
  std::vector<Point> above(area.width + 1);
  std::vector<Point> below(area.width + 1);
  for (int y = area.y; y <= area.y + area.height; ++y) {
    above.swap(below);
    below.front() = on_layer(area.x, y);
    below.back() = on_layer(area.x + area.width, y);
    trace(below, area.x, y);
    for (int x = 0; y > area.y && x < area.width; ++x) {
      const Point first = nearest_to(middle, above[x]);
      Footprint footprint{{first, nearest_to(first, above[x + 1]), nearest_to(first, below[x + 1]),
                           nearest_to(first, below[x])}};
      if (const Point centre = footprint.centre(); std::isfinite(centre.x + centre.y)) {
        for (const Point corner : footprint.corners) footprint.bounds.add(corner);
      }
      footprints.push_back(footprint);
    }
  }
  return footprints;
}

}  // namespace wayfield::io
