#include <cmath>

#include "io/answers/route_layers.hpp"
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
  io::require_among(format, io::kRouteFormats, "encode_route");
  io::MemorySink file;
  if (format == FileFormat::json) {
    append_json(file.content, route, map);
    return std::move(file.content);
  }
  require_path(route);
  if (io::holds_shapes(format)) return encode_layers({layer_of(route, map)}, map, format);
  const auto fill_row = [&](std::size_t i, std::span<double> row) {
    row[0] = route.path[i].x;
    row[1] = route.path[i].y;
  };
  if (format == FileFormat::csv) file.write("x,y\n");
  io::write_numbers(file, {2, route.path.size(), io::NumberType::int32, fill_row}, format);
  return std::move(file.content);
}

void save_route(const Route& route, MapView map, const std::filesystem::path& file) {
  const FileFormat format = io::format_of(file.string(), io::kRouteFileFormats, "save_route");
  if (io::is_geotiff(format)) {
    require_path(route);
    RouteCounts cells(map);
    cells.add(route);
    return cells.save(file);
  }
  io::check_layer_file(file.string(), format, map, {{io::kRouteLayer}});
  io::save_whole(file, encode_route(route, map, format));
}

std::string encode_poses(const Route& route, MapView map, FileFormat format) {
  io::require_among(format, io::kPoseFormats, "encode_poses");
  require_path(route);
  const bool csv = format == FileFormat::csv;
  std::string text = csv ? "x,y,yaw\n" : "";
  for (const auto [x, y, yaw] : poses(route, map)) {
    text += csv ? io::concat(tidy(x), ",", tidy(y), ",", yaw, "\n")
                : io::concat(text.empty() ? "[" : ",\n ", R"({"x": )", tidy(x), R"(, "y": )",
                             tidy(y), R"(, "yaw": )", yaw, "}");
  }
  return csv ? text : text + "]\n";
}

void save_poses(const Route& route, MapView map, const std::filesystem::path& file) {
  const FileFormat format = io::format_of(file.string(), io::kPoseFormats, "save_poses");
  io::save_whole(file, encode_poses(route, map, format));
}

}  // namespace wayfield
