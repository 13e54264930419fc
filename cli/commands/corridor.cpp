#include <chrono>
#include <cmath>

#include "commands/commands.hpp"
#include "flags/index_flag.hpp"
#include "flags/query_flags.hpp"
#include "io/answers/floors.hpp"
#include "io/answers/route_layers.hpp"
#include "io/text/message.hpp"
#include "output/place_table.hpp"
#include "output/route_outputs.hpp"
#include "output/route_text.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/corridor_layers.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

std::string number_or_null(double number) {
  return std::isfinite(number) ? io::concat(number) : "null";
}

struct CorridorCommand {
  ProblemFlags problem_flags;
  IndexFlag index_flag;
  FileFlags files;
  std::string slack;
  unsigned threads = 0;
  bool json = false;
  bool draw = false;

  std::optional<Problem> problem;
  Corridor corridor;
  NamedRoute named;
  bool cut_short = false;

  void declare(const Flags& flags) {
    flags.group("The corridor")
        .text("--slack", "S",
              "How much more than the cheapest a route may cost: an amount, or a percentage such "
              "as 5% (0)",
              slack);
    const auto costs = [this](const AnswerFile& file) { file.write(corridor.costs); };
    const auto outline = [this](const Map& map) { return layer_of(corridor, map); };
    const auto picture = [this](const AnswerFile& file) {
      file.draw(overlay_with(places_to_show(problem->starts, problem->goals)));
    };
    files.declare(
        flags, "--output",
        "Write the cheapest cost by way of each cell, the outline as .gpkg or .geojson, or a .png",
        {{io::kRasterFormats, costs},
         layer_writer(kOutlineFormats, io::kCorridorLayer, outline),
         {.write = picture}});
    files.declare_title(flags);
    files.declare(flags, "--route", "Write the cheapest route; a .gpkg may hold the outline too",
                  route_writers(named));
    declare_poses_and_profile(files, flags, named.route, problem);
    flags.toggle("--show", "Draw the corridor on the map", draw);
    flags.toggle("--json", "Print the summary as one JSON object", json);
    declare_threads(flags, threads);
    index_flag.declare(flags);
    problem_flags.declare(flags);
  }

  [[nodiscard]] Overlay overlay_with(std::span<const Place> places) const {
    return {.route = &corridor.route,
            .starts = problem->query.starts,
            .goals = problem->query.goals,
            .via = problem->query.via,
            .corridor = {corridor.covered.bounds(), corridor.covered.costs()},
            .places = places};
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

  void report() const {
    const Map& map = problem->map;
    if (draw)
      print(
          sketch_of(map, overlay_with(places_to_show(problem->starts, problem->goals)), screen()));
    if (!corridor) return print(problem->why_no_route(corridor.status));
    print(outcome_text(named, map, problem->locator));
    print(measures_text(corridor.route, map));
    const double most = std::isfinite(corridor.limit) ? corridor.limit : corridor.costs.max_cost();
    print(io::concat("the corridor has ", io::count_of(corridor.costs.reached(), "cell"),
                     ", on routes that cost up to ", cost_text(most, map), "\n"));
    if (is_terrain(map) && !io::steps_between_floors(map))
      print("area " + io::area_text(area_of(corridor.covered, map.grid)) + "\n");
  }

  [[nodiscard]] std::string map_name() const { return problem_flags.map_name(); }

  [[nodiscard]] ExitStatus run() {
    if (json && draw) throw Error("--json and --show both print the corridor; choose one");
    files.choose_formats();
    Map& map = problem.emplace(problem_flags.load()).map;
    const Slack allowed = parse_slack(slack.empty() ? "0" : slack, map);
    Pathfinder finder = index_flag.pathfinder(map);
    problem->prepare(finder);
    if (const auto refusal = finder.corridor_refusal(problem->query, allowed))
      throw Error(*refusal);
    AnswerFiles outputs(files, map);

    const auto started = std::chrono::steady_clock::now();
    corridor = finder.corridor(problem->query, allowed, Progress("searching").work(threads));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    require_answer(corridor.status);
    const std::string warning =
        WindowCheck(finder, map).check(problem->query, corridor, {}, problem->cut);
    cut_short = !warning.empty();
    report_warning(warning);
    named = problem->named(corridor.route);
    corridor ? outputs.write(threads) : outputs.give_up();
    print_aside(moved_text(problem->starts, map) + moved_text(problem->goals, map));
    json ? print_json(map, taken.count()) : report();
    return corridor ? kSuccess : kNoRoute;
  }
};

}  // namespace

void add_corridor(const Flags& parent) {
  add_command<CorridorCommand>(
      parent, {"corridor",
               "Find the cells on routes that cost little more than the cheapest",
               {"wayfield corridor yard.txt --slack 10% --show",
                "wayfield corridor costs.csv --as costs --from 0,0 --to 9,4 --slack 2 --output "
                "corridor.npy --route route.csv",
                "wayfield corridor terrain/dem.asc --as heights --crs EPSG:32613 --from 1,12 --to "
                "18,2 --slack 5% --output trail.gpkg --output trail.png --route trail.gpkg "
                "--profile profile.png"}});
}

}  // namespace wayfield::cli
