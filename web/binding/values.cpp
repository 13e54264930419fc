#include "values.hpp"

#include <string>

namespace wayfield::web {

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
  if (const auto marker = options["marker"].as<std::string>(); !marker.empty()) {
    result.markers = {marker};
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
