#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "output/answer_files.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "output/watched_route.hpp"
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
  FileFlags files;
  bool json = false;

  std::optional<Problem> problem;
  std::vector<Route> routes;

  void declare(const Flags& flags) {
    flags.toggle("--json", "Print a JSON object for each algorithm", json);
    const auto picture = [this](const AnswerFile& file) {
      file.out.write(comparison_of(file.map, problem->query, routes).png());
    };
    files.declare(flags, "--output", "Draw each search in a panel of a .png", {{.write = picture}});
    problem_flags.declare(flags);
  }

  void report() const {
    const Map& map = problem->map;
    constexpr std::string_view kRow = "{:<9} {:>14} {:>8} {:>10} {:>10}\n";
    std::string text =
        json ? "" : fmt::format(kRow, "algorithm", "cost", "steps", "expanded", "time");
    for (const Route& route : routes) {
      if (json) {
        append_json(text, problem->named(route), map);
      } else {
        text += fmt::format(kRow, name(route.algorithm),
                            route ? cost_text(route.cost, map) : std::string(name(route.status)),
                            route.steps(), route.expanded, time_text(route.seconds));
      }
    }
    print(text);
  }

  [[nodiscard]] std::string map_name() const { return problem_flags.map_name(); }

  [[nodiscard]] ExitStatus run() {
    files.choose_formats();
    const Map& map = problem.emplace(problem_flags.load()).map;
    Query& query = problem->query;
    AnswerFiles outputs(files, map);
    query.shortcuts = false;
    if (!files.any()) warn_if_waypoints_are_unseen(query, json);
    Pathfinder finder(map);
    problem->prepare(finder);
    for (const Algorithm algorithm :
         {Algorithm::bfs, Algorithm::dijkstra, Algorithm::astar, Algorithm::jps}) {
      query.algorithm = algorithm;
      if (!finder.refusal(query)) routes.push_back(timed_route(finder, query));
    }
    if (!routes.empty()) problem->check_window(finder, routes[0]);
    for (Route& route : routes) route.cut_short = routes[0].cut_short;
    routes.empty() ? outputs.give_up() : outputs.write(1);
    report();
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
