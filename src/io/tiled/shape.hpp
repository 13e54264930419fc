#pragma once

// Each function paints every cell whose centre is in a shape, and tells whether there was
// one. Left and top edges count and the others do not, so a box of one tile covers one cell.

#include <span>

#include "io/tiled/canvas.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io::tiled {

/// The most cells that a shape may reach from the map's corner, so that no product overflows.
inline constexpr double kFarthest = 1e12;

/// The corners are in cells. It is filled by the even-odd rule, as Tiled fills it.
bool fill_polygon(std::span<const Point> corners, const Brush& brush, Canvas& canvas);

/// `a` and `b` are the ends of two of its radii, which were at right angles before any slant.
bool fill_ellipse(Point centre, Point a, Point b, const Brush& brush, Canvas& canvas);

}  // namespace wayfield::io::tiled
