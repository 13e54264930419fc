#pragma once

#include <array>
#include <cstdint>

#include "lattice/moves.hpp"

namespace wayfield::detail {

/// On walls alone, most shortest paths have many twins that take the same steps in another order.
/// The canonical one sweeps first (diagonally; or with 4 moves, up and down) and goes straight
/// after, and turns otherwise only where a wall forces it to. Following only those moves reaches
/// nearly every cell just once.
///
/// Indexed by the move that reached a cell (8 at a start), then by the cell's legal moves.
using Successors = std::array<std::array<std::uint8_t, 256>, 9>;
inline constexpr Move kAtStart = 8;

[[nodiscard]] const Successors& canonical_successors(const Rules& rules);

}  // namespace wayfield::detail
