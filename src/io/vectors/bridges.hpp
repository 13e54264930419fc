#pragma once

// What makes a burnt line or polygon a bridge that can be crossed. Coordinates are columns and
// rows with fractions.

#include <span>

#include "io/vectors/burn.hpp"
#include "io/vectors/burnt_cells.hpp"

namespace wayfield::io {

/// In cells. It is enough to leave those of a barrier that is crossed at 20 degrees.
inline constexpr double kLongestRamp = 4;
/// How far a deck may reach over open ground on each side, in the map's units.
inline constexpr double kLongestApproach = 500;

/// A barrier blocks whole cells, so a short bridge may cross it and still end in one of them. This
/// carries such an end straight on to the open cell behind it, but never across another barrier.
void extend_to_banks(std::span<Polyline* const> lines, std::span<const Geometry> barriers,
                     const BurntCells& cells);

/// Where lines only run beside `walls`, far from any crossing, their cells keep their own heights.
void keep_ground_ashore(std::span<const Polyline* const> lines, std::span<const Geometry> walls,
                        BurntCells& cells);

/// Gives heights to the reopened cells of lines, where there is open ground before and after them.
void lay_decks(std::span<const Polyline* const> lines, double z_scale, BurntCells& cells);

/// Whether cells that have no height yet lead from the kept part of a window to a cut edge.
[[nodiscard]] bool is_cut_by(const BurnWindow& window, const BurntCells& cells);

/// Gives every other reopened cell the mean height of its open neighbours. One that is joined to no
/// open ground keeps its own, or is blocked again if it has none. Returns how many were blocked.
std::size_t span_gaps(BurntCells& cells);

}  // namespace wayfield::io
