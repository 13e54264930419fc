#include "draw/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "draw/steps.hpp"

namespace wayfield::draw {
namespace {

constexpr double kOneWayTint = 0.45;

Stencil stencil_of(const View& view, const Nib& nib) {
  return {{0, 0, view.width(), view.height()}, nib};
}

/// A whole number of pixels, so that fences between squares are sharp.
double fence_width(const View& view) {
  return std::clamp(std::round(view.cell_pixels() / 8), 1.0, 7.0);
}

double link_width(const View& view) { return std::clamp(1.6 + view.cell_pixels() / 40, 1.8, 3.5); }

Polyline ring_around(Point centre, double radius) {
  constexpr int kPieces = 24;
  Polyline ring(kPieces + 1);
  for (int i = 0; i <= kPieces; ++i) {
    const double angle = 2 * std::numbers::pi * i / kPieces;
    ring[i] = centre + Point{std::cos(angle), std::sin(angle)} * radius;
  }
  return ring;
}

}  // namespace

Shapes::Shapes(MapView map, const View& view)
    : large_(view.shows_cells()),
      // Where a fence is as wide as its cell, a maze in full colour would be a black square.
      fences_(stencil_of(view, {.width = fence_width(view),
                                .colour = kWall,
                                .opacity = view.cell_pixels() < 2 ? 0.55 : 1})),
      one_way_fences_(
          stencil_of(view, {std::ceil(fence_width(view) * 0.6), kOneWay, large_ ? 0.7 : 0})),
      one_way_cells_(
          stencil_of(view, {std::clamp(view.cell_pixels() / 14, 1.3, 5.0), kOneWay, 0.7})),
      link_lines_(stencil_of(view, route_nib(RouteLine::Kind::link, link_width(view), kLink))),
      link_ends_(stencil_of(view, {link_width(view), kLink, 1})) {
  if (map.grid.has_fences()) add_fences(map.grid, view);
  if (map.grid.has_one_way_cells()) add_one_way_cells(map.grid, view);
  add_links(map, view);
}

void Shapes::add_fences(const Grid& grid, const View& view) {
  const Hex hex = grid.hex();
  const double half_side = hex == Hex::none ? 0.5 : kHexRadius / 2;
  for_each_barrier(grid, view.area(), [&](Cell cell, Cell offset, Barrier barrier) {
    const bool one_way = barrier == Barrier::way_in || barrier == Barrier::way_out;
    Stencil& stencil = one_way ? one_way_fences_ : fences_;
    const Point outward = span_of(hex, cell, offset);
    const Point middle = centre_of(hex, cell) + outward * 0.5;
    const double half = stencil.nib().width / 2;
    const auto pixel = [&](Point point) {
      const Point at = view.pixel_at(point);
      if (view.shows_hexagons()) return at;
      // The line covers whole pixels, and all of it stays in the view.
      return Point{std::clamp(std::floor(at.x - half + 0.51) + half, half, view.width() - half),
                   std::clamp(std::floor(at.y - half + 0.51) + half, half, view.height() - half)};
    };
    stencil.add(pixel(middle - turned(outward) * half_side),
                pixel(middle + turned(outward) * half_side));
    has_fence_ = has_fence_ || barrier == Barrier::fence;
    if (!one_way || !large_) return;
    // The arrow stands on the fence, and points into the cell that may be entered.
    const Point way = view.way(outward) * (barrier == Barrier::way_out ? 1 : -1);
    const double size = 0.8 * half_side * view.cell_pixels();
    stencil.add(arrowhead(pixel(middle) + way * (size / 4), way, size));
  });
}

void Shapes::add_one_way_cells(const Grid& grid, const View& view) {
  if (!large_) {
    one_way_shares_ = averaged(
        view, [&](Cell cell) { return grid.one_way_at(cell) == OneWay::none ? NAN : 1.0; });
    if (std::ranges::count(one_way_shares_->values(), 1.0) == 0) one_way_shares_.reset();
    return;
  }
  const Rect area = view.area();
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      const Cell way = offset_of(grid.one_way_at({x, y}));
      if (way == Cell{} || grid.blocked({x, y})) continue;
      one_way_cells_.add(arrowhead(view.centre({x, y}), view.way(centre_of(Hex::none, way)),
                                   0.55 * view.cell_pixels()));
    }
  }
}

void Shapes::add_links(MapView map, const View& view) {
  constexpr std::ptrdiff_t kMostLines = 40;  // More would bury the map, and none could be followed.
  const auto is_seen = [&](const Link& link) {
    return (view.area().contains(link.from) || view.area().contains(link.to)) &&
           is_usable(map, link);
  };
  const Hex hex = map.grid.hex();
  const bool joined_up = std::ranges::count_if(map.grid.links(), is_seen) <= kMostLines;
  const double radius = std::clamp(0.3 * view.cell_pixels(), 4.0, 26.0);
  for (const Link& link : map.grid.links()) {
    if (!is_seen(link)) continue;
    for (const Cell end : {link.from, link.to})
      link_ends_.add(ring_around(view.centre(end), radius));
    if (!joined_up) continue;
    Polyline arc = arc_between(centre_of(hex, link.from), centre_of(hex, link.to),
                               box_of(hex, whole_of(map.grid)));
    for (Point& point : arc) point = view.pixel_at(point);
    link_lines_.add(arc);
    if (link.one_way) link_ends_.add(arrowhead(arc, 5.5 * link_width(view)));
    has_one_way_link_ = has_one_way_link_ || link.one_way;
  }
}

void Shapes::draw(Canvas& canvas) const {
  if (one_way_shares_) {
    one_way_shares_->for_each(
        [&](int x, int y, double /*share*/) { canvas.blend(x, y, kOneWay, kOneWayTint); });
  }
  for (const Stencil* stencil :
       {&one_way_cells_, &one_way_fences_, &fences_, &link_lines_, &link_ends_}) {
    stencil->paint(canvas);
  }
}

void Shapes::explain(Key& key) const {
  const Polyline upright{{0, -9}, {0, 9}};
  if (has_fence_) key.add_lines("fence", {upright}, {4, kWall});
  if (!one_way_fences_.empty() && large_) {
    key.add_lines("fence, passed only this way", {upright, arrowhead({3, 0}, {1, 0}, 11)},
                  {2.5, kOneWay});
  } else if (!one_way_fences_.empty()) {
    key.add_lines("one-way fence", {upright}, {2.5, kOneWay});
  }
  if (!one_way_cells_.empty())
    key.add_lines("one-way cell", {arrowhead({}, {1, 0}, 16)}, {2.5, kOneWay});
  if (one_way_shares_) key.add_swatch("one-way cell", mix(kFloor, kOneWay, kOneWayTint));
  if (link_ends_.empty()) return;
  if (link_lines_.empty()) {
    key.add_lines("end of a link", {ring_around({}, 7)}, {2, kLink});
    return;
  }
  key.add_lines(
      "link",
      {ring_around({-17, 0}, 6), {{-7, 0}, {-3, 0}}, {{3, 0}, {7, 0}}, ring_around({17, 0}, 6)},
      {2, kLink});
  if (has_one_way_link_) {
    key.add_lines("one-way link",
                  {{{-14, 0}, {-8, 0}}, arrowhead({}, {1, 0}, 12), {{8, 0}, {14, 0}}}, {2, kLink});
  }
}

void draw_hexagon_sides(Canvas& canvas, const View& view, Hex hex) {
  constexpr double kOutline = 0.16;
  const Canvas before = canvas;
  const double unit = std::max(view.scale().x, view.scale().y);
  for (int y = 0; y < view.height(); ++y) {
    for (int x = 0; x < view.width(); ++x) {
      const Point point = view.point_at({x + 0.5, y + 0.5});
      const Cell cell = hexagon_at(hex, point);
      const Point off = point - centre_of(hex, cell);
      if (unit * (0.5 - length_of(off)) >= 1) continue;
      for (const Cell side : sides_of(hex, cell)) {
        const double inside = unit * (0.5 - dot(off, span_of(hex, cell, side)));
        const Cell other{cell.x + side.x, cell.y + side.y};
        if (inside >= 1 || !(view.area().contains(cell) || view.area().contains(other))) continue;
        const Point beyond = Point{x + 0.5, y + 0.5} + span_of(hex, cell, side) * 1.5;
        canvas.blend(x, y,
                     before.at(std::clamp(static_cast<int>(beyond.x), 0, view.width() - 1),
                               std::clamp(static_cast<int>(beyond.y), 0, view.height() - 1)),
                     0.5 - inside);
        if (view.shows_cells()) canvas.blend(x, y, kInk, kOutline * (1 - inside));
      }
    }
  }
}

}  // namespace wayfield::draw
