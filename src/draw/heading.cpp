#include "draw/heading.hpp"

#include <algorithm>

#include "io/answers/stretches.hpp"
#include "io/text/message.hpp"
#include "wayfield/measures.hpp"

namespace wayfield::draw {
namespace {

std::string places_text(std::span<const Cell> places) {
  return places.size() == 1 ? io::concat(places[0].x, ",", places[0].y)
                            : io::count_of(places.size(), "place");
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
  Heading heading{route ? io::concat("cost ", io::amount_text(route.cost, cost_unit(map)), " in ",
                                     io::count_of_moves(route))
                        : "no route: " + reason_text(route.status),
                  ""};
  if (from.empty() || to.empty()) return heading;
  heading.caption = io::concat("from ", places_text(from), " to ", places_text(to));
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
  return {places.empty()
              ? "cost"
              : io::concat(overlay.starts.empty() ? "cost to " : "cost from ",
                           places.size() > 1 ? "the nearest of " : "", places_text(places)),
          io::concat(io::count_of(field.reached(), "cell"), " reached, at up to ",
                     io::amount_text(field.max_cost() / unit.size, unit.name))};
}

}  // namespace

Heading heading_of(MapView map, const Overlay& overlay) {
  Heading heading{io::concat(map.grid.width(), " x ", map.grid.height(), " cells"), ""};
  if (overlay.route != nullptr) {
    heading = route_heading(map, overlay);
  } else if (overlay.field != nullptr) {
    heading = field_heading(map, overlay);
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
