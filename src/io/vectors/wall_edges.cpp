#include "io/vectors/wall_edges.hpp"

#include <algorithm>

namespace wayfield::io {

std::optional<double> meeting(const Segment& one, const Segment& other) {
  const auto share_of = [](const Segment& own, const Segment& across) -> std::optional<double> {
    const double from_side = turning(across.from, across.to, own.from);
    const double to_side = turning(across.from, across.to, own.to);
    if (from_side == to_side) return std::nullopt;
    const double share = from_side / (from_side - to_side);
    const double beyond = std::max(-share, share - 1);
    if (beyond > 0 && beyond * distance_between(own.from, own.to) > kTouching) return std::nullopt;
    return share;
  };
  const std::optional<double> share = share_of(one, other);
  return share && share_of(other, one) ? share : std::nullopt;
}

WallEdges::WallEdges(std::span<const Geometry> walls, const BurntCells& cells,
                     const std::function<bool(std::size_t)>& wanted) {
  // A straight line between two hexagons may leave the map, so its rim has the edges just outside.
  constexpr int kOutside = 2;
  const Frame& map = cells.frame();
  const Frame wider{
      .hex = map.hex, .width = map.width + 2 * kOutside, .height = map.height + 2 * kOutside};
  const auto moved = [](Point point, double by) { return Point{point.x + by, point.y + by}; };
  for (const Geometry& wall : walls) {
    for_each_path(wall, [&](Polyline path) {
      for (Point& point : path) point = moved(point, kOutside);
      for_each_cell_along(path, wider, [&](const Segment& edge, Cell cell) {
        const std::size_t index =
            cells.index_of({std::clamp(cell.x - kOutside, 0, map.width - 1),
                            std::clamp(cell.y - kOutside, 0, map.height - 1)});
        if (!wanted(index)) return;
        entries_.push_back({index, {moved(edge.from, -kOutside), moved(edge.to, -kOutside)}});
      });
    });
  }
  std::ranges::sort(entries_, {}, &Entry::cell);
}

std::span<const WallEdges::Entry> WallEdges::in(std::size_t cell) const {
  return std::ranges::equal_range(entries_, cell, {}, &Entry::cell);
}

}  // namespace wayfield::io
