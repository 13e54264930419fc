#include "io/tables/sheet.hpp"

#include <algorithm>
#include <cmath>

#include "io/large_vector.hpp"
#include "io/text/message.hpp"
#include "io/text/number_reader.hpp"

namespace wayfield::io {
namespace {

Spelling spelling_of(std::string_view field, double number) {
  if (!std::isfinite(number)) return Spelling::not_finite;
  const bool is_integer = std::ranges::all_of(field.substr(field[0] == '-' ? 1 : 0), is_digit);
  return is_integer ? Spelling::integer : Spelling::other;
}

/// The line under the headings of a Markdown table.
bool is_markdown_rule(std::string_view line) {
  return line.find_first_not_of("|-:+ ") == std::string_view::npos &&
         line.find('-') != std::string_view::npos;
}

/// A line above the first row of numbers is a title, unless it looks like a row with a fault.
void refuse_row_as_title(const Source& source, const Line& line, const Fields& fields,
                         const TableStart& start) {
  const auto is_number = [](std::string_view field) { return parse_field(field).has_value(); };
  const auto first = std::ranges::find_if(fields, is_number);
  const bool as_wide = fields.size() == start.width;
  if (as_wide && fields_count_up({first, fields.end()})) return;  // Such as "row,0,1,2".
  const std::size_t numbers = std::ranges::count_if(fields, is_number);
  const std::size_t filled = fields.size() - std::ranges::count(fields, "");
  const bool is_typo = start.width == 1 && filled == 1 && is_digit(line.text[0]) &&
                       line.text.find(' ') == std::string_view::npos;
  const bool all_alike =
      as_wide && filled > 1 && std::ranges::count(fields, fields[0]) == std::ssize(fields);
  if (numbers * 2 + (as_wide && filled > 1 ? 1 : 0) <= filled && !is_typo && !all_alike) return;
  for (const std::string_view field : fields) {
    if (!field.empty() && !is_number(field)) source.fail(line.number, not_a_cell(field));
  }
}

/// Leaves `lines` after the last title, which it keeps as the headings.
void read_titles(const Source& source, Lines& lines, const TableStart& start, Sheet& sheet) {
  Fields fields;
  for (Lines ahead = lines; auto line = next_row(ahead, start.separator, fields);) {
    if (line->number >= start.line) break;
    if (filled_size(fields) == 0) continue;
    lines = ahead;
    if (is_markdown_rule(line->text)) continue;
    if (!start.has_labels) refuse_row_as_title(source, *line, fields, start);
    sheet.headings = fields;
    sheet.headings_line = line->number;
  }
  // NumPy writes its headings as a comment.
  for (Lines ahead = lines; auto line = ahead.next();) {
    if (line->number >= start.line) break;
    if (line->number + 1 < start.line || !line->text.starts_with("# ")) continue;
    split(line->text.substr(2), start.separator, fields);
    const bool has_numbers =
        std::ranges::any_of(fields, [](auto f) { return parse_field(f).has_value(); });
    if (sheet.headings.empty() && fields.size() == start.width && !has_numbers)
      sheet.headings = fields;
  }
}

void read_rows(Source& source, Lines lines, const TableStart& start, Sheet& sheet) {
  NumberReader reader(source, start.separator, not_a_cell);
  Fields fields;
  std::size_t first_filled = 0;
  while (const auto line = next_row(lines, start.separator, fields)) {
    const std::size_t filled = filled_size(fields);
    // Between spaces, a row of empty fields is only spaces.
    const bool is_row = filled > 0 || fields.size() > 1 || line->text == "\"\"" ||
                        (start.separator == ' ' && line->text.size() + 1 == start.width);
    if (!is_row || (filled > 0 && fields == sheet.headings)) continue;  // Joined files repeat them.
    if (start.separator == '|' && is_markdown_rule(line->text)) {
      sheet.has_rule = sheet.has_rule || sheet.lines.size() == 1;
      continue;
    }
    if (line->number == start.line) first_filled = filled;
    if (filled > 0 && fields.size() != start.width) {
      std::string problem =
          concat("the row has ", count_of(filled, "value"), ", but line ", start.line, " has ",
                 first_filled, ". Fill every cell; nan is a blocked one");
      if (filled > start.width || fields.size() < first_filled) source.fail(line->number, problem);
      if (!sheet.uneven) sheet.uneven = {line->number, std::move(problem)};
    }
    if (sheet.numbers.size() > 16 * source.text().size()) {
      source.fail(line->number, concat("the row has far fewer fields than line ", start.line));
    }
    if (start.has_labels && filled == 0) continue;
    sheet.lines.push_back(line->number);
    fields.resize(start.width);
    if (start.has_labels) fields[0] = "";
    for (const std::string_view field : fields) {
      const double number = field.empty() ? NAN : reader.read(field, line->number);
      sheet.numbers.push_back(number);
      sheet.spellings.push_back(field.empty() ? Spelling::empty : spelling_of(field, number));
    }
  }
  reader.finish();
  if (first_filled == 0) source.fail(start.line, "a quote above this row is never closed");
}

/// A spreadsheet pads with empty fields, but pandas writes them for NaN, and then has no integers.
/// It matters only above and to the left, where it moves every cell.
void drop_padding(const Source& source, Sheet& sheet) {
  const auto is_padding = [&](std::size_t x) {
    const bool under_headings = !sheet.heading(x).empty() &&
                                !sheet.heading(sheet.width / 2).empty() &&
                                !sheet.heading(sheet.width - 1).empty();
    return sheet.width > 1 && !under_headings && sheet.is_empty_column(x);
  };
  if (sheet.had_labels) return;  // A row with a label is no padding.
  while (sheet.height > 1 && sheet.is_empty_row(sheet.height - 1)) --sheet.height;
  while (is_padding(sheet.width - 1)) --sheet.width;
  for (; is_padding(0); --sheet.width) ++sheet.left;
  for (; sheet.height > 1 && sheet.is_empty_row(0); --sheet.height) ++sheet.top;
  const bool has_title = !sheet.headings.empty() && sheet.heading(sheet.width - 1).empty();
  if ((sheet.top == 0 && sheet.left == 0) || has_title || sheet.separator == '|' ||
      sheet.has(Spelling::integer)) {
    return;
  }
  source.fail(sheet.lines[0], concat("the first ", sheet.top > 0 ? "row" : "column",
                                     " has only empty fields, which may be padding or missing ",
                                     "cells. Delete it, or write nan in each"));
}

}  // namespace

bool Sheet::is_empty_row(std::size_t y) const {
  std::size_t x = 0;
  while (x < width && is_empty(x, y)) ++x;
  return x == width;
}

bool Sheet::is_empty_column(std::size_t x) const {
  std::size_t y = 0;
  while (y < height && is_empty(x, y)) ++y;
  return y == height;
}

bool Sheet::has(Spelling spelling, std::size_t x, std::size_t y) const {
  for (; y < height && x < width; ++y) {
    const Spelling* const row = &spellings[index(0, y)];
    if (std::find(row + x, row + width, spelling) != row + width) return true;
  }
  return false;
}

Sheet read_sheet(Source& source, const TableStart& start) {
  std::size_t most_rows = 0;
  for (Lines lines(source.text()); lines.next();) ++most_rows;
  const std::size_t most_cells = std::min(most_rows * start.width, source.text().size());
  Sheet sheet{.numbers = large_vector<double>(most_cells),
              .spellings = large_vector<Spelling>(most_cells),
              .stride = start.width,
              .separator = start.separator};
  Lines lines(source.text());
  read_titles(source, lines, start, sheet);
  read_rows(source, lines, start, sheet);
  sheet.width = sheet.stride;
  sheet.height = sheet.lines.size();
  if (start.has_labels) {
    if (sheet.headings.size() + 1 == sheet.stride) sheet.headings.emplace(sheet.headings.begin());
    sheet.drop_labels();
  }
  drop_padding(source, sheet);
  return sheet;
}

}  // namespace wayfield::io
