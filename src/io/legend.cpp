#include "io/legend.hpp"

#include <algorithm>
#include <set>

#include "io/text/encoding.hpp"
#include "io/text/lines.hpp"
#include "io/text/message.hpp"

namespace wayfield {

Legend parse_legend(std::string_view text) { return io::read_legend(text, false); }

Legend io::read_legend(std::string_view text, bool of_features) {
  Legend legend;
  std::set<std::string_view> keys;
  while (!text.empty()) {
    // A key has at least one character, so a comma or an equals sign can be one.
    std::size_t equals = text.find('=', 1);
    const std::size_t end = std::min(text.find(',', equals), text.size());
    // ">=5=wall" prices a range, while ">=5" prices the character '>'.
    if (equals < end && (text[equals - 1] == '>' || text[equals - 1] == '<')) {
      equals = text.substr(0, end).rfind('=');
    }
    const std::string_view spaced_key = text.substr(0, equals);
    const std::string_view key = io::trim(spaced_key).empty() ? " " : io::trim(spaced_key);
    if (equals == std::string_view::npos || (key.size() > 1 && key.find(',') != key.npos)) {
      throw Error(io::concat("`legend` takes KEY=COST or KEY=wall, not ",
                             io::quote(text.substr(0, text.find(',', 1)))));
    }
    const std::string_view value = io::trim(text.substr(equals + 1, end - equals - 1));
    const auto way = std::ranges::find(kNames<OneWay>, io::lower_case(value));
    const auto one_way =
        static_cast<OneWay>(way == kNames<OneWay>.end() ? 0 : way - kNames<OneWay>.begin());
    const auto cost = one_way != OneWay::none ? 1
                      : of_features           ? parse_feature_cost(value)
                                              : parse_cost(value);
    if (!cost) {
      throw Error(io::concat("`legend` gives ", io::quote(key), " the cost ", io::quote(value),
                             ", which is not a number, wall",
                             of_features ? " or skip" : ", east, south, west or north"));
    }
    if (!keys.insert(key).second) {
      throw Error(io::concat("`legend` names ", io::quote(key), " twice"));
    }
    legend.push_back({std::string(key), *cost, one_way});
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return legend;
}

namespace io {

std::optional<double> parse_cost(std::string_view text) {
  return lower_case(text) == "wall" ? kInfinity : parse_number(text);
}

std::optional<double> parse_feature_cost(std::string_view text) {
  return lower_case(text) == "skip" ? kSkipped : parse_cost(text);
}

std::string_view character_of(const LegendEntry& entry) {
  if (entry.key == kAnyKey) return {};
  return entry.key == "\\*" ? kAnyKey : entry.key;
}

std::vector<double> class_costs(const Legend& legend) {
  constexpr std::size_t kMostEntries = 65'000;  // Classes have 16 bits, and formats add their own.
  if (legend.size() > kMostEntries) {
    throw Error(concat("`legend` has ", legend.size(), " entries; the limit is ", kMostEntries));
  }
  std::vector<double> costs;
  for (const auto& [key, cost, one_way] : legend) {
    if (cost < 0) throw Error(concat("`legend` gives ", quote(key), " the negative cost ", cost));
    costs.push_back(cost < kInfinity ? cost : kInfinity);  // NaN is blocked too.
  }
  return costs;
}

bool has_one_way(const Legend& legend) {
  return std::ranges::any_of(legend,
                             [](const auto& entry) { return entry.one_way != OneWay::none; });
}

OneWay one_way_of(const Legend& legend, std::size_t cell_class) {
  return cell_class < legend.size() ? legend[cell_class].one_way : OneWay::none;
}

bool only_walls(std::span<const double> class_costs) {
  return std::ranges::all_of(class_costs,
                             [](double cost) { return cost == 1 || cost == kInfinity; });
}

std::vector<double> with_walls_open(std::vector<double> class_costs) {
  std::ranges::replace(class_costs, kInfinity, 1.0);
  return class_costs;
}

std::string unlisted(std::span<const std::string> values, std::string_view example) {
  const std::string fault =
      concat(list(values), values.size() == 1 ? " has" : " have", " no meaning. ");
  // A character that is shown by its code cannot be typed that way.
  if (printable(example) != example) {
    return concat(fault, "Take it out, or let `legend` price all the rest with '*=1'");
  }
  if (example == "*") example = "\\*";
  std::string one_way;
  for (const std::string_view entry : {">=east", "<=west", "^=north", "v=south"}) {
    if (example == entry.substr(0, 1)) one_way = concat("'", entry, "' for a one-way cell, ");
  }
  return concat(fault, "Give one with `legend`, such as ", one_way, "'", example, "=wall', '",
                example, "=5' or, for all the rest, '*=1'");
}

}  // namespace io
}  // namespace wayfield
