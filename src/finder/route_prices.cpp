#include "finder/route_prices.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "finder/finder.hpp"
#include "finder/leg_rules.hpp"
#include "finder/path_states.hpp"
#include "finder/vehicle_routes.hpp"

namespace wayfield::detail {
namespace {

/// A part lies in one cell, or runs along a border, where it pays the cheaper side.
double price_of_part(const eikonal::Ground& ground, Model& model, LegPart part) {
  constexpr double kAside = 1e-9;
  double least = kInfinity;
  for (const double aside : {kAside, -kAside}) {
    const Cell cell{int(std::floor(part.middle().x + 0.5 + aside)),
                    int(std::floor(part.middle().y + 0.5 + aside))};
    const Cell own = model.grid().wrapped(cell);
    if (!model.shape().contains(own) || !model.passable().test(own)) continue;
    least = std::min(
        least, ground.price({kept_in(cell, part.from), cell}, {kept_in(cell, part.to), cell}));
  }
  // Rounding may leave a sliver in a wall whose corner the leg touches.
  return least == kInfinity && span(part.to - part.from) < 1e-6 ? 0 : least;
}

}  // namespace

std::vector<double> costs_along(const Route& route, const Grid& grid, const Rules& rules,
                                const Query& query) {
  Pathfinder finder = Pathfinder::unprepared(grid, rules);
  Model& model = Access::inside(finder)->model();
  if (model.drives()) return costs_along_poses(model, route);
  Obstacles& obstacles = Access::inside(finder)->space.obstacles;
  obstacles.assign(query.blocked);
  OwnRule own{&query.step_rule};
  const StepGraph graph(model, false, &obstacles, query.step_rule.price ? &own : nullptr);
  PathStates states({model, false, route.start_heading, route.goal_heading});
  std::vector<double> costs{0};
  double waited = 0;
  auto link = route.links.begin();
  for (std::size_t step = 0; step < route.steps() && costs.back() < kInfinity; ++step) {
    const LinkTaken* const taken =
        link != route.links.end() && link->step == step ? &*link++ : nullptr;
    if (route.start_time && taken == nullptr && route.path[step] == route.path[step + 1]) {
      waited += query.wait_cost;
      costs.push_back(costs.back() + query.wait_cost);
      continue;
    }
    costs.push_back(waited + states.take(graph, route.path[step], [&](Edge edge) {
      return edge.to == route.path[step + 1] && (edge.move == kLinkMove) == (taken != nullptr) &&
             (taken == nullptr || edge.link == taken->link);
    }));
  }
  // A part of a route need not end as a whole one must.
  if (const double whole = states.ending(); whole < kInfinity) costs.back() = waited + whole;
  costs.resize(route.path.size(), kInfinity);
  return costs;
}

std::vector<double> prices_of(std::span<const std::pair<Point, Point>> lines, const Grid& grid,
                              const Rules& rules) {
  Pathfinder finder = Pathfinder::unprepared(grid, rules);
  Model& model = Access::inside(finder)->model();
  eikonal::Ground ground(model, false, nullptr);
  // The route is known to have room, and a disc changes no price.
  ground.disc.reset();
  ground.disc_bars_steps = false;
  std::vector<double> prices;
  prices.reserve(lines.size());
  for (const auto& [from, to] : lines) {
    double& price = prices.emplace_back();
    std::ignore = all_parts(vec(from), vec(to), [&](LegPart part) {
      price += price_of_part(ground, model, part);
      return true;
    });
  }
  return prices;
}

}  // namespace wayfield::detail
