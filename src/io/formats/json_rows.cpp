// A JSON array of rows of numbers. null is blocked, and false and true are 0 and 1. So little of
// JSON is read here without a library, which keeps it in builds that have only a compiler.

#include <algorithm>

#include "io/formats.hpp"
#include "io/large_vector.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

class Scanner {
 public:
  explicit Scanner(Source& source) : source_(source), rest_(source.text()) {}

  bool take(char mark) {
    skip_blanks();
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// After an item: whether another follows before the closing bracket. A last comma may stay.
  bool more() {
    if (take(',')) return !take(']');
    if (!take(']')) expected("',' or ']'");
    return false;
  }

  double number() {
    skip_blanks();
    const auto ends = [](char c) { return c == ',' || c == ']' || c <= ' '; };
    std::string_view word(rest_.begin(), std::ranges::find_if(rest_, ends));
    const std::size_t size = word.size();
    if (size > 2 && word.front() == '"' && word.back() == '"') word = word.substr(1, size - 2);
    auto value = parse_number(word);
    if (!value && lower_case(word) == "true") value = 1;
    if (!value && lower_case(word) == "false") value = 0;
    if (!value) expected("a number");
    rest_.remove_prefix(size);
    return *value;
  }

  bool at_end() {
    skip_blanks();
    return rest_.empty();
  }

  [[noreturn]] void expected(std::string_view what) const {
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
      if (rest_.starts_with("//")) {
        rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
        if (rest_.empty()) return;
      }
      if (!is_white_space(rest_[0])) return;
      if (ends_line(rest_)) ++line_;
    }
  }

  const Source& source_;
  std::string_view rest_;
  std::size_t line_ = 1;
};

bool recognises(Source& source, const LoadOptions& options) {
  const bool is_ground = std::ranges::count(options.legend, "[", &LegendEntry::key) > 0;
  Scanner scanner(source);
  return !is_ground && (scanner.take('[') || (scanner.take('{') && scanner.take('"')));
}

Reading read(Source& source, const LoadOptions& /*options*/) {
  Scanner scanner(source);
  Reading reading;
  auto& cells = reading.numbers.emplace<std::vector<double>>();
  cells = large_vector<double>(std::ranges::count(source.text(), ',') + 1);
  if (!scanner.take('[')) scanner.expected("an array of rows");
  for (bool more_rows = !scanner.take(']'); more_rows; more_rows = scanner.more()) {
    if (!scanner.take('[')) scanner.expected("a row of numbers in brackets");
    const std::size_t before = cells.size();
    reading.row_lines.push_back(scanner.line());
    for (bool more = !scanner.take(']'); more; more = scanner.more()) {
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
  if (!scanner.at_end()) scanner.expected("the end of the file");
  if (cells.empty()) source.fail("is empty: it has no cells");
  return reading;
}

}  // namespace

const Format kJsonRows{"json", recognises, read};

}  // namespace wayfield::io
