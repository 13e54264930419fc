#include "io/answers/legs.hpp"

#include <algorithm>

#include "io/answers/floors.hpp"
#include "lattice/moves.hpp"
#include "lattice/shape.hpp"

namespace wayfield::io {
namespace {

/// Whether an ordinary move could have made this step. A leap may have the same ends.
bool is_move(const Leg& leg, MapView map) {
  const Point way = way_of(leg, map.grid.hex());
  const double squared = way.x * way.x + way.y * way.y;
  if (map.grid.fenced(leg.from, leg.to)) return false;
  if (squared < 2.5) return map.rules.moves > (squared < 1.5 ? 0 : 4);
  const auto move = detail::Move(std::ranges::find(detail::kMoves, Cell{int(way.x), int(way.y)}) -
                                 detail::kMoves.begin());
  if (map.rules.moves == kAnyAngle || map.grid.hex() != Hex::none || int(move) >= map.rules.moves)
    return false;
  return detail::walls_allow(move, CutCorners::never, [&](Cell by) {
           return std::uint64_t{
               !map.grid.blocked(wrapped(map.grid, {leg.from.x + by.x, leg.from.y + by.y}))};
         }) != 0;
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
    const Voxel way = voxel_offset(map.grid, from, corners[i]);
    Leg leg{from, corners[i], {from.x + way.x, from.y + way.y}};
    // Waypoints are cells of the path, in its order. Only a single step can be a link or a leap.
    const auto step = static_cast<std::size_t>(at - route.path.begin());
    if (at != route.path.end()) at = std::find(at + 1, route.path.end(), leg.to);
    if (at != route.path.end() && static_cast<std::size_t>(at - route.path.begin()) == step + 1) {
      if (std::ranges::binary_search(route.links, step, {}, &LinkTaken::step)) {
        leg.kind = Leg::Kind::link;
      } else if (!map.rules.leaps.empty() && way.z == 0 && leg.to != from && !is_move(leg, map)) {
        leg = as_leap(leg, map);
      }
    }
    legs.push_back(leg);
  }
  return legs;
}

Point way_of(const Leg& leg, Hex hex) {
  const Point from = centre_of(hex, leg.from);
  const Point to = centre_of(hex, leg.beyond);
  return {to.x - from.x, to.y - from.y};
}

Cell wrapped(const Grid& grid, Cell cell) {
  return {wraps_x(grid.wrap()) ? detail::modulo(cell.x, grid.width()) : cell.x,
          wraps_y(grid.wrap()) ? detail::modulo(cell.y, grid.rows()) : cell.y};
}

double scaled_height(MapView map, Cell cell) {
  const Grid& grid = map.grid;
  // Heights already say how far apart the floors are.
  if (grid.has_heights()) return grid.height_at(cell) * map.rules.z_scale;
  return grid.is_volume() ? grid.voxel(cell).z * grid.cell_depth() : 0;
}

Frame drawn_frame(Hex hex) {
  const Point pitch{shoves_columns(hex) ? centre_of(hex, {1, 0}).x : 1,
                    shoves_rows(hex) ? centre_of(hex, {0, 1}).y : 1};
  return {.origin = {-pitch.x / 2, -pitch.y / 2},
          .column = {pitch.x, 0},
          .row = {0, pitch.y},
          .hex = hex};
}

Frame frame_of(MapView map) {
  return map.frame != nullptr ? *map.frame : drawn_frame(map.grid.hex());
}

}  // namespace wayfield::io
