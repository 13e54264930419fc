#pragma once

#include <vector>

#include "io/tiled/canvas.hpp"

namespace wayfield::io::tiled {

/// The most cells that a shape may reach from the map's corner, so that no product overflows.
inline constexpr double kFarthest = 1e12;

/// A polygon or a line, among the nodes of a `Tiling`. A polygon holds centres by the even-odd
/// rule, as Tiled fills it. Left and top edges count and the others do not, so a box of one tile
/// covers one cell.
struct Shape {
  std::vector<Point> corners{};
  bool is_line = false;
};

/// The cells whose centres it holds; or if it is too thin to hold any, those that it passes.
[[nodiscard]] std::vector<Cell> cells_under(const Shape& shape, const Tiling& tiling);

/// Paints those cells. But a wall that passes between two centres crosses that step instead, and
/// blocks a cell whose centre it misses only if it is too small to cross any side.
void paint_shape(const Shape& shape, const Brush& brush, Canvas& canvas);

}  // namespace wayfield::io::tiled
