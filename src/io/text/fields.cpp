#include "io/text/fields.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "io/text/encoding.hpp"
#include "io/text/number.hpp"

namespace wayfield::io {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;

/// Just past the quote that closes the one at `open`; a doubled quote stands for itself.
std::size_t past_quotes(std::string_view line, std::size_t open) {
  std::size_t at = open;
  do {
    at = line.find('"', at + 1);
    if (at == kNotFound) return kNotFound;
  } while (++at < line.size() && line[at] == '"');
  return at;
}

/// False if a quote is left open.
bool split_quoted(std::string_view line, char separator, Fields& fields) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  const auto separates = [&](char c) { return separator == ' ' ? is_blank(c) : c == separator; };
  bool closed = true;
  fields.clear();
  for (std::size_t at = 0; at < line.size(); ++at) {
    while (at < line.size() && is_blank(line[at]) && (separator != '\t' || line[at] == ' ')) ++at;
    const std::size_t start = at;
    if (at < line.size() && line[at] == '"') {
      const std::size_t end = past_quotes(line, at);
      closed = closed && end != kNotFound;
      if (end != kNotFound) at = end;
    }
    while (at < line.size() && !separates(line[at])) ++at;
    std::string_view field = line.substr(start, at - start);
    if (field.empty() || !is_digit(field.front()) || !is_digit(field.back())) {
      field = trim(field);
      if (field.size() > 1 && field.front() == field.back() &&
          (field[0] == '"' || field[0] == '\'')) {
        field = trim(field.substr(1, field.size() - 2));
      }
    }
    fields.push_back(field);
  }
  if (separator == ' ') {
    if (!fields.empty() && fields.back().empty() && is_blank(line.back())) fields.pop_back();
  } else if (line.ends_with(separator)) {
    fields.emplace_back();
  }
  return closed;
}

}  // namespace

void split_all(std::string_view line, char separator, Fields& fields) {
  split_quoted(line, separator, fields);
}

void split(std::string_view line, char separator, Fields& fields) {
  split_all(line, separator, fields);
  fields.resize(filled_size(fields));
}

std::size_t filled_size(const Fields& fields) {
  std::size_t size = fields.size();
  while (size > 0 && fields[size - 1].empty()) --size;
  return size;
}

std::optional<Line> next_row(Lines& lines, char separator, Fields& fields) {
  constexpr int kMostLinesInAField = 100;
  while (auto line = lines.next()) {
    if (line->text.starts_with("# ") || line->text == "#") continue;
    bool closed = split_quoted(line->text, separator, fields);
    for (int joined = 0; !closed && joined < kMostLinesInAField; ++joined) {
      const auto more = lines.next();
      if (!more) break;
      line->text = {line->text.data(), more->text.data() + more->text.size()};
      closed = split_quoted(line->text, separator, fields);
    }
    // The rows that a stray quote swallowed must not vanish, so they become one bad field.
    if (!closed) fields.assign(1, line->text);
    return line;
  }
  return std::nullopt;
}

std::optional<Line> next_record(Lines& lines, char separator, Fields& fields) {
  while (const auto line = next_row(lines, separator, fields)) {
    fields.resize(filled_size(fields));
    if (!fields.empty()) return line;
  }
  return std::nullopt;
}

std::optional<double> parse_field(std::string_view field) {
  constexpr std::string_view kMinusSign = "\u2212";
  constexpr std::array<std::string_view, 6> kMissing = {"na",   "n/a",  "#n/a",
                                                        "<na>", "null", "none"};
  if (const auto number = parse_number(field)) return number;
  std::string word = lower_case(field);
  if (word == "true" || word == "false") return word == "true" ? 1 : 0;
  if (std::ranges::count(kMissing, word) > 0) return NAN;
  if (word.starts_with(kMinusSign)) word.replace(0, kMinusSign.size(), "-");
  const std::size_t comma = word.find(',');
  if (comma > 0 && comma < word.size() - 1) word[comma] = '.';
  return parse_number(word);
}

std::vector<double> parse_numbers(std::string_view text) {
  Fields fields;
  split_all(text, ',', fields);
  std::vector<double> numbers;
  for (const std::string_view field : fields) {
    const auto number = parse_number(field);
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

std::optional<char> numeric_separator(std::string_view line) {
  const auto is_number = [](std::string_view field) { return field.empty() || parse_field(field); };
  Fields fields;
  for (const char separator : kSeparators) {
    if (separator != ' ' && trim(line).find(separator) == kNotFound) continue;
    split(line, separator, fields);
    if (!fields.empty() && std::ranges::all_of(fields, is_number)) return separator;
  }
  return std::nullopt;
}

}  // namespace wayfield::io
