#include <utility>

#include "io/gis/layer.hpp"
#include "io/reading.hpp"
#include "io/text/message.hpp"
#include "wayfield/io.hpp"

namespace wayfield {
namespace {

using io::Reading;
using io::Source;

void add_cost_layer(Source& source, const LoadOptions& options, Reading& map) {
  Layers& layers = map.layers;
  if (!std::holds_alternative<std::monostate>(layers.costs) || !layers.classes.empty()) {
    source.fail("`costs` adds a layer to heights or walls, but the map has costs of its own");
  }
  Reading added = read_map(
      source, {.as = Meaning::costs, .legend = options.legend, .nodata = options.nodata}, &map);
  if (added.layers.width != layers.width || added.layers.height != layers.height) {
    source.fail(io::concat("is ", added.layers.width, " x ", added.layers.height,
                           " cells, but `costs` must match the map's ", layers.width, " x ",
                           layers.height));
  }
  if (added.frame && map.frame &&
      !io::same_place({layers.width, layers.height, added.frame},
                      {layers.width, layers.height, map.frame})) {
    source.fail(
        "does not lie where the map does. Make it a GeoTIFF with gdal_translate, and it will be "
        "resampled");
  }
  layers.costs = std::move(added.layers.costs);
  layers.classes = std::move(added.layers.classes);
  map.rules.class_costs = std::move(added.rules.class_costs);
  if (layers.walls.empty()) layers.walls.swap(added.layers.walls);
  for (std::size_t i = 0; i < added.layers.walls.size(); ++i) {
    layers.walls[i] |= added.layers.walls[i];
  }
  map.warnings.insert(map.warnings.end(), added.warnings.begin(), added.warnings.end());
  map.files.insert(map.files.end(), added.files.begin(), added.files.end());
}

Reading read_layers(Source& source, const LoadOptions& options) {
  if (options.costs.empty()) return read_map(source, options);
  LoadOptions without_legend = options;
  without_legend.legend.clear();
  Reading reading = read_map(source, without_legend);
  Source costs(options.costs);
  io::within_memory(costs.name(), [&] { add_cost_layer(costs, options, reading); });
  return reading;
}

Map to_map(Reading reading, const LoadOptions& options) {
  if (options.cell_size) reading.layers.cell_sizes = {*options.cell_size};
  if (reading.frame) {
    reading.frame->width = reading.layers.width;
    reading.frame->height = reading.layers.height;
  }
  reading.layers.class_costs = reading.rules.class_costs;
  return {.grid = Grid(std::move(reading.layers)),
          .rules = std::move(reading.rules),
          .starts = std::move(reading.starts),
          .goals = std::move(reading.goals),
          .format = std::string(reading.format),
          .markers = std::move(reading.markers),
          .frame = std::move(reading.frame),
          .warnings = std::move(reading.warnings),
          .files = std::move(reading.files),
          .z_scale_needed = std::move(reading.z_scale_needed)};
}

Map map_of(std::unique_ptr<Source> source, const LoadOptions& options) {
  const std::string name = source->name();
  return io::within_memory(name, [&] {
    Reading reading = read_layers(*source, options);
    source.reset();  // The file's text is freed before the grid takes its memory.
    try {
      return to_map(std::move(reading), options);
    } catch (const Error& error) {
      throw Error(io::concat(name, ": ", error.what()));
    }
  });
}

}  // namespace

Map load(const std::filesystem::path& file, const LoadOptions& options) {
  return map_of(std::make_unique<Source>(file), options);
}

Map parse(std::string_view content, const LoadOptions& options, std::string_view name) {
  return map_of(std::make_unique<Source>(content, name), options);
}

}  // namespace wayfield
