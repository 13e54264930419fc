#include "io/formats/table_start.hpp"

#include <algorithm>

#include "io/text/message.hpp"
#include "io/text/number_reader.hpp"
#include "wayfield/grid.hpp"

namespace wayfield::io {
namespace {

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

/// Splitting a row far past the limit would take many times its size in memory.
void refuse_vast_row(const Source& source, const Line& line) {
  constexpr std::size_t kMostRuns = 3 * std::size_t{kMaxSide};  // 1.5e3 has three runs of digits.
  if (line.text.size() <= 2 * kMostRuns) return;
  std::size_t runs = 0;
  for (std::size_t i = 1; i < line.text.size() && runs <= kMostRuns; ++i) {
    runs += is_digit(line.text[i]) && !is_digit(line.text[i - 1]) ? 1 : 0;
  }
  if (runs <= kMostRuns) return;
  source.fail(line.number, concat("a row may have at most ", kMaxSide, " values"));
}

}  // namespace

bool is_table(Source& source) {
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
    refuse_vast_row(source, *line);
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
  if (bad == fields.end() || std::ranges::none_of(source.text(), is_digit)) {
    source.fail("is empty: it has no row of numbers");
  }
  source.fail(likeliest->number, concat(not_a_number(*bad), ". A map's table holds only ",
                                        "numbers, with no column of labels"));
}

}  // namespace wayfield::io
