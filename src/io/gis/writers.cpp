#include "io/gis/writers.hpp"

#include <cmath>

#include "io/gis/module.hpp"
#include "io/gis/points.hpp"
#include "io/text/message.hpp"
#include "wayfield/error.hpp"

namespace wayfield::io {
namespace {

double height_at(const Map& map, Cell cell) { return map.grid.height_at(cell) * map.rules.z_scale; }

GisLine line_of(const Route& route, const Map& map, const std::string& description) {
  GisLine line{.crs = map.frame->crs, .texts = {{"name", "route"}, {"desc", description}}};
  std::vector<Cell> path = route.path;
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

/// A knight's move climbs in two halves, through the mean height of the cells that it crosses.
double height_halfway(const Map& map, Cell from, Cell to) {
  const int dx = to.x - from.x;
  const int dy = to.y - from.y;
  if (std::abs(dx * dy) != 2) return height_at(map, from);
  return (height_at(map, {from.x + dx / 2, from.y + dy / 2}) +
          height_at(map, {to.x - dx / 2, to.y - dy / 2})) /
         2;
}

/// The new file replaces the whole of the old one.
void refuse_other_layers(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return;
  Source source(file);
  if (!source.head().starts_with("SQLite format 3")) return;
  std::vector<std::string> others;
  with_gdal(file, [&](Gdal& gdal) { others = gdal.layers_in(gis_file(source)); });
  std::erase(others, "route");
  if (others.empty()) return;
  for (std::string& name : others) name = quote(name);
  source.fail(
      concat("holds ", list(others), ", which writing it would destroy. Name another file"));
}

}  // namespace

Figures figures_of(const Route& route, const Map& map) {
  Figures figures;
  if (map.rules.walk != Walk::distance) figures.seconds = route.cost;
  for (std::size_t i = 1; i < route.path.size(); ++i) {
    const Cell from = route.path[i - 1];
    const Cell to = route.path[i];
    const CellSize here = map.grid.cell_size(from.y);
    const CellSize there = map.grid.cell_size(to.y);
    figures.length +=
        std::hypot((to.x - from.x) * (here.x + there.x), (to.y - from.y) * (here.y + there.y)) / 2;
    const double halfway = height_halfway(map, from, to);
    for (const double gain : {halfway - height_at(map, from), height_at(map, to) - halfway}) {
      (gain > 0 ? figures.ascent : figures.descent) += std::abs(gain);
    }
  }
  return figures;
}

void check_line_format(const std::string& file, LineFormat format, const Map& map) {
  if (!map.frame) throw Error(file + ": needs a map that says where it lies, such as a GeoTIFF");
  if (format != LineFormat::geopackage && map.frame->crs.empty()) {
    throw Error(file + ": holds longitudes and latitudes, but the map names no coordinate " +
                "system. " +
                (map.format == "gis" ? "Name it with `crs`, or write .gpkg"
                                     : "For positions in its own frame, use `poses`"));
  }
  require_gdal(file);
  if (format == LineFormat::geopackage) refuse_other_layers(file);
}

void write_line(OutputFile& file, LineFormat format, const Route& route, const Map& map,
                const std::string& description) {
  GisLine line = line_of(route, map, description);
  if (format != LineFormat::geopackage) {
    to_lonlat(*map.frame, line.points);
    line.crs = kLonLat;
    for (const Point point : line.points) {
      if (std::isfinite(point.x + point.y)) continue;
      throw Error(file.name() + ": the route is off the Earth in the map's coordinate system");
    }
  }
  with_gdal(file.name(), [&](Gdal& gdal) { file.write(gdal.encode_line(line, format)); });
}

std::optional<std::string> geotiff_warning(const std::string& file,
                                           const std::optional<Frame>& frame) {
  if (!frame || frame->crs.empty()) return std::nullopt;
  bool named = false;
  with_gdal(file, [&](Gdal& gdal) { named = gdal.geotiff_can_name(frame->crs); });
  if (named) return std::nullopt;
  return file +
         ": a GeoTIFF cannot hold the map's coordinate system, so it names none. Assign it with "
         "gdal_edit.py -a_srs";
}

void write_geotiff(OutputFile& file, const Raster& raster, const std::optional<Frame>& frame) {
  // GDAL would show the statistics, overviews and mask of the file that this one replaces.
  file.remove_on_commit({".aux.xml", ".ovr", ".OVR", ".ovr.aux.xml", ".msk", ".MSK", ".msk.ovr"});
  // A TIFF is not written in order, so one for a pipe is first made in memory.
  const std::string path = file.temporary().empty() ? "" : absolute(file.temporary()).string();
  with_gdal(file.name(), [&](Gdal& gdal) { file.write(gdal.write_geotiff(path, raster, frame)); });
}

}  // namespace wayfield::io
