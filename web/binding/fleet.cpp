#include "fleet.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <random>

#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield::web {
namespace {

std::vector<std::vector<Cell>> to_paths(const val& arrays) {
  std::vector<std::vector<Cell>> paths(arrays["length"].as<std::size_t>());
  for (std::size_t i = 0; i < paths.size(); ++i) paths[i] = to_cells(arrays[i]);
  return paths;
}

/// There are at least as many goals as starts.
val from_agents(std::span<const Cell> starts, std::span<const Cell> goals,
                std::span<const std::string> warnings = {}) {
  std::vector<Cell> ends;
  for (std::size_t i = 0; i < starts.size(); ++i) ends.insert(ends.end(), {starts[i], goals[i]});
  val result = val::object();
  result.set("agents", from_cells(ends));
  result.set("warnings", from_warnings(warnings));
  return result;
}

}  // namespace

val plan_round(Pathfinder& finder, MapView map, const val& round) {
  FleetQuery query{.work_limit = round["work"].as<unsigned>(),
                   .seed = round["seed"].as<unsigned>(),
                   .previous = to_paths(round["previous"])};
  const std::vector<Cell> ends = to_cells(round["agents"]);
  for (std::size_t i = 0; i < ends.size(); ++i)
    (i % 2 == 0 ? query.starts : query.goals).push_back(ends[i]);
  const FleetPlan plan = finder.fleet(query);
  if (plan.status == Status::out_of_memory) throw std::bad_alloc();

  val paths = val::array();
  for (const std::vector<Cell>& path : plan.paths) paths.call<void>("push", from_cells(path));
  val result = val::object();
  result.set("status", name_of(plan.status));
  result.set("paths", paths);
  result.set("cost", static_cast<double>(plan.cost));
  result.set("lowerBound", static_cast<double>(plan.lower_bound));
  result.set("makespan", static_cast<double>(plan.makespan));
  result.set("seconds", plan.seconds);
  result.set("firstSeconds", plan.first_seconds);
  result.set("stuck", val::array(plan.stuck));
  result.set("why", io::in_flags(why_no_plan(plan, query, map)));
  result.set("warnings", from_warnings(fleet_warnings(map)));
  return result;
}

std::string plan_file(const val& plan, MapView map, const std::string& name) {
  static constexpr std::array kTexts = {FileFormat::json, FileFormat::csv, FileFormat::txt};
  const auto whole = [&](const char* key) { return static_cast<Tick>(plan[key].as<double>()); };
  return encode_plan({.status = Status::found,
                      .paths = to_paths(plan["paths"]),
                      .cost = whole("cost"),
                      .lower_bound = whole("lowerBound"),
                      .exact = whole("cost") == whole("lowerBound"),
                      .makespan = whole("makespan"),
                      .seconds = plan["seconds"].as<double>(),
                      .first_seconds = plan["firstSeconds"].as<double>()},
                     map, io::format_of(name, kTexts, "the page"), {.repeatable = false});
}

val agents_in(const std::string& content, const std::string& name, Pathfinder& finder,
              const Map& map) {
  AgentTable table = parse_agents(content, name, map);
  FleetQuery& query = table.query;
  if (!query.goal_agents.empty()) {
    throw Error(name + ": gives an agent several goals, but the page shows one. Use the command");
  }
  // Agents in a wall, or two in one cell, are named by their lines while those are known.
  if (finder.fleet_refusal(query)) {
    if (const FleetPlan plan = finder.fleet(query); !plan.stuck.empty())
      throw Error(why_no_plan(plan, query, {map.grid, finder.rules()}, &table));
  }
  return from_agents(query.starts, query.goals, table.warnings);
}

val scattered_agents(Pathfinder& finder, const Grid& grid, unsigned count, unsigned seed) {
  constexpr std::size_t kTries = 8;
  std::mt19937 random(seed);
  std::vector<Cell> open;
  for (Cell cell; cell.y < grid.rows(); ++cell.y) {
    for (cell.x = 0; cell.x < grid.width(); ++cell.x) {
      if (finder.can_stand(cell)) open.push_back(cell);
    }
  }
  std::ranges::shuffle(open, random);
  std::vector<Cell> widest;
  for (std::size_t i = 0; i < std::min(kTries, open.size()) && 2 * widest.size() < open.size();
       ++i) {
    const Field there = finder.field_to({.places = {open[i]}});
    const Field back = finder.field_from({.places = {open[i]}});
    std::vector<Cell> region = open;
    std::erase_if(region,
                  [&](Cell cell) { return there.cost(cell) + back.cost(cell) == kInfinity; });
    if (region.size() > widest.size()) widest = std::move(region);
  }
  if (count > widest.size()) {
    throw Error(io::concat("There is room for ", io::count_of(widest.size(), "agent"),
                           " among cells that lead to one another, but not for ", count, "."));
  }
  const std::vector<Cell> starts(widest.begin(), widest.begin() + std::ptrdiff_t(count));
  std::ranges::shuffle(widest, random);
  return from_agents(starts, widest);
}

}  // namespace wayfield::web
