#include "draw/heading.hpp"

#include <algorithm>

#include "draw/coordinates.hpp"
#include "draw/text.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/stretches.hpp"
#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::draw {
namespace {

std::string places_text(const Grid& grid, std::span<const Cell> places) {
  return places.size() == 1 ? io::cell_text(grid, places[0]) : io::count_of(places.size(), "place");
}

std::string reason_text(Status status) {
  std::string reason(name(status));
  std::ranges::replace(reason, '_', ' ');
  return reason;
}

Heading route_heading(MapView map, const Overlay& overlay) {
  const Route& route = *overlay.route;
  const std::span<const Cell> path = route.path;
  const std::span<const Cell> from = path.empty() ? overlay.starts : path.first(1);
  const std::span<const Cell> to = path.empty() ? overlay.goals : path.last(1);
  Heading heading{route ? io::concat("cost ", io::amount_text(route.cost, cost_unit_of(route, map)),
                                     " in ", io::count_of_moves(route))
                        : "no route: " + reason_text(route.status),
                  ""};
  if (from.empty() || to.empty()) return heading;
  heading.caption =
      io::concat("from ", places_text(map.grid, from), " to ", places_text(map.grid, to));
  if (route.start_time && route) {
    heading.caption += io::concat(", arriving at tick ", *route.start_time + Tick(route.steps()));
  }
  if (route.status == Status::closest) heading.caption += ", as near to the goal as can be";
  if (!overlay.expanded.empty()) {
    heading.caption +=
        io::concat(", with ", route.expanded, " expanded by ", name(route.algorithm));
  }
  return heading;
}

Heading field_heading(MapView map, const Overlay& overlay) {
  const Field& field = *overlay.field;
  if (!field) return {"no field: " + reason_text(field.status()), ""};
  const Unit unit = unit_for(cost_unit(map), field.max_cost());
  const std::span<const Cell> places = overlay.starts.empty() ? overlay.goals : overlay.starts;
  return {places.empty() ? "cost"
                         : io::concat(overlay.starts.empty() ? "cost to " : "cost from ",
                                      places.size() > 1 ? "the nearest of " : "",
                                      places_text(map.grid, places)),
          io::concat(io::count_of(field.reached(), "cell"), " reached, at up to ",
                     io::amount_text(field.max_cost() / unit.size, unit.name))};
}

/// Such as " from the hut", if a place that has a name holds the cell.
std::string name_text(std::string_view word, const Overlay& overlay, Cell cell) {
  const auto place = std::ranges::find_if(overlay.places, [&](const Place& one) {
    return one.cell == cell || std::ranges::count(one.cells, cell) > 0;
  });
  if (place == overlay.places.end() || place->name.empty() || !can_write(place->name)) return "";
  return io::concat(word, shortened(place->name));
}

/// On real ground, cells and steps mean little to the reader, and the edges bear the coordinates.
Heading route_on_ground(MapView map, const Overlay& overlay) {
  const Route& route = *overlay.route;
  Heading heading{io::concat(overlay.corridor.costs.empty() ? "Route" : "Corridor",
                             name_text(" from ", overlay, route.path.front()),
                             name_text(" to ", overlay, route.path.back())),
                  summary_of(route, map)};
  if (cost_unit_of(route, map).empty())
    heading.caption += ", cost " + io::amount_text(route.cost, "");
  if (route.status == Status::closest) heading.caption += ", as near to the goal as can be";
  return heading;
}

Heading field_on_ground(MapView map, const Overlay& overlay) {
  const std::string_view unit = cost_unit(map);
  const bool from = !overlay.starts.empty();
  const std::span<const Cell> cells = from ? overlay.starts : overlay.goals;
  const std::size_t count = overlay.places.empty() ? cells.size() : overlay.places.size();
  const std::string_view word = from ? " from " : " to ";
  std::string title = unit == "s" ? "Travel time" : unit.empty() ? "Cost" : "Distance";
  if (count > 1) title += io::concat(word, "the nearest of ", count, " places");
  if (count == 1 && !cells.empty()) title += name_text(word, overlay, cells[0]);
  std::string caption = summary_of(*overlay.field, map);
  if (const auto squared = caption.find("m2"); squared != std::string::npos)
    caption.replace(squared, 2, "m²");
  return {title, caption};
}

Heading network_heading(MapView map, const Overlay& overlay) {
  double cost = 0;
  double length = 0;
  std::size_t count = 0;
  for (const Route& route : overlay.routes) {
    if (!route) continue;
    cost += route.cost;
    length += is_in_metres(map) ? measure(route, map).length : 0;
    ++count;
  }
  const auto total = [](double amount, std::string_view own_unit) {
    const Unit unit = unit_for(own_unit, amount);
    return io::concat(io::rounded_text(amount / unit.size, 4), unit.name.empty() ? "" : " ",
                      unit.name);
  };
  Heading heading{io::count_of(count, "route"),
                  "in all, cost " + total(overlay.network_cost.value_or(cost), cost_unit(map))};
  if (!overlay.places.empty())
    heading.title += " between " + io::count_of(overlay.places.size(), "place");
  if (is_in_metres(map) && cost_unit(map) != "m")
    heading.caption += ", length " + total(length, "m");
  return heading;
}

Heading fleet_heading(const FleetPlan& plan) {
  if (!plan) return {"no plan: " + reason_text(plan.status), ""};
  return {
      io::concat("cost ", plan.cost, " for ", io::count_of(plan.paths.size(), "agent")),
      io::concat(
          plan.exact ? "proven cheapest" : io::concat("no plan costs less than ", plan.lower_bound),
          "; the last arrives after ", io::count_of(std::size_t(plan.makespan), "tick"))};
}

}  // namespace

std::string Unit::of_cost() const {
  if (name.empty()) return "cost";
  const bool timed = name == "hours" || name == "minutes" || name == "seconds";
  return io::concat(timed ? "time in " : "cost in ", name);
}

Heading heading_of(MapView map, const Overlay& overlay) {
  Heading heading{io::size_text(map.grid) + " cells", ""};
  if (overlay.route != nullptr) {
    const bool on_ground =
        is_in_metres(map) && !overlay.route->path.empty() && overlay.expanded.empty();
    heading = on_ground ? route_on_ground(map, overlay) : route_heading(map, overlay);
  } else if (overlay.fleet != nullptr) {
    heading = fleet_heading(*overlay.fleet);
  } else if (!overlay.routes.empty()) {
    heading = network_heading(map, overlay);
  } else if (overlay.field != nullptr) {
    heading = is_in_metres(map) && *overlay.field ? field_on_ground(map, overlay)
                                                  : field_heading(map, overlay);
  }
  if (!overlay.title.empty()) heading.title = overlay.title;
  if (!overlay.caption.empty()) heading.caption = overlay.caption;
  return heading;
}

Unit unit_for(std::string_view unit, double highest) {
  if (unit == "s" && highest > 3 * 3600) return {"hours", 3600};
  if (unit == "s" && highest > 300) return {"minutes", 60};
  if (unit == "s") return {"seconds"};
  return unit == "m" && highest > 5000 ? Unit{"km", 1000} : Unit{unit};
}

}  // namespace wayfield::draw
