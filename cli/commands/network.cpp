#include <algorithm>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "io/answers/route_layers.hpp"
#include "io/text/message.hpp"
#include "output/place_table.hpp"
#include "output/route_outputs.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/corridor_layers.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

struct NetworkCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  PlaceFlag from{"--from"};
  CoordsFlag coords_flag;
  PlaceOptions place_options{.exact_names = true};
  FileFlags files;
  std::string slack;
  NetworkQuery query;
  DistanceFlag snap{"--snap"};
  MaxCostFlag max_cost;
  unsigned threads = 0;
  bool json = false;
  bool draw = false;

  std::vector<Place> places;
  Network network;
  std::vector<Route> routes;
  std::vector<Cell> marks;  ///< A cell of each place.

  void declare_files(const Flags& flags) {
    const auto lines = [this](const Map& map) { return layer_of(network, places, map); };
    const auto answers = [this](std::string& text, const Map& map) {
      append_json(text, network, places, map);
    };
    const auto cells = [this](const AnswerFile& file) {
      RouteCounts counts(file.map);
      for (const Route& route : routes) counts.add(route);
      file.write(counts);
    };
    files.declare(flags, "--output",
                  "Write the routes, as .gpkg, .geojson, .gpx, .csv, .json, .tif or .png",
                  {layer_writer(io::kLineFormats, io::kRoutesLayer, lines),
                   json_writer(answers),
                   {kGeotiffFormats, cells},
                   {.write = [this](const AnswerFile& file) { file.draw(overlay()); }}});
    files.declare_title(flags);
    const auto costs = [this](const AnswerFile& file) { file.write(network.corridors); };
    const auto outline = [this](const Map& map) { return corridors_of(network, map); };
    files.declare(
        flags, "--corridors",
        "Write the least extra cost by way of each cell of the corridors, or their "
        "outline as .gpkg or .geojson",
        {{io::kRasterFormats, costs}, layer_writer(kOutlineFormats, io::kCorridorsLayer, outline)});
  }

  void declare(const Flags& flags) {
    declare_files(flags);
    flags.text("--slack", "S",
               "With --corridors: how much more than the cheapest a route may cost, as an amount "
               "or a percentage such as 5%",
               slack);
    flags.toggle("--show", "Draw the network on the map", draw);
    flags.toggle("--json", "Print each route as one line of JSON", json);
    max_cost.declare(flags);
    declare_threads(flags, threads);
    const Flags group = flags.group(kPlacesHeading);
    from.declare(group, "A place to join. Repeat it for several (the map's own starts and goals)");
    declare_place_options(group, place_options);
    declare_snap(group, snap);
    static const std::vector<Place> kNoGoals;
    declare_place_table(files, group, coords_flag, places, kNoGoals);
    coords_flag.declare(group);
    map_flags.declare(flags);
    rule_flags.declare(flags);
  }

  [[nodiscard]] Map load() {
    Map map = map_flags.load(markers_of(from), coords_flag.given());
    rule_flags.apply(map);
    query.max_cost = max_cost.on(map);
    places = from.places(map, coords_flag.locator(map), place_options);
    if (!from.given()) {
      places = places_at(map.starts, map);
      std::ranges::move(places_at(map.goals, map), back_inserter(places));
    }
    if (places.empty()) throw Error(map_flags.name() + ": name the places to join with --from");
    if (!slack.empty() || files.given("--corridors")) {
      query.slack = parse_slack(slack.empty() ? "0" : slack, map);
    }
    return map;
  }

  void search(const Map& map) {
    Pathfinder finder(map);
    snap_places(places, finder, map, snap.on(map));
    PlaceCells cells = cells_and_zones(places);
    query.places = std::move(cells.cells);
    query.zones = std::move(cells.zones);
    if (const auto refusal = finder.network_refusal(query)) throw Error(*refusal);
    network = finder.network(query, Progress("searching").work(threads));
    require_answer(network.status);
    report_warning(
        WindowCheck(finder, map).check(query, network, {.threads = threads}, each_cut(places)));
    print_aside(moved_text(places, map));
    for (const std::string& reason : why_not_joined(network, query, places)) report_warning(reason);
    for (const NetworkRoute& pair : network.routes) routes.push_back(pair.route);
    marks = cells_of(places);
  }

  [[nodiscard]] Overlay overlay() const {
    return {.starts = marks,
            .routes = routes,
            .corridor = {network.covered.bounds(), network.covered.costs()},
            .places = places,
            .network_cost = network.cost};
  }

  void report(const Map& map) const {
    std::string text;
    if (json) {
      append_json(text, network, places, map);
      return print(text);
    }
    const auto trees = std::size_t(std::ranges::max(network.trees)) + 1;
    print(io::concat(io::count_of(network.routes.size(), "route"), " between ",
                     io::count_of(places.size(), "place"),
                     trees > 1 ? ", in " + io::count_of(trees, "tree") : "", "; in all, cost ",
                     cost_text(network.cost, map), "\n"));
    for (const NetworkRoute& pair : network.routes) {
      if (draw || files.given("--output")) break;
      const std::string there = cost_text(pair.route.cost, map);
      const std::string back = cost_text(pair.back_cost, map);
      print(io::concat(io::printable(label_of(places[pair.from])), " to ",
                       io::printable(label_of(places[pair.to])), ": cost ", there,
                       back == there ? "" : ", and " + back + " back", "\n"));
    }
    if (!network.corridors) return;
    print(
        io::concat("the corridors have ", io::count_of(network.corridors.reached(), "cell"), "\n"));
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    if (json && draw) throw Error("--json and --show both print the network; choose one");
    if (!slack.empty() && !files.given("--corridors") && !files.has_picture() && !draw) {
      throw Error("--slack sets the width of the corridors; add --corridors FILE to write them");
    }
    files.choose_formats();
    const Map map = load();
    AnswerFiles outputs(files, map);
    search(map);
    outputs.write(threads);
    if (draw) print(sketch_of(map, overlay(), screen()));
    report(map);
    if (places.size() == 1) report_warning("there is only one place, so there is nothing to join");
    return kSuccess;
  }
};

}  // namespace

void add_network(const Flags& parent) {
  add_command<NetworkCommand>(
      parent, {"network",
               "Find the routes that join all the places most cheaply",
               {"wayfield network yard.txt --from 1,1 --from 14,16 --from 43,13 --show",
                "wayfield network terrain/dem.asc --as heights --crs EPSG:32613 --from "
                "terrain/trailheads.geojson --output links.gpkg --output links.png --slack 5% "
                "--corridors links.gpkg --corridors links.tif"}});
}

}  // namespace wayfield::cli
