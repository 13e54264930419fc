#include "io/write/route_files.hpp"

#include <cmath>

#include "io/gis/module.hpp"
#include "io/text/message.hpp"
#include "io/write/file_formats.hpp"
#include "io/write/output_file.hpp"
#include "io/write/raster.hpp"
#include "io/write/route_lines.hpp"
#include "wayfield/error.hpp"
#include "wayfield/measures.hpp"

namespace wayfield {
namespace {

bool holds_lines(FileFormat format) {
  return format == FileFormat::geojson || format == FileFormat::gpx || format == FileFormat::gpkg;
}

void require_place(const std::string& file, FileFormat format, MapView map) {
  if (map.frame == nullptr) {
    throw Error(file + ": needs a map that says where it lies, such as a GeoTIFF");
  }
  if (format != FileFormat::gpkg && map.frame->crs.empty()) {
    throw Error(file +
                ": holds longitudes and latitudes, but the map names no coordinate system. Name a "
                "raster's with `crs`; for positions in the map's own frame, use `poses` or write "
                ".gpkg");
  }
  if (format == FileFormat::gpkg || map.systems == nullptr) io::require_gdal(file);
}

/// The new file replaces the whole of the old one.
void refuse_harm_to_geopackage(const std::string& file) {
  std::error_code ignored;
  for (const char* log : {"-wal", "-journal"}) {
    // SQLite would replay the old file's changes over the new one.
    if (!std::filesystem::exists(io::target_of(file).string() + log, ignored)) continue;
    throw Error(io::concat(file, ": is open in another program, as ", file, log,
                           " shows. Close it there, or name another file"));
  }
  if (!std::filesystem::is_regular_file(file, ignored)) return;
  io::Source source(file);
  if (!source.head().starts_with("SQLite format 3")) return;
  std::vector<std::string> others;
  io::with_gdal(file, [&](io::Gdal& gdal) { others = gdal.layers_in(io::gis_file(source)); });
  if (others.empty()) return;
  for (std::string& name : others) name = io::quote(name);
  source.fail(io::concat("holds ", io::list(others),
                         ", which writing it would destroy. Name another file"));
}

void require_path(const Route& route) {
  if (route.path.empty())
    throw Error(io::concat("there is no route to write (", name(route.status), ")"));
}

/// 0.575, not the 0.5750000000000011 that adding up cells gives.
double tidy(double position) {
  return std::abs(position) < 1e6 ? std::round(position * 1e9) / 1e9 + 0.0 : position;
}

void save_whole(const std::filesystem::path& file, std::string_view content) {
  io::OutputFile output(file);
  output.write(content);
  output.commit();
}

}  // namespace

void io::check_route_file(const std::string& file, FileFormat format, MapView map) {
  if (holds_lines(format)) require_place(file, format, map);
  if (format == FileFormat::gpkg) refuse_harm_to_geopackage(file);
}

std::string encode_route(const Route& route, MapView map, FileFormat format) {
  io::require_among(format, io::kRouteFormats, "encode_route");
  io::MemorySink file;
  if (format == FileFormat::json) {
    append_json(file.content, route, map);
    return std::move(file.content);
  }
  require_path(route);
  if (holds_lines(format)) {
    require_place(io::concat("a .", kNames<FileFormat>[std::size_t(format)], " file"), format, map);
    return io::encode_lines(route, map, format);
  }
  const auto fill_row = [&](std::size_t i, std::span<double> row) {
    row[0] = route.path[i].x;
    row[1] = route.path[i].y;
  };
  if (format == FileFormat::csv) file.write("x,y\n");
  io::write_numbers(file, {2, route.path.size(), io::NumberType::int32, fill_row}, format);
  return std::move(file.content);
}

void save_route(const Route& route, MapView map, const std::filesystem::path& file) {
  const FileFormat format = io::format_of(file.string(), io::kRouteFormats, "save_route");
  io::check_route_file(file.string(), format, map);
  save_whole(file, encode_route(route, map, format));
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
  save_whole(file, encode_poses(route, map, format));
}

}  // namespace wayfield
