#include "io/text/number_reader.hpp"

#include <algorithm>

#include "io/text/fields.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

constexpr std::size_t kNoMark = std::string_view::npos;

/// One to three digits, the mark, and three more: 1,234 may be a thousand and more.
bool may_group_thousands(std::string_view field, std::size_t mark) {
  const std::size_t first = field.find_first_of("0123456789");
  return first < mark && mark - first <= 3 && field[first] != '0' && field.size() - mark == 4 &&
         std::ranges::all_of(field.substr(mark + 1), is_digit);
}

/// Such as 1,200.25 or 1 200: a number but for a mark before three of its digits.
bool groups_thousands(std::string_view field) {
  const std::size_t mark = field.find_first_not_of("+-0123456789");
  const std::size_t group = field.find_first_of("0123456789", mark);
  return group != kNoMark && field.find_first_not_of("+-0123456789,.' \u00a0\u202f") == kNoMark &&
         may_group_thousands(concat(field.substr(0, mark), ",", field.substr(group, 3)), mark);
}

}  // namespace

std::string not_a_number(std::string_view field) {
  if (field == "..." || field == "..") {
    return "'...' stands for cells that were left out in printing. Save the whole array instead";
  }
  return concat(
      quote(field), " is not a number",
      groups_thousands(field) ? " as it stands. Save it with no thousands separator" : "");
}

std::string not_a_cell(std::string_view field) {
  if (field == "S" || field == "E" || field == "G") {
    return concat(not_a_number(field),
                  ". Write the cell's number there, and give the place to `starts` or `goals`");
  }
  if (std::ranges::any_of(field, is_digit) || field.starts_with("..")) return not_a_number(field);
  return concat(not_a_number(field), ", and among numbers `legend` cannot name it. ",
                "Write a number there, or nan for a wall");
}

double NumberReader::read(std::string_view field, std::size_t line) {
  if (const auto number = parse_number(field)) {
    const std::size_t point = grouping_point_ || field.size() < 2 ? kNoMark : field.find('.');
    has_point_ = has_point_ || point != kNoMark;
    if (point != kNoMark && may_group_thousands(field, point)) grouping_point_ = {field, line};
    return *number;
  }
  const auto number = parse_field(field);
  if (!number) source_.fail(line, refusal_(field));
  if (field.find(',') == kNoMark) return *number;
  if (!may_group_thousands(field, field.find(','))) {
    comma_is_decimal_ = true;
  } else if (!grouping_comma_) {
    grouping_comma_ = {field, line};
  }
  return *number;
}

void NumberReader::refuse_grouping(std::string_view field, std::size_t line) const {
  const std::size_t mark = field.find_first_of(separator_ == ',' ? "," : ".,");
  if (mark == kNoMark || !may_group_thousands(field, mark)) return;
  source_.fail(line, concat(quote(field), " is ambiguous: its mark may start decimals or group ",
                            "thousands. Save the column as whole numbers, with no mark"));
}

void NumberReader::finish() const {
  std::optional<Line> doubtful;
  if (grouping_comma_ && (has_point_ || (!comma_is_decimal_ && separator_ != ';'))) {
    doubtful = grouping_comma_;
  } else if (comma_is_decimal_) {
    doubtful = grouping_point_;
  }
  if (!doubtful) return;
  source_.fail(doubtful->number,
               concat(quote(doubtful->text), " is ambiguous: its mark may start decimals or group ",
                      "thousands. Save the table with decimal points and no grouping"));
}

}  // namespace wayfield::io
