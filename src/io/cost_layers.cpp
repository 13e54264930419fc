#include "io/cost_layers.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "io/gis/layer.hpp"
#include "io/large_vector.hpp"
#include "io/legend.hpp"
#include "io/speeds.hpp"
#include "io/system/system.hpp"
#include "io/text/message.hpp"

namespace wayfield {

LayerFile parse_layer_file(std::string_view word) {
  std::error_code ignored;
  if (std::filesystem::exists(word, ignored)) return {word};
  // A legend may have colons too, but only after its first key has begun.
  const std::size_t colon = io::last_colon(word.substr(0, word.find('=')));
  const bool has_legend = word.ends_with(':') || word.find('=') != word.npos;
  if (colon == word.npos || !has_legend) return {word};
  try {
    return {word.substr(0, colon), parse_legend(word.substr(colon + 1))};
  } catch (const Error& error) {
    throw Error(io::concat(io::printable(word.substr(0, colon)), ": ", error.what()));
  }
}

namespace io {
namespace {

enum class LayerRole : std::uint8_t { speeds, costs, friction };

struct PricedFile {
  LayerFile layer;
  LayerRole role;

  /// Heights have no use for a legend, so there it cannot be the map's.
  [[nodiscard]] bool takes_legend_of(const LoadOptions& options) const {
    return !layer.legend && (role == LayerRole::costs ||
                             (role == LayerRole::speeds && options.as == Meaning::heights));
  }
};

std::vector<PricedFile> priced_files(const LoadOptions& options) {
  std::vector<PricedFile> files;
  if (const auto* layer = std::get_if<LayerFile>(&options.speeds)) {
    files.push_back({*layer, LayerRole::speeds});
  }
  if (!options.costs.empty()) files.push_back({{options.costs}, LayerRole::costs});
  for (const LayerFile& layer : options.cost_layers) files.push_back({layer, LayerRole::costs});
  if (!options.friction.file.empty()) files.push_back({options.friction, LayerRole::friction});
  return files;
}

void require_cells_of_map(const Source& source, const Reading& layer, const Reading& map) {
  const int width = map.layers.width;
  const int height = map.layers.height;
  if (layer.layers.width != width || layer.layers.height != height ||
      layer.cells() != map.cells()) {
    const bool lacks_floors = map.layers.depth && !layer.layers.depth;
    source.fail(concat("is ", layer.size_text(), " cells, but a layer must match the map's ",
                       map.size_text(),
                       lacks_floors ? ". Save it as a .npy with the axes z, y and x" : ""));
  }
  if (layer.frame && map.frame &&
      !same_place({width, height, layer.frame}, {width, height, map.frame})) {
    source.fail(
        "does not lie where the map does. Make it a GeoTIFF with gdal_translate, and it will be "
        "resampled");
  }
}

void hand_over_obstacles(const Source& source, Layers& from, Layers& to) {
  if (!from.one_way.empty()) {
    if (!to.one_way.empty()) source.fail("has one-way cells, but only one layer of a map may");
    to.one_way.swap(from.one_way);
  }
  to.fences.insert(to.fences.end(), from.fences.begin(), from.fences.end());
  if (to.walls.empty()) to.walls.swap(from.walls);
  for (std::size_t i = 0; i < from.walls.size(); ++i) to.walls[i] |= from.walls[i];
  if (to.wall_bits.empty()) to.wall_bits.swap(from.wall_bits);
  for (std::size_t i = 0; i < from.wall_bits.size(); ++i) to.wall_bits[i] |= from.wall_bits[i];
}

bool has_own_legend(const LayerFile& layer, const LoadOptions& options) {
  return layer.legend && !std::ranges::equal(*layer.legend, options.legend, {}, &LegendEntry::key,
                                             &LegendEntry::key);
}

/// The readers know only of the option `legend`, and not of one that follows a file's name.
std::string blaming_own_legend(std::string message, const Source& source) {
  constexpr std::string_view kOption = "`legend`";
  for (std::size_t at = 0; (at = message.find(kOption, at)) != std::string::npos;) {
    message.replace(at, kOption.size(), "its legend");
  }
  return message.starts_with(source.name()) ? message : concat(source.name(), ": ", message);
}

bool is_priced(const Reading& reading) {
  return !std::holds_alternative<std::monostate>(reading.layers.costs) ||
         !reading.layers.classes.empty();
}

/// Infinity times 0 is NaN, which is a wall too.
void multiply_costs(Reading layer, Reading& map) {
  if (!is_priced(layer)) return;
  if (!is_priced(map)) {
    map.layers.costs = std::move(layer.layers.costs);
    map.layers.classes = std::move(layer.layers.classes);
    map.rules.class_costs = std::move(layer.rules.class_costs);
    return;
  }
  std::vector<double>& costs = plain_costs(map);
  std::ranges::transform(costs, plain_costs(layer), costs.begin(), std::multiplies());
}

/// `speeds` may be the map itself.
void take_speeds(Reading& speeds, Reading& map) {
  const std::vector<double> paces = std::move(plain_costs(speeds));
  speeds.layers.costs = {};
  plain_costs(map);
  apply_paces(map.layers, paces);
}

void take_friction(Reading layer, Reading& map) {
  if (!is_priced(layer) || !layer.layers.classes.empty()) plain_costs(layer);
  map.layers.friction = std::move(layer.layers.costs);
}

}  // namespace

Reading read_layer_file(const LayerFile& layer, Meaning as, const LoadOptions& options,
                        Reading& map) {
  Source source(layer.file);
  const auto read = [&] {
    Reading added = read_map(source,
                             {.as = as,
                              .legend = layer.legend.value_or(Legend()),
                              .nodata = options.nodata,
                              .hex = map.layers.hex,
                              .wrap = map.layers.wrap,
                              .resolution = options.resolution,
                              .cell_depth = map.layers.depth ? std::optional(1.0) : std::nullopt},
                             &map);
    require_cells_of_map(source, added, map);
    if (added.layers.depth && !map.layers.depth) source.fail("is a volume, but the map is flat");
    hand_over_obstacles(source, added.layers, map.layers);
    map.warnings.insert(map.warnings.end(), added.warnings.begin(), added.warnings.end());
    map.files.insert(map.files.end(), added.files.begin(), added.files.end());
    return added;
  };
  try {
    return within_memory(source.name(), read);
  } catch (const Error& error) {
    if (!has_own_legend(layer, options)) throw;
    throw Error(blaming_own_legend(error.what(), source));
  }
}

std::vector<double>& as_doubles(Values& layer, std::size_t cells, double usual) {
  if (auto* doubles = std::get_if<std::vector<double>>(&layer)) return *doubles;
  std::vector<double> values = large_vector<double>(cells);
  if (const auto* floats = std::get_if<std::vector<float>>(&layer)) {
    values.assign(floats->begin(), floats->end());
  }
  values.resize(cells, usual);
  return layer.emplace<std::vector<double>>(std::move(values));
}

std::vector<double>& plain_costs(Reading& reading) {
  Layers& layers = reading.layers;
  std::vector<double>& costs = as_doubles(layers.costs, reading.cells(), 1);
  const std::vector<double> prices = std::exchange(reading.rules.class_costs, {});
  const std::vector<std::uint16_t> classes = std::exchange(layers.classes, {});
  for (std::size_t i = 0; i < classes.size(); ++i) {
    if (classes[i] < prices.size()) costs[i] *= prices[classes[i]];
  }
  return costs;
}

bool has_layer_files(const LoadOptions& options) { return !priced_files(options).empty(); }

LoadOptions options_of_map(const LoadOptions& options) {
  LoadOptions of_map = options;
  std::vector<std::string> takers;
  for (const PricedFile& file : priced_files(options)) {
    if (!file.takes_legend_of(options)) continue;
    of_map.costs = file.layer.file;  // The formats ask only whether the legend is a layer's.
    takers.push_back(printable(file.layer.file.string()));
  }
  if (takers.empty() || options.legend.empty()) return of_map;
  const std::string example = takers[0];
  if (options.as == Meaning::costs || options.as == Meaning::speeds) takers.emplace_back("the map");
  if (takers.size() > 1) {
    throw Error(concat("`legend` could be meant for any of ", list(takers),
                       ". Put a layer's own after its name, as in '", example,
                       ":11=wall,*=1', or end the name with a colon if it needs none"));
  }
  of_map.legend.clear();
  return of_map;
}

void add_cost_layers(const LoadOptions& options, Reading& map) {
  if (options.as == Meaning::speeds) take_speeds(map, map);
  if (const auto* speed = std::get_if<double>(&options.speeds)) {
    plain_costs(map);
    apply_paces(map.layers, std::array{pace_at(*speed)});
  }
  for (PricedFile file : priced_files(options)) {
    if (file.takes_legend_of(options)) file.layer.legend = options.legend;
    const Meaning as = file.role == LayerRole::speeds ? Meaning::speeds : Meaning::costs;
    Reading layer = read_layer_file(file.layer, as, options, map);
    switch (file.role) {
      case LayerRole::speeds:
        take_speeds(layer, map);
        break;
      case LayerRole::costs:
        multiply_costs(std::move(layer), map);
        break;
      case LayerRole::friction:
        take_friction(std::move(layer), map);
        break;
    }
  }
}

}  // namespace io
}  // namespace wayfield
