#pragma once

// How far the cells of a volume are from its walls, in three dimensions.

#include "grid/bit_plane.hpp"
#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// The most columns by which a ball's centre may be apart from a cell that is so many rows and
/// floors away, and overlap its cube; -1 if it never does. Touching is not overlapping, and the
/// cell that the ball is centred on always counts.
[[nodiscard]] int columns_under_ball(const Lattice& lattice, int rows, int floors, double radius);

/// Sets the cells of a block where a ball overlaps no cell that is clear in `open`, and clears the
/// others. It works on whole words, and so also on some cells beside the block.
void fit_balls(const Lattice& lattice, const BitPlane& open, Cuboid block, double radius,
               BitPlane& fitting);

/// For each cell of a block, in the order of the layers, the squared distance to the nearest cell
/// of that block that is clear in `open`.
[[nodiscard]] Buffer<double> squared_clearance_in(const Lattice& lattice, const BitPlane& open,
                                                  Cuboid block);

}  // namespace wayfield::detail
