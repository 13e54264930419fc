#include "io/text/columns.hpp"

#include <algorithm>
#include <cmath>

#include "io/text/encoding.hpp"
#include "io/text/message.hpp"
#include "io/text/number_reader.hpp"

namespace wayfield::io {
namespace {

constexpr std::size_t kAbsent = std::string_view::npos;

struct Layout {
  char separator = ',';
  std::vector<std::size_t> positions{};  // Of each column among a row's fields.
  std::size_t width = 0;                 // The most fields that a row may have.
  std::string heading{};                 // Of the first column.
  std::string text_heading{};
  std::vector<std::string> other_headings{};
};

bool is_truth_word(std::string_view field) {
  if (field.empty() || is_digit(field.back())) return false;
  return lower_case(field) == "true" || lower_case(field) == "false";
}

std::string simplified(std::string_view heading) {
  std::string simple = lower_case(heading);
  std::erase_if(simple, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
  return simple;
}

std::optional<Layout> as_headings(const Source& source, const Line& line,
                                  std::span<const Column> columns) {
  Fields fields;
  for (const char separator : kSeparators) {
    // NumPy writes its header as a comment.
    split(line.text.substr(line.text.starts_with("# ") ? 2 : 0), separator, fields);
    Layout layout{.separator = separator, .width = fields.size()};
    std::size_t repeated = kAbsent;
    for (const Column& column : columns) {
      const std::vector<std::size_t> found = positions_of(column, fields);
      if (found.empty() && !column.is_text) break;
      if (found.size() > 1) repeated = found[1];
      layout.positions.push_back(found.empty() ? kAbsent : found[0]);
    }
    if (layout.positions.size() < columns.size()) continue;
    layout.heading = simplified(fields[layout.positions[0]]);
    if (columns.back().is_text && layout.positions.back() != kAbsent) {
      layout.text_heading = simplified(fields[layout.positions.back()]);
    }
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (std::ranges::count(layout.positions, i) == 0) {
        layout.other_headings.push_back(simplified(fields[i]));
      }
    }
    if (repeated == kAbsent) return layout;
    source.fail(line.number, concat("two columns are headed ", quote(fields[repeated])));
  }
  return std::nullopt;
}

/// R, and pandas when it prints, put a label before each row and give those no heading.
void allow_for_row_labels(const Line& headings, Lines lines, Layout& layout) {
  Fields fields;
  const auto row = next_record(lines, layout.separator, fields);
  if (!row || fields.size() != layout.width + 1) return;
  if (!row->text.starts_with("\"1\"") &&
      !(headings.text[0] == ' ' && layout.separator == ' ' && row->text[0] != ' '))
    return;
  ++layout.width;
  for (std::size_t& position : layout.positions) position += position != kAbsent ? 1 : 0;
}

/// Whether a first row of 0, 1, 2 and so on is the header that pandas gives to columns with no
/// names. Only the spelling of the other rows can tell, or an empty field over their labels.
bool is_numbered_header(const Source& source, const Line& line, Lines rest, char separator) {
  Fields fields;
  split(line.text, separator, fields);
  const std::size_t labels = fields[0].empty() ? 1 : 0;
  for (std::size_t i = labels; i < fields.size(); ++i) {
    if (fields[i] != concat(i - labels)) return false;
  }
  if (labels > 0) return true;
  if (!next_record(rest, separator, fields)) return false;
  const auto has_point = [](std::string_view field) { return field.find('.') != kAbsent; };
  if (std::ranges::all_of(fields, has_point)) return true;
  source.fail(line.number,
              concat(quote(line.text), " may be a header that numbers the columns. If it is, ",
                     "delete it; if not, put a line of headings above it"));
}

/// Leaves `lines` at the first row of values.
Layout find_layout(Source& source, Lines& lines, std::span<const Column> columns) {
  std::vector<std::string> wanted;
  for (const Column& column : columns) {
    if (!column.is_text) wanted.emplace_back(column.names.substr(0, column.names.find(' ')));
  }
  const std::optional<Line> first = Lines(lines).next_filled();
  if (!first) source.fail(source.text().empty() && source.size() > 4 ? "is not text" : "is empty");

  Lines ahead = lines;
  for (int count = 0; count < kMostTitleLines; ++count) {
    const auto line = ahead.next();
    if (!line) break;
    if (auto layout = as_headings(source, *line, columns)) {
      lines = ahead;
      allow_for_row_labels(*line, lines, *layout);
      return *layout;
    }
  }
  // Under headings that are not known, the order of the columns would be a guess.
  ahead = lines;
  Fields fields;
  const auto row = next_record(ahead, ',', fields);
  if (const auto separator = row ? numeric_separator(row->text) : std::nullopt) {
    split(row->text, *separator, fields);
    const bool may_have_flag = columns.back().is_flag;
    if (may_have_flag && fields.size() > 1 && is_truth_word(fields.back())) fields.pop_back();
    const std::size_t labels = fields.size() == wanted.size() + 1 && fields[0].empty() ? 1 : 0;
    Layout layout{.separator = *separator, .width = labels + wanted.size()};
    for (std::size_t i = 0; i < columns.size(); ++i) {
      layout.positions.push_back(columns[i].is_text ? kAbsent : labels + i);
    }
    if (fields.size() == layout.width) {
      if (may_have_flag) layout.positions.back() = layout.width++;
      if (is_numbered_header(source, *row, ahead, *separator)) lines = ahead;
      return layout;
    }
  }
  // In a long list of headings, the one that is missing would be hard to see.
  for (std::size_t i = 0; wanted.size() > 4 && i < wanted.size(); ++i) {
    std::vector<Column> rest(columns.begin(), columns.end());
    rest.erase(rest.begin() + std::ptrdiff_t(i));
    if (as_headings(source, *first, rest))
      source.fail(first->number, concat("lacks a column with the heading ", wanted[i]));
  }
  source.fail(first->number,
              concat("expected the headings ", list(wanted), ", not ", quote(first->text)));
}

/// Where a row opens with text, such as the name "# 1", a comment can look just like one.
void refuse_comments_like_rows(const Source& source, Lines lines, const Layout& layout,
                               std::span<const Column> columns) {
  Fields fields;
  while (const auto line = lines.next()) {
    if (!line->text.starts_with("# ")) continue;
    split(line->text, layout.separator, fields);
    bool is_row = fields.size() <= layout.width;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::size_t at = layout.positions[i];
      is_row = is_row && (columns[i].is_text || (at < fields.size() && parse_field(fields[at])));
    }
    if (!is_row) continue;
    source.fail(line->number, concat(quote(line->text), " may be a comment or a row. Delete it, ",
                                     "or put its first field in quotes"));
  }
}

/// A place may well be called Total, so the numbers must also be the sums of the rows above.
bool is_row_of_totals(const Fields& fields, std::span<const double> numbers,
                      std::span<const double> sums) {
  const auto is_near = [](double number, double sum) { return std::abs(number - sum) <= 0.01; };
  return std::ranges::equal(numbers, sums, is_near) &&
         std::ranges::any_of(fields, [](std::string_view field) {
           const std::string word = simplified(field);
           return word == "sum" || word.find("total") != kAbsent;
         });
}

}  // namespace

std::vector<std::size_t> positions_of(const Column& column, const Fields& headings) {
  Fields names;
  split(column.names, ' ', names);
  std::vector<std::size_t> found;
  for (std::size_t name = 0; name < names.size() && found.empty(); ++name) {
    for (std::size_t i = 0; i < headings.size(); ++i) {
      if (simplified(headings[i]) == simplified(names[name])) found.push_back(i);
    }
  }
  return found;
}

bool has_columns(Source& source, std::span<const Column> columns) try {
  Lines lines(source.text());
  return !find_layout(source, lines, columns).positions.empty();
} catch (const Error&) {
  return false;
}

void read_columns(Source& source, std::span<const Column> columns,
                  const std::function<void(const Record&)>& each) {
  Lines lines(source.text());
  const Layout layout = find_layout(source, lines, columns);
  refuse_comments_like_rows(source, lines, layout, columns);
  NumberReader reader(source, layout.separator);
  Fields fields;
  Record record;
  record.heading = layout.heading;
  record.text_heading = layout.text_heading;
  record.other_headings = layout.other_headings;
  std::vector<double> sums;
  std::size_t rows = 0;
  while (const auto line = next_record(lines, layout.separator, fields)) {
    // Files that were joined repeat their headings.
    const std::size_t first = layout.positions[0];
    if (first < fields.size() && !parse_field(fields[first]) &&
        as_headings(source, *line, columns).value_or(Layout{}).positions == layout.positions) {
      continue;
    }
    if (fields.size() > layout.width) {
      source.fail(line->number, concat("the row has ", fields.size(), " fields, but the table has ",
                                       count_of(layout.width, "column")));
    }
    record.numbers.clear();
    record.line = line->number;
    bool has_gap = false;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::size_t at = layout.positions[i];
      const std::string_view field = at < fields.size() ? fields[at] : "";
      if (columns[i].is_text) {
        record.text = field;
      } else if (field.empty() && (has_gap || columns[i].may_be_empty)) {
        has_gap = true;
        record.numbers.push_back(std::nan(""));
      } else if (field.empty() || is_truth_word(field)) {
        const std::string_view heading = columns[i].names.substr(0, columns[i].names.find(' '));
        source.fail(line->number,
                    concat(heading, field.empty() ? " is empty in " : " is no number in ",
                           quote(line->text)));
      } else if (!columns[i].endless.empty() && !parse_field(field)) {
        if (lower_case(field) != columns[i].endless)
          source.fail(line->number,
                      concat(not_a_number(field), ". For no end, write ", columns[i].endless));
        record.numbers.push_back(kInfinity);
      } else {
        if (columns[i].counts) reader.refuse_grouping(field, line->number);
        record.numbers.push_back(reader.read(field, line->number));
      }
    }
    if (++rows > 2 && is_row_of_totals(fields, record.numbers, sums)) {
      source.fail(line->number, concat(quote(line->text), " adds up the rows above it. Delete it"));
    }
    sums.resize(record.numbers.size());
    std::ranges::transform(sums, record.numbers, sums.begin(), std::plus());
    each(record);
  }
  reader.finish();
}

}  // namespace wayfield::io
