#include "draw/steps.hpp"

#include <algorithm>
#include <utility>

#include "draw/geometry.hpp"
#include "draw/overlay.hpp"

namespace wayfield {
namespace draw {
namespace {

/// The start of a line, as far as it stays in the box.
Line until_edge(Line line, Box box) {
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

}  // namespace

std::vector<Leg> steps_of(const Route& route, MapView map) {
  return io::legs_of({.path = route.path, .links = route.links}, map);
}

std::vector<RouteLine> lines_along(const Grid& grid, std::span<const Leg> legs) {
  using Kind = Leg::Kind;
  const Hex hex = grid.hex();
  const Box box = box_of(hex, whole_of(grid));
  std::vector<RouteLine> lines;
  for (const auto& [from, to, beyond, kind] : legs) {
    const Point start = centre_of(hex, from);
    const Point end = centre_of(hex, to);
    const bool wraps = beyond != to;
    const Point aim = centre_of(hex, beyond);
    Line line = kind == Kind::walk ? Line{start, aim} : arc_between(start, aim, box);
    const Line first = wraps ? until_edge(line, box) : line;
    if (kind == Kind::walk && !lines.empty() && lines.back().kind == kind) {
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

bool is_usable(MapView map, const Link& link) {
  return link.cost < kInfinity && map.grid.cost_at(link.from, map.rules) < kInfinity &&
         map.grid.cost_at(link.to, map.rules) < kInfinity;
}

}  // namespace draw

std::vector<RouteLine> lines_of(MapView map, const Route& route) {
  draw::checked_area(map.grid, {.route = &route});
  if (route.path.size() == 1) return {{.points = {centre_of(map.grid.hex(), route.path[0])}}};
  return draw::lines_along(map.grid, io::legs_of(route, map));
}

}  // namespace wayfield
