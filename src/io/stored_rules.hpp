#pragma once

// Rules as an index's file holds them. Stored files depend on this text.

#include <string>
#include <string_view>

#include "wayfield/rules.hpp"

namespace wayfield::io {

/// A line of "name value" for each rule that is not at its default. So a rule that a later version
/// adds changes nothing in the text until it is used.
[[nodiscard]] std::string stored_text(const Rules& rules);

/// Such as "`moves` was 4, and is now 8", for the first rule that differs.
[[nodiscard]] std::string first_difference(std::string_view stored, const Rules& rules);

}  // namespace wayfield::io
