#pragma once

// A path as JSON, for routes and for the plans of fleets.

#include <span>
#include <string>
#include <vector>

#include "wayfield/map.hpp"

namespace wayfield::io {

/// An array with [x, y] for each cell, or [x, y, z] in a volume.
void append_cells(std::string& text, std::span<const Cell> cells, const Grid& grid);
/// The same for their centres in a frame.
void append_centres(std::string& text, const std::vector<Cell>& cells, const Grid& grid,
                    const Frame& frame);

}  // namespace wayfield::io
