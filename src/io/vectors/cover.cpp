#include "io/vectors/cover.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "grid/border.hpp"
#include "io/gis/module.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {
namespace {

using detail::kOnBorder;

/// A whole number, held between 0 and `count`.
std::int32_t held_within(double whole, std::int32_t count) {
  return static_cast<std::int32_t>(std::clamp<double>(whole, 0, count));
}

void add_span(std::int32_t y, double first, double end, const Frame& frame,
              std::vector<RowSpan>& spans) {
  const RowSpan span{y, held_within(first, frame.width), held_within(end, frame.width)};
  if (span.first < span.end) spans.push_back(span);
}

/// The squares that come within `reach` of an edge, along x and along y.
void trace_squares(Point top, Point bottom, double reach, const Frame& frame,
                   std::vector<RowSpan>& spans) {
  if (top.y > bottom.y) std::swap(top, bottom);
  const double slope = top.y < bottom.y ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
  const std::int32_t end = held_within(std::floor(bottom.y + reach) + 1, frame.height);
  for (std::int32_t y = held_within(std::ceil(top.y - reach) - 1, frame.height); y < end; ++y) {
    const double above = y - reach;
    const double below = y + 1 + reach;
    const double enters = above <= top.y ? top.x : top.x + slope * (above - top.y);
    const double leaves = below >= bottom.y ? bottom.x : top.x + slope * (below - top.y);
    add_span(y, std::ceil(std::min(enters, leaves) - reach) - 1,
             std::floor(std::max(enters, leaves) + reach) + 1, frame, spans);
  }
}

double on_border_if_near(double position) {
  const double whole = std::round(position);
  return std::abs(position - whole) <= kOnBorder ? whole : position;
}

/// The squares that a polygon overlaps along one edge. Where the edge only touches a border or a
/// corner, that is the square on its inner side. `turn` is the sign of its ring's area.
void trace_side(Point from, Point to, double turn, const Frame& frame,
                std::vector<RowSpan>& spans) {
  const Point inward{std::copysign(0.5, turn * (from.y - to.y)),
                     std::copysign(0.5, turn * (to.x - from.x))};
  const auto inside = [](double position, double way) {
    return position == std::floor(position) ? position + way : position;
  };
  if (from == to) return;
  if (from.x == to.x) from.x = to.x = inside(from.x, inward.x);
  if (from.y == to.y) from.y = to.y = inside(from.y, inward.y);
  const Point top = from.y <= to.y ? from : to;
  const Point bottom = from.y <= to.y ? to : from;
  const auto x_at = [&](double y) {
    if (y <= top.y || y >= bottom.y) return y <= top.y ? top.x : bottom.x;
    const double x = top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
    return inside(on_border_if_near(x), inward.x);
  };
  const std::int32_t end = held_within(std::ceil(bottom.y), frame.height);
  for (std::int32_t y = held_within(std::floor(top.y), frame.height); y < end; ++y) {
    const double enters = x_at(y);
    const double leaves = x_at(y + 1);
    add_span(y, std::floor(std::min(enters, leaves)), std::ceil(std::max(enters, leaves)), frame,
             spans);
  }
}

void trace_ring(Polyline ring, bool is_hole, const Frame& frame, std::vector<RowSpan>& spans) {
  if (frame.hex != Hex::none) return trace_line(ring, frame, spans);
  for (Point& point : ring) point = {on_border_if_near(point.x), on_border_if_near(point.y)};
  const double area = twice_the_area(ring);
  if (area == 0) return trace_line(ring, frame, spans);  // It has no inner side.
  for (std::size_t i = 1; i < ring.size(); ++i) {
    trace_side(ring[i - 1], ring[i], (area < 0) == is_hole ? 1 : -1, frame, spans);
  }
}

std::vector<std::int32_t> rasterised(std::span<const Polygon> polygons, Rect area,
                                     Systems* systems) {
  std::vector<std::int32_t> cells;
  if (systems != nullptr && !has_gdal()) {
    cells = systems->rasterise(polygons, area.width, area.height);
  }
  if (!cells.empty()) return cells;
  with_gdal("a polygon",
            [&](Gdal& gdal) { cells = gdal.rasterise(polygons, area.width, area.height); });
  return cells;
}

}  // namespace

void to_cell_units(Geometry& geometry, const Frame& frame) {
  for_each_vertex(geometry, [&](Point& point) { point = frame.in_cells(point); });
}

// A square is where two bands overlap, and a hexagon where three do.
std::optional<Segment> part_within(const Segment& edge, Cell cell, const Frame& frame) {
  static constexpr std::array<Point, 4> kAcrossBands = {
      {{0, 1}, {1, 0}, {0.5, 0.75}, {0.5, -0.75}}};
  constexpr double kReach = 0.5 + kOnBorder;
  const auto& [from, to] = edge;
  const Point centre = frame.centre_in_cells(cell);
  const std::span<const Point> bands = kAcrossBands;
  double enters = 0;
  double leaves = 1;
  for (Point across : frame.hex == Hex::none ? bands.first(2) : bands.last(3)) {
    if (shoves_columns(frame.hex)) std::swap(across.x, across.y);
    const double start = (from.x - centre.x) * across.x + (from.y - centre.y) * across.y;
    const double change = (to.x - from.x) * across.x + (to.y - from.y) * across.y;
    if (change == 0) {
      if (std::abs(start) > kReach) return std::nullopt;
      continue;
    }
    const double side = std::copysign(kReach, change);
    enters = std::max(enters, (-side - start) / change);
    leaves = std::min(leaves, (side - start) / change);
  }
  if (enters > leaves) return std::nullopt;
  return Segment{part_way(from, to, enters), part_way(from, to, leaves)};
}

void trace_edge(Point from, Point to, const Frame& frame, std::vector<RowSpan>& spans) {
  if (frame.hex == Hex::none) return trace_squares(from, to, kOnBorder, frame, spans);
  std::vector<RowSpan> near;
  trace_squares(from, to, 0.5 + 2 * kOnBorder, frame, near);  // No hexagon juts out farther.
  for (const auto [y, first, end] : near) {
    for (std::int32_t x = first; x < end; ++x) {
      if (part_within({from, to}, {x, y}, frame)) spans.push_back({y, x, x + 1});
    }
  }
}

void trace_line(const Polyline& line, const Frame& frame, std::vector<RowSpan>& spans) {
  if (line.size() == 1) trace_edge(line[0], line[0], frame, spans);
  for (std::size_t i = 1; i < line.size(); ++i) trace_edge(line[i - 1], line[i], frame, spans);
}

void for_each_cell_along(const Polyline& line, const Frame& frame,
                         const std::function<void(const Segment&, Cell)>& visit) {
  std::vector<RowSpan> spans;
  for (std::size_t i = line.size() == 1 ? 0 : 1; i < line.size(); ++i) {
    const Segment edge{line[i == 0 ? 0 : i - 1], line[i]};
    spans.clear();
    trace_edge(edge.from, edge.to, frame, spans);
    for (const auto [y, first, end] : spans) {
      for (std::int32_t x = first; x < end; ++x) visit(edge, {x, y});
    }
  }
}

void trace(const Geometry& geometry, const Frame& frame, std::vector<RowSpan>& spans) {
  for (const Point point : geometry.points) {
    const Cell cell =
        Frame{.hex = frame.hex, .width = frame.width, .height = frame.height}.cell_at(point);
    if (Rect(0, 0, frame.width, frame.height).contains(cell)) {
      spans.push_back({cell.y, cell.x, cell.x + 1});
    }
  }
  for (const Polyline& line : geometry.lines) trace_line(line, frame, spans);
  for (const Polygon& polygon : geometry.polygons) {
    for (const Polyline& ring : polygon) trace_ring(ring, &ring != polygon.data(), frame, spans);
  }
}

void fill(std::vector<Polygon> polygons, const CellLayout& map,
          const std::function<void(std::size_t, RowSpan)>& visit) {
  const Frame& frame = map.frame;
  std::vector<Polygon> wide;
  std::vector<std::size_t> positions;
  Bounds all;
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    clip(polygons[i], {{-1, -1}, {frame.width + 1.0, frame.height + 1.0}});
    Bounds own;
    for (const Polyline& ring : polygons[i]) {
      for (const Point point : ring) own.add(point);
    }
    if (own.high.x - own.low.x < 1 || own.high.y - own.low.y < 1) continue;  // No cell fits in it.
    all.add(own.low);
    all.add(own.high);
    wide.push_back(std::move(polygons[i]));
    positions.push_back(i);
  }
  const std::int32_t left = held_within(std::floor(all.low.x), frame.width);
  const std::int32_t top = held_within(std::floor(all.low.y), frame.height);
  const Rect area(left, top, held_within(std::ceil(all.high.x), frame.width) - left,
                  held_within(std::ceil(all.high.y), frame.height) - top);
  if (area.empty()) return;
  const Point sample = filled_point(frame.hex);
  const Point shift{left + sample.x - 0.5, top + sample.y - 0.5};
  Geometry moved{.polygons = std::move(wide)};
  for_each_vertex(moved, [&](Point& point) { point = {point.x - shift.x, point.y - shift.y}; });
  const std::vector<std::int32_t> holders = rasterised(moved.polygons, area, map.systems);
  for (std::int32_t y = 0; y < area.height; ++y) {
    const std::int32_t* const row = &holders[std::size_t(y) * std::size_t(area.width)];
    for (std::int32_t first = 0, end = 0; first < area.width; first = end) {
      while (end < area.width && row[end] == row[first]) ++end;
      if (row[first] > 0) visit(positions[row[first] - 1], {top + y, left + first, left + end});
    }
  }
}

std::vector<Cell> cells_in(std::vector<RowSpan> spans) {
  std::ranges::sort(spans, {}, [](RowSpan span) { return std::pair(span.y, span.first); });
  std::vector<Cell> cells;
  for (auto [y, x, end] : spans) {
    if (!cells.empty() && cells.back().y == y) x = std::max(x, cells.back().x + 1);
    for (; x < end; ++x) cells.push_back({x, y});
  }
  return cells;
}

}  // namespace wayfield::io

namespace wayfield {

std::vector<Cell> cells_under(const Geometry& geometry, const CellLayout& map) {
  Geometry in_cells = geometry;
  io::to_cell_units(in_cells, map.frame);
  io::for_each_path(in_cells, [](const Polyline& path) {
    if (!std::ranges::all_of(path, io::is_position)) throw Error("a vertex is no position");
  });
  std::vector<io::RowSpan> spans;
  io::trace(in_cells, map.frame, spans);
  io::fill(std::move(in_cells.polygons), map,
           [&](std::size_t, io::RowSpan span) { spans.push_back(span); });
  return io::cells_in(std::move(spans));
}

}  // namespace wayfield
