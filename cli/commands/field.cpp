#include <algorithm>
#include <chrono>
#include <cmath>

#include "commands/commands.hpp"
#include "flags/query_flags.hpp"
#include "io/text/message.hpp"
#include "io/write/corner_table.hpp"
#include "io/write/file_formats.hpp"
#include "output/area_outputs.hpp"
#include "output/outputs.hpp"
#include "output/picture_files.hpp"
#include "output/place_table.hpp"
#include "output/raster_output.hpp"
#include "output/status.hpp"
#include "output/summary.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

/// A raster of directions says only that a cell's way on is a link. This says which.
std::string links_json(const Field& field) {
  std::string text;
  for (const auto& [cell, next, link] : field.links()) {
    text +=
        io::concat(text.empty() ? R"(, "links": [)" : ", ", R"({"cell": [)", cell.x, ", ", cell.y,
                   R"(], "next": [)", next.x, ", ", next.y, R"(], "link": )", link, "}");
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
  PlaceTable place_table;
  double snap = 0;
  std::vector<std::string> start_costs;
  std::vector<Place> sources;
  FieldQuery query;
  RasterOutput costs{"--output", FieldRaster::costs};
  RasterOutput directions{"--directions", FieldRaster::directions};
  RasterOutput nearest{"--nearest", FieldRaster::nearest};
  PictureFiles pictures;
  std::string corners;
  AreaOutputs areas;
  double cut_short_above = kInfinity;
  unsigned threads = 0;
  bool json = false;
  bool draw = false;

  void declare(const Flags& flags) {
    flags.text(costs.flag, "FILE", "Write each cell's cost; the extension gives the format",
               costs.path);
    flags.text(directions.flag, "FILE", "Write each cell's step toward its nearest place",
               directions.path);
    flags.text(nearest.flag, "FILE", "Write the number of each cell's nearest place, from 0",
               nearest.path);
    flags.text("--corners", "FILE", "With --moves any: list the point that each cell heads for",
               corners);
    pictures.declare(flags);
    flags.toggle("--show", "Draw the costs on the map", draw);
    flags.toggle("--json", "Print the summary as one JSON object", json);
    declare_max_cost(flags, query.max_cost);
    flags.toggle("--in-sight", "Leave out the cells that are in sight of no place", query.in_sight);
    declare_threads(flags, threads);
    areas.declare(flags);
    const Flags places = flags.group(kPlacesHeading);
    from.declare(places, "Find the cost from this place; repeat it for the nearest of several");
    to.declare(places, "Find the cost to this place; likewise");
    places.repeated(
        "--start-cost", "COST",
        "A place's own cost, or the column of its file that holds it; one for each --from or --to",
        start_costs);
    coords_flag.declare(places);
    declare_place_options(places, place_options);
    declare_snap(places, snap);
    place_table.declare(places);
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
    std::vector<std::string> markers;
    places.add_markers(markers);
    Map map = map_flags.load(markers, coords_flag.given());
    rule_flags.apply(map);
    const std::string by_steps = !directions.path.empty() ? directions.flag
                                 : !nearest.path.empty()  ? nearest.flag
                                                          : areas.flag_by_place();
    if (map.rules.turn_cost > 0 && !by_steps.empty()) {
      throw Error(by_steps + " cannot go with --turn-cost: the best step depends on the last one");
    }
    if (!corners.empty() && map.rules.moves != kAnyAngle) {
      throw Error("--corners needs --moves any; for the next step, use --directions");
    }
    sources = places.places(map, coords_flag.locator(map), place_options, start_costs);
    for (std::size_t i = 0; i < sources.size(); ++i) {
      const std::string& name = sources[i].name;
      if (!nearest.path.empty()) nearest.categories.push_back(name);
      if (!std::isnan(sources[i].value)) continue;
      throw Error(io::concat("--start-cost: place ", i + 1,
                             name.empty() ? "" : ", " + io::quote(name) + ",",
                             " has no number. Give it one, or inf to leave it out"));
    }
    query.directions = !by_steps.empty() || !corners.empty();
    return map;
  }

  [[nodiscard]] Field search(const Map& map) {
    Pathfinder finder(map);
    snap_places(sources, finder, snap);
    PlaceCells cells = cells_and_zones(sources);
    query.places = std::move(cells.cells);
    query.zones = std::move(cells.zones);
    for (std::size_t i = 0; !start_costs.empty() && i < query.zones.size(); ++i) {
      query.start_costs.push_back(sources[query.zones[i]].value);
    }
    if (const auto refusal = finder.field_refusal(query)) throw Error(*refusal);
    Field field = [&] {
      Progress progress("searching");
      const Work work = progress.work(threads);
      return from.given() ? finder.field_from(query, work) : finder.field_to(query, work);
    }();
    require_answer(field.status());
    cut_short_above = WindowCheck(finder, map).cut_short_above(query, field);
    report_warning(cut_short_warning(cut_short_above, map));
    if (field) (from.given() ? from : to).warn_of_blocked(sources, finder);
    return field;
  }

  [[nodiscard]] Overlay overlay_of(const Field& field) const {
    Overlay overlay{.field = &field};
    (from.given() ? overlay.starts : overlay.goals) = query.places;
    if (are_worth_showing(sources)) overlay.places = sources;
    return overlay;
  }

  void report(const Field& field, const Map& map, double highest, double seconds) const {
    if (json) {
      const bool has_cost = field && highest < kInfinity;
      print(io::concat(
          R"({"status": ")", name(field.status()), R"(", "reached": )", field.reached(),
          R"(, "max_cost": )", has_cost ? io::concat(highest) : "null", R"(, "seconds": )", seconds,
          R"(, "exact": )", field.exact() ? "true" : "false", window_json(cut_short_above, map),
          links_json(field), places_json(sources, snap > 0), "}\n"));
    } else if (!field) {
      const bool blocked =
          field.status() == Status::start_blocked || field.status() == Status::goal_blocked;
      print(blocked ? "no field: every place is blocked\n"
                    : "no field: every open place starts at too high a cost\n");
    } else {
      if (draw) print(sketch_of(map, overlay_of(field), screen()));
      print(io::concat("reached ", field.reached(), " of ",
                       std::int64_t{map.grid.width()} * map.grid.height(),
                       " cells; the highest cost is ", cost_text(highest, map), "\n"));
      if (is_terrain(map)) print(summary_of(field, map) + "\n");
      print(moved_text(sources, map));
    }
  }

  [[nodiscard]] std::string map_name() const { return map_flags.name(); }

  [[nodiscard]] ExitStatus run() {
    if (from.given() == to.given()) throw Error("field takes either --from PLACE or --to PLACE");
    if (json && draw) throw Error("--json and --show both print the field; choose one");
    std::vector<RasterOutput*> rasters = {&costs, &directions, &nearest};
    std::erase_if(rasters, [](const RasterOutput* raster) { return raster->path.empty(); });
    if (pictures.take(costs.flag, costs.path)) std::erase(rasters, &costs);
    for (RasterOutput* raster : rasters) raster->choose_format();
    const FileFormat corner_format =
        corners.empty() ? FileFormat::csv : io::format_of(corners, io::kTableFormats, "--corners");
    const Map map = load();
    Outputs outputs(map.files);
    for (RasterOutput* raster : rasters) raster->open(outputs, map);
    pictures.open(outputs);
    place_table.open(outputs);
    areas.open(outputs, map, query.max_cost);
    io::OutputFile* const corner_file =
        corners.empty() ? nullptr : &outputs.open("--corners", corners);

    const auto started = std::chrono::steady_clock::now();
    const Field field = search(map);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
    const double highest = field.max_cost();
    if (field) {
      pictures.write(map, overlay_of(field));
      for (const RasterOutput* raster : rasters) raster->write(field, map, threads);
      if (corner_file != nullptr) {
        io::write_corners(*corner_file, corner_format, field, Progress("finding corners").work());
      }
      areas.write(field, sources);
      const std::vector<Place> none;
      place_table.write(from.given() ? sources : none, from.given() ? none : sources,
                        coords_flag.locator(map));
      outputs.commit();
    }
    report(field, map, highest, taken.count());
    if (field) return kSuccess;
    for (const RasterOutput* raster : rasters) report_warning(raster->path + " was not written");
    if (!corners.empty()) report_warning(corners + " was not written");
    pictures.warn_unwritten();
    areas.warn_unwritten();
    return kNoRoute;
  }
};

}  // namespace

void add_field(const Flags& parent) {
  add_command<FieldCommand>(
      parent,
      {"field",
       "Find every cell's cost from, or to, the nearest place",
       {"wayfield field hill.txt --to E --show",
        "wayfield field costs.csv --as costs --from 0,0 --output cost.npy --directions step.npy"}});
}

}  // namespace wayfield::cli
