#pragma once

#include <span>

#include "grid/grid_data.hpp"

namespace wayfield::detail {

/// Rounding must not turn an exact fit into an overlap.
inline constexpr double kSnug = 1 - 1e-9;

/// The most columns by which a disc at a centre in `row` may be apart from a cell of `wall_row`,
/// and overlap its square; -1 if it never does. Touching is not overlapping, and the cell that
/// the disc is centred on always counts.
[[nodiscard]] int columns_under_disc(const GridData& grid, int row, int wall_row, double radius);

/// Whether a disc overlaps one side of a cell. Its centre may be at an image.
[[nodiscard]] bool overlaps_side(const GridData& grid, Cell centre, double radius, Cell cell,
                                 Move side);

/// Sets the cells of `area` where a disc overlaps no fence and no cell that is clear in `open`, and
/// clears the others.
void fit_discs(const GridData& grid, const BitPlane& open, Rect area, double radius,
               BitPlane& fitting);

/// The squared distance from every cell to the nearest of `places`, however many they are. The
/// grid has `even_rows`.
[[nodiscard]] Buffer<double> squared_distances_to(const GridData& grid,
                                                  std::span<const Cell> places);

/// For each cell of `area`, row by row, the squared distance to the nearest cell of its floor that
/// is clear in `open`. It is exact as far as `reach` cells, and too large beyond, so that it takes
/// a time in step with the area. Where rows differ, columns are as wide as in the row that is
/// measured from.
[[nodiscard]] Buffer<double> squared_clearance(const GridData& grid, const BitPlane& open,
                                               Rect area, int reach);

}  // namespace wayfield::detail
