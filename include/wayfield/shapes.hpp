#pragma once

// What makes a grid more than a rectangle of squares.

#include <cstdint>

#include "wayfield/cell.hpp"

namespace wayfield {

/// Hexagons, with the odd or even rows (`r`) shoved right, or columns (`q`) shoved down, by half a
/// cell. The centres of neighbours are one cell size apart.
enum class Hex : std::uint8_t { none, odd_r, even_r, odd_q, even_q };

/// The edges that steps may cross, to come in at the opposite one.
enum class Wrap : std::uint8_t { none, x, y, xy };

/// No step enters or leaves a cell against its direction. North is toward row 0.
enum class OneWay : std::uint8_t { none, east, south, west, north };

/// A thin wall on the side that two cells share. With `one_way`, it bars only the step from the
/// first to the second.
struct Fence {
  Cell from{};
  Cell to{};
  bool one_way = false;

  friend constexpr bool operator==(Fence, Fence) = default;
};

/// A step between any two cells, at just this cost: stairs, a portal, a ferry. With `one_way`, it
/// leads only from the first to the second. It is unused while an end is blocked, or its cost is
/// infinite.
struct Link {
  Cell from{};
  Cell to{};
  double cost = 0;
  bool one_way = false;

  friend constexpr bool operator==(Link, Link) = default;
};

[[nodiscard]] constexpr bool wraps_x(Wrap wrap) { return wrap == Wrap::x || wrap == Wrap::xy; }
[[nodiscard]] constexpr bool wraps_y(Wrap wrap) { return wrap == Wrap::y || wrap == Wrap::xy; }
[[nodiscard]] constexpr bool shoves_rows(Hex hex) {
  return hex == Hex::odd_r || hex == Hex::even_r;
}
[[nodiscard]] constexpr bool shoves_columns(Hex hex) { return hex >= Hex::odd_q; }

/// Whether a cell's row or column is one of those that are shoved.
[[nodiscard]] constexpr bool is_shoved(Hex hex, Cell cell) {
  const bool odd = ((shoves_rows(hex) ? cell.y : cell.x) & 1) != 0;
  return hex != Hex::none && odd == (hex == Hex::odd_r || hex == Hex::odd_q);
}

/// A cell's centre as the map is drawn, in cell sizes. That of a square is its own x and y.
[[nodiscard]] constexpr Point centre_of(Hex hex, Cell cell) {
  constexpr double kHexPitch = 0.86602540378443865;  // Half the root of 3.
  const double shove = is_shoved(hex, cell) ? 0.5 : 0;
  if (shoves_rows(hex)) return {cell.x + shove, cell.y * kHexPitch};
  return {cell.x * (shoves_columns(hex) ? kHexPitch : 1), cell.y + shove};
}

}  // namespace wayfield
