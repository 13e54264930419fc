#pragma once

#include "io/source.hpp"
#include "wayfield/io.hpp"

namespace wayfield::io {

/// Rewrites a text to its bare rows, if they come after a line that gives their size, as quoted
/// strings in an array, or with a separator between their characters.
/// Returns whether it took separators from between characters, which are then no numbers.
[[nodiscard]] bool rewrite_as_plain_rows(Source& source, const Legend& legend);

}  // namespace wayfield::io
