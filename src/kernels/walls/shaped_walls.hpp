#pragma once

#include "kernels/walls/rays.hpp"
#include "model/model.hpp"

namespace wayfield::detail {

/// What jump point search needs where there is more than walls on squares.
///
/// Jumps rely on walls alone deciding the steps around each cell that they pass. A cell is special
/// where that may not hold: it is a gate, or is beside a fence or a one-way cell. Every ray and
/// sweep stops at a special cell, and the search asks the model for its steps.
struct ShapedWalls {
  /// Brings it up to date with an edit of the grid.
  void mend(Model& model, Rect edited);

  Axes axes;
  BitPlane special;
  Buffer<std::uint8_t> masks;  ///< The legal moves of each place of `axes`; none if it is special.
  RayTables rays;
};

}  // namespace wayfield::detail
