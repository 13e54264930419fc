#include "draw/marks.hpp"

#include <cmath>

namespace wayfield::draw {
namespace {

void draw_disc(Canvas& canvas, Point centre, double size, Colour colour) {
  canvas.stroke(Line{centre}, size, colour);
}

void draw_diamond(Canvas& canvas, Point centre, double size, Colour colour) {
  const Rect box(static_cast<int>(centre.x - size), static_cast<int>(centre.y - size),
                 static_cast<int>(2 * size) + 2, static_cast<int>(2 * size) + 2);
  for (int y = box.y; y < box.y + box.height; ++y) {
    for (int x = box.x; x < box.x + box.width; ++x) {
      const double steps = std::abs(x + 0.5 - centre.x) + std::abs(y + 0.5 - centre.y);
      canvas.blend(x, y, colour, size / 2 + 0.5 - steps / std::sqrt(2));
    }
  }
}

}  // namespace

void draw_mark(Canvas& canvas, Mark mark, Point centre, double size) {
  const auto layers = [&](auto shape, double width, Colour rim, Colour inside) {
    shape(canvas, centre, width + std::min(3.0, size / 5), kPaper);
    shape(canvas, centre, width, rim);
    shape(canvas, centre, width - size * 0.32, inside);
  };
  switch (mark) {
    case Mark::start:
      return layers(draw_disc, size, kInk, kPaper);
    case Mark::goal:
      return layers(draw_diamond, size * 0.92, kInk, kGoal);
    case Mark::via:
      return layers(draw_disc, size * 0.7, kInk, kInk);
    case Mark::waypoint:
      return layers(draw_disc, size * 0.7, kRoute, kPaper);
    case Mark::jump_point:
      return layers(draw_disc, size * 0.62, order_ramp().at(1), order_ramp().at(1));
  }
}

void draw_route_line(Canvas& canvas, const Line& line, double width, Colour colour) {
  canvas.stroke(line, width + std::min(3.0, 0.7 * width), kPaper);
  canvas.stroke(line, width, colour);
}

Line Pen::centres(std::span<const Cell> cells) const {
  Line line;
  for (const Cell cell : cells) {
    const Point centre = view.centre(cell);
    const Point point{corner.x + centre.x, corner.y + centre.y};
    // On a shrunken map, many steps fall on one pixel.
    if (line.empty() ||
        std::abs(point.x - line.back().x) + std::abs(point.y - line.back().y) >= 1) {
      line.push_back(point);
    }
  }
  return line;
}

double Pen::line_width() const { return std::clamp(3.2 + view.cell_pixels() / 11, 3.5, 10.0); }

void Pen::route(MapView /*map*/, const Route& route) const {
  if (!route.waypoints.empty()) {
    draw_route_line(canvas, centres(route.path), line_width() * 0.55, kSteps);
    draw_route_line(canvas, centres(route.waypoints), line_width());
    for (const Point point : centres(route.waypoints)) {
      draw_mark(canvas, Mark::waypoint, point, 3.6 * line_width());
    }
    return;
  }
  // A route that winds through a fine maze would bury it under the usual line.
  const double length = static_cast<double>(route.path.size()) * view.cell_pixels();
  const bool winding = length > 4.0 * (view.width() + view.height());
  const double width = winding ? std::clamp(view.cell_pixels(), 1.5, line_width()) : line_width();
  draw_route_line(canvas, centres(route.path), width);
}

void Pen::marks(const Places& places) const {
  constexpr std::size_t kCrowd = 24;
  const double size = places.minor || places.cells.size() > kCrowd
                          ? std::clamp(view.cell_pixels() * 0.3, 8.0, 18.0)
                          : std::clamp(view.cell_pixels() * 0.55, 19.0, 38.0);
  for (const Point point : centres(places.cells)) draw_mark(canvas, places.mark, point, size);
}

}  // namespace wayfield::draw
