#include "output/route_outputs.hpp"

#include "io/answers/route_layers.hpp"
#include "io/text/message.hpp"
#include "output/place_table.hpp"
#include "terminal/console.hpp"
#include "wayfield/profile.hpp"

namespace wayfield::cli {

std::vector<Writer> route_writers(const NamedRoute& named) {
  static constexpr std::array kShapes = {FileFormat::geojson, FileFormat::gpx, FileFormat::gpkg};
  const auto path = [&named](const AnswerFile& file) {
    file.out.write(encode_route(named, file.map, file.format));
  };
  const auto line = [&named](const Map& map) { return layer_of(named, map); };
  const auto cells = [&named](const AnswerFile& file) {
    RouteCounts counts(file.map);
    counts.add(named.route);
    file.write(counts);
  };
  return {{io::kTableFormats, path},
          layer_writer(kShapes, io::kRouteLayer, line),
          {kGeotiffFormats, cells}};
}

void declare_poses_and_profile(FileFlags& files, const Flags& flags, const Route& route,
                               const std::optional<Problem>& problem) {
  const auto poses = [&route](const AnswerFile& file) {
    file.out.write(encode_poses(route, file.map, file.format));
  };
  const auto stations = [&route, &problem](const Map& map) {
    return profile_of(route, map, problem ? problem->query : Query());
  };
  const auto table = [stations](const AnswerFile& file) {
    file.out.write(encode_profile(stations(file.map), file.format));
  };
  const auto chart = [stations](const AnswerFile& file) {
    file.out.write(chart_of(stations(file.map), file.map).png());
  };
  files.declare(flags, "--poses",
                "Write x, y, yaw and any direction in the map's frame, as .csv or .json",
                {{io::kPoseFormats, poses}});
  files.declare(flags, "--profile",
                "Write the height, grade and cost along the route, as .csv, .json or a .png chart",
                {{io::kPoseFormats, table}, {.write = chart}});
}

Writer json_writer(std::function<void(std::string&, const Map&)> append_lines) {
  static constexpr std::array kJson = {FileFormat::json};
  return {kJson, [append_lines = std::move(append_lines)](const AnswerFile& file) {
            std::string text = "[";
            append_lines(text, file.map);
            if (text.back() == '\n') text.pop_back();
            std::string array;
            for (const char c : text) c == '\n' ? array += ",\n " : array += c;
            file.out.write(array + "]\n");
          }};
}

void RouteOutputs::declare(FileFlags& files, const Flags& flags) {
  files_ = &files;
  const auto lines = [this](const Map& map) { return layer_of(routes_, map); };
  const auto answers = [this](std::string& text, const Map& map) {
    for (const NamedRoute& named : routes_) append_json(text, named, map);
  };
  const auto cells = [this](const AnswerFile& file) { file.write(counts(file.map)); };
  files.declare(flags, "--output",
                "Write the routes, as .gpkg, .geojson, .gpx, .csv, .json, .tif or .png",
                {layer_writer(io::kLineFormats, io::kRoutesLayer, lines),
                 json_writer(answers),
                 {kGeotiffFormats, cells},
                 {.write = [this](const AnswerFile& file) { draw(file); }}});
  files.declare(flags, "--counts", "Write how many routes cross each cell",
                {{io::kRasterFormats, cells}});
  files.declare_title(flags);
}

void RouteOutputs::add(NamedRoute named, const Map& map) {
  ++added_;
  if (!named.route) ++missing_;
  files_->given("--output") ? routes_.push_back(std::move(named)) : counts(map).add(named.route);
}

RouteCounts& RouteOutputs::counts(const Map& map) {
  if (counts_) return *counts_;
  counts_.emplace(map);
  for (const NamedRoute& named : routes_) counts_->add(named.route);
  return *counts_;
}

void RouteOutputs::draw(const AnswerFile& file) const {
  std::vector<Route> found;
  for (const NamedRoute& named : routes_) {
    if (named.route) found.push_back(named.route);
  }
  file.draw({.starts = cells_and_zones(starts).cells,
             .goals = cells_and_zones(goals).cells,
             .routes = found,
             .places = places_to_show(starts, goals)});
}

void RouteOutputs::warn_of_missing() const {
  if (missing_ == 0) return;
  report_warning(io::concat(
      "no route was found for ", missing_, " of ", added_,
      routes_.empty() ? "" : "; a list of the routes has each one's status, and no line"));
}

}  // namespace wayfield::cli
