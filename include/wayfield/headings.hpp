#pragma once

/// @file
/// Headings, and the rules that depend on them.

#include <optional>
#include <string_view>

#include "wayfield/rules.hpp"

namespace wayfield {

/// The name of the first rule in use under which the next step depends on the last, such as
/// "turn_cost". It is empty if there is none. Under such a rule a field has no directions.
[[nodiscard]] inline std::string_view turn_rule_in(const Rules& rules) {
  if (rules.turn_radius) return "turn_radius";
  if (rules.turn_cost > 0) return "turn_cost";
  if (rules.angle_cost > 0) return "angle_cost";
  if (rules.max_turn < 180) return "max_turn";
  if (rules.min_run > 1) return "min_run";
  return rules.max_run ? "max_run" : "";
}

/// The same for some rules and a `Query`, a `FieldQuery` or a `MatrixQuery`. The query's
/// `start_heading` and `goal_heading` count as such rules.
template <class AnyQuery>
[[nodiscard]] std::string_view turn_rule_in(const Rules& rules, const AnyQuery& query) {
  if (const std::string_view rule = turn_rule_in(rules); !rule.empty()) return rule;
  return query.start_heading ? "start_heading" : query.goal_heading ? "goal_heading" : "";
}

/// Reads a heading in degrees. The text is a finite number, or one of the 16 points of the compass
/// in any letter case: "east", "E", "north-east", "NE" or "NNE". Returns nothing for any other
/// text. Link `wayfield::io`.
[[nodiscard]] std::optional<double> parse_heading(std::string_view text);

}  // namespace wayfield
