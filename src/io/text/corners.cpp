#include "io/text/corners.hpp"

#include <algorithm>
#include <cmath>

#include "io/text/lines.hpp"
#include "io/text/literal.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace io {
namespace {

class CornerReader {
 public:
  explicit CornerReader(std::string_view text) : rest_(text) {}

  [[nodiscard]] std::vector<Point> read() {
    // It may have been copied from a YAML file, with its key or its quotes.
    take("footprint:");
    const std::string_view quotes = take("\"") ? "\"" : take("'") ? "'" : "";
    const std::string_view all = rest_;
    std::string_view closing = open();
    if (!at_any_of(kOpeningBrackets) && !at_any_of(kClosingBrackets)) {
      rest_ = all;  // That bracket was the first corner's own.
      closing = "";
    }
    std::vector<Point> corners;
    while (at_any_of(kOpeningBrackets)) {
      corners.push_back(corner(corners.size() + 1));
      take(",");
    }
    const bool closed = take(closing) && take(quotes);
    take(",");
    if (closed && opening(rest_).empty() && !(corners.empty() && closing.empty())) return corners;
    expected(opening(rest_).empty() || at_any_of("]})\"'") ? "brackets and quotes that pair up"
                                                           : "brackets round each corner");
  }

 private:
  [[noreturn]] static void expected(std::string_view what) {
    throw Error(concat("[[X,Y],...] with ", what));
  }

  bool take(std::string_view word) {
    rest_ = opening(rest_);
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  [[nodiscard]] bool at_any_of(std::string_view marks) const {
    return opening(rest_).find_first_of(marks) == 0;
  }

  /// Takes an opening bracket, if one is next, and returns the one that closes it.
  std::string_view open() {
    for (std::size_t i = 0; i < kOpeningBrackets.size(); ++i) {
      if (take(kOpeningBrackets.substr(i, 1))) return kClosingBrackets.substr(i, 1);
    }
    return "";
  }

  [[nodiscard]] Point corner(std::size_t number) {
    const std::string_view closing = open();
    std::vector<double> numbers;
    while (!take(closing)) {
      if (rest_.empty() || at_any_of("[]{}()")) {
        expected(concat("one pair of brackets round corner ", number));
      }
      const std::string_view word = rest_.substr(0, rest_.find_first_of(", \t\r\n[]{}()"));
      const std::optional<double> value = parse_number(word);
      if (!value || !std::isfinite(*value)) {
        expected(concat("plain numbers in the map's units (corner ", number, " has ",
                        word.empty() ? "a gap" : quote(word), ")"));
      }
      numbers.push_back(*value);
      rest_.remove_prefix(word.size());
      take(",");
    }
    if (numbers.size() == 2) return {numbers[0], numbers[1]};
    expected(concat("two numbers in each corner (corner ", number, " has ", numbers.size(), ")"));
  }

  std::string_view rest_;
};

}  // namespace

std::vector<Point> to_corners(std::string_view text) { return CornerReader(text).read(); }

}  // namespace io

std::vector<Point> parse_footprint(std::string_view text) try {
  return io::to_corners(text);
} catch (const Error& wanted) {
  throw Error(io::concat("`footprint` is ", io::quote(text), ", but must be ", wanted.what()));
}

}  // namespace wayfield
