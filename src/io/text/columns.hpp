#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "io/text/fields.hpp"

namespace wayfield::io {

struct Column {
  /// Its heading, then others that will do, with spaces between. Case and punctuation are ignored.
  std::string_view names;
  /// The last column may be text, and is then optional. The others are numbers.
  bool is_text = false;
};

/// Which of the headings have the first of the column's names that any of them has.
[[nodiscard]] std::vector<std::size_t> positions_of(const Column& column, const Fields& headings);

struct Record {
  std::vector<double> numbers;
  std::string_view text;
  std::size_t line = 0;
  std::string heading;  ///< Of the first column, in lower case; empty if the table has none.
};

/// Hands over each row's values in the order of `columns`. The headings may be in any order, among
/// others and under a title. With no headings, each row must be the numbers alone.
void read_columns(Source& source, std::span<const Column> columns,
                  const std::function<void(const Record&)>& each);

}  // namespace wayfield::io
