#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "output/outputs.hpp"
#include "output/picture_files.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/export.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {
namespace {

/// A first run also pays for memory and for what is derived from the grid, so a quick search is
/// repeated and its best time kept.
Route timed_route(Pathfinder& finder, const Query& query) {
  constexpr int kMostRuns = 5;
  constexpr double kEnoughSeconds = 0.5;
  Progress progress(std::string(name(query.algorithm)));
  Route route = finder.route(query, progress.work());
  require_answer(route.status);
  for (int runs = 1; runs < kMostRuns && runs * route.seconds < kEnoughSeconds; ++runs) {
    route.seconds = std::min(route.seconds, finder.route(query).seconds);
  }
  route.algorithm = query.algorithm;
  return route;
}

struct CompareCommand {
  ProblemFlags problem_flags;
  std::string output;
  bool json = false;

  void declare(const Flags& flags) {
    flags.toggle("--json", "Print a JSON object for each algorithm", json);
    flags.text("--output", "FILE", "Draw each search in a panel of a .png", output);
    problem_flags.declare(flags);
  }

  void report(const std::vector<Route>& routes, const Problem& problem) const {
    const Map& map = problem.map;
    constexpr std::string_view kRow = "{:<9} {:>14} {:>8} {:>10} {:>10}\n";
    std::string text =
        json ? "" : fmt::format(kRow, "algorithm", "cost", "steps", "expanded", "time");
    for (const Route& route : routes) {
      if (json) {
        append_json(text, problem.named(route), map);
      } else {
        text += fmt::format(kRow, name(route.algorithm),
                            route ? cost_text(route.cost, map) : std::string(name(route.status)),
                            route.steps(), route.expanded, time_text(route.seconds));
      }
    }
    print(text);
  }

  [[nodiscard]] std::string map_name() const { return problem_flags.map_name(); }

  [[nodiscard]] ExitStatus run() const {
    if (!output.empty() && !is_picture(output)) {
      throw Error(output + ": compare's --output writes .png; for the figures, use --json");
    }
    Problem problem = problem_flags.load();
    const Map& map = problem.map;
    Query& query = problem.query;
    Outputs outputs(map.files);
    io::OutputFile* const file = output.empty() ? nullptr : &outputs.open("--output", output);
    query.shortcuts = false;
    if (file == nullptr) warn_if_waypoints_are_unseen(query, json);
    Pathfinder finder(map);
    problem.prepare(finder);
    std::vector<Route> routes;
    for (const Algorithm algorithm :
         {Algorithm::bfs, Algorithm::dijkstra, Algorithm::astar, Algorithm::jps}) {
      query.algorithm = algorithm;
      if (!finder.refusal(query)) routes.push_back(timed_route(finder, query));
    }
    if (file != nullptr && !routes.empty()) {
      write_comparison(*file, map, finder, query, routes);
      outputs.commit();
    }
    report(routes, problem);
    return !routes.empty() && routes[0] ? kSuccess : kNoRoute;
  }
};

}  // namespace

void add_compare(const Flags& parent) {
  add_command<CompareCommand>(parent, {"compare",
                                       "Find one route by each algorithm that applies",
                                       {"wayfield compare maze.txt --output searches.png",
                                        "wayfield compare arena.map --from 0,0 --to 7,3"}});
}

}  // namespace wayfield::cli
