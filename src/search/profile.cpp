#include "search/profile.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

CostRange class_range(const GridData& grid, const Rules& rules) {
  const std::size_t classes = std::size_t{grid.greatest_class} + 1;
  const auto priced =
      std::span(rules.class_costs).first(std::min(classes, rules.class_costs.size()));
  CostRange range;
  for (const double cost : priced) range.include(cost);
  if (priced.size() < classes || range.least == kInfinity) range.include(1);
  range.typical_low = typical_low({priced.begin(), priced.end()});
  return range;
}

}  // namespace

Profile::Profile(const GridData& grid, const Rules& rules) : charges(grid.cost_range) {
  if (charges.least == kInfinity) charges.include(1);  // Every cell is blocked.
  const CostRange classes = class_range(grid, rules);
  priced_classes = classes.least != 1 || classes.greatest != 1;
  charges.least *= classes.least;
  charges.greatest *= classes.greatest * (keeps_away(rules) ? 1 + rules.keep_away.weight : 1);
  charges.typical_low *= classes.typical_low;
  charged_alike = charges.least == charges.greatest;

  const bool heights = bool(LayerView(grid.heights));
  limited = heights && std::min({rules.max_climb, rules.max_drop, rules.max_uphill,
                                 rules.max_downhill}) < kInfinity;
  sloped = heights && rules.walk != Walk::distance;
  even_cells = grid.cell_sizes.size() == 1;
  square_cells = even_cells && grid.cell_sizes[0].x == grid.cell_sizes[0].y;

  countable = walls_alone() && square_cells && rules.moves <= 8 && rules.turn_cost == 0;
  equal_steps = charged_alike && !sloped && square_cells && rules.turn_cost == 0 &&
                (rules.moves == 4 || rules.diagonal_cost == 1);
}

}  // namespace wayfield::detail
