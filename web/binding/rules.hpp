#pragma once

// The page holds each rule under the name of its flag, as the text that the flag takes.

#include "values.hpp"

namespace wayfield::web {

/// All that the page needs to make a control, a link's field and a flag for each rule.
[[nodiscard]] val rule_table();

[[nodiscard]] val from_rules(const Rules& rules);
/// `rules`, changed by those that `texts` has. Throws `Error` for a text that is no such value.
[[nodiscard]] Rules to_rules(const val& texts, Rules rules);

}  // namespace wayfield::web
