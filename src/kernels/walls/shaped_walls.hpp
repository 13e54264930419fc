#pragma once

#include <vector>

#include "kernels/walls/rays.hpp"
#include "model/model.hpp"

namespace wayfield::detail {

/// What jump point search needs where there is more than walls on squares.
///
/// Jumps rely on walls alone deciding the steps around each cell that they pass. A cell is special
/// where that may not hold: it is a gate, or is beside a fence, a one-way cell or another charge.
/// Every ray and sweep stops at a special cell, and the search asks the model for its steps.
struct ShapedWalls {
  /// Brings it up to date with an edit of the grid.
  void mend(Model& model, Rect edited);

  Axes axes{Shape{}};
  BitPlane special;
  Buffer<std::uint8_t> masks;  ///< The legal moves of each place of `axes`; none if it is special.
  RayTables rays;

  /// Of the cells whose charge is under the common one.
  struct Cheap {
    double cells = 0;
    double saving = 0;  ///< The sum of the shares of that charge that they lack.
  };
  Cheap cheap;

 private:
  void mark_changes_of_charge(Model& model, Rect area);
  void count_cheap_cells(Model& model, Rect area);

  double common_charge_ = 0;
  std::vector<Cheap> cheap_by_row_;
};

}  // namespace wayfield::detail
