#pragma once

// Where cells and their sides lie. Points are as `centre_of` counts them, unless they are pixels.

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "io/answers/legs.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield::draw {

[[nodiscard]] constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr Point operator*(Point a, double k) { return {a.x * k, a.y * k}; }
[[nodiscard]] constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] constexpr Point turned(Point a) { return {-a.y, a.x}; }
[[nodiscard]] inline double length_of(Point a) { return std::sqrt(dot(a, a)); }

/// The distance between rows of hexagons, and from a hexagon's centre to a corner.
inline constexpr double kHexRows = centre_of(Hex::odd_r, {0, 1}).y;
inline constexpr double kHexRadius = 0.5 / kHexRows;

struct Box {
  Point low;
  Point high;

  [[nodiscard]] bool contains(Point p) const {
    return p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y;
  }
};

/// The box around all of these cells.
[[nodiscard]] Box box_of(Hex hex, Rect cells);
/// Of a volume, one floor.
[[nodiscard]] inline Rect whole_of(const Grid& grid) { return {0, 0, grid.width(), grid.height()}; }

/// The hexagon that holds a point, on a plane with no edge.
[[nodiscard]] Cell hexagon_at(Hex hex, Point point);
/// From a cell's centre to that of the cell so many columns and rows on, with no wrapping.
[[nodiscard]] Point span_of(Hex hex, Cell cell, Cell offset);
/// The offsets of the cells that share a side with this one.
[[nodiscard]] std::span<const Cell> sides_of(Hex hex, Cell cell);
/// The way that a one-way cell may be crossed.
[[nodiscard]] Cell offset_of(OneWay direction);

/// A bow between two points, which bends toward the middle of a box. Both ways have the same one.
[[nodiscard]] Polyline arc_between(Point from, Point to, Box box);

/// What stands on a cell's side. The last two are one-way fences, as the cell sees them.
enum class Barrier : std::uint8_t { edge, fence, way_in, way_out };

/// Calls `visit(cell, offset, barrier)` for each side in the area that has one. A side on a
/// wrapped edge is drawn at both edges, so it is visited from both of its cells.
template <class Visit>
void for_each_barrier(const Grid& grid, Rect area, const Visit& visit) {
  const Hex hex = grid.hex();
  for (Cell cell{0, area.y}; cell.y < area.y + area.height; ++cell.y) {
    for (cell.x = area.x; cell.x < area.x + area.width; ++cell.x) {
      for (const Cell side : sides_of(hex, cell)) {
        Cell other{cell.x + side.x, cell.y + side.y};
        const bool inner = area.contains(other);
        if (inner && (side.y < 0 || (side.y == 0 && side.x < 0))) continue;
        if (!inner) other = io::wrapped(grid, other);
        if (!inner && !grid.contains(other)) {
          visit(cell, side, Barrier::edge);
          continue;
        }
        const bool no_exit = grid.fenced(cell, other);
        if (const bool no_entry = grid.fenced(other, cell); no_exit || no_entry) {
          visit(cell, side,
                !no_exit   ? Barrier::way_out
                : no_entry ? Barrier::fence
                           : Barrier::way_in);
        }
      }
    }
  }
}

}  // namespace wayfield::draw
