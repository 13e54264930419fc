#include <chrono>
#include <cmath>

#include "commands/commands.hpp"
#include "flags/index_flag.hpp"
#include "flags/query_flags.hpp"
#include "io/answers/route_layers.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "output/corridor_outputs.hpp"
#include "output/place_table.hpp"
#include "output/route_text.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/corridor_layers.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

std::string number_or_null(double number) {
  return std::isfinite(number) ? io::concat(number) : "null";
}

struct CorridorCommand {
  ProblemFlags problem_flags;
  IndexFlag index_flag;
  CorridorOutputs files{"--output"};
  std::string slack;
  std::string route_path;
  unsigned threads = 0;
  bool json = false;
  bool draw = false;
  Corridor corridor;
  bool cut_short = false;
  std::vector<Place> ends;  ///< The starts, and then the goals.

  void declare(const Flags& flags) {
    flags.text("--slack", "S", "How much dearer a route may be: a cost, or such as 5% (0)", slack);
    files.declare(flags,
                  "Write the cheapest cost by way of each cell, or the outline as .gpkg or "
                  ".geojson; repeat it for several files");
    flags.text("--route", "FILE", "Write the cheapest route; a .gpkg may hold the outline too",
               route_path);
    flags.toggle("--show", "Draw the corridor on the map", draw);
    flags.toggle("--json", "Print the summary as one JSON object", json);
    declare_threads(flags, threads);
    index_flag.declare(flags);
    problem_flags.declare(flags);
  }

  [[nodiscard]] Overlay overlay_of(const Problem& problem) const {
    return {.route = &corridor.route,
            .starts = problem.query.starts,
            .goals = problem.query.goals,
            .via = problem.query.via,
            .corridor = {corridor.costs.bounds(), corridor.costs.costs()},
            .places = are_worth_showing(ends) ? ends : std::span<const Place>()};
  }

  void print_json(const Map& map, double seconds) const {
    print(io::concat(
        R"({"status": ")", name(corridor.status), R"(", "cost": )",
        number_or_null(corridor.route.cost), R"(, "limit": )", number_or_null(corridor.limit),
        R"(, "cells": )", corridor.costs.reached(),
        map.frame ? io::concat(R"(, "cost_unit": ")", cost_unit(map), "\"") : "",
        map.cut_edges.any() ? io::concat(R"(, "cut_short": )", cut_short ? "true" : "false") : "",
        R"(, "seconds": )", seconds, R"(, "exact": )", corridor.exact ? "true" : "false", "}\n"));
  }

  void report(const Problem& problem) const {
    const Map& map = problem.map;
    if (draw) print(sketch_of(map, overlay_of(problem), screen()));
    if (!corridor) {
      const std::string reason = why_no_route(corridor.status, problem.query, map,
                                              {&problem.locator, Progress("searching").work()});
      return print("no route: " + io::in_flags(reason) + "\n");
    }
    print(outcome_text(problem.named(corridor.route), map, problem.locator));
    if (is_terrain(map)) print(summary_of(corridor.route, map) + "\n");
    print(io::concat("the corridor has ", io::count_of(corridor.costs.reached(), "cell"),
                     ", on routes that cost up to ", cost_text(corridor.costs.max_cost(), map),
                     "\n"));
    if (is_terrain(map)) print(summary_of(corridor.costs, map) + "\n");
  }

  [[nodiscard]] std::string map_name() const { return problem_flags.map_name(); }

  [[nodiscard]] ExitStatus run() {
    if (json && draw) throw Error("--json and --show both print the corridor; choose one");
    const FileFormat route_format = route_path.empty()
                                        ? FileFormat::csv
                                        : io::format_of(route_path, io::kRouteFormats, "--route");
    std::optional<Problem> problem;
    files.choose_formats(io::kCorridorLayer, [&] { return layer_of(corridor, problem->map); });
    const bool route_is_layer = io::holds_shapes(route_format);
    if (route_is_layer) {
      files.layers.add("--route", route_path, io::kRouteFormats, io::kRouteLayer,
                       [&] { return layer_of(problem->named(corridor.route), problem->map); });
    }
    Map& map = problem.emplace(problem_flags.load()).map;
    const Slack allowed = parse_slack(slack.empty() ? "0" : slack, map);
    Pathfinder finder = index_flag.pathfinder(map);
    problem->prepare(finder);
    ends = problem->starts;
    ends.insert(ends.end(), problem->goals.begin(), problem->goals.end());
    if (const auto refusal = finder.corridor_refusal(problem->query, allowed))
      throw Error(*refusal);
    Outputs outputs(map.files);
    files.open(outputs, map);
    io::OutputFile* const route_file =
        route_path.empty() || route_is_layer ? nullptr : &outputs.open("--route", route_path);

    const auto started = std::chrono::steady_clock::now();
    corridor = finder.corridor(problem->query, allowed, Progress("searching").work(threads));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    require_answer(corridor.status);
    const std::string warning = WindowCheck(finder, map).check(problem->query, corridor);
    cut_short = !warning.empty();
    report_warning(warning);
    if (corridor) {
      files.write(corridor.costs, map, overlay_of(*problem), threads);
      if (route_file != nullptr)
        route_file->write(encode_route(problem->named(corridor.route), map, route_format));
      outputs.commit();
    }
    print_aside(moved_text(ends, map));
    json ? print_json(map, taken.count()) : report(*problem);
    if (corridor) return kSuccess;
    files.warn_unwritten();
    if (route_file != nullptr) report_warning(route_path + " was not written");
    return kNoRoute;
  }
};

}  // namespace

void add_corridor(const Flags& parent) {
  add_command<CorridorCommand>(
      parent, {"corridor",
               "Find the cells on routes that cost little more than the cheapest",
               {"wayfield corridor yard.txt --slack 10% --show",
                "wayfield corridor costs.csv --as costs --from 0,0 --to 9,4 --slack 2 --output "
                "corridor.npy --route route.csv"}});
}

}  // namespace wayfield::cli
