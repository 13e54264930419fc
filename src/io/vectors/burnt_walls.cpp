#include "io/vectors/burnt_walls.hpp"

#include <algorithm>

namespace wayfield::io {

void note_open_cells(RowSpan span, const BurntCells& cells, BurntWalls& walls) {
  std::vector<Rect>& runs = walls.cells;
  for (std::int32_t x = span.first; x < span.end; ++x) {
    if (cells.is_blocked(cells.index_of({x, span.y}))) continue;
    const bool goes_on =
        !runs.empty() && runs.back().y == span.y && runs.back().x + runs.back().width == x;
    if (!goes_on) runs.emplace_back(x, span.y, 0, 1);
    ++runs.back().width;
  }
}

std::vector<BurntWalls::Side> sides_of(std::span<const Geometry> walls, const Frame& frame) {
  std::vector<BurntWalls::Side> sides;
  const auto keep = [&](const Polyline& path, std::int32_t polygon) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      const auto [left, right] = std::minmax(path[i - 1].x, path[i].x);
      const auto [top, bottom] = std::minmax(path[i - 1].y, path[i].y);
      if (right < 0 || bottom < 0 || left > frame.width + 1 || top > frame.height + 1) continue;
      sides.push_back({path[i - 1], path[i], polygon});
    }
  };
  std::int32_t polygons = 0;
  for (const Geometry& wall : walls) {
    for (const Polyline& line : wall.lines) keep(line, -1);
    for (const Polygon& polygon : wall.polygons) {
      for (const Polyline& ring : polygon) keep(ring, polygons);
      ++polygons;
    }
  }
  return sides;
}

void move_origin(Cell origin, BurntWalls& walls) {
  for (BurntWalls::Side& side : walls.sides) {
    for (Point* end : {&side.from, &side.to}) *end = {end->x - origin.x, end->y - origin.y};
  }
  for (Rect& run : walls.cells) run = {run.x - origin.x, run.y - origin.y, run.width, 1};
}

}  // namespace wayfield::io
