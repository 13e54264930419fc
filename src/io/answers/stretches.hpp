#pragma once

// A route at any angle, as it is measured, written and drawn.

#include <span>
#include <string>
#include <vector>

#include "wayfield/map.hpp"
#include "wayfield/route.hpp"

namespace wayfield::io {

/// Points of a route that straight legs join with no break. There is at least one.
struct Stretch {
  std::span<const Point> points;
  bool after_link = false;  ///< If not, it begins at the start or at a wrapped edge.
};

/// Throws `Error` for a point of a route that is off the grid.
void require_on_grid(Point point, const Grid& grid);

/// There are none for a route by steps, or a vehicle's. Throws `Error` if a point or a pose is off
/// the grid.
[[nodiscard]] std::vector<Stretch> stretches_of(const Route& route, const Grid& grid);

/// The floor of a volume that holds a stretch. A vehicle has only floor 0.
[[nodiscard]] int floor_of(std::span<const Point> points, const Grid& grid);

/// Such as "12 steps", at any angle "3 legs", for a vehicle "2 drives", or "14 ticks".
[[nodiscard]] std::string count_of_moves(const Route& route);

/// The height of the bilinear surface through the centres, after `z_scale`. Cells with no height
/// have no share in it. It is not a number where none of the four nearest has one. In a volume
/// the point is counted among all the rows, and lies on `floor`.
[[nodiscard]] double surface_height(MapView map, Point point, int floor = 0);

}  // namespace wayfield::io
