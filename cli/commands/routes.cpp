#include <tuple>
#include <utility>

#include "commands/commands.hpp"
#include "flags/index_flag.hpp"
#include "flags/query_flags.hpp"
#include "io/text/message.hpp"
#include "io/write/layer_text.hpp"
#include "output/route_outputs.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

/// The line that --output would write to a .csv file, with or without the headings above it.
std::string route_row(const NamedRoute& named, const Map& map, bool headed) {
  const std::string table = io::as_csv(layer_of({&named, 1}, map));
  return headed ? table : table.substr(table.find('\n') + 1);
}

struct RoutesCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  GoalFlags goal_flags;
  PlaceFlag from{"--from"};
  PlaceFlag to{"--to"};
  CoordsFlag coords_flag;
  PlaceOptions place_options{.exact_names = true};
  IndexFlag index_flag;
  FileFlags files;
  RouteOutputs routes;
  RoutesQuery query;
  unsigned threads = 0;
  bool json = false;

  void declare(const Flags& flags) {
    flags.group(kSearchHeading)
        .toggle("--every-pair", "Find a route to each goal, and not only to the nearest",
                query.every_pair);
    flags.toggle("--json", "Print a JSON object with the path for each route, not CSV", json);
    routes.declare(files, flags);
    index_flag.declare(flags);
    declare_threads(flags, threads);
    const Flags places = flags.group(kPlacesHeading);
    from.declare(places, "The starts, each of which gets its own route");
    to.declare(places, "The goals (the other starts)");
    coords_flag.declare(places);
    declare_place_options(places, place_options);
    goal_flags.declare(flags);
    map_flags.declare(flags);
    rule_flags.declare(flags);
  }

  [[nodiscard]] Map load() {
    Map map = map_flags.load(markers_of(from, to, goal_flags), coords_flag.given());
    rule_flags.apply(map, goal_flags.smooths());
    const Locator locator = coords_flag.locator(map);
    std::tie(query.common, query.via_cut) = goal_flags.query(map, locator, place_options);
    query.starts =
        from.ends(map, locator, place_options, query.common.start_heading, {}, query.common.smooth);
    query.goals =
        to.ends(map, locator, place_options, query.common.goal_heading, {}, query.common.smooth);
    return map;
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    if (!from.given()) throw Error("routes takes --from PLACES, and perhaps --to PLACES");
    if (to.same_as(from) && !query.every_pair) {
      report_warning("each place is its own nearest goal. For the nearest other, leave out --to");
    }
    files.choose_formats();
    Map map = load();
    Pathfinder finder = index_flag.pathfinder(map);
    AnswerFiles outputs(files, map);
    const double snap = std::exchange(query.common.snap, 0);
    for (std::vector<Place>* places : {&query.starts, &query.goals}) {
      snap_places(*places, finder, map,
                  places == &query.goals ? goal_flags.snap_goal(map).value_or(snap) : snap);
      print_aside(moved_text(*places, map));
    }
    if (!query.common.within && !query.common.closest) to.warn_of_blocked(query.goals, finder);

    std::size_t count = 0;
    std::size_t found = 0;
    std::size_t cut_short = 0;
    const bool prints_each = json || !files.any();
    const auto take = [&](NamedRoute named) {
      ++count;
      if (named.route) ++found;
      if (named.route.cut_short) ++cut_short;
      if (json) {
        std::string text;
        append_json(text, named, map);
        print(text);
      }
      if (files.any()) return routes.add(std::move(named), map);
      if (!json) print(route_row(named, map, count == 1));
    };
    {
      Progress progress("routing");
      Work work = progress.work(threads);
      if (prints_each) work.progress = nullptr;  // The answers are the progress.
      routes_between(finder, map, query, take, work);
    }
    report_warning(cut_short_warning(cut_short, count));
    routes.starts = query.starts;
    routes.goals = query.goals;
    outputs.write(threads);
    routes.warn_of_missing();
    if (!prints_each)
      print(io::concat("found ", found, " of ", io::count_of(count, "route"), "\n"));
    return kSuccess;
  }
};

}  // namespace

void add_routes(const Flags& parent) {
  add_command<RoutesCommand>(parent,
                             {"routes",
                              "Find a route from each place to its nearest goal, or to every goal",
                              {"wayfield routes hill.txt --from a --to E --counts paths.csv",
                               "wayfield routes terrain/dem.asc --as heights --crs EPSG:32613 "
                               "--from terrain/trailheads.geojson --every-pair --output "
                               "routes.gpkg --output routes.png"}});
}

}  // namespace wayfield::cli
