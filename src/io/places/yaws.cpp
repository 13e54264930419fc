#include "io/places/yaws.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"
#include "wayfield/headings.hpp"

namespace wayfield::io {

std::optional<TypedPlace> as_typed_place(std::string_view text, bool volume) {
  std::vector<double> numbers;
  for (std::size_t first = 0; first <= text.size();) {
    const std::size_t end = std::min(text.find(',', first), text.size());
    const std::optional<double> number = parse_number(trim(text.substr(first, end - first)));
    if (!number || !std::isfinite(*number)) return std::nullopt;
    numbers.push_back(*number);
    first = end + 1;
  }
  const std::size_t axes = volume ? 3 : 2;
  if (numbers.size() == axes + 2 && std::abs(numbers.back()) == 1) numbers.pop_back();
  if (numbers.size() < 2 || numbers.size() > axes + 1) return std::nullopt;
  TypedPlace place{{numbers[0], numbers[1]}};
  if (volume && numbers.size() > 2) place.z = numbers[2];
  if (numbers.size() > axes) place.yaw = numbers[axes];
  return place;
}

Point offset_of(Point pose, Cell cell, const Locator& locator, MapView map) {
  if (map.frame != nullptr) return locator.offsets({&pose, 1})[0];
  return {pose.x - cell.x, pose.y - cell.y};
}

void check_yaw_has_use(std::string_view ends, const Rules& rules, bool smooth) {
  if (rules.turn_radius || (!smooth && rules.moves != kAnyAngle)) return;
  throw Error(concat(ends, " has a yaw, but the straight legs of ",
                     smooth ? "`smooth`" : "`moves` any",
                     " cannot keep to one; leave out one of the two, or give a `turn_radius`"));
}

std::optional<double> shared_heading(std::span<const Place> places, std::optional<double> given,
                                     bool are_goals) {
  const auto has_yaw = [](const Place& place) { return place.heading.has_value(); };
  if (std::ranges::none_of(places, has_yaw)) return given;
  const char* const ends = are_goals ? "`goals`" : "`starts`";
  if (given) {
    throw Error(concat(ends, " has a yaw, and ", are_goals ? "`goal_heading`" : "`start_heading`",
                       " gives a heading too; leave one of them out"));
  }
  const std::optional<double> heading = places[0].heading;
  if (std::ranges::count(places, heading, &Place::heading) == std::ssize(places)) return heading;
  throw Error(concat("the places of ", ends, " differ in their yaws, but share one heading. Give ",
                     "each the same yaw, or ask for their routes in a batch"));
}

std::optional<std::string> check_unread_yaws(std::span<const std::string> unread,
                                             const Rules& rules, std::string_view way_out) {
  for (const std::string& column : unread) {
    for (const std::string_view word : {"yaw", "heading", "theta"}) {
      if (lower_case(column).find(word) == std::string::npos) continue;
      std::string problem = concat("the column ", quote(column), " is not read. ", way_out);
      if (turn_rule_in(rules).empty()) return problem;
      throw Error(problem);
    }
  }
  return std::nullopt;
}

}  // namespace wayfield::io
