#include "draw/overlay.hpp"

#include <array>
#include <string_view>

#include "draw/view.hpp"
#include "io/answers/stretches.hpp"
#include "io/text/message.hpp"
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
  // A lone start or goal that the route uses is marked at the route's end.
  std::erase_if(places, [&](const Places& some) {
    const bool used = some.minor && some.cells.size() == 1 &&
                      some.cells[0] == (some.mark == Mark::start ? path.front() : path.back());
    return some.cells.empty() || (used && !overlay.route->points.empty());
  });
  return places;
}

Rect checked_area(const Grid& grid, const Overlay& overlay, Rect subject) {
  const auto include = [&](std::string_view what, std::span<const Cell> cells) {
    for (const Cell cell : cells) {
      if (!grid.contains(cell)) {
        throw Error(io::concat("cannot draw ", what, " at ", cell.x, ",", cell.y,
                               ", which is outside this map of ", grid.width(), " x ",
                               grid.height(), " cells"));
      }
      subject = joined(subject, cell);
    }
  };
  include("a start", overlay.starts);
  include("a goal", overlay.goals);
  include("a via", overlay.via);
  include("an expanded cell", overlay.expanded);
  if (overlay.route != nullptr) {
    include("the route", overlay.route->path);
    include("a waypoint", overlay.route->waypoints);
    static_cast<void>(io::stretches_of(*overlay.route, grid));
  }
  if (const Rect box = overlay.field != nullptr ? overlay.field->bounds() : Rect(); !box.empty()) {
    include("the field",
            std::array{Cell{box.x, box.y}, Cell{box.x + box.width - 1, box.y + box.height - 1}});
  }
  return subject;
}

}  // namespace wayfield::draw
