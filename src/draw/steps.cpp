#include "draw/steps.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "draw/geometry.hpp"
#include "draw/overlay.hpp"
#include "io/answers/drives.hpp"
#include "io/answers/stretches.hpp"

namespace wayfield {
namespace draw {
namespace {

/// The start of a line, as far as it stays in the box.
Polyline until_edge(Polyline line, Box box) {
  const auto outside = std::ranges::find_if(line, [&](Point p) { return !box.contains(p); });
  if (outside == line.begin() || outside == line.end()) return line;
  const Point last = outside[-1];
  const Point way = *outside - last;
  const auto share = [](double at, double step, double low, double high) {
    return step == 0 ? 1 : ((step > 0 ? high : low) - at) / step;
  };
  *outside = last + way * std::min(share(last.x, way.x, box.low.x, box.high.x),
                                   share(last.y, way.y, box.low.y, box.high.y));
  line.erase(outside + 1, line.end());
  return line;
}

std::vector<RouteLine> lines_at_any_angle(const Grid& grid, const Route& route) {
  const auto cell_at = [](Point centre) { return Cell{int(centre.x), int(centre.y)}; };
  std::vector<RouteLine> lines;
  for (const auto& [points, after_link] : io::stretches_of(route, grid)) {
    if (after_link) {
      const Cell from = cell_at(lines.back().points.back());
      const Cell to = cell_at(points[0]);
      const Cell way = grid.offset(from, to);
      const Leg link{from, to, {from.x + way.x, from.y + way.y}, Leg::Kind::link};
      std::ranges::move(lines_along(grid, {&link, 1}), std::back_inserter(lines));
    }
    lines.push_back({.points = {points.begin(), points.end()}});
  }
  return lines;
}

std::vector<RouteLine> lines_of_vehicle(const Route& route) {
  std::vector<RouteLine> lines;
  for (const auto& [poses, reverse] : io::drives_of(route)) {
    lines.push_back({reverse ? Leg::Kind::reverse : Leg::Kind::walk, io::curve_of(poses)});
  }
  return lines;
}

}  // namespace

std::vector<Leg> steps_of(const Route& route, MapView map) {
  std::vector<Leg> steps = io::legs_of({.path = route.path, .links = route.links}, map);
  std::erase_if(steps, [](const Leg& step) { return step.from == step.to; });
  return steps;
}

std::vector<RouteLine> lines_along(const Grid& grid, std::span<const Leg> legs) {
  using Kind = Leg::Kind;
  const Hex hex = grid.hex();
  std::vector<RouteLine> lines;
  bool lifted = true;
  for (const auto& [from, to, beyond, kind] : legs) {
    const int floor = grid.voxel(from).z;
    const bool was_lifted = std::exchange(lifted, grid.voxel(to).z != floor);
    if (lifted) continue;
    const Box box = box_of(hex, {0, floor * grid.height(), grid.width(), grid.height()});
    const Point start = centre_of(hex, from);
    const Point end = centre_of(hex, to);
    const bool wraps = beyond != to;
    const Point aim = centre_of(hex, beyond);
    Polyline line = kind == Kind::walk ? Polyline{start, aim} : arc_between(start, aim, box);
    const Polyline first = wraps ? until_edge(line, box) : line;
    if (kind == Kind::walk && !was_lifted && lines.back().kind == kind) {
      lines.back().points.push_back(first.back());
    } else {
      lines.push_back({kind, first});
    }
    if (!wraps) continue;
    std::ranges::reverse(line);
    for (Point& point : line) point = end + (point - aim);
    line = until_edge(std::move(line), box);
    lines.push_back({kind, {line.rbegin(), line.rend()}});
  }
  return lines;
}

std::vector<Cell> cells_along(MapView map, Point from, Point to) {
  const bool flat = std::abs(to.x - from.x) >= std::abs(to.y - from.y);
  if (!flat) std::swap(from.x, from.y), std::swap(to.x, to.y);
  std::vector<Cell> cells;
  if (from.x == to.x) return cells;
  for (int along = int(std::ceil(std::min(from.x, to.x))); along <= std::max(from.x, to.x);
       ++along) {
    const double across = from.y + (to.y - from.y) * (along - from.x) / (to.x - from.x);
    // They differ only on a border, where a wall may lie on one side.
    for (const int side : {int(std::floor(across + 0.5)), int(std::ceil(across - 0.5))}) {
      const Cell cell = flat ? Cell{along, side} : Cell{side, along};
      if (map.grid.cost_at(cell, map.rules) == kInfinity) continue;
      cells.push_back(cell);
      break;
    }
  }
  return cells;
}

bool is_usable(MapView map, const Link& link) {
  return link.cost < kInfinity && map.grid.cost_at(link.from, map.rules) < kInfinity &&
         map.grid.cost_at(link.to, map.rules) < kInfinity;
}

}  // namespace draw

std::vector<RouteLine> lines_of(MapView map, const Route& route) {
  draw::checked_area(map.grid, {.route = &route});
  if (!route.poses.empty()) return draw::lines_of_vehicle(route);
  if (!route.points.empty()) return draw::lines_at_any_angle(map.grid, route);
  const auto legs = route.waypoints.empty() ? draw::steps_of(route, map) : io::legs_of(route, map);
  if (legs.empty() && !route.path.empty())
    return {{.points = {centre_of(map.grid.hex(), route.path[0])}}};
  return draw::lines_along(map.grid, legs);
}

}  // namespace wayfield
