#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/source.hpp"
#include "io/text/lines.hpp"

namespace wayfield::io {

/// The refusal of a field, with the way out if it only groups thousands.
[[nodiscard]] std::string not_a_number(std::string_view field);
/// The same for a map's cell, where a word may be meant for a wall or a place.
[[nodiscard]] std::string not_a_cell(std::string_view field);

/// Reads the numbers of one table, and refuses those whose commas or points might group thousands.
class NumberReader {
 public:
  using Refusal = std::string (*)(std::string_view field);

  NumberReader(const Source& source, char separator, Refusal refusal = not_a_number)
      : source_(source), separator_(separator), refusal_(refusal) {}

  double read(std::string_view field, std::size_t line);
  /// For a field that must be whole: refuses 1.000, unless commas part the fields.
  void refuse_grouping(std::string_view field, std::size_t line) const;
  /// Call after the last field: only the whole table shows what a comma means.
  void finish() const;

 private:
  const Source& source_;
  char separator_;
  Refusal refusal_;
  bool comma_is_decimal_ = false;
  std::optional<Line> grouping_comma_;  // Such as 1,234.
  std::optional<Line> grouping_point_;  // Such as 1.234.
  bool has_point_ = false;
};

}  // namespace wayfield::io
