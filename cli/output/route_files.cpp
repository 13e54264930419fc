#include "output/route_files.hpp"

#include <array>

#include "io/write/raster.hpp"
#include "output/outputs.hpp"
#include "output/route_json.hpp"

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

constexpr std::array kFormats = {
    RouteFormat{".csv", write_csv},
    RouteFormat{".json", write_json},
    RouteFormat{".npy", write_npy},
    RouteFormat{".png", nullptr},  // It needs the query too: see picture_files.hpp.
};

}  // namespace

const RouteFormat& route_format(const std::string& path) {
  return format_for("--output", path, kFormats);
}

}  // namespace wayfield::cli
