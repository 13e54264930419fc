#include "output/route_files.hpp"

#include <array>

#include "io/gis/writers.hpp"
#include "io/write/raster.hpp"
#include "output/extensions.hpp"
#include "output/route_json.hpp"
#include "output/summary.hpp"

namespace wayfield::cli {
namespace {

io::Raster cells_of(const Route& route) {
  return {2, route.path.size(), io::NumberType::int32, [&](std::size_t i, std::span<double> row) {
            row[0] = route.path[i].x;
            row[1] = route.path[i].y;
          }};
}

void write_csv(io::OutputFile& file, const Route& route, const Map& /*map*/) {
  file.write("x,y\n");
  io::write_csv(file, cells_of(route));
}

void write_json(io::OutputFile& file, const Route& route, const Map& map) {
  std::string text;
  append_json(text, route, map);
  file.write(text);
}

void write_npy(io::OutputFile& file, const Route& route, const Map& /*map*/) {
  io::write_npy(file, cells_of(route));
}

template <io::LineFormat format>
constexpr RouteFormat line_format(std::string_view extension) {
  return {
      extension,
      [](io::OutputFile& file, const Route& route, const Map& map) {
        io::write_line(file, format, route, map, figures_text(route, map));
      },
      [](const std::string& path, const Map& map) { io::check_line_format(path, format, map); }};
}

constexpr std::array kRouteFormats = {
    RouteFormat{".csv", write_csv},
    RouteFormat{".json", write_json},
    RouteFormat{".npy", write_npy},
    line_format<io::LineFormat::geojson>(".geojson"),
    line_format<io::LineFormat::gpx>(".gpx"),
    line_format<io::LineFormat::geopackage>(".gpkg"),
    RouteFormat{".png", nullptr},  // It needs the query too: see picture_files.hpp.
};

}  // namespace

const RouteFormat& route_format(const std::string& path) {
  return format_for("--output", path, kRouteFormats);
}

}  // namespace wayfield::cli
