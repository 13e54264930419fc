#pragma once

#include <string>

#include "flags/outline.hpp"

namespace wayfield::cli {

/// What --help prints: the examples first, and then the flags under their headings.
[[nodiscard]] std::string help_text(const Outline& command);

/// A long command line goes on in further lines, each of which opens with a flag.
[[nodiscard]] std::string folded(const std::string& line, std::size_t width);

}  // namespace wayfield::cli
