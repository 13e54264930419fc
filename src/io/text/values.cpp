#include "io/text/values.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/reservations.hpp"

namespace wayfield::io {
namespace {

std::optional<double> as_finite(std::string_view text) {
  const auto number = parse_number(trim(text));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace

double to_number(std::string_view text) {
  const auto number = as_finite(text);
  if (!number) throw Error("a number");
  return *number;
}

double to_amount(std::string_view text) {
  const auto number = as_finite(text);
  if (!number || *number < 0) throw Error("a number of 0 or more");
  return *number;
}

double to_limit(std::string_view text) {
  if (lower_case(text) == "none" || parse_number(text) == kInfinity) return kInfinity;
  const auto number = as_finite(text);
  if (!number || *number < 0) throw Error("a number of 0 or more, or none");
  return *number;
}

int to_whole(std::string_view text, int least, int most) {
  const auto number = as_finite(text);
  if (!number || !is_whole(*number) || *number < least || *number > most) {
    throw Error(concat("a whole number from ", least, " to ", most));
  }
  return static_cast<int>(*number);
}

std::int64_t to_count(std::string_view text, int least) {
  const auto number = as_finite(text);
  if (!number || !is_whole(*number) || *number < least || *number > double(kMaxTick)) {
    throw Error(concat("a whole number from ", least, " to ", kMaxTick));
  }
  return static_cast<std::int64_t>(*number);
}

std::optional<Point> as_pair(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return std::nullopt;
  const auto x = as_finite(text.substr(0, comma));
  const auto y = as_finite(text.substr(comma + 1));
  return x && y ? std::optional<Point>({*x, *y}) : std::nullopt;
}

std::size_t position_among(std::string_view text, Names names) {
  const auto found = std::ranges::find(names, lower_case(text));
  if (found != names.end()) return found - names.begin();
  throw Error(list(std::vector<std::string>(names.begin(), names.end()), "or"));
}

std::string form_of(Names names) {
  std::string form;
  for (const std::string_view name : names) form += concat(form.empty() ? "" : "|", name);
  return form;
}

}  // namespace wayfield::io
