#pragma once

#include <string_view>

namespace wayfield::io {

/// Whether a value of `walk` is meant as the file of a table, rather than as a name or a misspelt
/// one.
[[nodiscard]] bool names_walk_table(std::string_view text);

}  // namespace wayfield::io
