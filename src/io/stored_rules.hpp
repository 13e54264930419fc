#pragma once

// Rules as text, as flags take them and an index's file holds them. Stored files depend on it.

#include <string>
#include <string_view>
#include <vector>

#include "wayfield/rules.hpp"

namespace wayfield::io {

struct RuleText {
  RuleInfo info;
  /// A single one, but for a rule whose flag repeats. "none" is a value that is not set.
  std::vector<std::string> values;
  std::string form;  ///< That of `info`, or an enumeration's names.
  bool is_default = true;
};

/// Every rule, in the order of `for_each_rule`.
[[nodiscard]] std::vector<RuleText> rule_texts(const Rules& rules);

/// A line of "name value" for each rule that is not at its default. So a rule that a later version
/// adds changes nothing in the text until it is used.
[[nodiscard]] std::string stored_text(const Rules& rules);

/// Such as "`moves` was 4, and is now 8", for the first rule that differs.
[[nodiscard]] std::string first_difference(std::string_view stored, const Rules& rules);

}  // namespace wayfield::io
