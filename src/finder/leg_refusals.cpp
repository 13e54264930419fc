// What has no meaning at any angle, and what has none without it.

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "finder/refusals.hpp"

namespace wayfield::detail {

std::optional<std::string> refuse_rules_for_legs(const GridData& grid, const Rules& rules) {
  if (rules.moves != kAnyAngle) return std::nullopt;
  const bool heights = bool(LayerView(grid.heights));
  const std::pair<bool, const char*> hindrances[] = {
      {grid.hexagons(), "the cells are hexagons; use 6 `moves`"},
      {!rules.leaps.empty(), "`leaps` are steps; leave them out"},
      {rules.diagonal_cost.has_value(), "`diagonal_cost` prices a step; leave it out"},
      {rules.turn_cost > 0, "`turn_cost` prices a turn between steps; leave it out"},
      {rules.agent_size > 1, "`agent_size` makes a square that goes by steps; leave it out"},
      {rules.radius > 0, "legs keep no `radius` from walls; leave it out"},
      {heights && rules.max_climb < kInfinity, "`max_climb` limits a step; use `max_uphill`"},
      {heights && rules.max_drop < kInfinity, "`max_drop` limits a step; use `max_downhill`"},
      {grid.one_way_cells != 0, "one-way cells bar steps; use one-way fences, or 8 `moves`"},
  };
  for (const auto& [present, words] : hindrances) {
    if (present) return std::string("`moves` is any, which goes by straight legs, but ") + words;
  }
  return std::nullopt;
}

std::optional<Refusal> refuse_legs(Model& model, const StepRule& rule,
                                   std::initializer_list<NamedOffsets> ends) {
  for (const auto& [name, offsets, places] : ends) {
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
      if (std::abs(x) <= 0.5 && std::abs(y) <= 0.5) continue;
      return Refusal{Status::invalid_query, "one of the " + named + " is " + text(x) + "," +
                                                text(y) + ", but each must be from -0.5 to 0.5"};
    }
  }
  if (!model.any_angle()) return std::nullopt;
  // An edit may have brought in heights or one-way cells since the rules were checked.
  if (auto reason = refuse_rules_for_legs(model.grid(), model.given_rules())) {
    return Refusal{Status::unsupported, std::move(*reason)};
  }
  if (rule.price || model.profile().has(kOtherRule)) {
    return Refusal{Status::unsupported,
                   "`moves` is any, which goes by straight legs, but a rule such as a `step_rule` "
                   "prices steps; leave out one of the two"};
  }
  return std::nullopt;
}

}  // namespace wayfield::detail
