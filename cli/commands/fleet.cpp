#include <array>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "flags/time_flags.hpp"
#include "flags/values.hpp"
#include "io/answers/route_layers.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "output/answer_files.hpp"
#include "output/plan_text.hpp"
#include "terminal/console.hpp"
#include "terminal/interrupt.hpp"
#include "terminal/progress.hpp"
#include "wayfield/fleet_files.hpp"

namespace wayfield::cli {
namespace {

struct FleetCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  TimeFlags time_flags;
  CoordsFlag coords_flag;
  PlaceFlag blocked{"--blocked"};
  FileFlags files;
  std::string file;
  std::string previous;
  std::optional<std::size_t> agents;
  FleetQuery query;
  unsigned threads = 0;
  bool json = false;
  bool draw = false;

  AgentTable table;
  FleetPlan plan;
  PassOrder order;

  [[nodiscard]] PlanLabels labels() const { return {table.names, query.start_time}; }
  [[nodiscard]] Overlay overlay() const {
    return {.starts = query.starts, .goals = query.goals, .fleet = &plan, .names = table.names};
  }

  void declare_files(const Flags& flags) {
    static constexpr std::array kTexts = {FileFormat::json, FileFormat::csv, FileFormat::txt};
    static constexpr std::array kShapes = {FileFormat::gpkg, FileFormat::geojson, FileFormat::gpx};
    const auto paths = [this](const AnswerFile& to) {
      to.out.write(encode_plan(plan, to.map, to.format, labels()));
    };
    const auto lines = [this](const Map& map) { return layer_of(plan, map, labels()); };
    const auto turns = [this](const AnswerFile& to) {
      to.out.write(encode_pass_order(order, to.map, to.format, labels()));
    };
    const auto picture = [this](const AnswerFile& to) { to.draw(overlay()); };
    files.declare(
        flags, "--output",
        "Write the plan, as .json, .csv, .txt for visualisers, .gpkg, .geojson, .gpx or .png",
        {{kTexts, paths},
         layer_writer(kShapes, io::kPlanLayer, lines),
         {.write = picture, .even_in_vain = true}});
    files.declare_title(flags);
    files.declare(flags, "--pass-order",
                  "Write the order in which agents must pass each cell, as .csv or .json",
                  {{io::kPoseFormats, turns}});
  }

  void declare(const Flags& flags) {
    flags.toggle("--show", "Draw the plan on the map", draw);
    flags.toggle("--json", "Print the answer as one JSON object", json);
    declare_files(flags);
    const Flags fleet = flags.group("The fleet");
    fleet.value("--agents", "N", "Plan for only the first N agents of the file",
                [this](const std::string& text) { agents = io::to_count(text, 1); });
    fleet.toggle("--any-goal", "Each agent may end at any of the goals, but no two at one",
                 query.any_goal);
    fleet.value("--time-limit", "S|none",
                "Improve the plan for S seconds, or until Ctrl-C (1, unless --work-limit is given)",
                [this](const std::string& text) { query.time_limit = to_limit(text); });
    fleet.value("--work-limit", "N",
                "Improve it for N units of work, of about a millisecond each. This gives the same "
                "plan on any machine",
                [this](const std::string& text) { query.work_limit = io::to_count(text); });
    fleet.value("--seed", "N", "The seed for random choices. Another seed gives another plan (0)",
                [this](const std::string& text) { query.seed = io::to_count(text); });
    fleet.value("--previous", "FILE",
                "Repair this earlier .csv plan, from where the agents now are. With --work-limit 0 "
                "it changes as little as possible",
                [this](const std::string& text) { previous = text; });
    declare_threads(flags, threads);
    const Flags places = flags.group(kPlacesHeading);
    blocked.declare(places, "A wall for this plan alone. Repeat it for several");
    coords_flag.declare(places);
    time_flags.declare_for_fleet(flags);
    map_flags.declare(flags);
    flags.argument(
        "QUERIES",
        "The agents: a .scen or .3dscen file, or a table with from_x, from_y, to_x, to_y "
        "and any from_z and to_z",
        file);
    rule_flags.declare_for_fleet(flags);
  }

  void read_query(Map& map, const Locator& locator) {
    const std::string map_file = map.files.empty() ? "" : map.files[0];
    table = load_agents(file, map, {&locator, agents, /*exact_names=*/files.any(), map_file});
    map.files.push_back(file);
    for (const std::string& warning : table.warnings) report_warning(warning);
    query.starts = table.query.starts;
    query.goals = table.query.goals;
    if (!query.any_goal) query.goal_agents = table.query.goal_agents;
    if (!previous.empty()) {
      query.previous = load_paths(previous, map, query.starts.size(), table.names);
      map.files.push_back(previous);
    }
    query.blocked = cells_and_zones(blocked.places(map, locator)).cells;
    time_flags.apply(query, map, locator);
  }

  void search(Pathfinder& finder) {
    Progress progress("planning");
    query.improved = [&](const FleetProgress& best) {
      progress.rename(io::concat("planning, cost ", best.cost, ", lower bound ", best.lower_bound));
    };
    const GentleInterrupt interrupt;
    const auto go_on = [&](double share) {
      progress.update(share);
      return !GentleInterrupt::came();
    };
    plan = finder.fleet(query, {threads, go_on});
    query.improved = nullptr;
    if (plan.status == Status::cancelled) end_by_interrupt();
    if (plan.status == Status::out_of_memory) throw std::bad_alloc();
  }

  void report(const Map& map, const Locator& locator) const {
    const std::string rings = rings_text(order, labels());
    const std::string stopped =
        plan && GentleInterrupt::came()
            ? "the planning was interrupted, and this is the best plan so far"
            : "";
    if (json) {
      report_warning(stopped);
      print(encode_plan(plan, map, FileFormat::json, labels()));
      return report_warning(rings);
    }
    if (draw) print(sketch_of(map, overlay(), screen()));
    if (!plan) return print("no plan: " + io::in_flags(reason(map, locator)) + "\n");
    print(plan_text(plan, labels()));
    if (!stopped.empty()) print(stopped + "\n");
    if (files.given("--pass-order"))
      print(sharing_text(order) + rings + (rings.empty() ? "" : "\n"));
    if (!draw && !files.any()) print(paths_text(plan, labels(), locator));
  }

  [[nodiscard]] std::string reason(const Map& map, const Locator& locator) const {
    return why_no_plan(plan, query, map, &table, &locator);
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    if (json && draw) throw Error("--json and --show both print the plan; choose one");
    time_flags.check();
    files.choose_formats();
    Map map = map_flags.load(markers_of(blocked), coords_flag.given());
    rule_flags.apply(map);
    const Locator locator = coords_flag.locator(map);
    read_query(map, locator);
    Pathfinder finder = Pathfinder::unprepared(map.grid, map.rules);
    AnswerFiles outputs(files, map);
    search(finder);
    if (!plan && plan.status != Status::unreachable && plan.status != Status::timed_out)
      throw Error(reason(map, locator));
    for (const std::string& warning : fleet_warnings(map, query)) report_warning(warning);
    if (plan && files.given("--pass-order")) order = pass_order(map.grid, plan.paths);
    plan ? outputs.write(threads) : outputs.give_up();
    report(map, locator);
    return plan ? kSuccess : kNoRoute;
  }
};

}  // namespace

void add_fleet(const Flags& parent) {
  add_command<FleetCommand>(
      parent,
      {"fleet",
       "Plan for many agents that never collide",
       {"wayfield fleet depot/floor.txt depot/robots.csv --legend '>=east,<=west' --agents 4 "
        "--time-limit 5 --output plan.txt",
        "wayfield fleet depot/floor.txt depot/robots.csv --legend '>=east,<=west' --pass-order "
        "order.csv"}});
}

}  // namespace wayfield::cli
