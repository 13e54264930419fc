#pragma once

// Shapes are drawn in coordinates where the cells' centres, or nodes, are the whole points. On
// squares a node is its cell. On hexagons these are axial coordinates, with x along the rows or
// columns that are shoved.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "wayfield/shapes.hpp"

namespace wayfield::io::tiled {

/// The steps from a node. The first two cross a side of a square, and the first three a side of a
/// hexagon. Step i + 4 undoes step i.
inline constexpr std::array<Cell, 8> kNodeSteps = {
    {{1, 0}, {0, 1}, {-1, 1}, {1, 1}, {-1, 0}, {0, -1}, {1, -1}, {-1, -1}}};

struct Tiling {
  std::int32_t width = 0;
  std::int32_t height = 0;
  Hex hex = Hex::none;
  Wrap wrap = Wrap::none;

  [[nodiscard]] int sides() const { return hex == Hex::none ? 2 : 3; }
  /// The map's nodes are `length` in a row, from x = -`slant(y)`, for each y below `rows`.
  [[nodiscard]] std::int32_t rows() const { return shoves_columns(hex) ? width : height; }
  [[nodiscard]] std::int32_t length() const { return shoves_columns(hex) ? height : width; }
  [[nodiscard]] std::int32_t slant(std::int32_t y) const {
    return hex == Hex::none ? 0 : (y + (is_shoved(hex, {}) ? 1 : 0)) >> 1;
  }

  [[nodiscard]] Cell cell_of(Cell node) const {
    const std::int32_t along = node.x + slant(node.y);
    return shoves_columns(hex) ? Cell{node.y, along} : Cell{along, node.y};
  }
  [[nodiscard]] Cell node_of(Cell cell) const {
    return shoves_columns(hex) ? Cell{cell.y - slant(cell.x), cell.x}
                               : Cell{cell.x - slant(cell.y), cell.y};
  }
  [[nodiscard]] bool contains(Cell cell) const { return Rect(0, 0, width, height).contains(cell); }
  [[nodiscard]] std::size_t index_of(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * width + cell.x;
  }

  /// The cell of the map that holds a point, if any does.
  [[nodiscard]] std::optional<Cell> cell_at(Point point) const;
  /// Where one of `kNodeSteps` leads, unless that is over an edge that does not wrap.
  [[nodiscard]] std::optional<Cell> after(Cell cell, int step) const;
};

}  // namespace wayfield::io::tiled
