#include <algorithm>
#include <unordered_map>

#include "grid/border.hpp"
#include "io/vectors/bridges.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {
namespace {

/// The end of a line, in a blocked cell. Positions are distances from it, straight ahead.
struct LooseEnd {
  Polyline* line;
  bool is_front;
  Point tip;
  Point way{};  ///< Of length 1.
  double tail = 0;
  bool has_crossed = false;
  double free_until = kLongestRamp;

  [[nodiscard]] Point at(double position) const {
    return {tip.x + position * way.x, tip.y + position * way.y};
  }

  /// A line that ends on a polygon's outline may have crossed it, but one that ends on a line has
  /// not.
  void meet(Point from, Point to, bool is_outline) {
    const double from_side = turning(tip, at(1), from);
    const double to_side = turning(tip, at(1), to);
    if (from_side * to_side > 0 || from_side == to_side) return;
    const Point met = part_way(from, to, from_side / (from_side - to_side));
    const double position = (met.x - tip.x) * way.x + (met.y - tip.y) * way.y;
    if (position > (is_outline ? detail::kOnBorder : -detail::kOnBorder)) {
      free_until = std::min(free_until, position);
    } else if (position >= -tail) {
      has_crossed = true;
    }
  }
};

std::optional<LooseEnd> loose_end_of(Polyline& line, bool is_front, const BurntCells& cells) {
  const auto vertex = [&](std::size_t i) { return line[is_front ? i : line.size() - 1 - i]; };
  LooseEnd end{&line, is_front, vertex(0)};
  const Cell cell = cells.cell_at(end.tip);
  if (!cells.contains(cell) || !cells.is_blocked(cells.index_of(cell))) return std::nullopt;
  // The last cell of its course gives its direction, which a tiny last edge would not.
  for (std::size_t i = 1; i < line.size() && end.tail < 1; ++i) {
    const double length = distance_between(vertex(i), end.tip);
    if (length <= end.tail) continue;
    end.way = {(end.tip.x - vertex(i).x) / length, (end.tip.y - vertex(i).y) / length};
    end.tail = length;
  }
  if (end.tail == 0) return std::nullopt;
  end.tail = std::clamp(distance_between(line.front(), line.back()), std::min(end.tail, 1.0),
                        kLongestRamp);
  return end;
}

void carry_on(const LooseEnd& end, const BurntCells& cells) {
  constexpr double kStride = 1.0 / 16;
  for (int strides = 1; strides * kStride < end.free_until; ++strides) {
    const Point point = end.at(strides * kStride);
    const Cell cell = cells.cell_at(point);
    if (!cells.contains(cell)) return;
    if (cells.is_blocked(cells.index_of(cell))) continue;
    end.line->insert(end.is_front ? end.line->begin() : end.line->end(), point);
    return;
  }
}

}  // namespace

void extend_to_banks(std::span<Polyline* const> lines, std::span<const Geometry> barriers,
                     const BurntCells& cells) {
  if (barriers.empty()) return;
  std::vector<LooseEnd> ends;
  std::unordered_multimap<std::size_t, std::size_t> ends_by_cell;
  for (Polyline* line : lines) {
    for (const bool is_front : {false, true}) {
      const std::optional<LooseEnd> end = loose_end_of(*line, is_front, cells);
      if (!end) continue;
      for_each_cell_along({end->at(-end->tail), end->at(kLongestRamp)}, cells.frame(),
                          [&](const Segment&, Cell cell) {
                            ends_by_cell.emplace(cells.index_of(cell), ends.size());
                          });
      ends.push_back(*end);
    }
  }
  if (ends.empty()) return;
  const auto meet_ends = [&](const Polyline& path, bool is_outline) {
    for_each_cell_along(path, cells.frame(), [&](const Segment& edge, Cell cell) {
      auto [near, last] = ends_by_cell.equal_range(cells.index_of(cell));
      for (; near != last; ++near) ends[near->second].meet(edge.from, edge.to, is_outline);
    });
  };
  for (const Geometry& barrier : barriers) {
    for (const Polyline& line : barrier.lines) meet_ends(line, false);
    for (const Polygon& polygon : barrier.polygons) {
      for (const Polyline& ring : polygon) meet_ends(ring, true);
    }
  }
  for (const LooseEnd& end : ends) {
    if (end.has_crossed) carry_on(end, cells);
  }
}

}  // namespace wayfield::io
