#include "io/text/amounts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "io/gis/units.hpp"
#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield::io {
namespace {

struct TypedUnit {
  std::string_view name;
  std::string_view base;
  double size;
};

constexpr std::array<TypedUnit, 8> kTypedUnits = {{{"d", "s", 86'400},
                                                   {"h", "s", 3600},
                                                   {"min", "s", 60},
                                                   {"s", "s", 1},
                                                   {"mi", "m", 1609.344},
                                                   {"km", "m", 1000},
                                                   {"m", "m", 1},
                                                   {"%", "%", 1}}};

std::optional<double> size_of_unit(std::string_view name, std::string_view base) {
  if (base == "km/h") return km_per_hour_in(name);
  const auto unit = std::ranges::find_if(kTypedUnits, [&](const TypedUnit& known) {
    return known.base == base && known.name == name;
  });
  return unit != kTypedUnits.end() ? std::optional(unit->size) : std::nullopt;
}

}  // namespace

std::optional<double> amount_in(std::string_view base, std::string_view word) {
  if (const auto plain = parse_number(trim(word)); plain && std::isfinite(*plain)) return plain;
  constexpr std::string_view kNumerals = "0123456789.";
  std::string rest = lower_case(word);
  std::erase(rest, ' ');
  double sum = 0;
  do {
    const std::size_t split = std::min(rest.find_first_not_of(kNumerals), rest.size());
    const std::size_t end = std::min(rest.find_first_of(kNumerals, split), rest.size());
    const auto number = parse_number(rest.substr(0, split));
    const auto size = size_of_unit(rest.substr(split, end - split), base);
    if (!number || !size || !std::isfinite(sum += *number * *size)) return std::nullopt;
    rest.erase(0, end);
  } while (!rest.empty());
  // 1.1 h is 3960 s, and not the 3960.0000000000005 that the product gives.
  return parse_number(rounded_text(sum, 14)).value_or(sum);
}

std::string_view amounts_taken(std::string_view base) {
  return base == "s"      ? "seconds, or a number with s, min, h or d"
         : base == "m"    ? "metres, or a number with m, km or mi"
         : base == "km/h" ? "km/h, or a number with mph, m/s or kn"
                          : "plain numbers";
}

std::string in_whole_units(double amount, std::string_view base) {
  for (const TypedUnit& unit : kTypedUnits) {
    if (unit.base == base && (unit.size == 1 || (amount != 0 && is_whole(amount / unit.size)))) {
      return concat(amount / unit.size, " ", unit.name);
    }
  }
  return concat(amount);
}

}  // namespace wayfield::io
