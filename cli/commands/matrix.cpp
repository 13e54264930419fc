#include <algorithm>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "io/write/file_formats.hpp"
#include "output/matrix_files.hpp"
#include "output/outputs.hpp"
#include "output/status.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::cli {
namespace {

struct MatrixCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  PlaceFlag from{"--from"};
  PlaceFlag to{"--to"};
  CoordsFlag coords_flag;
  std::string output;
  double max_cost = kInfinity;
  unsigned threads = 0;

  void declare(const Flags& flags) {
    flags.text("--output", "FILE", "Write the costs; the extension gives the format", output);
    declare_max_cost(flags, max_cost);
    declare_threads(flags, threads);
    const Flags places = flags.group(kPlacesHeading);
    from.declare(places, "The starts, a row for each (the map's own)");
    to.declare(places, "The goals, a column for each (those of --from, else the map's own)");
    coords_flag.declare(places);
    map_flags.declare(flags);
    rule_flags.declare(flags);
  }

  [[nodiscard]] Table places(Map& map) const {
    const Locator locator = coords_flag.locator(map);
    Table table{from.places(map, locator), to.places(map, locator)};
    if (!to.given()) table.goals = table.starts;
    if (!from.given()) std::ranges::transform(map.starts, back_inserter(table.starts), place_at);
    if (table.goals.empty())
      std::ranges::transform(map.goals, back_inserter(table.goals), place_at);
    if (table.starts.empty() || table.goals.empty()) {
      throw Error(map_flags.name() + ": name the places with --from, and perhaps --to");
    }
    return table;
  }

  void search(const Map& map, Table& table) const {
    Pathfinder finder(map);
    const MatrixQuery query{cells_of(table.starts), cells_of(table.goals), max_cost};
    if (const auto refusal = finder.matrix_refusal(query)) throw Error(*refusal);
    Matrix matrix = finder.matrix(query, Progress("searching").work(threads));
    require_answer(matrix.status);
    table.costs = std::move(matrix.costs);
    from.warn_of_blocked(table.starts, finder);
    if (to.given() || !from.given()) to.warn_of_blocked(table.goals, finder);
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() const {
    const FileFormat format =
        output.empty() ? FileFormat::csv : io::format_of(output, io::kTableFormats, "--output");
    std::vector<std::string> markers;
    from.add_markers(markers);
    to.add_markers(markers);
    Map map = map_flags.load(markers, coords_flag.given());
    rule_flags.apply(map);
    Table table = places(map);
    Outputs outputs(map.files);
    io::OutputFile* const file = output.empty() ? nullptr : &outputs.open("--output", output);

    search(map, table);
    file != nullptr ? write_table(*file, table, format) : write_lines(table, print);
    outputs.commit();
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
