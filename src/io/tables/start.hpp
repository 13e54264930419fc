#pragma once

// What the first lines of a text say: whether it is a table, and where its numbers start.

#include <cstddef>
#include <span>
#include <string_view>

#include "io/source.hpp"
#include "io/text/fields.hpp"

namespace wayfield::io {

[[nodiscard]] bool is_table(Source& source);

struct TableStart {
  std::size_t line = 0;
  char separator = ',';
  std::size_t width = 0;    ///< In fields, with the empty ones and the label.
  bool has_labels = false;  ///< Each row opens with a label, and there are headings above them.
};

/// The first row of numbers. Refuses a table that has none near its top.
[[nodiscard]] TableStart find_table_start(Source& source);

/// Whether the fields are the whole numbers from 0 up, or from 1 up, in digits alone.
[[nodiscard]] bool fields_count_up(std::span<const std::string_view> fields);

}  // namespace wayfield::io
