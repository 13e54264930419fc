#pragma once

#include <span>

#include "flags/outline.hpp"

namespace wayfield::cli {

/// Refuses the words after a command's name unless each has its place. CLI11 alone would take a
/// flag as the value of the one before, or a value for a switch. For a family of commands, only the
/// first word is looked at.
void check_words(const Outline& command, std::span<const char* const> words);

}  // namespace wayfield::cli
