#pragma once

// What the cells of a place do not tell: where in them it lies, and whether it goes on outside.

#include <span>
#include <vector>

#include "wayfield/vectors.hpp"

namespace wayfield::io {

/// `Place::anchors` for the `cells_under` a geometry: its points that are nearest to their centres.
/// Those of a polygon are inside it, so one that ends at a river is on its own bank.
[[nodiscard]] std::vector<Point> anchors_in(Geometry geometry, const CellLayout& map,
                                            std::span<const Cell> cells);

/// Whether a cell, or some of a geometry in the map's frame, is off the map where the ground goes
/// on.
[[nodiscard]] bool is_beyond_cut(Cell cell, const CellLayout& map);
[[nodiscard]] bool passes_cut(const Geometry& geometry, const CellLayout& map);

}  // namespace wayfield::io
