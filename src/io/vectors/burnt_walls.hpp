#pragma once

// What a map remembers of the walls that were burnt onto it. Coordinates are columns and rows.

#include <span>

#include "io/vectors/burnt_cells.hpp"

namespace wayfield::io {

/// Call it just before those cells are blocked.
void note_open_cells(RowSpan span, const BurntCells& cells, BurntWalls& walls);

/// Those that may lie on a map of this frame.
[[nodiscard]] std::vector<BurntWalls::Side> sides_of(std::span<const Geometry> walls,
                                                     const Frame& frame);

/// Counts them from another cell.
void move_origin(Cell origin, BurntWalls& walls);

}  // namespace wayfield::io
