// The maps of the Tiled editor, as TMX or as JSON. Named layers give walls, and a property of the
// tiles gives costs.

#include <algorithm>
#include <cmath>

#include "io/formats.hpp"
#include "io/legend.hpp"
#include "io/text/keys.hpp"
#include "io/text/message.hpp"
#include "io/tiled/objects.hpp"

namespace wayfield::io {
namespace {

using namespace tiled;

bool recognises_xml(Source& source, const LoadOptions& /*options*/) {
  const std::string_view start = source.text().substr(0, 1 << 14);
  const auto has = [&](std::string_view part) {
    return start.find(part) != std::string_view::npos;
  };
  return opening_mark(source) == '<' &&
         (has("<map ") || has("<tileset ") || has("tilewidth") || source.extension() == ".tmx");
}

bool recognises_json(Source& source, const LoadOptions& /*options*/) {
  return opening_mark(source) == '{' &&
         (has_key(source.text(), "layers") || has_key(source.text(), "tilewidth"));
}

void refuse_other_lattices(const Source& source, const Element& map) {
  const std::string_view orientation = map["orientation"];
  if (orientation.empty() || orientation == "orthogonal" || orientation == "isometric") return;
  map.fail(source, concat("is ", quote(orientation), ". Only orthogonal and isometric maps can be ",
                          "read, whose cells are a grid of rectangles"));
}

/// An infinite map is as large as the box around its chunks. Returns the tile at cell 0,0.
Point measure(const Source& source, const Element& map, std::span<const Layer> layers,
              bool infinite, Reading& reading) {
  const Point size{static_cast<double>(map.whole(source, "width")),
                   static_cast<double>(map.whole(source, "height"))};
  Point low{kInfinity, kInfinity};
  Point high{-kInfinity, -kInfinity};
  for (const Layer& layer : layers) {
    if (layer.element->tag != "layer") continue;
    for (const Patch& patch : patches_of(source, *layer.element, infinite)) {
      const Point end{static_cast<double>(patch.x + patch.width),
                      static_cast<double>(patch.y + patch.height)};
      if (!infinite && end != size) {
        layer.element->fail(source, concat("is ", end.x, " x ", end.y, " tiles, but the map is ",
                                           size.x, " x ", size.y));
      }
      low = {std::fmin(low.x, patch.x), std::fmin(low.y, patch.y)};
      high = {std::max(high.x, end.x), std::max(high.y, end.y)};
    }
  }
  if (low.x == kInfinity) {
    low = {0, 0};
    high = size;
  }
  reading.set_size(source, high.x - low.x, high.y - low.y);
  if (infinite) reading.frame = Frame{.origin = low, .unit = "tiles"};
  return low;
}

/// Every layer is decoded, so that the size is borne out before memory is taken for cells.
void add_tiles(const Source& source, const Layer& layer, const Patch& patch, Point corner,
               const Tilesets& tilesets, std::vector<double>& costs, Reading& reading) {
  const std::vector<std::uint32_t> tiles = tiles_of(source, *layer.element, patch);
  const auto& prices = tilesets.costs();
  reading.layers.walls.resize(reading.cells());
  if (!prices.empty()) costs.resize(reading.cells(), 1);
  const std::uint32_t* tile = tiles.data();
  for (std::int64_t y = 0; y < patch.height; ++y) {
    std::int64_t cell = (patch.y + y - std::llround(corner.y)) * reading.layers.width + patch.x -
                        std::llround(corner.x);
    for (const std::uint32_t* end = tile + patch.width; tile != end; ++tile, ++cell) {
      if (*tile == 0) continue;
      if (layer.is_wall) reading.layers.walls[cell] = 1;
      if (const auto price = prices.find(*tile); price != prices.end()) costs[cell] = price->second;
    }
  }
}

void warn_if_shifted(const Source& source, const Element& map, const Layer& layer,
                     Reading& reading) {
  if (2 * std::abs(layer.offset.x) <= map.number(source, "tilewidth") &&
      2 * std::abs(layer.offset.y) <= map.number(source, "tileheight")) {
    return;
  }
  reading.warnings.push_back(concat(source.name(), ": layer ", quote(layer.path), " is drawn ",
                                    layer.offset.x, ",", layer.offset.y,
                                    " pixels from its cells. Its walls stay on those cells"));
}

[[maybe_unused]] Reading read(Source& source, const LoadOptions& options) {
  const Element map = read_document(source, "map");
  refuse_other_lattices(source, map);
  refuse_meanings(source, options, "a Tiled map takes `wall_layer` and `cost_property`");
  Reading reading;
  const bool infinite = map["infinite"] == "1" || map["infinite"] == "true";
  const std::vector<Layer> layers = layers_of(source, map, options.wall_layer);
  const Point corner = measure(source, map, layers, infinite, reading);
  const Tilesets tilesets(source, map, options.cost_property, reading.files);
  if (!layers.empty() && options.wall_layer.empty() && options.cost_property.empty()) {
    source.fail(concat("name the layer of walls with `wall_layer`, or the property that prices ",
                       "tiles with `cost_property`. ", listing(layers)));
  }

  std::vector<double> costs;
  for (const Layer& layer : layers) {
    if (layer.element->tag != "layer") continue;
    if (layer.is_wall) warn_if_shifted(source, map, layer, reading);
    for (const Patch& patch : patches_of(source, *layer.element, infinite)) {
      add_tiles(source, layer, patch, corner, tilesets, costs, reading);
    }
  }
  for (const Layer& layer : layers) {
    if (layer.element->tag == "layer" || !layer.is_wall) continue;
    reading.layers.walls.resize(reading.cells());
    add_object_walls(source, map, tilesets, layer, reading);
  }
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (costs[i] == kInfinity) reading.layers.walls[i] = 1;
  }
  if (!only_walls(costs)) reading.layers.costs = std::move(costs);
  return reading;
}

}  // namespace

#ifdef WAYFIELD_HAS_XML
const Format kTiledXml{"tmx", recognises_xml, read, "libpugixml-dev"};
#else
const Format kTiledXml{"tmx", recognises_xml, nullptr, "libpugixml-dev"};
#endif

#ifdef WAYFIELD_HAS_JSON
const Format kTiledJson{"tiled-json", recognises_json, read, "nlohmann-json3-dev"};
#else
const Format kTiledJson{"tiled-json", recognises_json, nullptr, "nlohmann-json3-dev"};
#endif

}  // namespace wayfield::io
