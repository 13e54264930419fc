#include "draw/marks.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "draw/steps.hpp"
#include "draw/text.hpp"
#include "draw/vehicle.hpp"
#include "lattice/motions.hpp"

namespace wayfield::draw {
namespace {

void draw_disc(Canvas& canvas, Point centre, double size, Colour colour) {
  canvas.stroke(Polyline{centre}, {size, colour});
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
    case Mark::visit:
      return layers(draw_disc, size * 0.7, kInk, kInk);
    case Mark::place:
      return layers(draw_disc, size * 0.75, kInk, kGoal);
    case Mark::waypoint:
      return layers(draw_disc, size * 0.7, kRoute, kPaper);
    case Mark::jump_point:
      return layers(draw_disc, size * 0.62, order_ramp().at(1), order_ramp().at(1));
    case Mark::wait:
      draw_disc(canvas, centre, size + 3, kPaper);
      draw_disc(canvas, centre, size, kRoute);
      for (const double x : {-0.13 * size, 0.13 * size}) {
        canvas.stroke(Polyline{centre + Point{x, -0.18 * size}, centre + Point{x, 0.18 * size}},
                      {0.14 * size, kPaper});
      }
  }
}

void draw_agent_mark(Canvas& canvas, Mark mark, Point centre, double size, Colour colour,
                     const std::string& text) {
  const bool goal = mark == Mark::goal;
  const auto shape = goal ? draw_diamond : draw_disc;
  shape(canvas, centre, size + std::min(3.0, size / 5), kPaper);
  shape(canvas, centre, size, colour);
  if (!goal) shape(canvas, centre, size - std::max(0.24 * size, 2.4), kPaper);
  Lettering tag{.height = 0.42 * size, .colour = goal ? kPaper : kInk, .weight = 0.16};
  if (const double width = tag.width_of(text); width > 0.75 * size)
    tag.height *= 0.75 * size / width;
  if (tag.height >= 7)
    tag.write(canvas, centre + Point{-tag.width_of(text) / 2, tag.height / 2}, text);
}

Nib route_nib(RouteLine::Kind kind, double width, Colour colour) {
  Nib nib{width, colour, std::min(1.5, 0.35 * width)};
  if (kind != RouteLine::Kind::walk) nib.gap = (kind == RouteLine::Kind::link ? 2.2 : 1.7) * width;
  if (kind == RouteLine::Kind::link) nib.dash = 2 * width;
  if (kind == RouteLine::Kind::reverse) {
    nib.colour = kReverse;
    nib.dash = 1.5 * width;
  }
  return nib;
}

Polyline arrowhead(Point centre, Point direction, double size) {
  const Point ahead = direction * (size / 2 / std::max(length_of(direction), 1e-9));
  const Point back = centre - ahead * 0.5;
  return {back + turned(ahead), centre + ahead * 0.5, back - turned(ahead)};
}

Polyline arrowhead(const Polyline& arc, double size) {
  const std::size_t middle = arc.size() / 2;
  return arrowhead(arc[middle], arc[middle] - arc[middle - 1], size);
}

Polyline Pen::in_pixels(const Polyline& points) const {
  Polyline line;
  for (const Point point : points) {
    const Point pixel = corner + view.pixel_at(point);
    // On a shrunken map, many steps fall on one pixel.
    if (line.empty() || length_of(pixel - line.back()) >= 1) line.push_back(pixel);
  }
  return line;
}

double Pen::line_width() const { return std::clamp(3.2 + view.cell_pixels() / 11, 3.5, 10.0); }

double Pen::mark_size(bool minor) const {
  return minor ? std::clamp(view.cell_pixels() * 0.3, 8.0, 18.0)
               : std::clamp(view.cell_pixels() * 0.55, 19.0, 38.0);
}

void Pen::lines(std::span<const RouteLine> parts, double width, Colour colour,
                double opacity) const {
  using Kind = RouteLine::Kind;
  const auto nib_of = [&](Kind kind, double share) {
    Nib nib = route_nib(kind, share * width, colour);
    nib.opacity = opacity;
    if (opacity < 1) nib.halo = 0;
    return nib;
  };
  std::vector<Polyline> arrows;
  for (const Kind kind : {Kind::link, Kind::leap, Kind::walk, Kind::reverse}) {
    const bool jumps = kind == Kind::link || kind == Kind::leap;
    std::vector<Polyline> drawn;
    for (const RouteLine& part : parts) {
      if (part.kind != kind) continue;
      const Polyline& line = drawn.emplace_back(in_pixels(part.points));
      if (jumps && length_of(line.back() - line.front()) > 10 * width) {
        arrows.push_back(arrowhead(line, 2.8 * width));
      }
    }
    canvas.stroke(drawn, nib_of(kind, jumps ? 0.75 : 1));
  }
  canvas.stroke(arrows, nib_of(Kind::walk, 0.75));
}

void Pen::vehicle(MapView map, const Route& route, double width) const {
  const std::vector<CellPose> shown = poses_to_show(map, route);
  for (const bool reverse : {false, true}) {
    std::vector<Polyline> outlines;
    for (const CellPose& pose : shown) {
      if (pose.reverse == reverse) outlines.push_back(in_pixels(footprint_at(map, pose)));
    }
    Nib nib = kFootprint;
    if (reverse) nib.colour = kReverse;
    canvas.stroke(outlines, nib);
  }
  lines(lines_of(map, route), width, kRoute);
  standing(map, shown.front());
  standing(map, shown.back());
}

void Pen::standing(MapView map, const CellPose& pose) const {
  const double size = mark_size(false);
  const Point centre = corner + view.pixel_at({pose.x, pose.y});
  const Point ahead = view.way(facing_of(pose));
  const std::vector<Polyline> parts{in_pixels(footprint_at(map, pose)),
                                    {centre, centre + ahead * (1.3 * size)},
                                    arrowhead(centre + ahead * (1.2 * size), ahead, 0.5 * size)};
  canvas.stroke(parts, {.width = 2.2, .halo = 0.8});
}

void Pen::stranded(const Scene& scene) const {
  const MapView map = scene.map;
  const Overlay& overlay = scene.answer;
  const auto outline = [&](std::span<const Cell> cells, std::optional<double> heading) {
    if (cells.size() > kCrowd) return;
    const double angle = detail::angle_of_heading(detail::nearest_heading(heading.value_or(0)));
    for (const Cell cell : scene.find(cells)) {
      const CellPose pose{1.0 * cell.x, 1.0 * cell.y, detail::degrees_of(angle)};
      if (heading) {
        standing(map, pose);
      } else {  // It may face any way, so a faint outline shows only its size.
        canvas.stroke(std::vector{in_pixels(footprint_at(map, pose))}, kFootprint);
      }
    }
  };
  if (!map.rules.turn_radius || overlay.route == nullptr) return;
  if (!*overlay.route) outline(overlay.starts, overlay.start_heading);
  if (overlay.route->status != Status::found) outline(overlay.goals, overlay.goal_heading);
}

void Pen::route(MapView map, const Route& route) const {
  // A route that winds through a fine maze would bury it under the usual line.
  const std::vector<Leg> steps = steps_of(route, map);
  const double length = static_cast<double>(steps.size() + 1) * view.cell_pixels();
  const bool winding = length > 4.0 * (view.width() + view.height());
  const double room = view.cell_pixels() * (map.grid.has_fences() ? 0.4 : 1);
  const double width = winding ? std::clamp(room, 1.5, line_width()) : line_width();
  if (!route.poses.empty()) return vehicle(map, route, 0.8 * width);
  if (!route.points.empty()) {
    lines(lines_of(map, route), width, kRoute);
    // The many short legs of a curve would be buried under their marks.
    if (length < 12 * line_width() * static_cast<double>(route.points.size())) return;
    for (const Point point : route.points) {
      draw_mark(canvas, Mark::waypoint, corner + view.pixel_at(point), 3 * width);
    }
    return;
  }
  if (!route.waypoints.empty()) {
    lines(lines_along(map.grid, steps), line_width() * 0.55, kSteps);
    lines(lines_of(map, route), line_width(), kRoute);
    for (const Cell cell : route.waypoints) {
      draw_mark(canvas, Mark::waypoint, corner + view.centre(cell), 3.6 * line_width());
    }
    return;
  }
  lines(lines_along(map.grid, steps), width, kRoute);
  std::vector<Polyline> feet;
  for (const Leg& step : steps) {
    if (step.kind == RouteLine::Kind::walk || !view.shows_cells()) continue;
    feet.push_back({corner + view.centre(step.from)});
    feet.push_back({corner + view.centre(step.to)});
  }
  canvas.stroke(feet, {1.8 * width, kRoute});
}

void Pen::routes(MapView map, std::span<const Route> routes) const {
  std::vector<RouteLine> parts;
  for (const Route& route : routes)
    std::ranges::move(lines_of(map, route), std::back_inserter(parts));
  lines(parts, line_width() * (routes.size() > kCrowd ? 0.6 : 0.85), kRoute);
}

void Pen::fleet(MapView map, std::span<const Agent> agents) const {
  const bool crowd = agents.size() > kCrowd;
  const std::size_t lanes = std::min(agents.size(), kAgentColours.size());
  const double pitch = std::min(0.6 * view.cell_pixels(), 28.0) / static_cast<double>(lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::vector<RouteLine> parts;
    for (std::size_t i = lane; i < agents.size(); i += lanes) {
      for (const Route& part : agents[i].parts)
        std::ranges::move(lines_of(map, part), std::back_inserter(parts));
    }
    const double aside = pitch * (static_cast<double>(lane) - static_cast<double>(lanes - 1) / 2);
    Pen{canvas, view, corner + Point{aside, aside}}.lines(
        parts, std::clamp(0.8 * pitch, crowd ? 1.0 : 2.5, line_width()), colour_of_agent(lane),
        crowd ? 0.45 : 1);
  }
  const double size = std::clamp(0.7 * view.cell_pixels(), crowd ? 6.0 : 19.0, 44.0);
  std::map<std::pair<int, int>, int> marks_in;
  for (const Agent& agent : agents) {
    for (const std::optional<Cell> cell : {agent.start, agent.goal}) {
      if (cell) ++marks_in[{cell->x, cell->y}];
    }
  }
  for (const Mark mark : {Mark::goal, Mark::start}) {
    for (std::size_t i = 0; i < agents.size(); ++i) {
      const std::optional<Cell> cell = mark == Mark::goal ? agents[i].goal : agents[i].start;
      if (!cell) continue;
      // A start and a goal in one cell stand aside from each other.
      const double aside = marks_in[{cell->x, cell->y}] == 1 ? 0
                           : mark == Mark::goal              ? 0.36
                                                             : -0.36;
      draw_agent_mark(canvas, mark, corner + view.centre(*cell) + Point{size, size} * aside, size,
                      colour_of_agent(i), agents[i].tag);
    }
  }
}

void Pen::marks(const Places& places) const {
  const double size = mark_size(places.minor || places.cells.size() > kCrowd);
  Point last{-kInfinity, 0};
  for (const Cell cell : places.cells) {
    const Point centre =
        corner + view.centre(cell) +
        view.way({places.offset.x * view.scale().x, places.offset.y * view.scale().y});
    if (length_of(centre - last) < 1) continue;
    draw_mark(canvas, places.mark, centre, size);
    last = centre;
  }
}

void Pen::stairs(std::span<const Stairs> all) const {
  for (const Stairs& one : all) {
    const double size = mark_size(all.size() > kCrowd) * (one.taken ? 1 : 0.85);
    draw_stairs(canvas, one, corner + view.centre(one.cell), size);
  }
}

void Pen::seams(const Grid& grid) const {
  constexpr double kAside = 5;
  const Rect area = view.area();
  const Point low = corner;
  const Point high = corner + Point{1.0 * view.width(), 1.0 * view.height()};
  const auto down = [&](double x) { canvas.stroke(Polyline{{x, low.y}, {x, high.y}}, kSeam); };
  const auto across = [&](double y) { canvas.stroke(Polyline{{low.x, y}, {high.x, y}}, kSeam); };
  if (wraps_x(grid.wrap()) && area.x == 0) down(low.x - kAside);
  if (wraps_x(grid.wrap()) && area.x + area.width == grid.width()) down(high.x + kAside);
  if (wraps_y(grid.wrap()) && area.y == 0) across(low.y - kAside);
  if (wraps_y(grid.wrap()) && area.y + area.height == grid.height()) across(high.y + kAside);
}

}  // namespace wayfield::draw
