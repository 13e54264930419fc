#include "wayfield/profile.hpp"

#include <algorithm>
#include <cmath>

#include "finder/route_prices.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/legs.hpp"
#include "io/answers/waymarks.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

using io::Waymark;

/// A smoothed leg takes the costs of the steps that it replaces, spread along it in their order.
std::vector<double> costs_by_steps(const Route& route, MapView map, const Query& query,
                                   std::span<const Waymark> marks) {
  const std::vector<double> so_far = detail::costs_along(route, map.grid, map.rules, query);
  std::vector<std::size_t> corners{0};  // Their positions in the path.
  for (const Cell corner : io::corners_of(route).subspan(1)) {
    std::size_t at = std::min(corners.back() + 1, route.steps());
    while (at < route.steps() && route.path[at] != corner) ++at;
    corners.push_back(at);
  }
  corners.back() = route.steps();
  std::vector<double> costs{0};
  for (const Waymark& mark : marks.subspan(1)) {
    const double at =
        std::lerp(double(corners[mark.leg]), double(corners[mark.leg + 1]), mark.share);
    const double whole = std::floor(at);
    costs.push_back(
        std::lerp(so_far[std::size_t(whole)], so_far[std::size_t(std::ceil(at))], at - whole));
  }
  return costs;
}

std::vector<double> costs_by_poses(const Route& route, MapView map,
                                   std::span<const Waymark> marks) {
  const std::vector<double> so_far = detail::costs_along(route, map.grid, map.rules, {});
  std::vector<double> costs{0};
  for (const Waymark& mark : marks.subspan(1)) {
    costs.push_back(std::lerp(so_far[mark.leg], so_far[mark.leg + 1], mark.share));
  }
  return costs;
}

std::vector<double> costs_at_any_angle(const Route& route, MapView map,
                                       std::span<const Waymark> marks) {
  std::vector<std::pair<Point, Point>> pieces;
  for (std::size_t i = 1; i < marks.size(); ++i) {
    if (marks[i].way == Waymark::Way::walk) pieces.emplace_back(marks[i - 1].at, marks[i].at);
  }
  const std::vector<double> prices = detail::prices_of(pieces, map.grid, map.rules);
  auto price = prices.begin();
  auto taken = route.links.begin();
  std::vector<double> costs;
  double cost = 0;
  for (const Waymark& mark : marks) {
    if (mark.way == Waymark::Way::walk) cost += *price++;
    if (mark.way == Waymark::Way::link && taken != route.links.end()) {
      const std::size_t link = taken++->link;
      cost += link < map.grid.links().size() ? map.grid.links()[link].cost : kInfinity;
    }
    costs.push_back(cost);
  }
  return costs;
}

/// Makes them end at just the route's cost. Adding up in another order rounds differently, and at
/// any angle a slope's price also depends a little on the pieces in which it is taken.
void reconcile(std::vector<double>& costs, const Route& route) {
  const double sum = costs.back();
  const double tolerance = route.points.empty() ? 1e-6 : 5e-3;
  const bool agrees = std::abs(sum - route.cost) <= tolerance * route.cost;
  for (double& cost : costs) cost = !agrees ? NAN : sum > 0 ? cost / sum * route.cost : 0;
  costs.front() = 0;
  costs.back() = route.cost;
}

}  // namespace

std::vector<Station> profile_of(const Route& route, MapView map, const Query& query) {
  if (route.path.empty()) return {};
  if (!std::ranges::all_of(route.path, [&](Cell cell) { return map.grid.contains(cell); })) {
    throw Error(io::concat("the route leaves this map of ", io::size_text(map.grid), " cells"));
  }
  if (route.poses.empty() == map.rules.turn_radius.has_value()) {
    throw Error("a profile needs the `turn_radius` with which its route was found");
  }
  if (route.points.empty() == (map.rules.moves == kAnyAngle)) {
    throw Error("a profile needs the `moves` with which its route was found");
  }
  std::vector<Waymark> marks;
  io::for_each_waymark(route, map, [&](const Waymark& mark) { marks.push_back(mark); });
  std::vector<double> costs = !route.poses.empty()   ? costs_by_poses(route, map, marks)
                              : route.points.empty() ? costs_by_steps(route, map, query, marks)
                                                     : costs_at_any_angle(route, map, marks);
  reconcile(costs, route);

  const Frame frame = io::frame_of(map);
  const Frame drawn = io::drawn_frame(map.grid.hex());
  const double sliver = 1e-6 * map.grid.cell_size().y;
  const bool has_heights = map.grid.has_heights() || map.grid.is_volume();
  std::vector<Station> stations;
  io::Odometer odometer;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Waymark& mark = marks[i];
    const bool walked = mark.way == Waymark::Way::walk;
    const double rise = odometer.add(mark);
    double grade = walked && has_heights && mark.length > 0 ? 100 * rise / mark.length : NAN;
    // Where a leg all but meets a centre, the grade of the piece between would be noise.
    if (walked && mark.length < sliver && (!route.points.empty() || !route.poses.empty())) {
      if (stations.size() == 1 && i + 1 < marks.size()) continue;
      grade = stations.back().grade;
      if (stations.size() > 1) stations.pop_back();
    }
    const Measures& sum = odometer.measures();
    const Point in_plan{mark.at.x, mark.at.y - mark.floor * map.grid.height() * drawn.row.y};
    const Point at = map.frame != nullptr ? frame.at(drawn.in_cells(in_plan)) : in_plan;
    stations.push_back({sum.length, has_heights ? mark.height : NAN, grade, sum.ascent, sum.descent,
                        costs[i], at.x, at.y});
    if (map.grid.is_volume()) stations.back().floor = mark.floor;
  }
  return stations;
}

}  // namespace wayfield
