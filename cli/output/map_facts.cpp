#include "output/map_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "io/answers/floors.hpp"
#include "io/gis/whereabouts.hpp"
#include "io/stored_rules.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "terminal/console.hpp"
#include "wayfield/io.hpp"

namespace wayfield::cli {
namespace {

using Json = nlohmann::ordered_json;

Json number(double value) {
  if (!std::isfinite(value)) return nullptr;
  if (io::is_whole(value) && std::abs(value) < 0x1p53) return static_cast<std::int64_t>(value);
  return value;
}

Json pair(double first, double second) { return Json::array({number(first), number(second)}); }

Json cells(const std::vector<Cell>& marked, const Grid& grid) {
  Json list = Json::array();
  for (const auto [x, y, z] : grid.voxels(marked))
    list.push_back(grid.is_volume() ? Json::array({x, y, z}) : pair(x, y));
  return list;
}

struct Range {
  double low = kInfinity;
  double high = -kInfinity;

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
};

void describe_cells(const Map& map, Json& facts) {
  const Grid& grid = map.grid;
  const bool only_walls =
      !grid.has_costs() && !grid.has_classes() && !grid.has_heights() && !grid.has_friction();
  std::int64_t blocked = only_walls ? io::count_blocked(grid) : 0;
  Range costs;
  Range heights;
  Range friction;
  for (int y = 0; !only_walls && y < grid.rows(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      const double charge = map.grid.cost_at({x, y}, map.rules);
      if (charge == kInfinity) {
        ++blocked;
        continue;
      }
      costs.add(charge);
      heights.add(grid.height_at({x, y}));
      friction.add(grid.friction_at({x, y}));
    }
  }
  facts["blocked"] = blocked;
  facts["costs"] = grid.has_costs() || grid.has_classes() ? pair(costs.low, costs.high) : Json();
  facts["heights"] = grid.has_heights() ? pair(heights.low, heights.high) : Json();
  if (grid.has_friction()) facts["friction"] = pair(friction.low, friction.high);
}

void describe_frame(const Map& map, Json& facts) {
  const auto [low, high] =
      io::bounds_of(io::outline({map.grid.width(), map.grid.height(), map.frame}));
  facts["extent"] = Json::array({pair(low.x, low.y), pair(high.x, high.y)});
  facts["crs_name"] = map.frame->crs.empty() ? Json() : Json(io::crs_name(map.frame->crs));
}

Json json_of(double value) { return number(value); }
Json json_of(std::optional<double> value) { return number(value.value_or(kInfinity)); }
Json json_of(std::optional<int> count) { return json_of(std::optional<double>(count)); }
Json json_of(KeepAway away) { return pair(away.reach, away.weight); }
Json json_of(const std::vector<double>& values) { return values; }

Json json_of(const std::vector<Leap>& leaps) {
  Json list = Json::array();
  for (const auto& [x, y, length] : leaps) {
    list.push_back(length ? Json::array({x, y, number(*length)}) : pair(x, y));
  }
  return list;
}

Json json_of(const std::vector<Point>& outline) {
  Json list = Json::array();
  for (const auto [x, y] : outline) list.push_back(pair(x, y));
  return list;
}

Json json_of(const std::vector<GradeCost>& table) {
  Json list = Json::array();
  for (const auto [grade, cost] : table) list.push_back(pair(grade, cost));
  return list;
}

template <class Enum>
  requires std::is_enum_v<Enum>
Json json_of(Enum value) {
  return kNames<Enum>[static_cast<std::size_t>(value)];
}

void describe_shapes(const Grid& grid, Json& facts) {
  std::int64_t one_way = 0;
  for (int y = 0; grid.has_one_way_cells() && y < grid.rows(); ++y) {
    for (int x = 0; x < grid.width(); ++x) one_way += grid.one_way_at({x, y}) != OneWay::none;
  }
  facts["hex"] = json_of(grid.hex());
  facts["wrap"] = json_of(grid.wrap());
  facts["fences"] = grid.fences().size();
  facts["links"] = grid.links().size();
  facts["one_way"] = one_way;
}

Json describe(const Rules& rules) {
  Json facts;
  for_each_rule(rules, [&](const RuleInfo& info, const auto& value) {
    if (*info.group != '\0') facts[info.name] = json_of(value);
  });
  return facts;
}

Json describe(const Map& map) {
  Json facts;
  facts["format"] = map.format;
  facts["width"] = map.grid.width();
  facts["height"] = map.grid.height();
  if (map.grid.is_volume()) facts["depth"] = map.grid.depth();
  const CellSize size = map.grid.cell_size(map.grid.height() / 2);
  facts["cell_size"] = pair(size.x, size.y);
  if (map.grid.is_volume()) facts["cell_size"].push_back(number(map.grid.cell_depth()));
  if (map.frame) describe_frame(map, facts);
  describe_cells(map, facts);
  describe_shapes(map.grid, facts);
  facts["rules"] = describe(map.rules);
  facts["starts"] = cells(map.starts, map.grid);
  facts["goals"] = cells(map.goals, map.grid);
  facts["places"] = Json::array();
  for (const Marker& marker : map.markers) facts["places"].push_back(marker.name);
  return facts;
}

/// A pair as the command line has it, and the first few of a list.
std::string in_words(const Json& value) {
  constexpr std::size_t kMostListed = 8;
  if (value.is_string()) return io::printable(value.get<std::string>());
  if (value.empty()) return "none";
  if (value.is_number_float()) return fmt::format("{:.10g}", value.get<double>());
  if (!value.is_array()) return value.dump();
  std::string text;
  for (std::size_t i = 0; i < std::min(value.size(), kMostListed); ++i) {
    text += (i == 0 ? "" : value[i].is_array() ? " " : ",") + in_words(value[i]);
  }
  if (value.size() > kMostListed) text += io::concat(" and ", value.size() - kMostListed, " more");
  return text;
}

/// The number of moves, and each rule that differs from the library's default.
std::string as_flags(const Rules& rules) {
  std::string text;
  for (const auto& [info, values, form, is_default] : io::rule_texts(rules)) {
    if (*info.group == '\0' || (is_default && std::string_view(info.name) != "moves")) continue;
    for (const std::string& value : values) text += " " + io::flag_for(info.name) + " " + value;
  }
  return text.substr(1);
}

/// Most maps have none of these, and a line for each would only be in the way.
bool is_unremarkable(const std::string& key, const Json& value) {
  constexpr std::array kRare = {"hex", "wrap", "fences", "links", "one_way", "places"};
  return std::ranges::count(kRare, key) > 0 && (value == "none" || value == 0 || value.empty());
}

void print_lines(const Json& facts, const Rules& rules) {
  for (const auto& [key, value] : facts.items()) {
    if (value.is_null() || is_unremarkable(key, value)) continue;
    std::string words = key == "rules" ? as_flags(rules) : in_words(value);
    if (key == "costs" || key == "heights" || key == "extent")
      words = in_words(value[0]) + " to " + in_words(value[1]);
    std::string label = key;
    std::ranges::replace(label, '_', ' ');
    print(fmt::format("{:<10} {}\n", label, words));
  }
}

}  // namespace

void print_facts(const Map& map, bool json) {
  const Json facts = describe(map);
  json ? print(facts.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n")
       : print_lines(facts, map.rules);
}

}  // namespace wayfield::cli
