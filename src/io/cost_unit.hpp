#pragma once

#include <string_view>

#include "io/legend.hpp"
#include "wayfield/grid.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::io {

/// "s" for a walking time, and the unit of lengths for a distance. A length that is weighted has
/// none, or a reader would take it for a distance.
[[nodiscard]] inline std::string_view cost_unit(const Grid& grid, const Rules& rules,
                                                std::string_view length_unit) {
  if (rules.walk != Walk::distance) return "s";
  const bool weighted = grid.has_costs() || rules.turn_cost > 0 ||
                        rules.diagonal_cost.has_value() ||
                        (rules.keep_away.reach > 0 && rules.keep_away.weight > 0) ||
                        (grid.has_classes() && !only_walls(rules.class_costs));
  return weighted ? "" : length_unit;
}

}  // namespace wayfield::io
