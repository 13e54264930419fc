#include "io/answers/legs.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace wayfield::io {
namespace {

Hex hex_of(const Grid&) { return Hex::none; }
Wrap wrap_of(const Grid&) { return Wrap::none; }

/// Whether an ordinary move could have made this step. A leap may have the same ends.
bool is_move(const Leg& leg, MapView map) {
  const Cell way{leg.beyond.x - leg.from.x, leg.beyond.y - leg.from.y};
  if (std::max(std::abs(way.x), std::abs(way.y)) <= 1) return true;
  if (map.rules.moves != 16 || std::abs(std::int64_t{way.x} * way.y) != 2) return false;
  const Cell half{way.x / 2, way.y / 2};
  return !map.grid.blocked(wrapped(map.grid, {leg.from.x + half.x, leg.from.y + half.y})) &&
         !map.grid.blocked(wrapped(map.grid, {leg.beyond.x - half.x, leg.beyond.y - half.y}));
}

/// A leap may go the long way round a wrapped grid.
Leg as_leap(Leg leg, MapView map) {
  for (const Leap& leap : map.rules.leaps) {
    const Cell beyond{leg.from.x + leap.x, leg.from.y + leap.y};
    if (wrapped(map.grid, beyond) != leg.to) continue;
    leg.beyond = beyond;
    break;
  }
  leg.kind = Leg::Kind::leap;
  return leg;
}

}  // namespace

std::span<const Cell> corners_of(const Route& route) {
  return route.waypoints.empty() ? route.path : route.waypoints;
}

std::vector<Leg> legs_of(const Route& route, MapView map) {
  const std::span<const Cell> corners = corners_of(route);
  std::vector<Leg> legs;
  legs.reserve(corners.size());
  auto at = route.path.begin();
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Cell from = corners[i - 1];
    const Cell way{corners[i].x - from.x, corners[i].y - from.y};
    Leg leg{from, corners[i], {from.x + way.x, from.y + way.y}};
    // Waypoints are cells of the path, in its order. Only a single step can be a link or a leap.
    const auto step = static_cast<std::size_t>(at - route.path.begin());
    if (at != route.path.end()) at = std::find(at + 1, route.path.end(), leg.to);
    if (at != route.path.end() && static_cast<std::size_t>(at - route.path.begin()) == step + 1) {
      if (std::ranges::binary_search(route.links, step, {}, &LinkTaken::step)) {
        leg.kind = Leg::Kind::link;
      } else if (!map.rules.leaps.empty() && !is_move(leg, map)) {
        leg = as_leap(leg, map);
      }
    }
    legs.push_back(leg);
  }
  return legs;
}

Cell wrapped(const Grid& grid, Cell cell) {
  const auto round = [](std::int32_t index, std::int32_t count) {
    return (index % count + count) % count;
  };
  return {wraps_x(wrap_of(grid)) ? round(cell.x, grid.width()) : cell.x,
          wraps_y(wrap_of(grid)) ? round(cell.y, grid.height()) : cell.y};
}

double scaled_height(MapView map, Cell cell) {
  return map.grid.has_heights() ? map.grid.height_at(cell) * map.rules.z_scale : 0;
}

Frame frame_of(MapView map) {
  if (map.frame != nullptr) return *map.frame;
  const Hex hex = hex_of(map.grid);
  const Point pitch{shoves_columns(hex) ? centre_of(hex, {1, 0}).x : 1,
                    shoves_rows(hex) ? centre_of(hex, {0, 1}).y : 1};
  return {.origin = {-pitch.x / 2, -pitch.y / 2},
          .column = {pitch.x, 0},
          .row = {0, pitch.y},
          .hex = hex};
}

}  // namespace wayfield::io
