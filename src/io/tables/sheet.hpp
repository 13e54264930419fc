#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/source.hpp"
#include "io/tables/start.hpp"
#include "io/text/fields.hpp"

namespace wayfield::io {

/// How a field is written. A program spells all its cells alike, so this tells them from the
/// numbers of its rows and columns: pandas writes the column 3, but the cell 3.0.
enum class Spelling : std::uint8_t { empty, integer, not_finite, other };

/// A table's fields as numbers. Its cells are a window onto them, which leaves out padding and
/// labels as they are found.
struct Sheet {
  std::vector<double> numbers{};  ///< NaN where a field is empty.
  std::vector<Spelling> spellings{};
  std::vector<std::size_t> lines{};  ///< Of each row.
  std::size_t stride = 0;

  Fields headings{};  ///< The line above the first row, if it is a title or headings.
  std::size_t headings_line = 0;
  char separator = ',';
  bool has_rule = false;  ///< Markdown's line of dashes follows the first row.
  /// The refusal of the first row whose count of fields differs, if only in empty ones.
  std::optional<std::pair<std::size_t, std::string>> uneven{};

  std::size_t left = 0;
  std::size_t top = 0;
  std::size_t width = 0;
  std::size_t height = 0;
  bool had_header = false;
  bool had_labels = false;

  [[nodiscard]] std::size_t index(std::size_t x, std::size_t y) const {
    return (top + y) * stride + left + x;
  }
  [[nodiscard]] double at(std::size_t x, std::size_t y) const { return numbers[index(x, y)]; }
  [[nodiscard]] bool is_empty(std::size_t x, std::size_t y) const {
    return spellings[index(x, y)] == Spelling::empty;
  }
  [[nodiscard]] bool is_empty_row(std::size_t y) const;
  [[nodiscard]] bool is_empty_column(std::size_t x) const;
  /// Whether a cell is spelled so, leaving out the first `x` columns and `y` rows.
  [[nodiscard]] bool has(Spelling spelling, std::size_t x = 0, std::size_t y = 0) const;
  [[nodiscard]] std::size_t line(std::size_t y) const { return lines[top + y]; }
  /// Empty unless the headings are as many as the fields.
  [[nodiscard]] std::string_view heading(std::size_t x) const {
    return headings.size() == stride ? headings[left + x] : "";
  }

  void drop_header() {
    ++top;
    --height;
    had_header = true;
  }
  void drop_labels() {
    ++left;
    --width;
    had_labels = true;
  }
};

/// Reads every field, and leaves out the empty rows and columns that pad the table.
[[nodiscard]] Sheet read_sheet(Source& source, const TableStart& start);

}  // namespace wayfield::io
