// Whether a path or a route can still be walked.
//
// At any angle the legs keep to the cells of the path, so those tell of walls, fences and links,
// and of the side that a leg is on where it runs along a border. The legs themselves tell the rest.

#include "finder/route_check.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "finder/path_states.hpp"
#include "finder/sight.hpp"
#include "finder/vehicle_routes.hpp"

namespace wayfield::detail {
namespace {

/// In cells, how far rounding may have put a point outside its own.
constexpr double kStray = 1e-6;

bool touches(const Lattice& lattice, Cell cell, Vec point) {
  const auto near = [](double gap, bool wraps, int period) {
    return std::abs(wraps ? std::remainder(gap, period) : gap) <= 0.5 + kStray;
  };
  return near(point.x - cell.x, wraps_x(lattice.wrap), lattice.shape.width) &&
         near(point.y - cell.y, wraps_y(lattice.wrap), lattice.shape.height);
}

bool is_on_map(Shape shape, Vec point) {
  return point.x > -1 && point.x < shape.width && point.y > -1 && point.y < shape.height;
}

/// These give the size of the path if nothing is barred.
std::size_t first_barred_cell(const Sight& sight, const Route& route, std::size_t from) {
  const std::vector<Cell>& path = route.path;
  auto link = std::ranges::lower_bound(route.links, from, {}, &LinkTaken::step);
  for (std::size_t i = from; i < path.size(); ++i) {
    if (!sight.is_open(path[i])) return i;
    if (i == from) continue;
    const bool linked = link != route.links.end() && link->step == i - 1;
    if (linked) ++link;
    if (!(linked ? sight.is_linked(path[i - 1], path[i]) : sight.may_pass(path[i - 1], path[i])))
      return i;
  }
  return path.size();
}

std::size_t first_barred_part(const Lattice& lattice, const LegRules& rules, const Route& route,
                              std::size_t from) {
  const std::vector<Cell>& path = route.path;
  std::size_t at = 0;
  bool under_way = false;
  const auto accept = [&](LegPart part) {
    const auto holds_it = [&](Cell cell) { return touches(lattice, cell, part.middle()); };
    const auto cell = std::find_if(path.begin() + std::ptrdiff_t(at), path.end(), holds_it);
    if (cell == path.end()) return false;
    at = std::size_t(cell - path.begin());
    return at < from || ((std::exchange(under_way, true) || rules.has_room_at(part.from)) &&
                         rules.has_room(part) && rules.within_grades(part));
  };

  auto link = route.links.begin();
  Vec last = vec(route.points.front());
  for (std::size_t i = 0; i < route.points.size(); ++i) {
    const Vec point = vec(route.points[i]);
    if (i != 0 && std::ranges::binary_search(route.breaks, i - 1)) {
      // A link leads to a centre, and a wrapped edge never does.
      if (link != route.links.end() && link->step < route.steps() &&
          point == vec(path[link->step + 1])) {
        at = link++->step + 1;
        under_way = false;
      }
      last = point;
    }
    if (!is_on_map(lattice.shape, point) || !all_parts(last, point, accept))
      return std::max(at, from);
    last = point;
  }
  return path.size();
}

/// Where turns or runs are limited, a path has only steps. It may be a part of a route, so its
/// first and last runs may be short.
std::optional<std::size_t> first_barred_step(Finder& finder, const Sight& sight,
                                             std::span<const Cell> path) {
  const StepGraph graph(finder.model(), false, &finder.space.obstacles);
  PathStates states({finder.model(), false, {}, {}});
  states.begin_under_way();
  for (std::size_t i = 0; i < path.size(); ++i) {
    const auto leads_there = [&](Edge edge) { return edge.to == path[i]; };
    if (!sight.can_stand(path[i])) return i;
    // A wait keeps the heading and the run.
    if (i == 0 || path[i] == path[i - 1]) continue;
    if (states.take(graph, path[i - 1], leads_there) == kInfinity) return i;
  }
  return std::nullopt;
}

/// The steps do not say where on a smoothed leg the agent is, so a leg is open or blocked as a
/// whole, and a blocked one bars the first of the steps that it replaces.
std::size_t first_barred_shortcut(const Sight& sight, const Route& route, std::size_t from) {
  std::size_t first = route.path.size();
  for_each_shortcut(route, [&](std::size_t start, std::size_t end) {
    if (end <= from || start >= first) return;
    const Cell a = route.path[start];
    const Cell b = route.path[end];
    if (!sight.can_stand(a) || !sight.can_stand(b) || !sight.sees(a, b))
      first = std::min(first, std::max(start, from) + 1);
  });
  return first;
}

}  // namespace

bool limits_turns_or_runs(Model& model) {
  return model.profile().has(kRuns) || model.rules().max_turn < 180;
}

std::optional<std::size_t> first_blocked(Finder& finder, std::span<const Cell> path,
                                         std::span<const Cell> blocked) {
  if (finder.model().drives()) {
    return first_blocked(finder, Route{.path = {path.begin(), path.end()}}, 0, blocked);
  }
  finder.space.obstacles.assign(blocked);
  const Sight sight(finder.model(), finder.space.obstacles);
  if (limits_turns_or_runs(finder.model())) return first_barred_step(finder, sight, path);
  const GridData& grid = finder.model().grid();
  bool has_legs = false;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (!sight.can_stand(path[i])) return i;
    if (i == 0 || path[i] == path[i - 1] || sight.may_step(path[i - 1], path[i])) continue;
    // Among single steps, a jump between the ends of a link that is gone is no straight leg.
    const bool was_link =
        grid.former_links.contains({grid.shape.id(path[i - 1]), grid.shape.id(path[i])});
    if ((was_link && !has_legs) || !sight.sees(path[i - 1], path[i])) return i;
    // At any angle, a single step may have come to touch the corner of a wall.
    has_legs =
        has_legs || !finder.model().any_angle() || span(vec(grid.offset(path[i - 1], path[i]))) > 1;
  }
  return std::nullopt;
}

std::optional<std::size_t> first_blocked(Finder& finder, const Route& route, std::size_t from,
                                         std::span<const Cell> blocked) {
  Model& model = finder.model();
  Obstacles& obstacles = finder.space.obstacles;
  if (model.drives()) {
    obstacles.assign(blocked);
    return first_collision(model, obstacles, route, from);
  }
  std::size_t first = route.path.size();
  if (!model.any_angle() || route.points.empty()) {
    if (const auto step = first_blocked(finder, std::span(route.path).subspan(from), blocked))
      first = from + *step;
    // That check has assigned the obstacles.
    if (!route.waypoints.empty())
      first = std::min(first, first_barred_shortcut(Sight(model, obstacles), route, from));
  } else {
    obstacles.assign(blocked);
    const Sight sight(model, obstacles);
    first = first_barred_cell(sight, route, from);
    if (const auto& rules = sight.leg_rules())
      first = std::min(first, first_barred_part(model.grid(), *rules, route, from));
  }
  return first < route.path.size() ? std::optional(first) : std::nullopt;
}

}  // namespace wayfield::detail
