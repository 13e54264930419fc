#pragma once

// What the first lines of a text say: whether it is a table, and where its numbers start.

#include "io/source.hpp"
#include "io/text/fields.hpp"

namespace wayfield::io {

[[nodiscard]] bool is_table(Source& source);

struct FirstRow {
  std::size_t line = 0;
  char separator = ',';
  std::size_t margin = 0;  ///< Empty columns at the left.
  std::size_t width = 0;
};

/// The first line that holds only numbers. Refuses a table that has none near its top.
[[nodiscard]] FirstRow find_first_row(Source& source);

/// How many empty fields a row opens with.
[[nodiscard]] std::size_t margin_of(const Fields& fields);

}  // namespace wayfield::io
