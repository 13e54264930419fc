#pragma once

#include <span>
#include <vector>

#include "io/answers/legs.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::draw {

using io::Leg;

/// A leg for each step of the path, whatever waypoints the route has. A wait is no step.
[[nodiscard]] std::vector<Leg> steps_of(const Route& route, MapView map);
/// The columns and rows that it goes.
[[nodiscard]] inline Cell offset_of(const Leg& leg) {
  return {leg.beyond.x - leg.from.x, leg.beyond.y - leg.from.y};
}
[[nodiscard]] std::vector<RouteLine> lines_along(const Grid& grid, std::span<const Leg> legs);

/// A thin line for a straight leg: an open cell in each column that it passes, or if it is steep in
/// each row.
[[nodiscard]] std::vector<Cell> cells_along(MapView map, Point from, Point to);

/// Whether a route could take it.
[[nodiscard]] bool is_usable(MapView map, const Link& link);

}  // namespace wayfield::draw
