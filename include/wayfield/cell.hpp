#pragma once

/// @file
/// Cells, voxels, points and rectangles.

#include <cstdint>
#include <limits>

namespace wayfield {

/// The cost of what cannot be reached, and the value of a limit that is not set.
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The most that a finite cost, size or factor may be, so that no route's sum overflows.
inline constexpr double kMaxAmount = 1e50;

/// A column and a row, counted from 0 at the top left. In a volume, the rows of each floor follow
/// those of the floor below, so a `Cell` can name any voxel. `Grid::cell` and `Grid::voxel` convert
/// between the two.
struct Cell {
  std::int32_t x = 0;
  std::int32_t y = 0;

  friend constexpr bool operator==(Cell, Cell) = default;
};

/// A column, a row and a floor of a volume. Floor 0 is the lowest.
struct Voxel {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  // With constructors, two numbers in braces always mean a `Cell`, and three a voxel. Empty braces
  // fit both, so some overloads for a voxel are templates, which lose that tie.
  constexpr Voxel() = default;
  /// Takes x, y and z.
  constexpr Voxel(std::int32_t column, std::int32_t row, std::int32_t floor)
      : x(column), y(row), z(floor) {}

  friend constexpr bool operator==(Voxel, Voxel) = default;
};

/// A position whose coordinates may have fractions.
struct Point {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Point, Point) = default;
};

/// A rectangle of cells, named by its top-left cell and its size.
struct Rect {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;

  constexpr Rect() = default;
  /// Takes x, y, the width and the height.
  constexpr Rect(std::int32_t left, std::int32_t top, std::int32_t columns, std::int32_t rows)
      : x(left), y(top), width(columns), height(rows) {}

  /// Whether the rectangle has no cells.
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
  /// Whether the cell lies inside the rectangle.
  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.x >= x && cell.y >= y && std::int64_t{cell.x} - x < width &&
           std::int64_t{cell.y} - y < height;
  }

  friend constexpr bool operator==(Rect, Rect) = default;
};

/// A box of cells in a volume, given by its voxel with the lowest x, y and z, and by its size.
struct Cuboid {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  std::int32_t depth = 0;

  constexpr Cuboid() = default;
  /// Takes x, y, z, the width, the height and the depth.
  constexpr Cuboid(std::int32_t left, std::int32_t top, std::int32_t lowest, std::int32_t columns,
                   std::int32_t rows, std::int32_t floors)
      : x(left), y(top), z(lowest), width(columns), height(rows), depth(floors) {}
  /// A box of one voxel.
  constexpr Cuboid(std::int32_t column, std::int32_t row, std::int32_t floor)
      : Cuboid(column, row, floor, 1, 1, 1) {}
  /// A box of one voxel.
  constexpr Cuboid(Voxel voxel) : Cuboid(voxel.x, voxel.y, voxel.z) {}

  /// Whether the box has no cells.
  [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0 || depth <= 0; }

  friend constexpr bool operator==(Cuboid, Cuboid) = default;
};

}  // namespace wayfield
