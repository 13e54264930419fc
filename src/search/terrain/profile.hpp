#pragma once

#include "grid/grid_data.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::detail {

/// What kind of problem a grid and rules make, which decides the searches that are exact on it.
struct Profile {
  Profile() = default;
  Profile(const GridData& grid, const Rules& rules);

  Range charges;
  double typical_low_charge = 1;  ///< Above 0, and few cells cost less. It only tunes the queues.
  bool charged_alike = false;     ///< Every cell has the same charge.
  bool priced_classes = false;    ///< Some class costs neither 1 nor infinity.
  bool limited = false;           ///< Heights forbid some steps, perhaps only one way.
  bool sloped = false;            ///< Heights change what steps cost.
  bool even_cells = false;        ///< Every cell has the same size.

  /// Only walls matter, so that every step can be taken back at the same cost.
  [[nodiscard]] bool walls_alone() const { return charged_alike && !limited && !sloped; }
  /// Where no wall is in the way, a straight line is the cheapest.
  [[nodiscard]] bool level_ground() const { return walls_alone() && even_cells; }

  /// Costs are counts of straight and diagonal steps, which the searches on walls need.
  bool countable = false;
  /// Every step costs the same, which breadth-first search needs.
  bool equal_steps = false;
  /// A cheapest route may be longer than it need be, through free cells or by cheap diagonals.
  bool may_wander = false;
};

[[nodiscard]] inline bool keeps_away(const Rules& rules) {
  return rules.keep_away.reach > 0 && rules.keep_away.weight > 0;
}

}  // namespace wayfield::detail
