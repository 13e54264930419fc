#include <utility>

#include "io/gis/layer.hpp"
#include "io/reading.hpp"
#include "io/shape_tables.hpp"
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
  Reading added = read_map(source,
                           {.as = Meaning::costs,
                            .legend = options.legend,
                            .nodata = options.nodata,
                            .hex = layers.hex,
                            .wrap = layers.wrap},
                           &map);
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
  layers.one_way = std::move(added.layers.one_way);
  layers.fences.insert(layers.fences.end(), added.layers.fences.begin(), added.layers.fences.end());
  map.rules.class_costs = std::move(added.rules.class_costs);
  if (layers.walls.empty()) layers.walls.swap(added.layers.walls);
  for (std::size_t i = 0; i < added.layers.walls.size(); ++i) {
    layers.walls[i] |= added.layers.walls[i];
  }
  map.warnings.insert(map.warnings.end(), added.warnings.begin(), added.warnings.end());
  map.files.insert(map.files.end(), added.files.begin(), added.files.end());
}

/// The options' lattice takes the place of the file's, unless more than the cells' order rests on
/// it.
void choose_lattice(const Source& source, const LoadOptions& options, Reading& reading) {
  Layers& layers = reading.layers;
  if (options.hex.value_or(layers.hex) != layers.hex && (reading.frame || !layers.fences.empty())) {
    source.fail(io::concat(
        "`hex` cannot change the shape of its cells, since the file ",
        reading.frame ? "says where each of them lies" : "draws thin walls between them"));
  }
  layers.hex = options.hex.value_or(layers.hex);
  layers.wrap = options.wrap.value_or(layers.wrap);
  if (layers.hex != Hex::none) reading.rules.moves = 6;
}

Reading read_layers(Source& source, const LoadOptions& options) {
  LoadOptions of_map = options;
  if (!options.costs.empty()) of_map.legend.clear();
  Reading reading = read_map(source, of_map);
  choose_lattice(source, options, reading);
  if (!options.costs.empty()) {
    Source costs(options.costs);
    io::within_memory(costs.name(), [&] { add_cost_layer(costs, options, reading); });
  }
  reading.drop_repeated_columns(source);
  return reading;
}

Map to_map(Reading reading, const LoadOptions& options, std::string_view name) try {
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
} catch (const Error& error) {
  throw Error(io::concat(name, ": ", error.what()));
}

Map map_of(std::unique_ptr<Source> source, const LoadOptions& options) {
  const std::string name = source->name();
  return io::within_memory(name, [&] {
    Reading reading = read_layers(*source, options);
    source.reset();  // The file's text is freed before the grid takes its memory.
    Map map = to_map(std::move(reading), options, name);
    io::add_shape_tables(options, map);
    return map;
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
