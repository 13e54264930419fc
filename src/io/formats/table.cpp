// Numbers with commas, semicolons, tabs, bars or spaces between them, under any title rows.

#include <algorithm>

#include "io/formats.hpp"
#include "io/large_vector.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr int kMostTitleLines = 24;
constexpr std::size_t kNone = std::string_view::npos;

bool is_number(std::string_view field) { return parse_field(field).has_value(); }

/// A cheap test that spares a character map the splitting of its rows.
bool may_open_with_number(std::string_view line) {
  const auto is_lead = [](char c) {
    return c == '"' || c == '\'' || c == ',' || c == ';' || c == '|' || c == ' ' || c == '\t';
  };
  const auto first = std::ranges::find_if_not(line, is_lead);
  if (line.end() - first < 2) return first != line.end() && is_digit(*first);
  const char lower = static_cast<char>(first[0] | 0x20);
  return is_digit(first[0]) || first[0] == '-' || first[0] == '+' || first[0] == '\xe2' ||
         (first[0] == '.' && is_digit(first[1])) || lower == 'n' || lower == 'i';
}

bool recognises(Source& source, const LoadOptions& /*options*/) {
  const bool named_table = source.extension() == ".csv" || source.extension() == ".tsv";
  // One number a line is a table only where it cannot be a map of digits or letters.
  bool all_numbers = true;
  bool has_digits = false;
  bool only_digits = true;
  Lines lines(source.text());
  Fields fields;
  for (int count = 0; count < kMostTitleLines; ++count) {
    const auto line = lines.next_filled();
    if (!line) break;
    const std::string_view text = line->text.substr(0, 4096);
    if (named_table && text.find_first_of(",;\t") != kNone) return true;
    if (!may_open_with_number(text)) {
      all_numbers = all_numbers && text.starts_with("# ");
      continue;
    }
    for (const char separator : kSeparators) {
      split(text, separator, fields);
      std::erase(fields, "");
      const std::size_t numbers = std::ranges::count_if(fields, is_number);
      if (numbers * 2 > fields.size() && (numbers > 1 || named_table)) return true;
    }
    all_numbers = all_numbers && is_number(text);
    has_digits = has_digits || std::ranges::any_of(text, is_digit);
    only_digits = only_digits && std::ranges::all_of(text, is_digit);
  }
  return all_numbers && has_digits && !only_digits;
}

struct FirstRow {
  std::size_t line = 0;
  char separator = ',';
  std::size_t margin = 0;  // Empty columns at the left.
  std::size_t width = 0;
};

std::size_t margin_of(const Fields& fields) {
  return std::ranges::find_if_not(fields, &std::string_view::empty) - fields.begin();
}

FirstRow find_first_row(Source& source) {
  Lines lines(source.text());
  Fields fields;
  std::optional<Line> likeliest;
  for (int count = 0; count < kMostTitleLines; ++count) {
    const auto line = lines.next();
    if (!line) break;
    if (const auto separator = numeric_separator(line->text)) {
      split(line->text, *separator, fields);
      return {line->number, *separator, margin_of(fields), fields.size() - margin_of(fields)};
    }
    if (count < 2 && !(likeliest && may_open_with_number(likeliest->text))) likeliest = line;
  }
  const char separator = *std::ranges::find_if(
      kSeparators, [&](char c) { return c == ' ' || likeliest->text.find(c) != kNone; });
  split(likeliest->text, separator, fields);
  const auto bad = std::ranges::find_if(fields, [](auto f) { return !f.empty() && !is_number(f); });
  if (bad == fields.end()) source.fail("is empty: it has no row of numbers");
  source.fail(likeliest->number, concat(quote(*bad), " is not a number. A map's table holds only ",
                                        "numbers, with no column of labels"));
}

/// A line above the first row of numbers is a title, unless it looks like a row with a fault.
void check_title(const Source& source, const Line& line, const Fields& fields, FirstRow first,
                 Reading& reading) {
  const bool as_wide = fields.size() == first.margin + first.width && first.width > 1;
  if (as_wide && margin_of(fields) > first.margin) {
    source.fail(line.number,
                "the first column has no heading, so it may hold row labels. Save the table "
                "without labels, or without this line");
  }
  const std::size_t numbers = std::ranges::count_if(fields, is_number);
  if (numbers * 2 + (as_wide ? 1 : 0) > fields.size() - margin_of(fields)) {
    NumberReader reader(source, first.separator);
    for (std::size_t i = margin_of(fields); i < fields.size(); ++i)
      reader.read(fields[i], line.number);
  }
  if (!as_wide && !is_digit(line.text[0])) return;
  reading.warnings.push_back(
      concat(source.name(), ", line ", line.number, ": taken as headings, not as cells"));
}

void check_shape(const Source& source, const Line& line, const Fields& fields, FirstRow first) {
  constexpr std::string_view kAdvice = ". Fill every cell; nan is a blocked one";
  if (fields.size() != first.margin + first.width || margin_of(fields) < first.margin) {
    const std::size_t count = fields.size() - std::min(first.margin, margin_of(fields));
    source.fail(line.number,
                concat("the row has ", count_of(count, "value"), ", but line ", first.line, " has ",
                       first.width, kAdvice, first.margin > 0 ? ", and row labels must go" : ""));
  }
  const auto gap = std::find(fields.begin() + first.margin, fields.end(), "");
  if (gap != fields.end()) {
    source.fail(line.number, concat("field ", gap - fields.begin() + 1, " is empty", kAdvice));
  }
}

/// pandas heads its columns 0, 1, 2 and so on, and nothing else tells that from a row of cells.
bool counts_from_zero(std::span<const double> row) {
  double expected = 0;
  return row.size() > 3 && std::ranges::all_of(row, [&](double n) { return n == expected++; });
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
  while (const auto line = next_record(lines, first.separator, fields)) {
    if (line->number < first.line) {
      check_title(source, *line, fields, first, reading);
      continue;
    }
    check_shape(source, *line, fields, first);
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
  if (reading.layers.height > 1 && counts_from_zero({cells.data(), first.width}) &&
      !counts_from_zero({cells.data() + first.width, first.width})) {
    reading.warnings.push_back(concat(source.name(), ", line ", first.line,
                                      ": taken as cells, though it may number the columns"));
  }
  return reading;
}

}  // namespace

const Format kTable{"table", recognises, read};

}  // namespace wayfield::io
