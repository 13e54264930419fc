// Numbers with commas, semicolons, tabs, bars or spaces between them, under any title rows.

#include <algorithm>
#include <utility>

#include "io/formats.hpp"
#include "io/tables/labels.hpp"
#include "io/tables/sheet.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

/// An empty field is how pandas writes NaN, and then its other cells are no integers. Among
/// integers it is a missing cost or height, but in a drawing of walls it may be the floor.
void refuse_doubtful_gaps(const Source& source, const LoadOptions& options, const Sheet& sheet) {
  constexpr std::string_view kFill = "Fill every cell; nan is a blocked one";
  if (!sheet.has(Spelling::empty)) return;
  if (sheet.uneven) source.fail(sheet.uneven->first, sheet.uneven->second);
  if (!sheet.has(Spelling::integer)) return;
  const bool is_drawing = options.as == Meaning::walls || !options.legend.empty();
  for (std::size_t y = 0; y < sheet.height; ++y) {
    if (sheet.is_empty_row(y)) {
      source.fail(sheet.line(y),
                  "a row of empty fields may be padding or missing cells. Delete it, or write nan "
                  "in each to block them");
    }
    for (std::size_t x = 0; x < sheet.width; ++x) {
      if (!sheet.is_empty(x, y) || !(is_drawing || (y == 0 && sheet.is_empty_column(x)))) continue;
      source.fail(sheet.line(y), concat("field ", sheet.left + x + 1, " is empty. ", kFill));
    }
  }
}

Reading read_table(Source& source, const LoadOptions& options) {
  const TableStart start = find_table_start(source);
  Sheet sheet = read_sheet(source, start);
  drop_labels(sheet);
  Reading reading;
  reading.set_size(source, static_cast<double>(sheet.width), static_cast<double>(sheet.height));
  refuse_possible_labels(source, sheet);
  refuse_doubtful_gaps(source, options, sheet);
  for (std::size_t y = 0; y < sheet.height; ++y) {
    reading.row_lines.push_back(sheet.line(y));
    if (sheet.index(0, y) == y * sheet.width) continue;
    const double* const row = &sheet.numbers[sheet.index(0, y)];
    std::copy(row, row + sheet.width, &sheet.numbers[y * sheet.width]);
  }
  sheet.numbers.resize(reading.cells());
  reading.numbers = std::move(sheet.numbers);
  return reading;
}

}  // namespace

const Format kTable{"table", [](Source& source, const LoadOptions&) { return is_table(source); },
                    read_table};

}  // namespace wayfield::io
