#pragma once

#include "grid/grid_data.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::detail {

/// Distances that rounding has pushed just past an inclusive limit still count as within it.
[[nodiscard]] inline double inclusive(double limit) { return limit * (1 + 1e-12); }

/// Where an agent can stand: the grid's open cells, less its wall classes, then less where its
/// disc, or its ball if it flies, overlaps those or a fence, then less where its square does not
/// fit, or where a walker has no ground or no headroom. Each stage exists only if the rules call
/// for it. Threads may share it.
class Footing {
 public:
  /// Both must outlive it.
  Footing(const GridData& grid, const Rules& rules, bool flies);

  [[nodiscard]] const BitPlane& plane();
  /// The first stage alone.
  [[nodiscard]] const BitPlane& passable();

  /// How many columns or rows from an edit the footing may change.
  [[nodiscard]] std::int64_t reach() const {
    return std::int64_t{radius_cells_} + rules_.agent_size - 1;
  }
  /// The cells whose footing an edit of `area` may have changed.
  [[nodiscard]] Rect affected_by(Rect area) const {
    if (rules_.headroom) return grid_.rows_of(grid_.block_around(area, 0, *rules_.headroom));
    return flies_ ? grid_.rows_of(grid_.block_around(area, reach())) : grid_.around(area, reach());
  }

 private:
  const BitPlane& clear_of_walls();

  const GridData& grid_;
  const Rules& rules_;
  bool flies_;
  int radius_cells_;
  bool has_wall_classes_;
  Derived<BitPlane> passable_;
  Derived<BitPlane> clear_of_walls_;
  Derived<BitPlane> fitting_;
};

}  // namespace wayfield::detail
