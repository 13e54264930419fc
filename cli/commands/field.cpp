#include <algorithm>
#include <chrono>
#include <cmath>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "io/answers/floors.hpp"
#include "io/text/flags.hpp"
#include "io/text/message.hpp"
#include "io/write/corner_table.hpp"
#include "output/area_outputs.hpp"
#include "output/place_table.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/headings.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

/// A raster of directions says only that a cell's way on is a link. This says which.
std::string links_json(const Field& field, const Grid& grid) {
  std::string text;
  for (const auto& [cell, next, link] : field.links()) {
    text += io::concat(text.empty() ? R"(, "links": [)" : ", ", R"({"cell": )",
                       io::cell_json(grid, cell), R"(, "next": )", io::cell_json(grid, next),
                       R"(, "link": )", link, "}");
  }
  return text.empty() ? text : text + "]";
}

std::string window_json(double cut_short_above, const Map& map) {
  if (!map.cut_edges.any()) return "";
  if (cut_short_above == kInfinity) return R"(, "cut_short": false)";
  return io::concat(R"(, "cut_short": true, "cut_short_above": )", cut_short_above);
}

struct FieldCommand {
  MapFlags map_flags;
  RuleFlags rule_flags;
  PlaceFlag from{"--from"};
  PlaceFlag to{"--to"};
  CoordsFlag coords_flag;
  PlaceOptions place_options;
  DistanceFlag snap{"--snap"};
  MaxCostFlag max_cost;
  std::vector<std::string> start_costs;
  FieldQuery query;
  FileFlags files;
  AreaOutputs areas;
  unsigned threads = 0;
  bool json = false;
  bool draw = false;

  std::vector<Place> sources;
  std::vector<Place> starts;  ///< For --places, the sources are either these or the goals.
  std::vector<Place> goals;
  std::vector<std::string> names;
  Field field;
  double cut_short_above = kInfinity;

  void declare_files(const Flags& flags) {
    const auto raster = [this](FieldRaster kind) {
      return Writer{.formats = io::kRasterFormats,
                    .write = [this, kind](const AnswerFile& file) { file.write(field, kind); },
                    .categories = kind == FieldRaster::nearest ? &names : nullptr};
    };
    const auto picture = [this](const AnswerFile& file) {
      file.draw(overlay_with(places_to_show(sources, {})));
    };
    const auto corners = [this](const AnswerFile& file) {
      io::write_corners(file.out, file.format, field, Progress("finding corners").work());
    };
    files.declare(flags, "--output", "Write each cell's cost, as .csv, .json, .npy, .tif or .png",
                  {raster(FieldRaster::costs), {.write = picture}});
    files.declare_title(flags);
    files.declare(flags, "--directions", "Write each cell's step toward its nearest place",
                  {raster(FieldRaster::directions)});
    files.declare(flags, "--nearest", "Write the number of each cell's nearest place, from 0",
                  {raster(FieldRaster::nearest)});
    files.declare(flags, "--corners", "With --moves any: list the point that each cell heads for",
                  {{io::kTableFormats, corners}});
  }

  void declare(const Flags& flags) {
    declare_files(flags);
    flags.toggle("--show", "Draw the costs on the map", draw);
    flags.toggle("--json", "Print the summary as one JSON object", json);
    max_cost.declare(flags);
    flags.group(kSearchHeading)
        .toggle("--in-sight", "Leave out the cells that have none of the places in sight",
                query.in_sight);
    declare_threads(flags, threads);
    areas.declare(files, flags, field, sources);
    const Flags places = flags.group(kPlacesHeading);
    from.declare(places, "Find the cost from this place, or from the nearest of several");
    to.declare(places, "Find the cost to this place, or to the nearest of several");
    places.repeated(
        "--start-cost", "COST",
        "A place's own cost, or the column of its file that holds it; one for each --from or --to",
        start_costs);
    coords_flag.declare(places);
    declare_place_options(places, place_options);
    declare_snap(places, snap);
    declare_headings(places, query.start_heading, query.goal_heading);
    declare_place_table(files, places, coords_flag, starts, goals);
    map_flags.declare(flags);
    rule_flags.declare(flags);
  }

  [[nodiscard]] Map load() {
    const PlaceFlag& places = from.given() ? from : to;
    if (start_costs.size() > 1 && start_costs.size() != places.count()) {
      throw Error(io::concat("--start-cost is given ", start_costs.size(),
                             " times; give it once, or once for each ",
                             from.given() ? "--from" : "--to"));
    }
    Map map = map_flags.load(markers_of(places), coords_flag.given());
    rule_flags.apply(map);
    query.max_cost = max_cost.on(map);
    query.directions = files.given("--corners");
    for (const std::string flag :
         {"--directions", "--nearest", "--catchments", "--service-areas"}) {
      if (!files.given(flag)) continue;
      query.directions = true;
      const std::string_view rule = turn_rule_in(map.rules, query);
      if (rule.empty()) continue;
      throw Error(io::concat(flag, " cannot go with ", io::flag_for(rule),
                             ": the best step depends on the last one"));
    }
    if (files.given("--corners") && map.rules.moves != kAnyAngle) {
      throw Error("--corners needs --moves any; for the next step, use --directions");
    }
    place_options.exact_names = files.given("--catchments") || files.given("--service-areas");
    sources = places.ends(map, coords_flag.locator(map), place_options,
                          from.given() ? query.start_heading : query.goal_heading, start_costs);
    for (const Place& place : sources) {
      if (!std::isnan(place.value)) continue;
      throw Error(io::concat("--start-cost: ", io::quote(label_of(place)),
                             " has no number. Give it one, or inf to leave it out"));
    }
    if (files.given("--nearest") && any_named(sources)) {
      std::ranges::transform(sources, back_inserter(names), label_of);
    }
    areas.read_levels(files, map, query.max_cost);
    return map;
  }

  void search(const Map& map) {
    Pathfinder finder(map);
    snap_places(sources, finder, map, snap.on(map));
    if (files.given("--places")) (from.given() ? starts : goals) = sources;
    PlaceCells cells = cells_and_zones(sources);
    query.places = std::move(cells.cells);
    query.zones = std::move(cells.zones);
    for (std::size_t i = 0; !start_costs.empty() && i < query.zones.size(); ++i) {
      query.start_costs.push_back(sources[query.zones[i]].value);
    }
    if (const auto refusal = finder.field_refusal(query)) throw Error(*refusal);
    field = [&] {
      Progress progress("searching");
      const Work work = progress.work(threads);
      return from.given() ? finder.field_from(query, work) : finder.field_to(query, work);
    }();
    require_answer(field.status());
    cut_short_above = WindowCheck(finder, map).cut_short_above(query, field, any_cut(sources));
    report_warning(cut_short_warning(cut_short_above, map));
    report_warning(io::no_stairs_warning(map));
    if (field) (from.given() ? from : to).warn_of_blocked(sources, finder);
  }

  [[nodiscard]] Overlay overlay_with(std::span<const Place> places) const {
    Overlay overlay{.field = &field, .places = places};
    (from.given() ? overlay.starts : overlay.goals) = query.places;
    return overlay;
  }

  void report(const Map& map, double seconds) const {
    const double highest = field.max_cost();
    if (json) {
      const bool has_cost = field && highest < kInfinity;
      print(io::concat(
          R"({"status": ")", name(field.status()), R"(", "reached": )", field.reached(),
          R"(, "max_cost": )", has_cost ? io::concat(highest) : "null", R"(, "seconds": )", seconds,
          R"(, "exact": )", field.exact() ? "true" : "false", window_json(cut_short_above, map),
          links_json(field, map.grid), places_json(sources, map.grid, snap.on(map) > 0), "}\n"));
    } else if (!field) {
      const bool blocked =
          field.status() == Status::start_blocked || field.status() == Status::goal_blocked;
      print(blocked ? "no field: every place is blocked\n"
            : query.start_heading && query.goal_heading && start_costs.empty()
                ? "no field: no route has both headings\n"
                : "no field: every open place starts at too high a cost\n");
    } else {
      if (draw) print(sketch_of(map, overlay_with(places_to_show(sources, {})), screen()));
      print(io::concat("reached ", field.reached(), " of ",
                       std::int64_t{map.grid.width()} * map.grid.rows(),
                       " cells; the highest cost is ", cost_text(highest, map), "\n"));
      if (is_terrain(map) && !io::steps_between_floors(map)) print(summary_of(field, map) + "\n");
      print(moved_text(sources, map));
    }
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    if (from.given() == to.given()) throw Error("field takes either --from PLACE or --to PLACE");
    if (json && draw) throw Error("--json and --show both print the field; choose one");
    files.choose_formats();
    const Map map = load();
    AnswerFiles outputs(files, map);

    const auto started = std::chrono::steady_clock::now();
    search(map);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    field ? outputs.write(threads) : outputs.give_up();
    report(map, taken.count());
    return field ? kSuccess : kNoRoute;
  }
};

}  // namespace

void add_field(const Flags& parent) {
  add_command<FieldCommand>(
      parent,
      {"field",
       "Find every cell's cost from, or to, the nearest place",
       {"# Draw what it costs to reach E from every cell", "wayfield field hill.txt --to E --show",
        "# Save the costs, and the next step of each cell",
        "wayfield field costs.csv --as costs --from 0,0 --output cost.npy --directions step.npy",
        "# A volume, whose cells are not cubes",
        "wayfield field vessel.npy --as costs --cell-size 0.5,0.5,2 --from 0,6,0 --output cost.npy",
        "# Walking times to the nearest trailhead, with contours",
        ("wayfield field terrain/dem.asc --as heights --crs EPSG:32613 --to "
         "terrain/trailheads.geojson --output time.tif --output access.png --levels 30min,1h "
         "--contours access.gpkg --catchments access.gpkg")}});
}

}  // namespace wayfield::cli
