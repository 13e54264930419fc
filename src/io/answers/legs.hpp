#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield::io {

/// The way from one corner of a route to the next.
struct Leg {
  enum class Kind : std::uint8_t { walk, leap, link };

  Cell from;
  Cell to;
  /// Where `to` would be if the grid went on past its wrapped edges.
  Cell beyond;
  Kind kind = Kind::walk;
};

/// A route's waypoints if it has any, and else its path.
[[nodiscard]] std::span<const Cell> corners_of(const Route& route);

/// One fewer than its corners.
[[nodiscard]] std::vector<Leg> legs_of(const Route& route, MapView map);

/// The cell that stands for one beyond a wrapped edge.
[[nodiscard]] Cell wrapped(const Grid& grid, Cell cell);

/// After `z_scale`.
[[nodiscard]] double scaled_height(MapView map, Cell cell);

/// The map's own, or else one that puts each centre where `centre_of` does.
[[nodiscard]] Frame frame_of(MapView map);

}  // namespace wayfield::io
