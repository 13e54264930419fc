#include "io/tables/start.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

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
         (first[0] == '.' && is_digit(first[1])) || lower == 'n' || lower == 'i' || lower == 't' ||
         lower == 'f';
}

// Every map of characters passes through these two, and `find_first_of` is many times slower.

std::size_t first_separator(std::string_view line) {
  return std::min({line.find(','), line.find(';'), line.find('\t')});
}

bool holds_digit(std::string_view line) {
  std::uint8_t found = 0;
  for (const char c : line) found |= static_cast<std::uint8_t>(is_digit(c));
  return found != 0;
}

/// Whether the fields are a name, and then numbers or empty ones.
bool is_labelled_row(const Fields& fields) {
  if (fields.size() < 2 || fields[0].empty() || is_number(fields[0])) return false;
  return std::all_of(fields.begin() + 1, fields.end(),
                     [](std::string_view field) { return field.empty() || is_number(field); });
}

/// Such as "north,1,2", which is no row of a character map.
bool opens_with_name(std::string_view line) {
  const std::size_t end = first_separator(line);
  if (end == kNone || end < 2 || (line[0] | 0x20) < 'a' || (line[0] | 0x20) > 'z') return false;
  Fields fields;
  split(line, line[end], fields);
  return fields.size() > 2 && is_labelled_row(fields);
}

/// The separator under which `line` is a labelled row, and `above` has headings for it.
std::optional<char> labelled_separator(std::string_view above, std::string_view line) {
  if (above.empty() || is_digit(line[0]) || (first_separator(line) == kNone && !holds_digit(line)))
    return std::nullopt;
  Fields headings;
  Fields fields;
  for (const char separator : kSeparators) {
    split_all(line, separator, fields);
    if (!is_labelled_row(fields) || fields[0][0] == '#') continue;
    split_all(above, separator, headings);
    if (headings.size() < 2 || headings.back().empty() || is_number(headings[0])) continue;
    const auto names = std::span(headings).subspan(1);
    if (std::ranges::any_of(names, is_number) && !fields_count_up(names)) continue;
    // A name alone may be a title, unless it stands under an empty heading.
    if (filled_size(fields) == 1 && !headings[0].empty()) continue;
    const bool fits = headings.size() == fields.size() || headings.size() + 1 == fields.size();
    if (fits) return separator;
  }
  return std::nullopt;
}

/// Whether a line of numbers is the headings over rows that open with a label.
bool heads_labelled_rows(const Fields& headings, const Fields& next) {
  if (next.size() == headings.size()) return headings[0].empty() && is_labelled_row(next);
  // When pandas prints a table, the labels have no heading.
  return next.size() == headings.size() + 1 && headings.size() > 1 && headings[0] == "0" &&
         fields_count_up(headings) && (next[0] == "0" || is_labelled_row(next));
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
  std::string_view above;
  for (int count = 0; count < kMostTitleLines; ++count) {
    const auto line = lines.next_filled();
    if (!line) break;
    const std::string_view text = line->text.substr(0, 4096);
    if (named_table && first_separator(text) != kNone) return true;
    if (labelled_separator(std::exchange(above, text), text)) return true;
    if (opens_with_name(text)) return true;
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
    has_digits = has_digits || holds_digit(text);
    only_digits = only_digits && std::ranges::all_of(text, is_digit);
  }
  return all_numbers && has_digits && !only_digits;
}

bool fields_count_up(std::span<const std::string_view> fields) {
  const std::size_t first = !fields.empty() && fields[0] == "1" ? 1 : 0;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields[i] != std::to_string(first + i)) return false;
  }
  return !fields.empty();
}

TableStart find_table_start(Source& source) {
  Lines lines(source.text());
  Fields fields;
  std::optional<Line> likeliest;
  std::optional<TableStart> labelled;
  std::string_view above;
  for (int count = 0; count < kMostTitleLines; ++count) {
    const auto line = lines.next();
    if (!line) break;
    refuse_vast_row(source, *line);
    if (const auto separator = numeric_separator(line->text)) {
      split_all(line->text, *separator, fields);
      Fields next;
      const auto below = next_row(lines, *separator, next);
      if (below && heads_labelled_rows(fields, next)) {
        return {below->number, *separator, next.size(), true};
      }
      return {line->number, *separator, fields.size()};
    }
    const auto separator = labelled_separator(std::exchange(above, line->text), line->text);
    if (separator && !labelled) {
      split_all(line->text, *separator, fields);
      labelled = {line->number, *separator, fields.size(), true};
    }
    if (count < 2 && !(likeliest && may_open_with_number(likeliest->text))) likeliest = line;
  }
  if (labelled) return *labelled;
  const char separator = *std::ranges::find_if(
      kSeparators, [&](char c) { return c == ' ' || likeliest->text.find(c) != kNone; });
  split(likeliest->text, separator, fields);
  const auto bad = std::ranges::find_if(fields, [](auto f) { return !f.empty() && !is_number(f); });
  if (bad == fields.end() || std::ranges::none_of(source.text(), is_digit)) {
    source.fail("is empty: it has no row of numbers");
  }
  source.fail(likeliest->number, concat(not_a_cell(*bad), "; a column of labels needs headings"));
}

}  // namespace wayfield::io
