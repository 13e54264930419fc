#pragma once

// Plane geometry on the lines and rings of features.

#include <cmath>

#include "io/gis/whereabouts.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield::io {

struct Segment {
  Point from;
  Point to;
};

/// Calls `visit` with each line and each ring.
void for_each_path(auto& geometry, const auto& visit) {
  for (auto& line : geometry.lines) visit(line);
  for (auto& polygon : geometry.polygons) {
    for (auto& ring : polygon) visit(ring);
  }
}

void for_each_vertex(auto& geometry, const auto& visit) {
  for (auto& point : geometry.points) visit(point);
  for_each_path(geometry, [&](auto& path) {
    for (auto& point : path) visit(point);
  });
}

/// False for NaN, and for numbers so vast that arithmetic on them would lose whole cells.
[[nodiscard]] inline bool is_position(Point point) {
  return std::abs(point.x) < 1e15 && std::abs(point.y) < 1e15;
}

[[nodiscard]] inline double distance_between(Point one, Point other) {
  return std::sqrt((one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y));
}

[[nodiscard]] constexpr Point part_way(Point from, Point to, double share) {
  return {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
}

/// Twice the area of a triangle. It is positive if the corners turn as x turns into y.
[[nodiscard]] constexpr double turning(Point a, Point b, Point c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// It has the sign of the ring's turns.
[[nodiscard]] inline double twice_the_area(const Polyline& ring) {
  double area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) area += turning(ring[0], ring[i - 1], ring[i]);
  return area;
}

/// Cuts away what lies outside a box, and joins the rest along its sides: Sutherland and Hodgman,
/// "Reentrant polygon clipping" (1974). A ring stays closed. Parts of which nothing is left go.
void clip(Polygon& polygon, const Bounds& box);
void clip(Geometry& geometry, const Bounds& box);

}  // namespace wayfield::io
