// An array of rows of numbers, as JSON, NumPy's print or a program's source has it. null is
// blocked, and false and true are 0 and 1.

#include <algorithm>
#include <cmath>

#include "io/formats.hpp"
#include "io/large_vector.hpp"
#include "io/text/fields.hpp"
#include "io/text/literal.hpp"
#include "io/text/message.hpp"
#include "io/text/number_reader.hpp"

namespace wayfield::io {
namespace {

class ArrayScanner {
 public:
  ArrayScanner(Source& source, std::size_t start)
      : source_(source),
        rest_(source.text().substr(start)),
        line_(LineCounter(source.text()).at(start)) {}

  /// Takes the next character if it is one of these.
  bool take(std::string_view marks) {
    if (!sees(marks)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  bool sees(std::string_view marks) {
    skip_blanks();
    return !rest_.empty() && std::ranges::find(marks, rest_[0]) != marks.end();
  }

  double number() {
    skip_blanks();
    const auto ends = [](unsigned char c) {
      return c == ',' || c == ']' || c <= ' ' || c == '}' || c == ')' || c == ';';
    };
    std::string_view word(rest_.begin(), std::ranges::find_if(rest_, ends));
    const std::size_t size = word.size();
    if (size > 2 && (word[0] == '"' || word[0] == '\'') && word.back() == word[0]) {
      word = word.substr(1, size - 2);
    }
    const auto value = word == "--" ? NAN : parse_field(word);  // NumPy prints a masked cell so.
    if (!value) expected("a number");
    rest_.remove_prefix(size);
    return *value;
  }

  std::string_view rest() {
    skip_blanks();
    return rest_;
  }

  [[noreturn]] void expected(std::string_view what) const {
    if (rest_.starts_with("...")) source_.fail(line_, not_a_number("..."));
    const std::string_view found = rest_.substr(0, 12);
    source_.fail(line_,
                 concat("expected ", what, ", not ",
                        rest_.empty() ? "the end of the file"
                                      : quote(found.substr(0, found.find_first_of("\r\n")))));
  }

  [[nodiscard]] std::size_t line() const { return line_; }

 private:
  void skip_blanks() {
    for (; !rest_.empty(); rest_.remove_prefix(1)) {
      if (rest_[0] == '#' || rest_.starts_with("//")) {
        rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
        if (rest_.empty()) return;
      }
      if (!is_white_space(rest_[0])) return;
      if (ends_line(rest_)) ++line_;
    }
  }

  const Source& source_;
  std::string_view rest_;
  std::size_t line_;
};

bool is_array_of_rows(Source& source, const LoadOptions& options) {
  return find_array(source.text(), options.legend) != std::string_view::npos;
}

/// Reads the numbers up to the end of a row. Commas are optional, and a last one may stay.
void read_bracketed_row(const Source& source, ArrayScanner& scanner, Reading& reading) {
  auto& cells = std::get<std::vector<double>>(reading.numbers);
  const std::size_t before = cells.size();
  reading.row_lines.push_back(scanner.line());
  for (; !scanner.sees("]});"); scanner.take(",")) {
    if (cells.size() - before == kMaxSide) {
      source.fail(scanner.line(), concat("a row may have at most ", kMaxSide, " values"));
    }
    cells.push_back(scanner.number());
  }
  const std::size_t width = cells.size() - before;
  if (before > 0 && width != static_cast<std::size_t>(reading.layers.width)) {
    source.fail(reading.row_lines.back(),
                concat("row ", reading.row_lines.size(), " has ", count_of(width, "value"),
                       ", but the first has ", reading.layers.width));
  }
  reading.set_size(source, static_cast<double>(width),
                   static_cast<double>(reading.row_lines.size()));
}

/// Reads rows that each have brackets of their own, until something else follows.
void read_bracketed_rows(const Source& source, ArrayScanner& scanner, Reading& reading) {
  for (; scanner.take(kOpeningBrackets); scanner.take(",")) {
    read_bracketed_row(source, scanner, reading);
    if (!scanner.take(kClosingBrackets)) scanner.expected("']'");
  }
}

Reading read_array_of_rows(Source& source, const LoadOptions& options) {
  ArrayScanner scanner(source, find_array(source.text(), options.legend));
  Reading reading{.numbers = large_vector<double>(std::ranges::count(source.text(), ',') + 1)};
  ArrayScanner inside = scanner;
  if (inside.take("{") && inside.sees("\"'")) scanner.expected("an array of rows");
  if (scanner.sees("[")) inside.take("[");
  if (inside.sees(kOpeningBrackets) || scanner.sees("(")) {
    scanner.take(kOpeningBrackets);
    read_bracketed_rows(source, scanner, reading);
    if (!scanner.take(kClosingBrackets)) scanner.expected("a row of numbers in brackets");
  } else if (inside.rest().find(';') < inside.rest().find(']')) {  // MATLAB's rows.
    scanner.take("[");
    for (; !scanner.take("]"); scanner.take(";")) read_bracketed_row(source, scanner, reading);
  } else {  // A loop printed each row.
    read_bracketed_rows(source, scanner, reading);
    if (reading.row_lines.size() == 1) inside.expected("a row of numbers in brackets");
  }
  if (!may_follow_array(scanner.rest())) scanner.expected("the end of the file");
  return reading;
}

}  // namespace

const Format kJsonRows{"json", is_array_of_rows, read_array_of_rows};

}  // namespace wayfield::io
