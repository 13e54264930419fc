#pragma once

/// @file
/// Hexagons, wrapped edges, one-way cells, fences and links.

#include <cstdint>

#include "wayfield/cell.hpp"

namespace wayfield {

/// The layout of a grid of hexagons. The odd or even rows (`r`) are shifted right by half a cell,
/// or the odd or even columns (`q`) are shifted down. The centres of neighbours are one cell size
/// apart.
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

/// An extra step between any two cells at a fixed cost, such as stairs, a portal or a ferry. With
/// `one_way`, it leads only from `from` to `to`. Routes do not use a link while either end is
/// blocked, or while its cost is infinite.
struct Link {
  Cell from{};
  Cell to{};
  double cost = 0;
  bool one_way = false;

  friend constexpr bool operator==(Link, Link) = default;
};

/// Whether the left and right edges are joined.
[[nodiscard]] constexpr bool wraps_x(Wrap wrap) { return wrap == Wrap::x || wrap == Wrap::xy; }
/// Whether the top and bottom edges are joined.
[[nodiscard]] constexpr bool wraps_y(Wrap wrap) { return wrap == Wrap::y || wrap == Wrap::xy; }
/// Whether this layout shifts every other row.
[[nodiscard]] constexpr bool shoves_rows(Hex hex) {
  return hex == Hex::odd_r || hex == Hex::even_r;
}
/// Whether this layout shifts every other column.
[[nodiscard]] constexpr bool shoves_columns(Hex hex) { return hex >= Hex::odd_q; }

/// Whether a cell is in a shifted row or column.
[[nodiscard]] constexpr bool is_shoved(Hex hex, Cell cell) {
  const bool odd = ((shoves_rows(hex) ? cell.y : cell.x) & 1) != 0;
  return hex != Hex::none && odd == (hex == Hex::odd_r || hex == Hex::odd_q);
}

/// A cell's centre as the map is drawn, in cell sizes. For square cells, it is the cell's x and y.
[[nodiscard]] constexpr Point centre_of(Hex hex, Cell cell) {
  constexpr double kHexPitch = 0.86602540378443865;  // Half the root of 3.
  const double shove = is_shoved(hex, cell) ? 0.5 : 0;
  if (shoves_rows(hex)) return {cell.x + shove, cell.y * kHexPitch};
  return {cell.x * (shoves_columns(hex) ? kHexPitch : 1), cell.y + shove};
}

}  // namespace wayfield
