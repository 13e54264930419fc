// Reads back the table that `encode_plan` writes.

#include <algorithm>
#include <map>
#include <set>

#include "io/lists.hpp"
#include "io/text/message.hpp"
#include "io/text/number.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield {
namespace io {
namespace {

struct ListedPath {
  std::string name{};
  double last_tick = 0;
  std::vector<Cell> cells{};
};

/// By the number of the agent.
std::map<double, ListedPath> read_listed_paths(Source& source, MapView map) {
  const bool volume = map.grid.is_volume();
  std::vector<Column> columns = {{"agent"}, {"tick"}, {"x"}, {"y"}, {"name", true}};
  if (volume) columns.insert(columns.end() - 1, Column{"z"});
  const std::string not_a_plan =
      concat("is not a plan with the columns agent, tick, ", volume ? "x, y and z" : "x and y",
             ". Give a plan for this map that was saved as .csv");
  if (!has_columns(source, columns)) source.fail(not_a_plan);

  std::map<double, ListedPath> paths;
  std::vector<ListedPath*> owners;
  std::vector<Point> points;
  std::vector<double> floors;
  std::vector<std::size_t> lines;
  read_columns(source, columns, [&](const Record& record) {
    if (record.heading.empty() || std::ranges::count(record.other_headings, "z") > 0)
      source.fail(not_a_plan);
    const std::vector<double>& n = record.numbers;
    for (const auto& [what, number] : {std::pair{"agent", n[0]}, std::pair{"tick", n[1]}}) {
      if (is_whole(number) && number >= 0) continue;
      source.fail(record.line,
                  concat("the ", what, " is ", number, ", but must be a whole number, 0 or more"));
    }
    const auto [found, is_new] = paths.try_emplace(n[0]);
    ListedPath& path = found->second;
    const std::string name = unescaped(record.text);
    if (path.name.empty()) path.name = name;
    if (!name.empty() && name != path.name) {
      source.fail(record.line, concat("agent ", n[0], " is named ", quote(name), " here, but ",
                                      quote(path.name), " above. Give it one name"));
    }
    if (!is_new && n[1] != path.last_tick + 1) {
      source.fail(record.line,
                  concat("agent ", n[0], " goes from tick ", path.last_tick, " to tick ", n[1],
                         ". Give it a row for each tick, in order"));
    }
    path.last_tick = n[1];
    owners.push_back(&path);
    points.push_back({n[2], n[3]});
    if (volume) floors.push_back(n[4]);
    lines.push_back(record.line);
  });
  const std::vector<Cell> cells =
      cells_on_map(source, points, floors, lines, Locator(map, Coords::cell), map.grid);
  for (std::size_t i = 0; i < cells.size(); ++i) owners[i]->cells.push_back(cells[i]);
  return paths;
}

std::vector<std::vector<Cell>> read_paths(Source& source, MapView map, std::size_t agents,
                                          std::span<const std::string> names) {
  std::map<double, ListedPath> listed = read_listed_paths(source, map);
  std::map<std::string, ListedPath*> named;
  for (auto& [number, path] : listed) named.emplace(path.name, &path);
  const bool by_name = named.size() == listed.size() && !named.contains("") &&
                       names.size() == agents &&
                       std::set(names.begin(), names.end()).size() == agents;
  std::vector<std::vector<Cell>> paths(agents);
  for (std::size_t agent = 0; agent < agents; ++agent) {
    if (by_name) {
      // A name that looks like a formula was written with a quote before it.
      auto found = named.find(names[agent]);
      if (found == named.end()) found = named.find("'" + names[agent]);
      if (found != named.end()) paths[agent] = found->second->cells;
    } else if (const auto found = listed.find(double(agent)); found != listed.end()) {
      paths[agent] = found->second.cells;
    }
  }
  return paths;
}

}  // namespace
}  // namespace io

std::vector<std::vector<Cell>> load_paths(const std::filesystem::path& file, MapView map,
                                          std::size_t agents, std::span<const std::string> names) {
  io::Source source(file);
  return io::within_memory(source.name(),
                           [&] { return io::read_paths(source, map, agents, names); });
}

}  // namespace wayfield
