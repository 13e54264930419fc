#include "io/gis/writers.hpp"

#include <cmath>

#include "io/gis/module.hpp"
#include "io/gis/points.hpp"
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
    const double gain = height_at(map, to) - height_at(map, from);
    (gain > 0 ? figures.ascent : figures.descent) += std::abs(gain);
  }
  return figures;
}

void check_line_format(const std::string& file, LineFormat format, const Map& map) {
  if (!map.frame) throw Error(file + ": needs a map that says where it lies, such as a GeoTIFF");
  if (format != LineFormat::geopackage && map.frame->crs.empty()) {
    throw Error(file + ": holds longitudes and latitudes, but the map names no coordinate " +
                "system. Name it with `crs`, or write .gpkg");
  }
  require_gdal(file);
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

void write_geotiff(OutputFile& file, const Raster& raster, const std::optional<Frame>& frame) {
  // A TIFF is not written in order, so one for a pipe is first made in memory.
  const std::string path = file.temporary().empty() ? "" : absolute(file.temporary()).string();
  with_gdal(file.name(), [&](Gdal& gdal) { file.write(gdal.write_geotiff(path, raster, frame)); });
}

}  // namespace wayfield::io
