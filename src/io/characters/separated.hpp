#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "wayfield/io.hpp"

namespace wayfield::io {

/// The rows of a character map that has a space, comma, semicolon, tab or bar between its cells,
/// without those. An empty cell becomes a space. It gives nothing for a table of numbers, or where
/// the legend names the separator.
[[nodiscard]] std::optional<std::string> without_separators(std::string_view text,
                                                            const Legend& legend);

}  // namespace wayfield::io
