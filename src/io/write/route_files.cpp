#include <cmath>

#include "io/answers/drives.hpp"
#include "io/answers/route_layers.hpp"
#include "io/answers/waymarks.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/layer_files.hpp"
#include "io/write/output_file.hpp"
#include "io/write/raster.hpp"
#include "wayfield/error.hpp"
#include "wayfield/many_routes.hpp"

namespace wayfield {
namespace {

void require_path(const Route& route) {
  if (route.path.empty())
    throw Error(io::concat("there is no route to write (", name(route.status), ")"));
}

/// 0.575, not the 0.5750000000000011 that adding up cells gives.
double tidy(double position) {
  return std::abs(position) < 1e6 ? std::round(position * 1e9) / 1e9 + 0.0 : position;
}

}  // namespace

std::string encode_route(const Route& route, MapView map, FileFormat format) {
  return encode_route(NamedRoute{route}, map, format);
}

std::string encode_route(const NamedRoute& named, MapView map, FileFormat format) {
  const Route& route = named.route;
  io::require_among(format, io::kRouteFormats, "encode_route");
  io::MemorySink file;
  if (format == FileFormat::json) {
    append_json(file.content, named, map);
    return std::move(file.content);
  }
  require_path(route);
  if (io::holds_shapes(format)) return encode_layers({layer_of(named, map)}, map, format);
  const Grid& grid = map.grid;
  const std::vector<Point> curve = io::curve_of(route.poses);
  const bool ticks = route.start_time && format == FileFormat::csv;
  const auto fill_row = [&](std::size_t i, std::span<double> row) {
    const Voxel at = grid.voxel(route.path[curve.empty() ? i : 0]);
    row[0] = curve.empty() ? at.x : tidy(curve[i].x);
    row[1] = curve.empty() ? at.y : tidy(curve[i].y);
    if (grid.is_volume()) row[2] = at.z;
    if (ticks) row.back() = double(route.start_time.value_or(0)) + double(i);
  };
  const std::size_t rows = curve.empty() ? route.path.size() : curve.size();
  const auto type = curve.empty() && !ticks ? io::NumberType::int32 : io::NumberType::float64;
  if (format == FileFormat::csv)
    file.write(io::concat(grid.is_volume() ? "x,y,z" : "x,y", ticks ? ",tick\n" : "\n"));
  io::write_numbers(file, {(grid.is_volume() ? 3U : 2U) + (ticks ? 1U : 0U), rows, type, fill_row},
                    format);
  return std::move(file.content);
}

void save_route(const Route& route, MapView map, const std::filesystem::path& file) {
  save_route(NamedRoute{route}, map, file);
}

void save_route(const NamedRoute& named, MapView map, const std::filesystem::path& file) {
  const FileFormat format = io::format_of(file.string(), io::kRouteFileFormats, "save_route");
  if (io::is_geotiff(format)) {
    require_path(named.route);
    io::check_layer_file(file.string(), format, map, {});
    RouteCounts cells(map);
    cells.add(named.route);
    return cells.save(file);
  }
  io::check_layer_file(file.string(), format, map, {{io::kRouteLayer}});
  io::save_whole(file, encode_route(named, map, format));
}

std::string encode_poses(const Route& route, MapView map, FileFormat format) {
  io::require_among(format, io::kPoseFormats, "encode_poses");
  require_path(route);
  const bool csv = format == FileFormat::csv;
  const bool driven = !route.poses.empty();
  const bool volume = map.grid.is_volume();
  std::string text =
      csv ? io::concat(volume ? "x,y,z,yaw" : "x,y,yaw", driven ? ",direction\n" : "\n") : "";
  for (const auto [x, y, yaw, reverse, floor] : poses(route, map)) {
    const std::string z = volume ? io::concat(csv ? "," : R"(, "z": )", floor) : "";
    text += csv ? io::concat(tidy(x), ",", tidy(y), z, ",", yaw)
                : io::concat(text.empty() ? "[" : ",\n ", R"({"x": )", tidy(x), R"(, "y": )",
                             tidy(y), z, R"(, "yaw": )", yaw);
    if (driven) text += io::concat(csv ? "," : R"(, "direction": )", io::direction_of(reverse));
    text += csv ? "\n" : "}";
  }
  return csv ? text : text + "]\n";
}

void io::require_stations(std::span<const Station> profile) {
  if (profile.empty()) throw Error("there is no route, and so no profile");
}

std::string encode_profile(std::span<const Station> profile, FileFormat format) {
  static constexpr std::pair<std::string_view, double Station::*> kColumns[] = {
      {"distance", &Station::distance},
      {"height", &Station::height},
      {"grade", &Station::grade},
      {"ascent", &Station::ascent},
      {"descent", &Station::descent},
      {"cost", &Station::cost},
      {"x", &Station::x},
      {"y", &Station::y}};
  io::require_among(format, io::kPoseFormats, "encode_profile");
  io::require_stations(profile);
  const bool csv = format == FileFormat::csv;
  std::string text = csv ? io::concat("distance,height,grade,ascent,descent,cost,x,y",
                                      profile[0].floor ? ",z\n" : "\n")
                         : "[";
  for (const Station& station : profile) {
    if (!csv) text += &station == profile.data() ? "{" : ",\n {";
    for (const auto& [name, member] : kColumns) {
      if (member != &Station::distance) text += csv ? "," : ", ";
      if (!csv) text += io::concat("\"", name, "\": ");
      const double number = station.*member;
      const bool is_position = member == &Station::x || member == &Station::y;
      if (std::isfinite(number)) io::append(text, is_position ? tidy(number) : number + 0.0);
      if (!std::isfinite(number) && !csv) text += "null";
    }
    if (station.floor) text += io::concat(csv ? "," : R"(, "z": )", *station.floor);
    text += csv ? "\n" : "}";
  }
  return csv ? text : text + "]\n";
}

void save_poses(const Route& route, MapView map, const std::filesystem::path& file) {
  const FileFormat format = io::format_of(file.string(), io::kPoseFormats, "save_poses");
  io::save_whole(file, encode_poses(route, map, format));
}

}  // namespace wayfield
