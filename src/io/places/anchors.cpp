#include "io/places/anchors.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/border.hpp"
#include "io/vectors/cover.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {
namespace {

/// Keeps for each cell the nearest point that it is shown. Positions are in columns and rows.
class AnchorSearch {
 public:
  AnchorSearch(const Frame& frame, std::span<const Cell> cells)
      : anchors(cells.size()), frame_(frame), cells_(cells), gaps_(cells.size(), kInfinity) {}

  /// `inward` is the sign of `turning` toward the inside of a ring, and 0 for a line.
  void add(const Polyline& path, double inward) {
    if (path.size() == 1) add_edge(path[0], path[0], 0);
    for (std::size_t i = 1; i < path.size(); ++i) {
      if (path[i - 1] != path[i] || inward == 0) add_edge(path[i - 1], path[i], inward);
    }
  }

  std::vector<Point> anchors;

 private:
  void add_edge(Point from, Point to, double inward) {
    const auto by_rows = [](Cell cell) { return std::pair(cell.y, cell.x); };
    spans_.clear();
    trace_edge(from, to, frame_, spans_);
    for (const auto [y, first, end] : spans_) {
      auto cell = std::ranges::lower_bound(cells_, std::pair(y, first), {}, by_rows);
      for (; cell != cells_.end() && cell->y == y && cell->x < end; ++cell) {
        offer(std::size_t(cell - cells_.begin()), from, to, inward);
      }
    }
  }

  void offer(std::size_t i, Point from, Point to, double inward) {
    constexpr double kInside = 1e-4;
    constexpr double kOffVertex = 1e-2;
    const Point centre = frame_.centre_in_cells(cells_[i]);
    const double length = std::max(distance_between(from, to), detail::kOnBorder);
    const Point way{(to.x - from.x) / length, (to.y - from.y) / length};
    const double foot = (centre.x - from.x) * way.x + (centre.y - from.y) * way.y;
    const double spare = std::min(kOffVertex, length / 2);
    const double along = std::clamp(foot, spare, length - spare);
    const Point near = part_way(from, to, along / length);
    const double gap = distance_between(near, centre);
    if (gap >= gaps_[i]) return;
    gaps_[i] = gap;
    const bool holds_centre = along == foot && inward * turning(from, to, centre) > 0;
    anchors[i] = holds_centre ? Point{}
                              : Point{near.x - centre.x - way.y * inward * kInside,
                                      near.y - centre.y + way.x * inward * kInside};
  }

  const Frame& frame_;
  std::span<const Cell> cells_;
  std::vector<double> gaps_;
  std::vector<RowSpan> spans_;
};

/// For a box in columns and rows.
bool reaches_past_cut(const Bounds& box, const CellLayout& map) {
  const auto [left, top, right, bottom, blank_beyond] = map.cut_edges;
  bool reaches = false;
  bool is_past_the_end = false;
  // How far past an edge its furthest and its nearest side lie.
  const auto edge = [&](bool is_cut, double furthest, double nearest) {
    if (is_cut || blank_beyond) {
      reaches = reaches || furthest > detail::kOnBorder;
    } else {
      is_past_the_end = is_past_the_end || nearest > detail::kOnBorder;
    }
  };
  edge(left, -box.low.x, -box.high.x);
  edge(top, -box.low.y, -box.high.y);
  edge(right, box.high.x - map.frame.width, box.low.x - map.frame.width);
  edge(bottom, box.high.y - map.frame.height, box.low.y - map.frame.height);
  return reaches && !is_past_the_end;
}

}  // namespace

std::vector<Point> anchors_in(Geometry geometry, const CellLayout& map,
                              std::span<const Cell> cells) {
  to_cell_units(geometry, map.frame);
  AnchorSearch search(map.frame, cells);
  for (const Point point : geometry.points) {
    if (is_position(point)) search.add({point}, 0);
  }
  for (const Polyline& line : geometry.lines) search.add(line, 0);
  for (const Polygon& polygon : geometry.polygons) {
    for (const Polyline& ring : polygon) {
      const double area = twice_the_area(ring);
      search.add(ring, area == 0 ? 0 : (area > 0) == (&ring == polygon.data()) ? 1 : -1);
    }
  }
  // Places whose anchors are all centres count as given in cells, and are on no bank.
  constexpr Point kOffCentre{0, 1e-5};
  const auto is_centre = [](Point anchor) { return std::hypot(anchor.x, anchor.y) < 1e-5; };
  if (cells.size() > 1 && std::ranges::all_of(search.anchors, is_centre)) {
    search.anchors[0] = kOffCentre;
  }
  return std::move(search.anchors);
}

bool is_beyond_cut(Cell cell, const CellLayout& map) {
  const Point centre{cell.x + 0.5, cell.y + 0.5};
  return reaches_past_cut({centre, centre}, map);
}

bool passes_cut(const Geometry& geometry, const CellLayout& map) {
  bool passes = false;
  const auto test = [&](std::span<const Point> part) {
    Bounds box;
    for (const Point point : part) box.add(map.frame.in_cells(point));
    passes = passes || reaches_past_cut(box, map);
  };
  for (const Point& point : geometry.points) test({&point, 1});
  for_each_path(geometry, test);
  return passes;
}

}  // namespace wayfield::io
