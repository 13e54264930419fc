#pragma once

#include <memory>
#include <span>
#include <vector>

#include "grid/derived.hpp"
#include "grid/grid_data.hpp"

namespace wayfield::detail {

/// The most columns by which a disc at a centre in `row` may be apart from a cell of `wall_row`,
/// and overlap its square; -1 if it never does. Touching is not overlapping, and the cell that
/// the disc is centred on always counts.
[[nodiscard]] int columns_under_disc(const GridData& grid, int row, int wall_row, double radius);

/// Sets the cells of `area` where a disc overlaps no cell that is clear in `open`, and clears the
/// others. Linear in the area, whatever the radius.
void fit_discs(const GridData& grid, const BitPlane& open, Rect area, double radius,
               BitPlane& fitting);

/// The squared distance from every cell to the nearest of `places`, however many they are. The
/// grid has `even_rows`.
[[nodiscard]] Buffer<double> squared_distances_to(const GridData& grid,
                                                  std::span<const Cell> places);

/// The squared distance from each cell to the nearest blocked one, shared by agents
/// for which the same classes are walls. It is exact as far as the widest of them reaches, and too
/// large beyond, which keeps the mending after an edit local.
class SharedClearance {
 public:
  SharedClearance(std::vector<bool> wall_classes, int reach)
      : wall_classes_(std::move(wall_classes)), reach_(reach) {}

  /// One that is exact for at least `reach` cells.
  [[nodiscard]] static std::shared_ptr<SharedClearance> of(const GridData& grid,
                                                           std::vector<bool> wall_classes,
                                                           int reach);

  /// `open` is the grid's open cells, less the wall classes.
  [[nodiscard]] const double* current(const GridData& grid, const BitPlane& open);

 private:
  std::vector<bool> wall_classes_;
  int reach_;
  Derived<Buffer<double>> squared_;
};

}  // namespace wayfield::detail
