#include <utility>

#include "io/cost_layers.hpp"
#include "io/gis/window.hpp"
#include "io/reading.hpp"
#include "io/shape_tables.hpp"
#include "io/speeds.hpp"
#include "io/text/message.hpp"
#include "io/vectors/burn.hpp"
#include "io/volumes/floors.hpp"
#include "wayfield/io.hpp"
#include "wayfield/rasters.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield {
namespace {

using io::Reading;
using io::Source;

void choose_cell_size(const std::string& name, const LoadOptions& options, Layers& layers) {
  if (options.cell_size) layers.cell_sizes = {*options.cell_size};
  if (!layers.depth && options.cell_depth) {
    throw Error(name + ": is flat, so `cell_size` has no depth. Give one or two numbers");
  }
  if (!layers.depth) return;
  const CellSize size = layers.cell_sizes.empty() ? CellSize{} : layers.cell_sizes[0];
  if (size.x != size.y && !options.cell_depth && options.floors.empty()) {
    throw Error(name + ": is a volume, so `cell_size` takes one number for cubes, or else three");
  }
  layers.cell_depth = options.cell_depth.value_or(size.x);
}

Reading read_layers(Source& source, const LoadOptions& options) {
  const LoadOptions of_map = io::options_of_map(options);
  io::check_speeds(of_map);
  io::check_window(options);
  Reading reading =
      options.floors.empty() ? read_map(source, of_map) : io::read_floors(source, of_map);
  reading.choose_lattice(source, options);
  io::add_cost_layers(options, reading);
  reading.drop_repeated_columns(source);
  return reading;
}

/// Round a file of features, an edge is cut where some layer reaches it, and so may go on.
void find_cut_edges(Map& map) {
  const Grid& grid = map.grid;
  const auto varies = [&](Cell first, Cell step) {
    const auto ground = [&](Cell at) {
      return std::pair(grid.cost_at(at, map.rules), grid.friction_at(at));
    };
    for (Cell at = first; grid.contains(at); at = {at.x + step.x, at.y + step.y}) {
      if (grid.blocked(at) || ground(at) != ground(first)) return true;
    }
    return false;
  };
  CutEdges& edges = map.cut_edges;
  edges.left = !wraps_x(grid.wrap()) && varies({0, 0}, {0, 1});
  edges.right = !wraps_x(grid.wrap()) && varies({grid.width() - 1, 0}, {0, 1});
  edges.top = !wraps_y(grid.wrap()) && varies({0, 0}, {1, 0});
  edges.bottom = !wraps_y(grid.wrap()) && varies({0, grid.height() - 1}, {1, 0});
}

Map map_of(std::unique_ptr<Source> source, const LoadOptions& options) {
  const std::string name = source->name();
  return io::within_memory(name, [&] {
    Reading reading = read_layers(*source, options);
    std::optional<Reading> wider = io::with_margin(
        reading, options, [&](const LoadOptions& own) { return read_layers(*source, own); });
    source.reset();  // The file's text is freed before the grid takes its memory.
    choose_cell_size(name, options, reading.layers);
    io::add_features(options, std::move(wider), reading);
    // An update could not tell the walls and prices of these from the occupancy's.
    if (io::has_layer_files(options) || std::holds_alternative<double>(options.speeds) ||
        !options.barriers.empty() || !options.burn.empty()) {
      reading.occupancy.reset();
    }
    Map map = io::to_map(std::move(reading), name);
    if (map.cut_edges.blank_beyond) find_cut_edges(map);
    io::add_shape_tables(options, map);
    if (map.grid.timed() && map.grid.has_heights()) map.rules.walk = Walk::tobler;
    return map;
  });
}

}  // namespace

Map load(const std::filesystem::path& file, const LoadOptions& options) {
  const std::string name = file.string();
  const std::string path = vector_file_in(name).value_or(name);
  auto source = std::make_unique<Source>(std::filesystem::path(path));
  if (path != name) source->layer = name.substr(path.size() + 1);
  return map_of(std::move(source), options);
}

Map parse(std::string_view content, const LoadOptions& options, std::string_view name) {
  return map_of(std::make_unique<Source>(content, name), options);
}

}  // namespace wayfield
