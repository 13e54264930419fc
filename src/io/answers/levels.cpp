#include "io/answers/levels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/text/encoding.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"
#include "wayfield/areas.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

struct LevelUnit {
  std::string_view name;
  std::string_view of_cost;  ///< As `cost_unit` gives it.
  double size;
};

constexpr std::array<LevelUnit, 7> kLevelUnits = {{{"d", "s", 86'400},
                                                   {"h", "s", 3600},
                                                   {"min", "s", 60},
                                                   {"s", "s", 1},
                                                   {"mi", "m", 1609.344},
                                                   {"km", "m", 1000},
                                                   {"m", "m", 1}}};

[[noreturn]] void refuse_level(std::string_view word, std::string_view cost) {
  throw Error(io::concat(
      "`levels`: ", io::quote(word), " is no level here. ",
      cost == "s"   ? "The cost is a time: give seconds, or a number with s, min, h or d"
      : cost == "m" ? "The cost is a length: give metres, or a number with m, km or mi"
                    : "The cost is neither a time nor a length in metres: give plain numbers"));
}

/// A number, or a sum of numbers with units.
double level_of(std::string_view word, std::string_view cost) {
  if (const auto plain = io::parse_number(word); plain && std::isfinite(*plain)) return *plain;
  constexpr std::string_view kDigits = "0123456789.";
  std::string rest = io::lower_case(word);
  std::erase(rest, ' ');
  double level = 0;
  do {
    const std::size_t split = std::min(rest.find_first_not_of(kDigits), rest.size());
    const std::size_t end = std::min(rest.find_first_of(kDigits, split), rest.size());
    const auto number = io::parse_number(rest.substr(0, split));
    const auto unit = std::ranges::find_if(kLevelUnits, [&](const LevelUnit& known) {
      return known.of_cost == cost && known.name == rest.substr(split, end - split);
    });
    if (!number || unit == kLevelUnits.end()) refuse_level(word, cost);
    level += *number * unit->size;
    rest.erase(0, end);
  } while (!rest.empty());
  // 1.1 h is 3960 s, and not the 3960.0000000000005 that the product gives.
  return io::parse_number(io::rounded_text(level, 14)).value_or(level);
}

}  // namespace

std::vector<double> parse_levels(std::string_view text, MapView map, double max_cost) {
  io::Fields words;
  io::split(text, ',', words);
  if (words.empty()) refuse_level(text, cost_unit(map));
  std::vector<double> levels;
  for (const std::string_view word : words) {
    levels.push_back(level_of(word, cost_unit(map)));
    if (levels.back() <= max_cost) continue;
    throw Error(io::concat("`levels`: ", io::quote(word), " is beyond the `max_cost` of ", max_cost,
                           ", where the field ends. Raise that to ", levels.back(), " or more"));
  }
  return levels;
}

std::string io::level_text(double level, MapView map) {
  const std::string_view cost = cost_unit(map);
  for (const LevelUnit& unit : kLevelUnits) {
    if (unit.of_cost == cost && (unit.size == 1 || (level != 0 && is_whole(level / unit.size)))) {
      return concat(level / unit.size, " ", unit.name);
    }
  }
  return concat(level);
}

}  // namespace wayfield
