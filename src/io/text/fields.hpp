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

/// The fields of one line, trimmed and without their quotes.
void split_all(std::string_view line, char separator, Fields& fields);
/// The same without the empty ones at its end.
void split(std::string_view line, char separator, Fields& fields);

/// How many fields there are up to the last that is not empty.
[[nodiscard]] std::size_t filled_size(const Fields& fields);

/// All the fields of the next line that is no # comment. It goes on over the line ends inside a
/// quoted field.
std::optional<Line> next_row(Lines& lines, char separator, Fields& fields);
/// The same without empty rows, and without the empty fields at the end of a row.
std::optional<Line> next_record(Lines& lines, char separator, Fields& fields);

/// A number as tables have it. It may have a decimal comma; true and false are 1 and 0; and the
/// words for a missing value, such as NA, are NaN.
[[nodiscard]] std::optional<double> parse_field(std::string_view field);

/// The numbers of an option, with commas between them. It is empty if any of them is no number.
[[nodiscard]] std::vector<double> parse_numbers(std::string_view text);

/// The separator under which this line holds numbers and nothing else, if there is one.
[[nodiscard]] std::optional<char> numeric_separator(std::string_view line);

}  // namespace wayfield::io
