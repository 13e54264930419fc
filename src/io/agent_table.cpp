#include <algorithm>
#include <map>

#include "io/lists.hpp"
#include "io/text/message.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield {
namespace io {
namespace {

/// Other columns are passed over, as notes are; but not one that asks for what a plan cannot give.
void refuse_agent_strays(const Source& source, const QueryList& queries) {
  for (const std::string& heading : queries.other_columns) {
    const auto has = [&](std::string_view part) { return heading.find(part) != heading.npos; };
    const auto is = [&](std::string_view names) {
      return !positions_of({names}, {heading}).empty();
    };
    const char* const reason =
        has("yaw") || has("heading") || has("theta") ? "the agents of a fleet face no way"
        : has("release") || has("depart") || is("time tick start_time from_time start_tick delay")
            ? "all the agents of a fleet set out at one `start_time`"
        : has("deadline") || is("due until arrive_by") ? "a fleet keeps no deadlines"
        : has("priorit") || is("weight")               ? "every agent of a fleet counts the same"
        : has("speed") || is("velocity")               ? "every agent takes one step a tick"
        : is("radius size agent_size footprint")       ? "every agent fills one cell"
        : heading.starts_with("via") ? "an agent of a fleet has no places to pass on its way"
                                     : nullptr;
    if (reason == nullptr) continue;
    source.fail(concat("has the column ", quote(heading), ", but ", reason,
                       ". Delete the column, or rename it if it is only a note"));
  }
}

/// For each row, the number of its agent. They are numbered as they first appear.
std::vector<std::uint32_t> agents_of_rows(std::span<const std::string> keys) {
  std::map<std::string_view, std::uint32_t> known;
  std::vector<std::uint32_t> agents;
  agents.reserve(keys.size());
  std::uint32_t count = 0;
  for (const std::string& key : keys) {
    agents.push_back(key.empty() ? count : known.try_emplace(key, count).first->second);
    if (agents.back() == count) ++count;
  }
  return agents;
}

AgentTable read_agents(Source& source, MapView map, const AgentOptions& options) {
  QueryList queries = read_queries(source, map.grid.is_volume());
  refuse_agent_strays(source, queries);
  const auto keys = read_query_texts(source, queries, "agent agent_id agent_name");
  const auto names = read_query_texts(source, queries, "name label id robot");
  queries.names.resize(names.size());
  for (std::size_t row = 0; row < names.size(); ++row)
    queries.names[row].name = names[row].empty() ? keys[row] : names[row];
  check_query_names(source, queries, options.exact_names);
  const std::vector<std::uint32_t> agents = agents_of_rows(keys);
  const std::size_t listed = std::size_t{std::ranges::max(agents)} + 1;
  const std::size_t count = options.agents.value_or(listed);
  if (count == 0 || count > listed) {
    source.fail(concat("lists ", count_of(listed, "agent"), ", but `agents` is ", count,
                       ". Give a number from 1 to ", listed, ", or leave it out for all of them"));
  }

  std::vector<std::size_t> rows;
  std::vector<Point> points;
  std::vector<double> floors;
  std::vector<std::size_t> lines;
  for (std::size_t end = 0; end < 2 * agents.size(); ++end) {
    if (agents[end / 2] >= count) continue;
    if (end % 2 == 0) rows.push_back(end / 2);
    points.push_back(queries.point(end));
    if (const auto z = queries.z(end)) floors.push_back(*z);
    lines.push_back(queries.queries[end / 2].line);
  }
  check_size_of(queries, source, map.grid);
  const Locator locator = options.locator != nullptr ? *options.locator : Locator(map);
  const std::vector<Cell> ends = cells_on_map(source, points, floors, lines, locator, map.grid);

  AgentTable table{.file = source.name(), .warnings = queries.warnings};
  const bool misplaced = !options.map_file.empty() && names_other_map(queries, options.map_file);
  const std::string made_for = concat("was made for ", quote(queries.map_name));
  if (misplaced) {
    table.warnings.push_back(
        concat(source.name(), ": ", made_for, ", but the map is ", printable(options.map_file)));
  }
  FleetQuery& query = table.query;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t row = rows[i];
    const std::uint32_t agent = agents[row];
    if (agent == query.starts.size()) {
      query.starts.push_back(ends[2 * i]);
      table.lines.push_back(lines[2 * i]);
      table.names.push_back(queries.names[row].name);
    } else if (query.starts[agent] != ends[2 * i]) {
      source.fail(lines[2 * i],
                  concat("the agent ", quote(keys[row]), " has another start on line ",
                         table.lines[agent], ". Its rows are goals of which any one will do, so ",
                         "give them one start; or call the two agents differently"));
    }
    // A fleet would pass over such a goal in a set, and the slip would go unseen.
    if (const Cell goal = ends[2 * i + 1]; map.grid.cost_at(goal, map.rules) == kInfinity) {
      source.fail(lines[2 * i], concat("the goal ", locator.texts({&goal, 1})[0], " is in a wall. ",
                                       misplaced ? "The file " + made_for + "; use that map"
                                                 : "Give the agent an open cell"));
    }
    query.goals.push_back(ends[2 * i + 1]);
    if (rows.size() > count) query.goal_agents.push_back(agent);
  }
  if (std::ranges::count(table.names, "") == std::ssize(table.names)) table.names.clear();
  return table;
}

}  // namespace
}  // namespace io

AgentTable load_agents(const std::filesystem::path& file, MapView map,
                       const AgentOptions& options) {
  io::Source source(file);
  return io::within_memory(source.name(), [&] { return io::read_agents(source, map, options); });
}

AgentTable parse_agents(std::string_view content, std::string_view name, MapView map,
                        const AgentOptions& options) {
  io::Source source(content, name);
  return io::within_memory(name, [&] { return io::read_agents(source, map, options); });
}

}  // namespace wayfield
