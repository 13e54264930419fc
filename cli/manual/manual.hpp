#pragma once

// Each function gives the part of a file that follows from the command's definitions.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "flags/outline.hpp"

namespace wayfield::cli {

/// The text for each @NAME@ of a template in this folder.
using Blanks = std::map<std::string, std::string>;

[[nodiscard]] Blanks man_page_blanks(const Outline& program);
[[nodiscard]] Blanks completion_blanks(const Outline& program);

/// The command and all below it, each before its own.
[[nodiscard]] std::vector<const Outline*> all_commands(const Outline& command);

[[nodiscard]] std::string replaced(std::string text, std::string_view old, std::string_view with);

}  // namespace wayfield::cli
