#pragma once

#include <string_view>

#include "wayfield/rules.hpp"

namespace wayfield::io {

/// Sets the rule of this name from one value of its flag; a leap is added to the others. Throws
/// `Error` with what it expected, such as "a number of 0 or more".
void read_rule(std::string_view name, std::string_view text, Rules& rules);

}  // namespace wayfield::io
