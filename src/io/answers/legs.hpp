#pragma once

#include <span>
#include <vector>

#include "wayfield/map.hpp"
#include "wayfield/pictures.hpp"
#include "wayfield/route.hpp"

namespace wayfield::io {

/// The way from one corner of a route to the next.
struct Leg {
  using Kind = RouteLine::Kind;

  Cell from;
  Cell to;
  /// Where `to` would be if the grid went on past its wrapped edges. It is on the floor of `from`.
  Cell beyond;
  Kind kind = Kind::walk;

  [[nodiscard]] int floor(const Grid& grid) const { return grid.voxel(from).z; }
  /// The floors that it gains.
  [[nodiscard]] int rise(const Grid& grid) const { return grid.voxel(to).z - floor(grid); }
};

/// A route's waypoints if it has any, and else its path.
[[nodiscard]] std::span<const Cell> corners_of(const Route& route);

/// One fewer than its corners.
[[nodiscard]] std::vector<Leg> legs_of(const Route& route, MapView map);

/// From the centre of its first cell to that of its last, as `centre_of` counts.
[[nodiscard]] Point way_of(const Leg& leg, Hex hex);

/// The cell that stands for one beyond a wrapped edge.
[[nodiscard]] Cell wrapped(const Grid& grid, Cell cell);

/// After `z_scale`, and with the height of its floor.
[[nodiscard]] double scaled_height(MapView map, Cell cell);

/// It puts each centre where `centre_of` does, and has no edges.
[[nodiscard]] Frame drawn_frame(Hex hex);
/// The map's own, or else the drawn one.
[[nodiscard]] Frame frame_of(MapView map);

}  // namespace wayfield::io
