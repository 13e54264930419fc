#include "io/answers/stretches.hpp"

#include <algorithm>
#include <cmath>

#include "io/answers/legs.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {

std::vector<Stretch> stretches_of(const Route& route, const Grid& grid) {
  const std::span<const Point> points = route.points;
  std::vector<Stretch> stretches;
  std::size_t first = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [x, y] = points[i];
    if (!(x >= -0.5 && y >= -0.5 && x <= grid.width() - 0.5 && y <= grid.height() - 0.5)) {
      throw Error(concat("the route has a point at ", x, ",", y, ", which is outside this map of ",
                         grid.width(), " x ", grid.height(), " cells"));
    }
    if (i + 1 < points.size() && !std::ranges::binary_search(route.breaks, i)) continue;
    // A link ends at a centre, and no centre lies on the map's edge.
    const bool at_centre = is_whole(points[first].x) && is_whole(points[first].y);
    stretches.push_back({points.subspan(first, i + 1 - first), first > 0 && at_centre});
    first = i + 1;
  }
  return stretches;
}

std::string count_of_moves(const Route& route) {
  if (route.points.empty()) return count_of(route.steps(), "step");
  return count_of(route.points.size() - 1 - route.breaks.size(), "leg");
}

double surface_height(MapView map, Point point) {
  const Cell first{int(std::floor(point.x)), int(std::floor(point.y))};
  double sum = 0;
  double shares = 0;
  for (const int y : {first.y, first.y + 1}) {
    for (const int x : {first.x, first.x + 1}) {
      const double height = scaled_height(map, wrapped(map.grid, {x, y}));
      if (!std::isfinite(height)) continue;
      const double share = (1 - std::abs(point.x - x)) * (1 - std::abs(point.y - y));
      sum += share * height;
      shares += share;
    }
  }
  return sum / shares;
}

}  // namespace wayfield::io
