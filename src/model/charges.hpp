#pragma once

// What each place costs an agent, in the two terms of `StepCosts`: a charge that slopes multiply,
// and friction that they do not.

#include "grid/grid_data.hpp"

namespace wayfield::detail {

[[nodiscard]] inline bool keeps_away(const Rules& rules) {
  return rules.keep_away.reach > 0 && rules.keep_away.weight > 0;
}

/// How many columns or rows from a blocked cell a cost may be raised.
[[nodiscard]] int cells_kept_away(const GridData& grid, const Rules& rules, bool flies = false);

/// What a unit of length costs on level ground, at a charge of 1.
[[nodiscard]] double level_cost(const GridData& grid, const Rules& rules);

/// Whether heights change what some steps cost.
[[nodiscard]] bool feels_slopes(const GridData& grid, const Rules& rules);

/// Without slopes the two terms are alike. Friction is then added to the charges, and so suits
/// every search that handles those.
[[nodiscard]] bool folds_friction(const GridData& grid, const Rules& rules);

/// Where slopes slow only those on foot, the pace of a driven place becomes its friction.
[[nodiscard]] bool splits_paces(const GridData& grid, const Rules& rules);

/// For a model whose charges are not just the grid's costs.
struct Charges {
  Values charges;
  Values friction;  ///< Only if it `splits_paces`.

  /// `own_friction` is the highest of the grid's under the body, at each place.
  void mend(const GridData& grid, const Rules& rules, const BitPlane& passable,
            LayerView own_friction, Rect edited, bool flies);
};

}  // namespace wayfield::detail
