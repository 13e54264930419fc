#include "io/characters/separated.hpp"

#include <algorithm>
#include <vector>

#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/number.hpp"

namespace wayfield::io {
namespace {

struct SeparatedRow {
  std::string cells{};
  std::size_t size = 0;  // In characters.
  std::size_t line = 0;
};

/// A space may be a cell too, so here the cells are every other character.
bool take_spaced_cells(std::string_view line, SeparatedRow& row) {
  while (!line.empty()) {
    row.cells += take_character(line);
    ++row.size;
    if (!line.empty() && take_character(line) != " ") return false;
  }
  return true;
}

bool take_fields_as_cells(std::string_view line, char separator, SeparatedRow& row) {
  if (line.size() > 8 * std::size_t{kMaxSide}) return false;
  Fields fields;
  split_all(line, separator, fields);
  for (const std::string_view field : fields) {
    if (!field.empty() && !is_one_character(field)) return false;
    row.cells += field.empty() ? " " : field;
  }
  row.size = fields.size();
  return true;
}

std::vector<SeparatedRow> separated_rows(std::string_view text, char separator) {
  std::vector<SeparatedRow> rows;
  std::size_t indent = std::string_view::npos;
  for (Lines lines(text); const auto line = lines.next();) {
    if (separator != '\t' && trim(line->text).empty()) continue;
    if (rows.empty()) indent = line->text.find_first_not_of(' ');
    SeparatedRow& row = rows.emplace_back(SeparatedRow{.line = line->number});
    const std::size_t own_indent = line->text.find_first_not_of(' ');
    const bool fits =
        separator == ' '
            ? take_spaced_cells(trim_end(line->text).substr(std::min(indent, own_indent)), row)
            : take_fields_as_cells(line->text, separator, row);
    if (!fits || (rows.size() == 1 && row.size < 2)) return {};
  }
  return rows;
}

/// Whether it is digits, with no letters but those that head its rows and columns. A letter that
/// the legend names is a cell.
bool is_table_of_digits(const std::vector<SeparatedRow>& rows, const Legend& legend) {
  const auto is_number = [](char c) { return is_digit(c) || c == ' '; };
  std::string headings = rows[0].cells;
  bool has_digits = false;
  for (std::size_t y = 1; y < rows.size(); ++y) {
    std::string_view cells = rows[y].cells;
    if (rows[0].cells[0] == '#' && cells[0] != '#') headings[0] = ' ';  // It opens a comment.
    headings += take_character(cells);
    if (!std::ranges::all_of(cells, is_number)) return false;
    has_digits = has_digits || std::ranges::any_of(cells, is_digit);
  }
  std::erase_if(headings, is_number);
  const auto is_heading = [&](char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z' &&
           std::ranges::count(legend, std::string(1, c), &LegendEntry::key) == 0;
  };
  const bool are_places = headings.find_first_not_of("SEG") == std::string::npos;
  return headings.empty() ||
         (has_digits && !are_places && std::ranges::all_of(headings, is_heading));
}

/// In a maze whose floor is spaces, every other column may happen to be floor. The spaces part the
/// cells if the floor is something else, or if the outer wall would otherwise be full of holes.
bool spaces_part_cells(const std::vector<SeparatedRow>& rows) {
  std::size_t holes = 0;
  for (const SeparatedRow& row : rows) {
    if (row.cells.find_first_not_of("#%SEGABTF ") != std::string::npos) return true;
    const auto is_open = [](char c) { return c != '#' && c != '%'; };
    const bool is_outer = &row == &rows.front() || &row == &rows.back();
    holes += is_outer ? std::ranges::count_if(row.cells, is_open)
                      : int{is_open(row.cells.front())} + int{is_open(row.cells.back())};
  }
  const bool is_whole_block = rows.back().line - rows[0].line + 1 == rows.size();
  return rows.size() > 3 && rows[0].size > 3 && holes <= 2 && is_whole_block;
}

}  // namespace

std::optional<std::string> without_separators(std::string_view text, const Legend& legend) {
  // A large table of digits is spared the splitting.
  const auto is_symbol = [](unsigned char c) {
    return c > '9' ? c != ';' : c > ' ' && c < '0' && c != ',';
  };
  if (std::ranges::none_of(text, is_symbol)) return std::nullopt;
  for (const char separator : kSeparators) {
    if (text.substr(0, 4096).find(separator) == std::string_view::npos ||
        std::ranges::count(legend, std::string(1, separator), &LegendEntry::key) > 0) {
      continue;
    }
    const std::vector<SeparatedRow> rows = separated_rows(text, separator);
    if (rows.empty() || is_table_of_digits(rows, legend)) continue;
    if (separator == ' ' && !spaces_part_cells(rows)) continue;
    // A tab after each row of a narrow map parts nothing.
    const auto has_one_cell = [](const SeparatedRow& row) {
      return is_one_character(trim_end(row.cells));
    };
    if (std::ranges::all_of(rows, has_one_cell)) continue;
    std::string plain;
    std::size_t line = 1;
    for (const SeparatedRow& row : rows) {
      plain.append(row.line - line, '\n').append(row.cells);
      line = row.line;
    }
    return plain;
  }
  return std::nullopt;
}

}  // namespace wayfield::io
