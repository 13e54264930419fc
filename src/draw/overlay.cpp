#include "draw/overlay.hpp"

#include <array>
#include <string_view>

#include "draw/view.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/stretches.hpp"
#include "io/text/message.hpp"
#include "lattice/shape.hpp"
#include "wayfield/error.hpp"

namespace wayfield::draw {

std::vector<Places> places_of(const Overlay& overlay) {
  std::span<const Cell> path;
  if (overlay.route != nullptr) path = overlay.route->path;
  const bool arrives = !path.empty() && overlay.route->status != Status::closest;
  std::vector<Places> places = {{Mark::start, overlay.starts, !path.empty()},
                                {Mark::goal, overlay.goals, arrives},
                                {Mark::via, overlay.via},
                                {Mark::start, path.first(path.empty() ? 0 : 1)},
                                {Mark::goal, path.last(arrives ? 1 : 0)}};
  if (!path.empty() && !overlay.route->points.empty()) {
    places[3].offset = overlay.route->points.front() - centre_of(Hex::none, path.front());
    places[4].offset = overlay.route->points.back() - centre_of(Hex::none, path.back());
  }
  // These go under every start and goal, as a round trip's start may be among them.
  places.insert(places.begin(), {Mark::visit, overlay.visit});
  // A lone start or goal that the route uses is marked at the route's end.
  std::erase_if(places, [&](const Places& some) {
    const bool used = some.minor && some.cells.size() == 1 &&
                      some.cells[0] == (some.mark == Mark::start ? path.front() : path.back());
    return some.cells.empty() || (used && !overlay.route->points.empty());
  });
  return places;
}

Rect checked_area(const Grid& grid, const Overlay& overlay, Rect subject) {
  const int rows = grid.height();
  const auto include = [&](std::string_view what, std::span<const Cell> cells) {
    for (const Cell cell : cells) {
      if (!grid.contains(cell)) {
        throw Error(io::concat("cannot draw ", what, " at ", io::cell_text(grid, cell),
                               ", which is outside this map of ", io::size_text(grid), " cells"));
      }
      subject = detail::including(subject, {cell.x, cell.y % rows});
    }
  };
  include("a start", overlay.starts);
  include("a goal", overlay.goals);
  include("a via", overlay.via);
  include("a place to visit", overlay.visit);
  include("an expanded cell", overlay.expanded);
  for (const Place& place : overlay.places) {
    include("a place", {&place.cell, 1});
    include("a place", place.cells);
  }
  const auto include_route = [&](const Route& route) {
    include("the route", route.path);
    include("a waypoint", route.waypoints);
    static_cast<void>(io::stretches_of(route, grid));
  };
  if (overlay.route != nullptr) include_route(*overlay.route);
  for (const Route& route : overlay.routes) include_route(route);
  if (overlay.fleet != nullptr) {
    for (const std::vector<Cell>& path : overlay.fleet->paths) include("an agent's path", path);
  }
  const auto include_box = [&](std::string_view what, Rect box) {
    if (box.empty()) return;
    include(what,
            std::array{Cell{box.x, box.y}, Cell{box.x + box.width - 1, box.y + box.height - 1}});
    if (box.y % rows + box.height > rows)
      subject = detail::including(detail::including(subject, {box.x, 0}), {box.x, rows - 1});
  };
  if (overlay.field != nullptr) include_box("the field", overlay.field->bounds());
  const auto& [box, costs] = overlay.corridor;
  include_box("the corridor", box);
  if (costs.size() != (box.empty() ? 0 : static_cast<std::size_t>(box.width) * box.height)) {
    throw Error(io::concat("a corridor of ", box.width, " x ", box.height, " cells cannot have ",
                           io::count_of(costs.size(), "cost")));
  }
  return subject;
}

}  // namespace wayfield::draw
