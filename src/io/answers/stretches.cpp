#include "io/answers/stretches.hpp"

#include <algorithm>
#include <cmath>

#include "io/answers/drives.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {

void require_on_grid(Point point, const Grid& grid) {
  const auto [x, y] = point;
  if (x >= -0.5 && y >= -0.5 && x <= grid.width() - 0.5 && y <= grid.rows() - 0.5) return;
  throw Error(concat("the route has a point at ", x, ",", y, ", which is outside this map of ",
                     size_text(grid), " cells"));
}

std::vector<Stretch> stretches_of(const Route& route, const Grid& grid) {
  const std::span<const Point> points = route.points;
  for (const CellPose& pose : route.poses) require_on_grid({pose.x, pose.y}, grid);
  std::vector<Stretch> stretches;
  std::size_t first = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    require_on_grid(points[i], grid);
    if (i + 1 < points.size() && !std::ranges::binary_search(route.breaks, i)) continue;
    // A link ends at a centre, and no centre lies on the map's edge.
    const bool at_centre = is_whole(points[first].x) && is_whole(points[first].y);
    stretches.push_back({points.subspan(first, i + 1 - first), first > 0 && at_centre});
    first = i + 1;
  }
  return stretches;
}

int floor_of(std::span<const Point> points, const Grid& grid) {
  // A point on the edge of a floor would not tell which of two it is on.
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
  return grid.voxel(Cell{0, int(std::lround((top.y + bottom.y) / 2))}).z;
}

std::string count_of_moves(const Route& route) {
  if (!route.poses.empty()) return count_of(drives_of(route).size(), "drive");
  if (route.points.empty()) return count_of(route.steps(), route.start_time ? "tick" : "step");
  return count_of(route.points.size() - 1 - route.breaks.size(), "leg");
}

double surface_height(MapView map, Point point, int floor) {
  const Cell first{int(std::floor(point.x)), int(std::floor(point.y))};
  double sum = 0;
  double shares = 0;
  for (const int y : {first.y, first.y + 1}) {
    for (const int x : {first.x, first.x + 1}) {
      const Cell cell = wrapped(map.grid, {x, y});
      const double height = scaled_height(map, cell);
      if (!std::isfinite(height) || map.grid.voxel(cell).z != floor) continue;
      const double share = (1 - std::abs(point.x - x)) * (1 - std::abs(point.y - y));
      sum += share * height;
      shares += share;
    }
  }
  return sum / shares;
}

}  // namespace wayfield::io
