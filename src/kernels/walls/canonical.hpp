#pragma once

#include <array>
#include <cstdint>

#include "lattice/moves.hpp"

namespace wayfield::detail {

/// On walls alone, most shortest paths have many twins that take the same steps in another order.
/// The canonical one sweeps first (diagonally; with 4 moves, up and down; on hexagons, by every
/// other move) and goes straight after, and turns otherwise only where a wall forces it to.
/// Following only those moves reaches nearly every cell just once.
///
/// Indexed by the move that reached a cell (8 at a start), then by the cell's legal moves. For
/// hexagons they are in axial coordinates.
using Successors = std::array<std::array<std::uint8_t, 256>, 9>;
inline constexpr Move kAtStart = 8;

[[nodiscard]] inline bool cuts_corners(const Rules& rules) {
  return rules.moves == 8 && rules.cut_corners != CutCorners::never;
}

[[nodiscard]] const Successors& canonical_successors(const Rules& rules);

}  // namespace wayfield::detail
