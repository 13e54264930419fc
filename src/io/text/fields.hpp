#pragma once

// Tables as spreadsheets and scripts save them: any common separator, quotes, decimal commas.

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "io/text/lines.hpp"

namespace wayfield::io {

/// In the order in which to try them. A space stands for any run of spaces and tabs.
inline constexpr std::array kSeparators = {'\t', ';', ',', '|', ' '};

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

/// Reads the numbers of one table, and refuses those whose commas or points might group thousands.
class NumberReader {
 public:
  NumberReader(const Source& source, char separator) : source_(source), separator_(separator) {}

  double read(std::string_view field, std::size_t line);
  /// Call after the last field: only the whole table shows what a comma means.
  void finish() const;

 private:
  const Source& source_;
  char separator_;
  bool comma_is_decimal_ = false;
  std::optional<Line> grouping_comma_;  // Such as 1,234.
  std::optional<Line> grouping_point_;  // Such as 1.234.
  bool has_point_ = false;
};

}  // namespace wayfield::io
