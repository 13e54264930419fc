// What has no meaning at any angle, and what has none without it.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "finder/refusals.hpp"
#include "kernels/kernels.hpp"
#include "model/symmetry.hpp"

namespace wayfield::detail {

std::optional<std::string> refuse_rules_for_legs(const GridData& grid, const Rules& rules) {
  if (rules.moves != kAnyAngle) return std::nullopt;
  if (!linked(kAnyAnglePart)) return left_out("`moves` at any angle");
  const bool heights = bool(LayerView(grid.heights));
  const std::pair<bool, const char*> hindrances[] = {
      {grid.hexagons(), "the cells are hexagons; use 6 `moves`"},
      {!rules.leaps.empty(), "`leaps` are steps; leave them out"},
      {rules.diagonal_cost.has_value(), "`diagonal_cost` prices a step; leave it out"},
      {rules.turn_cost > 0, "`turn_cost` prices a turn between steps; leave it out"},
      {rules.angle_cost > 0, "`angle_cost` prices a turn between steps; leave it out"},
      {rules.max_turn < 180, "`max_turn` limits a turn between steps; use 32 `moves`"},
      {rules.min_run > 1, "`min_run` counts steps; leave it out"},
      {rules.max_run.has_value(), "`max_run` counts steps; leave it out"},
      {rules.agent_size > 1, "`agent_size` makes a square that goes by steps; leave it out"},
      {heights && rules.max_climb < kInfinity,
       "`max_climb` limits a step; lift it, and use `max_uphill`"},
      {heights && rules.max_drop < kInfinity,
       "`max_drop` limits a step; lift it, and use `max_downhill`"},
      {heights && rules.climb_cost > 0, "`climb_cost` prices a step; use 32 `moves`"},
      {!rules.walk_table.empty(), "a table for `walk` prices steps; use 32 `moves`"},
      {splits_paces(grid, rules),
       "slopes change only those `speeds` that are a walker's; use 32 `moves`, or set `walk` to "
       "distance"},
      {feels_slopes(grid, rules) && grid.ranges().friction().greatest > 0,
       "slopes change the walk and not the `friction`; use 32 `moves`, or set `walk` to distance"},
      {grid.one_way_cells != 0, "one-way cells bar steps; use one-way fences, or 8 `moves`"},
  };
  for (const auto& [present, words] : hindrances) {
    if (present) return std::string("`moves` is any, which goes by straight legs, but ") + words;
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_legs(Model& model, const StepRule& rule,
                                   std::initializer_list<NamedOffsets> ends) {
  for (const auto& [name, offsets, places, in_sight] : ends) {
    if (offsets.empty()) continue;
    const std::string named = std::string("`") + name + "`";
    if (!model.any_angle()) {
      return Refusal{Status::invalid_query,
                     named + " need `moves` to be any, since steps go from centre to centre"};
    }
    if (offsets.size() != places) {
      return Refusal{Status::invalid_query,
                     "the number of " + named + " is " + std::to_string(offsets.size()) +
                         ", but must be that of their cells, which is " + std::to_string(places)};
    }
    for (const auto [x, y] : offsets) {
      if (in_sight && (x != 0 || y != 0)) {
        return Refusal{Status::unsupported,
                       "`in_sight` is judged between the centres of cells, but " + named +
                           " put a place off its centre; give its cell instead"};
      }
      if (std::abs(x) <= 0.5 && std::abs(y) <= 0.5) continue;
      return Refusal{Status::invalid_query, "one of the " + named + " is " + text(x) + "," +
                                                text(y) + ", but each must be from -0.5 to 0.5"};
    }
  }
  if (!model.any_angle()) return std::nullopt;
  // An edit may have brought in heights, friction or one-way cells since the rules were checked.
  if (auto reason = refuse_rules_for_legs(model.grid(), model.given_rules())) {
    return Refusal{Status::unsupported, std::move(*reason)};
  }
  if (model.profile().has(kDiscs) && model.profile().has(kBarriers) && has_one_way_fence(model)) {
    return Refusal{Status::unsupported,
                   "`moves` is any, and a disc with a `radius` keeps off every fence, but some are "
                   "one-way; make them two-way, or use 8 `moves`"};
  }
  if (rule.price || !only(model.profile().features, kEikonalSearch.handles | kDiscs)) {
    return Refusal{Status::unsupported,
                   "`moves` is any, which goes by straight legs, but a rule such as a `step_rule` "
                   "prices steps; leave out one of the two"};
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_straight_legs(Model& model, const Query& query) {
  if (query.smooth || query.in_sight) {
    if (auto bad = refuse_sight_of_walker(model, query.smooth ? "smooth" : "in_sight")) return bad;
  }
  if (query.smooth && model.any_angle()) {
    return Refusal{Status::unsupported,
                   "`moves` is any, which goes by straight legs already; leave out `smooth`"};
  }
  const Rules& rules = model.rules();
  if (query.smooth && (rules.walk != Walk::distance ||
                       std::min(rules.max_uphill, rules.max_downhill) < kInfinity)) {
    return Refusal{Status::unsupported,
                   "`smooth` cannot price a straight leg by walking time or by a table of grades, "
                   "or hold it to a grade; "
                   "set `walk` to distance, and leave out `max_uphill` and `max_downhill`"};
  }
  if (query.smooth && model.profile().has(kClimbs) && !model.flies()) {
    return Refusal{
        Status::unsupported,
        "`smooth` cannot price what a straight leg climbs; leave out it or `climb_cost`"};
  }
  if (query.smooth && (query.step_rule.price || model.profile().has(kOtherRule))) {
    return Refusal{Status::unsupported,
                   "`smooth` cannot hold a straight leg to a rule that prices each step, such as a "
                   "`step_rule`; leave out one of the two"};
  }
  return std::nullopt;
}

}  // namespace wayfield::detail
