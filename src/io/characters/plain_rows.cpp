#include "io/characters/plain_rows.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/characters/separated.hpp"
#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/literal.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// The one or two whole numbers of a line such as "7 9", "7,9" or "7x9", if it has nothing else.
std::vector<std::size_t> sizes_in(std::string_view line) {
  std::vector<std::size_t> sizes;
  while (!line.empty() && sizes.size() < 2 && line[0] != '0') {
    const auto [end, error] =
        std::from_chars(line.data(), line.data() + line.size(), sizes.emplace_back());
    if (error != std::errc{}) return {};
    line = trim(line.substr(end - line.data()));
    if (line.find_first_of(",;x") == 0) line = trim(line.substr(1));
  }
  return line.empty() ? sizes : std::vector<std::size_t>{};
}

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](unsigned char byte) { return byte >> 6 != 2; });
}

/// Contests give the rows and the columns first, in either order, or one side of a square.
std::optional<std::string> without_size(Source& source) {
  Lines lines(source.text());
  const auto first = lines.next_filled();
  std::vector<std::size_t> sizes = sizes_in(first.value_or(Line{}).text);
  if (sizes.empty()) return std::nullopt;
  std::size_t last_line = first->number;
  Lines ahead = lines;
  auto row = ahead.next_filled();
  if (row && sizes.size() == 1 && row->text.size() < 4 && sizes_in(row->text).size() == 1) {
    sizes.push_back(sizes_in(row->text)[0]);
    last_line = row->number;
    lines = ahead;
    row = ahead.next_filled();
  }
  if (!row) return std::nullopt;
  // Above rows of digits that are as long as it, one number is a row too.
  const auto is_digits = [](std::string_view text) { return std::ranges::all_of(text, is_digit); };
  if (row->text.size() == first->text.size() && is_digits(first->text) && is_digits(row->text))
    return std::nullopt;
  std::size_t width = count_characters(Lines(lines).next()->text);
  bool may_be_row = false;
  if (const auto separator = numeric_separator(row->text)) {
    Fields fields;
    split(row->text, *separator, fields);
    if (fields.size() == 1 && source.extension() == ".csv") return std::nullopt;
    may_be_row = fields.size() == 2 && last_line == first->number && sizes.size() == 2;
    if (fields.size() > 1) width = fields.size();
  }
  std::size_t height = 0;
  for (ahead = lines; const auto line = ahead.next();) {
    height += !trim(line->text).empty() || line->text.size() == width ? 1 : 0;
  }
  if (may_be_row) {
    // Contests part their numbers with spaces, so a line with commas is a row.
    const bool fits = sizes == std::vector{height, width} || sizes == std::vector{width, height};
    if (!fits || numeric_separator(first->text) != ' ') return std::nullopt;
    source.fail(first->number, concat(quote(first->text),
                                      " may give the map's size. If it does, delete it; if it ",
                                      "holds cells, write its first as ", sizes[0], ".0"));
  }
  const std::size_t length = count_characters(row->text);
  const auto is_size = [&](std::size_t rows, std::size_t columns) {
    return rows == height && (columns == width || columns == length || 2 * columns == length + 1);
  };
  if (is_size(sizes.front(), sizes.back()) || is_size(sizes.back(), sizes.front())) {
    return concat(std::string(last_line, '\n'), lines.rest());
  }
  const bool is_maze = row->text.find_first_not_of("#%.SEGP") == kNowhere && length > 1;
  if (!is_maze) return std::nullopt;
  source.fail(first->number, concat(quote(first->text), " seems to give the map's size, but ",
                                    count_of(height, "row"), " of ", length, " cells follow"));
}

/// Removes a string in quotes from the start of `rest`, and returns it without its escapes.
std::optional<std::string> take_string(std::string_view& rest) {
  const char mark = rest[0];
  std::string text;
  for (rest.remove_prefix(1); !rest.empty() && rest[0] != mark && rest[0] != '\n';) {
    std::u16string units;
    for (std::uint16_t unit = 0; rest.size() > 6 && rest.starts_with("\\u");
         rest.remove_prefix(6)) {
      if (std::from_chars(&rest[2], &rest[6], unit, 16).ptr != &rest[6]) return std::nullopt;
      units += unit;
    }
    if (!units.empty()) {
      text += from_utf16(units).value_or("\ufffd");
    } else if (rest.starts_with("\\n")) {  // Lines that were read from a file keep their ends.
      rest.remove_prefix(2);
    } else {
      if (rest.size() > 1 && rest[0] == '\\') rest.remove_prefix(1);
      text += take_character(rest);
    }
  }
  if (!rest.starts_with(mark)) return std::nullopt;
  rest.remove_prefix(1);
  return text;
}

/// An array with a string for each row, or with a list of characters for each.
std::optional<std::string> from_strings(std::string_view text, const Legend& legend) {
  const std::size_t start = find_array(text, legend);
  if (start == kNowhere || (text.find('"') == kNowhere && text.find('\'') == kNowhere))
    return std::nullopt;
  std::string_view rest = text.substr(start);
  std::string as_rows;   // Each string is a row.
  std::string as_cells;  // Each list is a row.
  std::size_t first_line = 0;
  bool are_cells = true;
  int lists = 0;
  int depth = 0;
  for (; !rest.empty() && (depth > 0 || !may_follow_array(rest)); rest = opening(rest)) {
    const char mark = rest[0];
    if (mark == '"' || mark == '\'' || is_digit(mark)) {
      if (first_line == 0) first_line = LineCounter(text).at(text.size() - rest.size());
      const auto item = is_digit(mark) ? std::string(take_character(rest)) : take_string(rest);
      if (!item || (is_digit(mark) && !rest.empty() && is_digit(rest[0]))) return std::nullopt;
      are_cells = are_cells && is_one_character(*item);
      as_rows += *item + '\n';
      as_cells += *item;
      continue;
    }
    if (kOpeningBrackets.find(mark) != kNowhere) {
      ++depth;
    } else if (kClosingBrackets.find(mark) != kNowhere) {
      --depth;
      if (!as_cells.empty() && !as_cells.ends_with('\n')) {
        as_cells += '\n';
        ++lists;
      }
    } else if (mark != ',') {
      return std::nullopt;
    }
    rest.remove_prefix(1);
  }
  if (depth != 0 || lists == 0) return std::nullopt;
  const bool is_numeric = as_cells.find_first_not_of("0123456789\n") == kNowhere;
  const bool is_nested = kOpeningBrackets.find(opening(text.substr(start + 1))[0]) != kNowhere;
  if ((lists > 1 || is_nested) && (!are_cells || is_numeric)) return std::nullopt;
  return std::string(first_line - 1, '\n') + (lists > 1 || is_nested ? as_cells : as_rows);
}

}  // namespace

bool rewrite_as_plain_rows(Source& source, const Legend& legend) {
  if (auto text = from_strings(source.text(), legend)) source.rewrite(std::move(*text));
  if (auto text = without_size(source)) source.rewrite(std::move(*text));
  auto characters = without_separators(source.text(), legend);
  if (characters) source.rewrite(std::move(*characters));
  return characters.has_value();
}

}  // namespace wayfield::io
