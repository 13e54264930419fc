#include "io/gis/writers.hpp"

#include <cmath>

#include "io/gis/figures.hpp"
#include "io/gis/module.hpp"
#include "io/gis/points.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {
namespace {

GisLine line_of(const Route& route, const Map& map, const std::string& description) {
  GisLine line{.crs = map.frame->crs, .texts = {{"name", "route"}, {"desc", description}}};
  const std::span<const Cell> corners = corners_of(route);
  std::vector<Cell> path(corners.begin(), corners.end());
  if (path.size() == 1) path.push_back(path[0]);  // A line needs two ends.
  for (const Cell cell : path) {
    line.points.push_back(map.frame->centre(cell));
    if (map.grid.has_heights()) line.heights.push_back(height_at(map, cell));
  }
  const Figures figures = figures_of(route, map);
  line.numbers = {{"cost", route.cost}, {"length_m", figures.length}};
  if (map.grid.has_heights()) {
    line.numbers.emplace_back("ascent_m", figures.ascent);
    line.numbers.emplace_back("descent_m", figures.descent);
  }
  if (figures.seconds) line.numbers.emplace_back("time_s", *figures.seconds);
  return line;
}

/// The new file replaces the whole of the old one.
void refuse_harm_to_geopackage(const std::string& file) {
  std::error_code ignored;
  for (const char* log : {"-wal", "-journal"}) {
    // SQLite would replay the old file's changes over the new one.
    if (!std::filesystem::exists(target_of(file).string() + log, ignored)) continue;
    throw Error(concat(file, ": is open in another program, as ", file, log,
                       " shows. Close it there, or name another file"));
  }
  if (!std::filesystem::is_regular_file(file, ignored)) return;
  Source source(file);
  if (!source.head().starts_with("SQLite format 3")) return;
  std::vector<std::string> others;
  with_gdal(file, [&](Gdal& gdal) { others = gdal.layers_in(gis_file(source)); });
  if (others.empty()) return;
  for (std::string& name : others) name = quote(name);
  source.fail(
      concat("holds ", list(others), ", which writing it would destroy. Name another file"));
}

}  // namespace

void check_line_format(const std::string& file, LineFormat format, const Map& map) {
  if (!map.frame) throw Error(file + ": needs a map that says where it lies, such as a GeoTIFF");
  if (format != LineFormat::geopackage && map.frame->crs.empty()) {
    throw Error(file + ": holds longitudes and latitudes, but the map names no coordinate " +
                "system. " +
                (is_terrain(map) ? "Name it with `crs`, or write .gpkg"
                                 : "For positions in its own frame, use `poses`"));
  }
  require_gdal(file);
  if (format == LineFormat::geopackage) refuse_harm_to_geopackage(file);
}

void write_line(OutputFile& file, LineFormat format, const Route& route, const Map& map,
                const std::string& description) {
  GisLine line = line_of(route, map, description);
  if (format != LineFormat::geopackage) {
    to_lonlat(*map.frame, line.points);
    line.crs = kLonLat;
    for (Point& point : line.points) {
      if (format == LineFormat::gpx && point.x == 180) point.x = -180;  // Its schema stops short.
      if (std::isfinite(point.x + point.y)) continue;
      throw Error(file.name() + ": the route is off the Earth in the map's coordinate system");
    }
  }
  with_gdal(file.name(), [&](Gdal& gdal) { file.write(gdal.encode_line(line, format)); });
}

std::vector<SideFile> geotiff_side_files(const std::string& file,
                                         const std::optional<Frame>& frame) {
  // GDAL would show the statistics, overviews and mask of the file that this one replaces.
  std::vector<SideFile> sides = {{".aux.xml"}, {".ovr"}, {".OVR"},    {".ovr.aux.xml"},
                                 {".msk"},     {".MSK"}, {".msk.ovr"}};
  if (!frame || frame->crs.empty()) return sides;
  with_gdal(file, [&](Gdal& gdal) { sides[0].content = gdal.crs_beside_geotiff(frame->crs); });
  return sides;
}

void write_geotiff(OutputFile& file, const Raster& raster, const std::optional<Frame>& frame) {
  // A TIFF is not written in order, so one for a pipe is first made in memory.
  const std::string path = file.draft().string();
  with_gdal(file.name(), [&](Gdal& gdal) { file.write(gdal.write_geotiff(path, raster, frame)); });
}

}  // namespace wayfield::io
