#include "draw/agents.hpp"

#include <array>
#include <map>

namespace wayfield::draw {

std::vector<Route> routes_of(const FleetPlan& plan, const Grid& grid) {
  const auto ends = [](Cell from, Cell to) { return std::array{from.x, from.y, to.x, to.y}; };
  std::map<std::array<std::int32_t, 4>, std::size_t> links;
  for (std::size_t i = 0; i < grid.links().size(); ++i) {
    const Link& link = grid.links()[i];
    if (link.cost == kInfinity) continue;
    links.emplace(ends(link.from, link.to), i);
    if (!link.one_way) links.emplace(ends(link.to, link.from), i);
  }
  std::vector<Route> routes;
  routes.reserve(plan.paths.size());
  for (const std::vector<Cell>& path : plan.paths) {
    Route& route = routes.emplace_back(Route{.status = Status::found, .path = path});
    for (std::size_t step = 0; step < route.steps(); ++step) {
      const auto link = links.find(ends(path[step], path[step + 1]));
      if (link != links.end()) route.links.push_back({step, link->second});
    }
  }
  return routes;
}

std::vector<Wait> waits_of(const Route* route) {
  std::vector<Wait> waits;
  if (route == nullptr || !route->start_time) return waits;
  const std::vector<Cell>& path = route->path;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (path[i] != path[i - 1]) continue;
    if (i == 1 || path[i] != path[i - 2]) waits.push_back({path[i], 0});
    ++waits.back().ticks;
  }
  return waits;
}

}  // namespace wayfield::draw
