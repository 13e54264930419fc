#pragma once

// Results go to standard output; errors, warnings and progress go to standard error.

#include <string>
#include <string_view>

#include "wayfield/pictures.hpp"

namespace wayfield::cli {

/// Of the environment; empty if it is not set.
[[nodiscard]] std::string_view variable(const char* name);

/// Before any is printed. With the usual 4 kB, a batch would call the system for every path.
void buffer_results();

/// Throws `Error` if the results cannot be written.
void print(std::string_view results);
void flush_results();

/// On standard error, as it is.
void print_aside(std::string_view text);

/// These show control characters as text, and the library's `max_climb` as --max-climb.
void report_error(std::string_view message);
void report_warning(std::string_view message);

/// What standard output can show.
[[nodiscard]] Terminal screen();

}  // namespace wayfield::cli
