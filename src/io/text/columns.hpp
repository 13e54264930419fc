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
  /// The text is true or false. Those words show what it is, even in a table with no headings.
  bool is_flag = false;
  /// An empty field is NaN, and so are the row's later ones if they are empty too.
  bool may_be_empty = false;
  /// Its numbers are whole and may be large, so 1.000 may well be a thousand.
  bool counts = false;
  /// A word that stands for infinity, in lower case.
  std::string_view endless{};
};

/// The two ends of a query, a fence or a link.
inline constexpr Column kFromX{"from_x start_x source_x origin_x from_col start_col"};
inline constexpr Column kFromY{"from_y start_y source_y origin_y from_row start_row"};
inline constexpr Column kToX{"to_x goal_x end_x target_x to_col goal_col end_col"};
inline constexpr Column kToY{"to_y goal_y end_y target_y to_row goal_row end_row"};
inline constexpr Column kFromZ{
    "from_z start_z source_z origin_z from_floor start_floor source_floor origin_floor from_level "
    "start_level source_level origin_level from_storey from_story"};
inline constexpr Column kToZ{
    "to_z goal_z end_z target_z to_floor goal_floor end_floor target_floor to_level goal_level "
    "end_level target_level to_storey to_story"};

/// Which of the headings have the first of the column's names that any of them has.
[[nodiscard]] std::vector<std::size_t> positions_of(const Column& column, const Fields& headings);

struct Record {
  std::vector<double> numbers;
  std::string_view text;
  std::size_t line = 0;
  std::string heading;       ///< Of the first column, in lower case; empty if the table has none.
  std::string text_heading;  ///< Likewise, of the column of text.
  std::vector<std::string> other_headings;  ///< Likewise, of the columns that are passed over.
};

/// Whether `read_columns` would find them all.
[[nodiscard]] bool has_columns(Source& source, std::span<const Column> columns);

/// Hands over each row's values in the order of `columns`. The headings may be in any order, among
/// others and under a title. With no headings, each row must be the numbers alone.
void read_columns(Source& source, std::span<const Column> columns,
                  const std::function<void(const Record&)>& each);

}  // namespace wayfield::io
