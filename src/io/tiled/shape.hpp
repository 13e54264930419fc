#pragma once

#include <span>

#include "io/tiled/canvas.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io::tiled {

/// The most cells that a shape may reach from the map's corner, so that no product overflows.
inline constexpr double kFarthest = 1e12;

/// Paints the cells whose centres a polygon holds, by the even-odd rule, as Tiled fills it. Left
/// and top edges count and the others do not, so a box of one tile covers one cell. The corners are
/// in cells, and a line is a polygon that returns the way it came.
///
/// Where a wall passes between two neighbouring centres, the nearer cell is painted too, so that no
/// step crosses it. Fonts keep their thin strokes the same way, as dropout control. Any other cost
/// is painted so only if it holds no centre at all.
void fill_polygon(std::span<const Point> corners, const Brush& brush, Canvas& canvas);

}  // namespace wayfield::io::tiled
