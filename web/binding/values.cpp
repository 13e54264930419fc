#include "values.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "io/text/fields.hpp"
#include "io/text/message.hpp"
#include "wayfield/io.hpp"

namespace wayfield::web {
namespace {

/// Which of the names an option holds, unless it is empty.
template <class Choice>
std::optional<Choice> chosen(const val& option, std::string_view title,
                             std::span<const std::string_view> names = kNames<Choice>) {
  const auto text = option.as<std::string>();
  if (text.empty()) return std::nullopt;
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) throw Error(io::concat("`", title, "` cannot be ", io::quote(text)));
  return static_cast<Choice>(found - names.begin());
}

}  // namespace

val from_cells(const std::vector<Cell>& cells) {
  static_assert(sizeof(Cell) == 2 * sizeof(std::int32_t));
  return to_array(std::span(reinterpret_cast<const std::int32_t*>(cells.data()), 2 * cells.size()));
}

std::vector<Cell> to_cells(const val& pairs) {
  const auto numbers = emscripten::convertJSArrayToNumberVector<std::int32_t>(pairs);
  std::vector<Cell> cells(numbers.size() / 2);
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = {numbers[2 * i], numbers[2 * i + 1]};
  return cells;
}

LoadOptions to_options(const val& options) {
  LoadOptions result{.legend = parse_legend(options["legend"].as<std::string>())};
  if (const int as = options["as"].as<int>(); as >= 0) result.as = static_cast<Meaning>(as);
  if (const auto nodata = options["nodata"].as<std::string>(); !nodata.empty()) {
    result.nodata = io::parse_numbers(nodata);
    if (result.nodata.empty()) throw Error("`nodata` must be a number, a list of them, or nan");
  }
  constexpr std::array<std::string_view, 3> kBands = {"1", "2", "3"};
  if (const auto at = chosen<int>(options["band"], "band", kBands)) result.band = *at + 1;
  result.unknown = chosen<UnknownSpace>(options["unknown"], "unknown").value_or(result.unknown);
  result.rgb_heights = chosen<RgbHeights>(options["rgbHeights"], "rgb_heights");
  for (const char* key : {"startMark", "goalMark"}) {
    if (auto mark = options[key].as<std::string>(); !mark.empty()) {
      result.markers.push_back(std::move(mark));
    }
  }
  return result;
}

Rules to_rules(const val& controls, Rules rules) {
  rules.moves = controls["moves"].as<int>();
  rules.cut_corners = static_cast<CutCorners>(controls["cutCorners"].as<int>());
  rules.max_climb = controls["maxClimb"].as<double>();
  rules.agent_size = controls["agentSize"].as<int>();
  rules.turn_cost = controls["turnCost"].as<double>();
  return rules;
}

Query to_query(const val& query) {
  return {.starts = to_cells(query["starts"]),
          .goals = to_cells(query["goals"]),
          .algorithm = static_cast<Algorithm>(query["algorithm"].as<int>()),
          .smooth = query["smooth"].as<bool>()};
}

val from_route(const Route& route) {
  val result = val::object();
  result.set("status", std::string(name(route.status)));
  result.set("algorithm", std::string(name(route.algorithm)));
  result.set("cost", route.cost);
  result.set("seconds", route.seconds);
  result.set("path", from_cells(route.path));
  result.set("waypoints", from_cells(route.waypoints));
  return result;
}

val from_field(const Field& field, Rect area) {
  val result = val::object();
  result.set("status", std::string(name(field.status())));
  result.set("reached", static_cast<double>(field.reached()));
  result.set("maxCost", field.max_cost());
  result.set("costs", to_array(field.costs_in(area)));
  result.set("directions", to_array(field.directions_in(area)));
  return result;
}

}  // namespace wayfield::web
