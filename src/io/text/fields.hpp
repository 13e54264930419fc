#pragma once

// Tables as spreadsheets and scripts save them: any common separator, quotes, decimal commas.

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "io/text/lines.hpp"

namespace wayfield::io {

/// In the order in which to try them. A space stands for any run of spaces and tabs.
inline constexpr std::array kSeparators = {'\t', ';', ',', '|', ' '};

/// How far down its file a table may start.
inline constexpr int kMostTitleLines = 24;

using Fields = std::vector<std::string_view>;

/// The fields of one line, trimmed and without their quotes. Empty ones at its end are dropped.
void split(std::string_view line, char separator, Fields& fields);

/// The next line with a field that is not empty and that is no # comment. It goes on over the
/// line ends inside a quoted field.
std::optional<Line> next_record(Lines& lines, char separator, Fields& fields);

/// A number with a decimal point or a decimal comma.
[[nodiscard]] std::optional<double> parse_field(std::string_view field);

/// The separator under which this line holds numbers and nothing else, if there is one.
[[nodiscard]] std::optional<char> numeric_separator(std::string_view line);

}  // namespace wayfield::io
