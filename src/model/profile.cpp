#include "model/profile.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

/// Whether a rule is in use that is missing from this list of those that `Profile` accounts for.
bool has_other_rule(const Rules& rules) {
  return rules != Rules{rules.moves,        rules.cut_corners, rules.diagonal_cost,
                        rules.charge,       rules.class_costs, rules.walk,
                        rules.max_climb,    rules.max_drop,    rules.max_uphill,
                        rules.max_downhill, rules.z_scale,     rules.agent_size,
                        rules.radius,       rules.keep_away,   rules.turn_cost};
}

}  // namespace

Profile::Profile(const GridData& grid, const Rules& rules, const TurnCosts& turns)
    : charges(grid.ranges().costs()) {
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

  const auto note = [&](Feature feature, bool present) { features |= present ? feature : 0U; };
  const bool heights = bool(LayerView(grid.heights));
  note(kCosts, charges.least != charges.greatest);
  note(kSlopes, heights && rules.walk != Walk::distance);
  note(kHeightLimits, heights && std::min({rules.max_climb, rules.max_drop, rules.max_uphill,
                                           rules.max_downhill}) < kInfinity);
  note(kOblongCells, !grid.square_cells());
  note(kUnevenRows, !grid.even_rows());
  note(kDiagonals, rules.moves >= 8);
  note(kKnights, rules.moves == 16);
  note(kMixedLengths, rules.moves >= 8 && rules.diagonal_cost != 1);
  note(kTurns, turns.dearest > 0);
  note(kOtherRule, has_other_rule(rules));
  note(kTies, charges.least == 0 || rules.diagonal_cost == 1 || has(kOtherRule));
  note(kFreeDiagonals, charges.least == 0 && rules.diagonal_cost);
}

}  // namespace wayfield::detail
