#include "commands/commands.hpp"
#include "flags/index_flag.hpp"
#include "flags/query_flags.hpp"
#include "io/answers/route_layers.hpp"
#include "io/text/flags.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/layer_files.hpp"
#include "output/outputs.hpp"
#include "output/picture_files.hpp"
#include "output/place_table.hpp"
#include "output/raster_output.hpp"
#include "output/route_text.hpp"
#include "output/status.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/export.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/profile.hpp"
#include "wayfield/window.hpp"

namespace wayfield::cli {
namespace {

struct RouteFile {
  std::string flag;
  std::string path;
  FileFormat format;
  /// Null for the route itself, which bears the names of its places.
  std::string (*encode)(const Route& route, MapView map, FileFormat format) = nullptr;
  io::OutputFile* opened = nullptr;
};

std::string profile_table(const Route& route, MapView map, FileFormat format) {
  return encode_profile(profile_of(route, map), format);
}

std::string profile_chart(const Route& route, MapView map, FileFormat /*none*/) {
  return chart_of(profile_of(route, map), map).png();
}

void draw_route(const PictureFiles& pictures, const Problem& problem, Overlay overlay) {
  std::vector<Place> places = problem.starts;
  places.insert(places.end(), problem.goals.begin(), problem.goals.end());
  if (are_worth_showing(places)) overlay.places = places;
  pictures.write(problem.map, overlay);
}

struct RouteCommand {
  ProblemFlags problem_flags;
  IndexFlag index_flag;
  Algorithm algorithm = Algorithm::automatic;
  std::string output;
  PictureFiles pictures;
  std::string poses;
  std::string profile;
  bool json = false;
  bool draw = false;
  bool explored = false;

  void declare(const Flags& flags) {
    flags.toggle("--show", "Draw the route on the map", draw);
    flags.toggle("--json", "Print the answer as one JSON object", json);
    flags.text("--output", "FILE", "Write the route; the extension gives the format", output);
    pictures.declare(flags);
    flags.toggle("--explored", "In a .png, also draw the cells that the search expanded", explored);
    flags.text("--poses", "FILE", "Write x, y and yaw in the map's frame, as .csv or .json", poses);
    flags.text("--profile", "FILE",
               "Write the height, grade and cost along the route, as .csv, .json or a .png chart",
               profile);
    declare_algorithm(flags, algorithm);
    index_flag.declare(flags);
    problem_flags.declare(flags);
  }

  [[nodiscard]] WatchedRoute search(Pathfinder& finder, Problem& problem) const {
    problem.prepare(finder);
    if (explored) return watched_route(finder, problem.query);
    Route route = finder.route(problem.query, Progress("searching").work());
    require_answer(route.status);
    return {.route = std::move(route)};
  }

  void report(const Problem& problem, const NamedRoute& named) const {
    const Route& route = named.route;
    const Map& map = problem.map;
    const Query& query = problem.query;
    if (json) {
      std::string text;
      append_json(text, named, map);
      print(text);
      return;
    }
    if (draw)
      print(sketch_of(
          map, {.route = &route, .starts = query.starts, .goals = query.goals, .via = query.via},
          screen()));
    const Locator& locator = problem.locator;
    const auto [start, goal] = problem.ends_of(route);
    std::string moved;
    for (const Place* end : {start, goal}) {
      if (end != nullptr) moved += moved_text({*end}, map);
    }
    if (!route) {
      Query asked = query;
      asked.snap = problem.snap;
      const std::string reason =
          why_no_route(route.status, asked, map,
                       {&locator, Progress("searching").work(), problem.snap_goal > 0});
      print("no route: " + io::in_flags(reason) + "\n" + moved);
      return;
    }
    print(outcome_text(named, map, locator) + links_text(route, locator));
    if (is_terrain(map)) print(summary_of(route, map) + "\n");
    print(moved);
    if (!draw && output.empty() && poses.empty() && profile.empty() && !pictures.any()) {
      print(route.points.empty() ? "path " + cells_text(route.path, locator) + "\n"
                                 : "waypoints " + points_text(route, map, locator) + "\n");
    }
    if (!route.waypoints.empty()) print("waypoints " + cells_text(route.waypoints, locator) + "\n");
  }

  [[nodiscard]] std::string map_name() const { return problem_flags.map_name(); }

  [[nodiscard]] ExitStatus run() {
    if (json && draw) throw Error("--json and --show both print the route; choose one");
    const bool pictured = pictures.take("--output", output);
    if (explored && !pictures.any())
      throw Error("--explored is for a picture; add --output FILE.png");
    std::vector<RouteFile> files;
    std::optional<RasterOutput> raster;
    if (!output.empty() && !pictured) {
      const FileFormat format = io::format_of(output, io::kRouteFileFormats, "--output", ".png");
      if (io::is_geotiff(format)) {
        raster.emplace(RasterOutput{.flag = "--output", .path = output}).choose_format();
      } else {
        files.push_back({"--output", output, format});
      }
    }
    if (!poses.empty()) {
      const FileFormat format = io::format_of(poses, io::kPoseFormats, "--poses");
      files.push_back({"--poses", poses, format, encode_poses});
    }
    if (is_picture(profile)) {
      files.push_back({"--profile", profile, FileFormat::csv, profile_chart});
    } else if (!profile.empty()) {
      const FileFormat format = io::format_of(profile, io::kPoseFormats, "--profile", ".png");
      files.push_back({"--profile", profile, format, profile_table});
    }
    Problem problem = problem_flags.load();
    problem.query.algorithm = algorithm;
    for (const RouteFile& file : files) {
      io::check_layer_file(file.path, file.format, problem.map, {{io::kRouteLayer}});
    }
    Pathfinder finder = index_flag.pathfinder(problem.map);
    Outputs outputs(problem.map.files);
    pictures.open(outputs);
    for (RouteFile& file : files) file.opened = &outputs.open(file.flag, file.path);
    if (raster) raster->open(outputs, problem.map);

    WatchedRoute found = search(finder, problem);
    found.route.cut_short =
        WindowCheck(finder, problem.map)
            .cuts_short(problem.query, found.route, Progress("checking the window").work());
    report_warning(cut_short_warning(found.route));
    const Route& route = found.route;
    const NamedRoute named = problem.named(route);
    if (pictures.any()) draw_route(pictures, problem, found.overlay(problem.query));
    if (route) {
      for (const RouteFile& file : files) {
        file.opened->write(file.encode != nullptr ? file.encode(route, problem.map, file.format)
                                                  : encode_route(named, problem.map, file.format));
      }
      if (raster) {
        RouteCounts cells(problem.map);
        cells.add(route);
        raster->write(cells, problem.map, 0);
      }
      outputs.commit();
    } else {
      pictures.commit_alone();  // They show why there is no route.
    }
    report(problem, named);
    for (const RouteFile& file : files) {
      if (!route) report_warning(file.path + " was not written");
    }
    if (raster && !route) report_warning(output + " was not written");
    return route ? kSuccess : kNoRoute;
  }
};

}  // namespace

void add_route(const Flags& parent) {
  add_command<RouteCommand>(
      parent, {"route",
               "Find a cheapest route",
               {"wayfield route maze.txt --show", "wayfield route hill.txt --from a",
                "wayfield route costs.csv --as costs --from 0,0 --to 9,4 --output route.csv"}});
}

}  // namespace wayfield::cli
