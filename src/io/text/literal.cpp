#include "io/text/literal.hpp"

#include <algorithm>

#include "io/text/lines.hpp"
#include "io/text/number.hpp"

namespace wayfield::io {
namespace {

bool is_name_character(char c) {
  return is_digit(c) || c == '_' || c == '.' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/// Without "name =" and "function(".
std::string_view without_code(std::string_view text) {
  const std::string_view line =
      text.substr(0, 80).substr(0, text.substr(0, 80).find_first_of("\r\n"));
  if (line.empty() || !is_name_character(line[0]) || is_digit(line[0])) return text;
  if (const std::size_t equals = line.find('='); equals < line.find('(')) {
    text = opening(text.substr(equals + 1));
  }
  const std::string_view head = text.substr(0, 80);
  const std::size_t name = std::ranges::find_if_not(head, is_name_character) - head.begin();
  return name > 0 && text.substr(name).starts_with('(') ? opening(text.substr(name + 1)) : text;
}

}  // namespace

std::size_t find_array(std::string_view text, const Legend& legend) {
  constexpr std::size_t kNoArray = std::string_view::npos;
  std::string_view start = opening(text);
  while (start.starts_with("//") || start.starts_with("# ")) {
    start = opening(start.substr(std::min(start.find_first_of("\r\n"), start.size())));
  }
  const std::string_view array = without_code(start);
  if (array.empty() || kOpeningBrackets.find(array[0]) == kNoArray ||
      std::ranges::count(legend, array.substr(0, 1), &LegendEntry::key) > 0) {
    return kNoArray;
  }
  const std::string_view inside = opening(array.substr(1));
  const bool is_bare = array.size() == start.size();
  const auto goes_on_with = [&](std::string_view any) { return inside.find_first_of(any) == 0; };
  // R heads the columns of a matrix [,1] and so on, and a title may open with any bracket.
  const bool is_array =
      goes_on_with("[{(") || (array[0] != '(' && goes_on_with("\"'")) ||
      (array[0] == '[' && (is_bare ? !goes_on_with(",") : array.find(';') < array.find(']')));
  return is_array ? text.size() - array.size() : kNoArray;
}

bool may_follow_array(std::string_view rest) {
  rest = opening(rest);
  if (rest.empty()) return true;
  return rest.find_first_of(",;)") == 0 && rest.find_first_of("[{") == std::string_view::npos &&
         rest.size() < 200;
}

}  // namespace wayfield::io
