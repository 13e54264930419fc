#include "model/profile.hpp"

#include <algorithm>
#include <utility>

#include "model/walk_table.hpp"

namespace wayfield::detail {
namespace {

/// Whether a rule is in use that is missing from this list of those that `Profile` accounts for.
bool has_other_rule(const Rules& rules) {
  return rules !=
         Rules{rules.moves,       rules.cut_corners,  rules.diagonal_cost, rules.charge,
               rules.class_costs, rules.walk,         rules.max_climb,     rules.max_drop,
               rules.max_uphill,  rules.max_downhill, rules.z_scale,       rules.agent_size,
               rules.radius,      rules.keep_away,    rules.turn_cost,     rules.leaps,
               rules.walk_table,  rules.angle_cost,   rules.max_turn,      rules.min_run,
               rules.max_run,     rules.turn_radius,  rules.footprint,     rules.reverse_cost,
               rules.climb_cost,  rules.headroom};
}

/// Whether every link is free or costs at least 1/32 of a straight step, so that rounding it
/// to 26 bits of one loses nothing that matters; and all of them together are no more than 2^30.
bool links_count_in_steps(const GridData& grid, Range straight) {
  double total = 0;
  for (const Link& link : grid.links) {
    if (link.cost != 0 && link.cost < straight.greatest / 32) return false;
    if (link.cost < kInfinity) total += link.cost;
  }
  return total <= straight.least * 0x1p30 && grid.shape.cells() <= std::size_t{1} << 30;
}

}  // namespace

Profile::Profile(const GridData& grid, const Rules& rules, const MoveTable& moves,
                 const VoxelMoves& flight)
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

  const auto note = [&](Feature feature, bool present) {
    features |= present ? feature : Features{};
  };
  const bool heights = bool(LayerView(grid.heights));
  const Range friction = grid.ranges().friction();
  const bool rubs = friction.greatest > 0;
  const bool free =
      !(rubs && friction.least > 0) &&
      (charges.least == 0 || std::ranges::count(rules.walk_table, 0, &GradeCost::cost) != 0);
  const double level = level_cost(grid, rules);
  if (rubs && folds_friction(grid, rules)) {
    charges = {charges.least + friction.least / level,
               charges.greatest + friction.greatest / level};
    typical_low_charge += friction.least / level;
  } else if (rubs) {
    features |= kFriction;
    least_friction = friction.least;
  }
  if (splits_paces(grid, rules)) {
    // A place pays its pace as a charge or as friction, so no step is quicker than the least pace
    // is on the kindest slope.
    const WalkBound walk(rules.walk);
    features |= kFriction;
    least_friction += std::exchange(charges.least, 0) * walk.best_pace / walk.level_pace;
  }
  note(kCosts, charges.least != charges.greatest);
  note(kSlopes, feels_slopes(grid, rules));
  note(kHeightLimits, heights && std::min({rules.max_climb, rules.max_drop, rules.max_uphill,
                                           rules.max_downhill}) < kInfinity);
  note(kOblongCells,
       !grid.square_cells() || (flight.moves != 0 && grid.cell_depth != grid.cell_size(0).x));
  note(kUnevenRows, !grid.even_rows());
  note(kDiagonals, rules.moves >= 8);
  note(kKnights, rules.moves >= 16);
  note(kLongSteps, rules.moves == 32);
  note(kMixedLengths, moves.mixed_lengths);
  note(kAngles, rules.angle_cost > 0 || rules.max_turn < 180);
  note(kRuns, rules.min_run > 1 || rules.max_run);
  note(kTurns, rules.turn_cost > 0 || has(kAngles | kRuns));
  if (rules.turn_radius) features |= kVehicle | kTurns;
  note(kOtherRule, has_other_rule(rules));
  note(kTies, free || rules.diagonal_cost == 1 || has(kOtherRule));
  note(kFreeDiagonals, free && rules.diagonal_cost);
  note(kFloors, grid.floors > 1);
  note(kVoxels, flight.moves != 0);
  note(kClimbs, !flight.reversible || ((heights || rules.headroom) && rules.climb_cost > 0));
  note(kWalker, rules.headroom.has_value());
  note(kHexagons, grid.hexagons());
  note(kWrapped, grid.wraps());
  note(kLeaps, !rules.leaps.empty());
  note(kBarriers, grid.fenced_cells + grid.one_way_cells != 0);
  note(kLinks, !grid.link_ends.empty());
  if (!has(kLinks)) return;
  const double walked = grid.cell_size(0).x * level;
  note(kFineLinks, has(kTies) || !links_count_in_steps(
                                     grid, {charges.least * walked, charges.greatest * walked}));
}

}  // namespace wayfield::detail
