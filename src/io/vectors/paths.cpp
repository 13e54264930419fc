#include "io/vectors/paths.hpp"

#include <algorithm>

namespace wayfield::io {
namespace {

/// Keeps the part on one side of a limit: below it if `sign` is 1, and above it if -1.
void clip_to_side(Polyline& path, double Point::* axis, double limit, double sign) {
  const auto is_inside = [&](Point point) { return sign * point.*axis <= sign * limit; };
  if (std::ranges::all_of(path, is_inside)) return;
  Polyline kept;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i > 0 && is_inside(path[i - 1]) != is_inside(path[i])) {
      // From the inner end, since the outer one may be too far away to be exact.
      const Point from = path[is_inside(path[i]) ? i : i - 1];
      const Point to = path[is_inside(path[i]) ? i - 1 : i];
      kept.push_back(part_way(from, to, (limit - from.*axis) / (to.*axis - from.*axis)));
      kept.back().*axis = limit;
    }
    if (is_inside(path[i])) kept.push_back(path[i]);
  }
  path = std::move(kept);
}

void clip_path(Polyline& path, const Bounds& box, bool is_ring) {
  for (const auto axis : {&Point::x, &Point::y}) {
    for (const double sign : {-1, 1}) {
      clip_to_side(path, axis, (sign < 0 ? box.low : box.high).*axis, sign);
      if (is_ring && !path.empty() && path.front() != path.back()) path.push_back(path.front());
    }
  }
}

}  // namespace

void clip(Polygon& polygon, const Bounds& box) {
  for (Polyline& ring : polygon) clip_path(ring, box, true);
  std::erase(polygon, Polyline{});
}

void clip(Geometry& geometry, const Bounds& box) {
  for (Polyline& line : geometry.lines) clip_path(line, box, false);
  for (Polygon& polygon : geometry.polygons) clip(polygon, box);
  std::erase(geometry.lines, Polyline{});
  std::erase(geometry.polygons, Polygon{});
}

}  // namespace wayfield::io
