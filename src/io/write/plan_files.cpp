#include "io/write/plan_files.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>

#include "io/answers/floors.hpp"
#include "io/answers/route_layers.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/layer_files.hpp"
#include "io/write/layer_text.hpp"
#include "io/write/output_file.hpp"
#include "io/write/route_json.hpp"
#include "wayfield/error.hpp"

namespace wayfield {
namespace {

/// Appends a member whose value is an array with an item for each of `items`.
void append_array(std::string& text, const char* key, const auto& items, const auto& append_item) {
  text += io::concat(", \"", key, "\": [");
  for (const auto& item : items) {
    if (&item != items.data()) text += ", ";
    append_item(item);
  }
  text += ']';
}

std::string plan_json(const FleetPlan& plan, MapView map, const PlanLabels& labels) {
  const auto known = [](bool is_known, auto number) {
    return is_known ? io::concat(number) : "null";
  };
  const bool found = bool(plan);
  std::string text = io::concat(R"({"status": ")", name(plan.status), R"(", "cost": )",
                                known(found, plan.cost), R"(, "lower_bound": )",
                                known(found || plan.status == Status::timed_out, plan.lower_bound),
                                R"(, "exact": )", found && plan.exact ? "true" : "false",
                                R"(, "makespan": )", known(found, plan.makespan));
  if (labels.start_time != 0) text += io::concat(R"(, "start_time": )", labels.start_time);
  append_array(text, "paths", plan.paths,
               [&](const auto& path) { io::append_cells(text, path, map.grid); });
  if (map.frame != nullptr) {
    append_array(text, "points", plan.paths,
                 [&](const auto& path) { io::append_centres(text, path, map.grid, *map.frame); });
  }
  if (!labels.names.empty()) {
    append_array(text, "names", labels.names, [&](const auto& one) { text += io::json_text(one); });
  }
  if (!plan.stuck.empty())
    append_array(text, "stuck", plan.stuck, [&](std::size_t agent) { io::append(text, agent); });
  if (labels.repeatable) text += io::concat(R"(, "work": )", plan.work);
  text += io::concat(R"(, "seconds": )", plan.seconds, R"(, "first_seconds": )",
                     known(found, plan.first_seconds), "}\n");
  return text;
}

std::string plan_csv(const FleetPlan& plan, const Grid& grid, const PlanLabels& labels) {
  std::string text = io::concat(grid.is_volume() ? "agent,tick,x,y,z" : "agent,tick,x,y",
                                labels.names.empty() ? "\n" : ",name\n");
  for (std::size_t agent = 0; agent < plan.paths.size(); ++agent) {
    const std::string end = io::end_of_row(labels, agent);
    Tick tick = labels.start_time;
    for (const Cell cell : plan.paths[agent])
      text += io::concat(agent, ",", tick++, ",", io::cell_text(grid, cell), end);
  }
  return text;
}

std::string plan_lines(const FleetPlan& plan, const PlanLabels& labels) {
  std::string text;
  for (Tick tick = 0; tick <= plan.makespan; ++tick) {
    text += io::concat(labels.start_time + tick, ":");
    for (const std::vector<Cell>& path : plan.paths) {
      const Cell cell = path[std::min(std::size_t(tick), path.size() - 1)];
      text += io::concat("(", cell.x, ",", cell.y, "),");
    }
    text += '\n';
  }
  return text;
}

void require_paths_on(const Grid& grid, const FleetPlan& plan) {
  for (const std::vector<Cell>& path : plan.paths) {
    if (!path.empty() && std::ranges::all_of(path, [&](Cell cell) { return grid.contains(cell); }))
      continue;
    throw Error(io::concat("the path of agent ", &path - plan.paths.data(),
                           " is not on this map of ", io::size_text(grid), " cells"));
  }
}

}  // namespace

std::string io::end_of_row(const PlanLabels& labels, std::size_t agent) {
  if (labels.names.empty()) return "\n";
  return concat(",", agent < labels.names.size() ? csv_text(labels.names[agent]) : "", "\n");
}

std::vector<Route> routes_of(const FleetPlan& plan, const Grid& grid, Tick start_time) {
  require_paths_on(grid, plan);
  const auto key = [](Cell from, Cell to) { return std::array{from.x, from.y, to.x, to.y}; };
  std::map<std::array<std::int32_t, 4>, std::size_t> links;
  for (std::size_t i = 0; i < grid.links().size(); ++i) {
    const Link& link = grid.links()[i];
    const Voxel way = io::voxel_offset(grid, link.from, link.to);
    // A plan does not say whether it took a link between neighbours, which is drawn like a step.
    if (link.cost == kInfinity || (way.z == 0 && std::abs(way.x) <= 1 && std::abs(way.y) <= 1))
      continue;
    links.try_emplace(key(link.from, link.to), i);
    if (!link.one_way) links.try_emplace(key(link.to, link.from), i);
  }
  std::vector<Route> routes(plan.paths.size());
  for (std::size_t agent = 0; agent < routes.size(); ++agent) {
    Route& route = routes[agent];
    route.status = Status::found;
    route.path = plan.paths[agent];
    route.cost = double(route.steps());
    route.exact = false;
    route.start_time = start_time;
    for (std::size_t step = 0; step < route.steps(); ++step) {
      const auto link = links.find(key(route.path[step], route.path[step + 1]));
      if (link != links.end()) route.links.push_back({step, link->second});
    }
  }
  return routes;
}

OutputLayer layer_of(const FleetPlan& plan, MapView map, const PlanLabels& labels) {
  using Type = OutputColumn::Type;
  OutputLayer layer{.name = io::kPlanLayer,
                    .columns = {{"name", Type::text},
                                {"agent", Type::integer},
                                {"arrival", Type::integer},
                                {"waits", Type::integer},
                                {"length_m"}}};
  if (map.grid.has_heights() || map.grid.is_volume())
    layer.kind = OutputLayer::Kind::lines_with_heights;
  for (const Route& route : routes_of(plan, map.grid, labels.start_time)) {
    const std::size_t agent = layer.features.size();
    const bool named = agent < labels.names.size() && !labels.names[agent].empty();
    OutputFeature& feature = layer.features.emplace_back();
    feature.lines = tracks_of(route, map);
    feature.attributes = {named ? labels.names[agent] : io::concat("agent ", agent), double(agent),
                          double(labels.start_time) + route.cost, double(ticks_waited(route)),
                          measure(route, map).length};
  }
  return layer;
}

std::string encode_plan(const FleetPlan& plan, MapView map, FileFormat format,
                        const PlanLabels& labels) {
  io::require_among(format, io::kPlanFormats, "encode_plan");
  if (format == FileFormat::txt) io::check_layer_file("a .txt file", format, map, {});
  require_paths_on(map.grid, plan);
  if (format == FileFormat::json) return plan_json(plan, map, labels);
  if (!plan) throw Error(io::concat("there is no plan to write (", name(plan.status), ")"));
  if (format == FileFormat::csv) return plan_csv(plan, map.grid, labels);
  if (format == FileFormat::txt) return plan_lines(plan, labels);
  return encode_layers({layer_of(plan, map, labels)}, map, format);
}

void save_plan(const FleetPlan& plan, MapView map, const std::filesystem::path& file,
               const PlanLabels& labels) {
  const FileFormat format = io::format_of(file.string(), io::kPlanFormats, "save_plan");
  io::check_layer_file(file.string(), format, map, {{io::kPlanLayer}});
  io::save_whole(file, encode_plan(plan, map, format, labels));
}

}  // namespace wayfield
