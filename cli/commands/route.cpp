#include <algorithm>

#include "commands/commands.hpp"
#include "flags/index_flag.hpp"
#include "flags/query_flags.hpp"
#include "flags/time_flags.hpp"
#include "io/text/message.hpp"
#include "output/place_table.hpp"
#include "output/route_outputs.hpp"
#include "output/route_text.hpp"
#include "output/status.hpp"
#include "output/watched_route.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/export.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {
namespace {

struct RouteCommand {
  ProblemFlags problem_flags;
  TimeFlags time_flags;
  IndexFlag index_flag;
  Algorithm algorithm = Algorithm::automatic;
  FileFlags files;
  unsigned threads = 0;
  bool json = false;
  bool draw = false;
  bool explored = false;

  std::optional<Problem> problem;
  NamedRoute named;
  std::vector<Cell> expanded;

  void declare(const Flags& flags) {
    flags.toggle("--show", "Draw the route on the map", draw);
    flags.toggle("--json", "Print the answer as one JSON object", json);
    std::vector<Writer> writers = route_writers(named);
    const auto picture = [this](const AnswerFile& file) {
      std::vector<Place> places = places_to_show(problem->starts, problem->goals);
      if (any_named(problem->visit)) std::ranges::copy(problem->visit, back_inserter(places));
      Overlay overlay = overlay_of(named.route, problem->query, expanded);
      overlay.places = places;
      file.draw(overlay);
    };
    writers.push_back({.write = picture, .even_in_vain = true});
    files.declare(flags, "--output",
                  "Write the route, as .csv, .json, .npy, .gpkg, .geojson, .gpx, .tif or .png",
                  std::move(writers));
    files.declare_title(flags);
    flags.toggle("--explored", "In a .png, also draw the cells that the search expanded", explored);
    declare_poses_and_profile(files, flags, named.route, problem);
    declare_algorithm(flags, algorithm);
    index_flag.declare(flags);
    declare_threads(flags, threads);
    problem_flags.declare(flags);
    time_flags.declare(flags);
  }

  void search(Pathfinder& finder) {
    problem->prepare(finder);
    const Query& query = problem->query;
    Route route = explored ? watched_route(finder, query, expanded)
                           : finder.route(query, Progress("searching").work(threads));
    if (route.status == Status::unsupported) throw Error(problem->reason_for(route.status));
    require_answer(route.status);
    problem->check_window(finder, route);
    named = problem->named(std::move(route));
  }

  void report() const {
    const Route& route = named.route;
    const Map& map = problem->map;
    const Query& query = problem->query;
    if (json) {
      std::string text;
      append_json(text, named, map);
      print(text);
      return;
    }
    if (draw) print(sketch_of(map, overlay_of(route, query), screen()));
    const Locator& locator = problem->locator;
    const auto [start, goal] = problem->ends_of(route);
    std::string moved;
    for (const Place* end : {start, goal}) {
      if (end != nullptr) moved += moved_text({*end}, map);
    }
    if (!route) return print(problem->why_no_route(route.status) + moved);
    print(outcome_text(named, map, locator) + links_text(route, map, locator));
    print(ticks_text(route, locator));
    print(order_text(named, map, locator));
    print(measures_text(route, map));
    print(moved);
    for (const auto& [end, word] : {std::pair{start, "start"}, std::pair{goal, "goal"}}) {
      if (end == nullptr || !end->has_yaw || !route.poses.empty()) continue;
      print(io::concat(word, " yaw ", yaw_text(end->heading.value_or(0), map)));
    }
    if (!route.poses.empty()) {
      print(drives_text(route, map, locator));
    } else if (!draw && !files.any()) {
      print(route.points.empty() ? "path " + cells_text(route.path, locator) + "\n"
                                 : "waypoints " + points_text(route, map, locator) + "\n");
    }
    if (!route.waypoints.empty()) print("waypoints " + cells_text(route.waypoints, locator) + "\n");
  }

  [[nodiscard]] std::string map_name() const { return problem_flags.map_name(); }

  [[nodiscard]] ExitStatus run() {
    if (json && draw) throw Error("--json and --show both print the route; choose one");
    if (explored && !files.has_picture())
      throw Error("--explored is for a picture; add --output FILE.png");
    time_flags.check();
    files.choose_formats();
    Map& map = problem.emplace(problem_flags.load()).map;
    problem->query.algorithm = algorithm;
    time_flags.apply(problem->query, map, problem->locator);
    Pathfinder finder = index_flag.pathfinder(map, algorithm);
    AnswerFiles outputs(files, map);
    search(finder);
    named.route ? outputs.write(0) : outputs.give_up();
    report();
    return named.route ? kSuccess : kNoRoute;
  }
};

}  // namespace

void add_route(const Flags& parent) {
  add_command<RouteCommand>(
      parent, {"route",
               "Find a cheapest route",
               {"# A map that marks its own start and goal needs no flags",
                "wayfield route maze.txt", "# Choose the start and the goal, and draw the route",
                "wayfield route maze.txt --from 0,0 --to 4,4 --show",
                "# Cross a table of costs, and save the route",
                "wayfield route costs.csv --as costs --from 0,0 --to 9,4 --output route.csv",
                "# Climb a height map from the best of its cells marked a",
                "wayfield route hill.txt --from a --output route.png --profile profile.png",
                "# Fly through a volume, one cell clear of its walls",
                "wayfield route hangar.3dmap --from 1,5,1 --to 11,5,1 --radius 1",
                "# Visit every dot of a maze, and come back",
                "wayfield route dots.lay --visit . --round-trip"}});
}

}  // namespace wayfield::cli
