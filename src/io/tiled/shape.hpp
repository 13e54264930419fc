#pragma once

#include <cstdint>
#include <vector>

#include "wayfield/grid.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io::tiled {

/// An object's outline, in coordinates of its own.
struct Shape {
  enum class Kind : std::uint8_t { rectangle, ellipse, capsule, polygon };

  Kind kind = Kind::rectangle;
  Point low{};  ///< The corners of its box.
  Point high{};
  std::vector<Point> corners{};  ///< Of a polygon.
  Frame placement{};             ///< From its coordinates to the screen's pixels.
};

/// Where a point of a frame lies: `Frame::in_cells` in reverse.
[[nodiscard]] constexpr Point placed(const Frame& frame, Point point) {
  return {frame.origin.x + point.x * frame.column.x + point.y * frame.row.x,
          frame.origin.y + point.x * frame.column.y + point.y * frame.row.y};
}

/// Makes a wall of each cell whose centre is in the shape, and tells whether there was one.
/// `cells` leads from the cells to the screen's pixels.
bool draw_wall(const Shape& shape, const Frame& cells, Layers& layers);

}  // namespace wayfield::io::tiled
