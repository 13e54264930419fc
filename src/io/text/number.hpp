#pragma once

// Numbers to and from text, whatever the locale.

#include <optional>
#include <string>
#include <string_view>

namespace wayfield::io {

[[nodiscard]] constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The whole text as a number with a decimal point, if it is one. It takes "inf" and "nan", and
/// rounds what a double cannot hold to infinity or to 0.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// Whether it is finite and has no fraction.
[[nodiscard]] bool is_whole(double number);

/// The shortest text that reads back as the same number; a whole one has no point or exponent.
void append_number(std::string& text, double number);

/// With just this many decimals, which are at most 20.
[[nodiscard]] std::string fixed(double number, int decimals);

/// Rounded to so many significant digits. A whole part below `whole_below` is kept in full.
[[nodiscard]] std::string rounded_text(double number, int digits, double whole_below = 1e7);

}  // namespace wayfield::io
