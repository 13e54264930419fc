// Numbers with commas, semicolons, tabs, bars or spaces between them, under any title rows.

#include <algorithm>

#include "io/formats.hpp"
#include "io/formats/table_start.hpp"
#include "io/large_vector.hpp"
#include "io/text/message.hpp"
#include "io/text/number_reader.hpp"

namespace wayfield::io {
namespace {

void warn(const Source& source, std::size_t line, std::string_view doubt, Reading& reading) {
  reading.warnings.push_back(concat(source.name(), ", line ", line, ": ", doubt));
}

[[noreturn]] void refuse_labels(const Source& source, std::size_t line) {
  source.fail(line,
              "the first field is empty, so the first column may hold row labels. Save the table "
              "without them (in pandas, with index=False and header=False), or write nan there");
}

/// A line above the first row of numbers is a title, unless it looks like a row with a fault.
void check_title(const Source& source, const Line& line, const Fields& fields, FirstRow first,
                 Reading& reading) {
  const bool as_wide = fields.size() == first.margin + first.width && first.width > 1;
  if (as_wide && margin_of(fields) > first.margin) refuse_labels(source, line.number);
  const std::size_t numbers =
      std::ranges::count_if(fields, [](auto field) { return parse_field(field).has_value(); });
  if (numbers * 2 + (as_wide ? 1 : 0) > fields.size() - margin_of(fields)) {
    NumberReader reader(source, first.separator);
    for (std::size_t i = margin_of(fields); i < fields.size(); ++i)
      reader.read(fields[i], line.number);
  }
  if (as_wide || is_digit(line.text[0])) {
    warn(source, line.number, "taken as headings, not as cells", reading);
  } else if (fields.size() > first.margin + first.width && first.separator != ' ') {
    warn(source, line.number,
         concat("taken as a title; it has ", fields.size() - first.margin,
                " fields, but the rows have ", first.width),
         reading);
  }
}

void check_shape(const Source& source, const Line& line, const Fields& fields, FirstRow first) {
  constexpr std::string_view kAdvice = ". Fill every cell; nan is a blocked one";
  if (margin_of(fields) < first.margin) refuse_labels(source, first.line);
  if (fields.size() != first.margin + first.width) {
    source.fail(line.number, concat("the row has ", count_of(fields.size() - first.margin, "value"),
                                    ", but line ", first.line, " has ", first.width, kAdvice));
  }
  const auto gap = std::find(fields.begin() + first.margin, fields.end(), "");
  if (gap != fields.end()) {
    source.fail(line.number, concat("field ", gap - fields.begin() + 1, " is empty", kAdvice));
  }
}

/// A spreadsheet pads with such rows, but pandas also writes one for a row of NaN.
bool warn_of_empty_row(const Source& source, const Line& above, const Line& below, char separator,
                       Reading& reading) {
  Lines between({above.text.data() + above.text.size(), below.text.data()});
  while (const auto line = between.next()) {
    const bool has_fields =
        !trim(line->text).empty() || (separator == '\t' && line->text.starts_with('\t'));
    if (!has_fields || line->text.starts_with('#')) continue;
    warn(source, above.number + line->number - 1,
         "a row of empty fields was skipped. For a row of blocked cells, write nan in each",
         reading);
    return true;
  }
  return false;
}

/// Programs number a table's columns and rows, and nothing but the count tells that from cells.
void warn_of_numbering(const Source& source, const std::vector<double>& cells, bool has_title,
                       Reading& reading) {
  const std::size_t width = reading.layers.width;
  const std::size_t height = reading.layers.height;
  const auto counts = [&](std::size_t at, std::size_t step, std::size_t size, double from) {
    for (std::size_t i = 0; i < size; ++i) {
      if (cells[at + i * step] != from++) return false;
    }
    return true;
  };
  if (width > 3 && height > 1 && counts(0, 1, width, 0) && !counts(width, 1, width, 0)) {
    warn(source, reading.row_lines[0], "taken as cells, though it may number the columns", reading);
  }
  if (has_title && height > 2 && width > 1 &&
      (counts(0, width, height, 0) || counts(0, width, height, 1))) {
    warn(source, reading.row_lines[0],
         "the first column is taken as cells, though it may number the rows", reading);
  }
}

Reading read(Source& source, const LoadOptions& /*options*/) {
  const FirstRow first = find_first_row(source);
  Reading reading;
  std::size_t most_rows = 0;
  for (Lines lines(source.text()); lines.next();) ++most_rows;
  auto& cells = reading.numbers.emplace<std::vector<double>>();
  reading.set_size(source, static_cast<double>(first.width), 1);
  cells = large_vector<double>(std::min(most_rows * first.width, source.text().size() / 2 + 1));

  NumberReader numbers(source, first.separator);
  Lines lines(source.text());
  Fields fields;
  bool has_title = false;
  bool has_empty_row = false;
  std::optional<Line> above;
  while (const auto line = next_record(lines, first.separator, fields)) {
    if (line->number < first.line) {
      check_title(source, *line, fields, first, reading);
      has_title = true;
      continue;
    }
    check_shape(source, *line, fields, first);
    if (above && !has_empty_row)
      has_empty_row = warn_of_empty_row(source, *above, *line, first.separator, reading);
    above = line;
    reading.row_lines.push_back(line->number);
    reading.set_size(source, static_cast<double>(first.width),
                     static_cast<double>(reading.row_lines.size()));
    for (std::size_t i = first.margin; i < fields.size(); ++i) {
      cells.push_back(numbers.read(fields[i], line->number));
    }
  }
  numbers.finish();
  if (reading.row_lines.empty() || reading.row_lines[0] != first.line) {
    source.fail(first.line, "a quote above this row is never closed");
  }
  warn_of_numbering(source, cells, has_title, reading);
  return reading;
}

}  // namespace

const Format kTable{"table", [](Source& source, const LoadOptions&) { return is_table(source); },
                    read};

}  // namespace wayfield::io
