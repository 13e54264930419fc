#include <algorithm>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "io/answers/floors.hpp"
#include "output/matrix_files.hpp"
#include "output/place_table.hpp"
#include "output/status.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

struct MatrixCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  PlaceFlag from{"--from"};
  PlaceFlag to{"--to"};
  CoordsFlag coords_flag;
  PlaceOptions place_options;
  FileFlags files;
  DistanceFlag snap{"--snap"};
  MaxCostFlag max_cost;
  MatrixQuery query;
  unsigned threads = 0;

  Table table;

  void declare(const Flags& flags) {
    const auto costs = [this](const AnswerFile& file) {
      write_table(file.out, table, file.format);
    };
    files.declare(flags, "--output", "Write the costs, as .csv, .json or .npy",
                  {{io::kTableFormats, costs}});
    max_cost.declare(flags);
    declare_threads(flags, threads);
    const Flags places = flags.group(kPlacesHeading);
    from.declare(places, "The starts, a row for each (the map's own)");
    to.declare(places, "The goals, a column for each (those of --from, else the map's own)");
    coords_flag.declare(places);
    declare_place_options(places, place_options);
    declare_snap(places, snap);
    declare_headings(places, query.start_heading, query.goal_heading);
    declare_place_table(files, places, coords_flag, table.starts, table.goals);
    map_flags.declare(flags);
    rule_flags.declare(flags);
  }

  void read_places(Map& map) {
    const Locator locator = coords_flag.locator(map);
    const bool had_heading = query.start_heading || query.goal_heading;
    table = {from.ends(map, locator, place_options, query.start_heading),
             to.ends(map, locator, place_options, query.goal_heading)};
    table.names_asked = !place_options.name_column.empty();
    if (!to.given()) table.goals = table.starts;
    // Poses that are the goals too keep their yaw.
    if (!to.given() && !had_heading) query.goal_heading = query.start_heading;
    if (!from.given()) table.starts = places_at(map.starts, map);
    if (table.goals.empty()) table.goals = places_at(map.goals, map);
    if (table.starts.empty() || table.goals.empty()) {
      throw Error(map_flags.name() + ": name the places with --from, and perhaps --to");
    }
  }

  void search(const Map& map) {
    Pathfinder finder(map);
    snap_places(table.starts, finder, map, snap.on(map));
    snap_places(table.goals, finder, map, snap.on(map));
    const PlaceCells starts = cells_and_zones(table.starts);
    const PlaceCells goals = cells_and_zones(table.goals);
    query.starts = starts.cells;
    query.goals = goals.cells;
    query.max_cost = max_cost.on(map);
    query.start_zones = starts.zones;
    query.goal_zones = goals.zones;
    if (const auto refusal = finder.matrix_refusal(query)) throw Error(*refusal);
    Matrix matrix = finder.matrix(query, Progress("searching").work(threads));
    require_answer(matrix.status);
    const std::vector<bool> cut_short =
        WindowCheck(finder, map)
            .cuts_short(query, matrix, Progress("checking the window").work(threads),
                        each_cut(table.starts), each_cut(table.goals));
    report_warning(cut_short_warning(std::ranges::count(cut_short, true), cut_short.size()));
    table.costs = std::move(matrix.costs);
    if (std::ranges::count(table.costs, kInfinity) > 0) report_warning(io::no_stairs_warning(map));
    print_aside(moved_text(table.starts, map));
    from.warn_of_blocked(table.starts, finder);
    if (from.given() && !to.given()) return;
    print_aside(moved_text(table.goals, map));
    to.warn_of_blocked(table.goals, finder);
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    files.choose_formats();
    Map map = map_flags.load(markers_of(from, to), coords_flag.given());
    rule_flags.apply(map);
    read_places(map);
    AnswerFiles outputs(files, map);
    search(map);
    outputs.write(threads);
    if (!files.given("--output")) write_lines(table, print);
    return kSuccess;
  }
};

}  // namespace

void add_matrix(const Flags& parent) {
  add_command<MatrixCommand>(parent,
                             {"matrix",
                              "Find the cost from each start to each goal, on every core",
                              {"wayfield matrix maze.txt --from 0,0 --from 4,4 --to E",
                               "wayfield matrix terrain/dem.asc --as heights --crs EPSG:32613 "
                               "--from terrain/trailheads.geojson --output times.csv"}});
}

}  // namespace wayfield::cli
