#include "search/terrain/profile.hpp"

#include <algorithm>

namespace wayfield::detail {

Profile::Profile(const GridData& grid, const Rules& rules) : charges(grid.ranges().costs()) {
  if (charges.least == kInfinity) charges.include(1);  // Every cell is blocked.
  const std::size_t class_count = grid.ranges().greatest_class() + 1;
  const auto priced =
      std::span(rules.class_costs).first(std::min(class_count, rules.class_costs.size()));
  Range classes;
  for (const double cost : priced) classes.include(cost);
  if (priced.size() < class_count || classes.least == kInfinity) classes.include(1);
  priced_classes = classes.least != 1 || classes.greatest != 1;
  charges.least *= classes.least;
  charges.greatest *= classes.greatest * (keeps_away(rules) ? 1 + rules.keep_away.weight : 1);
  typical_low_charge =
      grid.ranges().typical_low_cost() * typical_low({priced.begin(), priced.end()});
  charged_alike = charges.least == charges.greatest;

  const bool heights = bool(LayerView(grid.heights));
  limited = heights && std::min({rules.max_climb, rules.max_drop, rules.max_uphill,
                                 rules.max_downhill}) < kInfinity;
  sloped = heights && rules.walk != Walk::distance;
  even_cells = grid.even_rows();

  const bool square_cells = grid.square_cells();
  countable =
      walls_alone() && square_cells && rules.moves <= 8 && rules.turn_cost == 0 &&
      (charges.least > 0 || !rules.diagonal_cost);  // Or counts would not give true lengths.
  equal_steps = charged_alike && !sloped && square_cells && rules.turn_cost == 0 &&
                (rules.moves == 4 || rules.diagonal_cost == 1);
  may_wander = charges.least == 0 || rules.diagonal_cost == 1;
}

}  // namespace wayfield::detail
