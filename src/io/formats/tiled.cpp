// The maps of the Tiled editor, as TMX or as JSON. Named layers and tiles' collision shapes give
// walls and fences, a property gives costs, and named objects give places.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "io/formats.hpp"
#include "io/legend.hpp"
#include "io/text/keys.hpp"
#include "io/text/message.hpp"
#include "io/tiled/painter.hpp"
#include "io/tiled/places.hpp"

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

void settle_costs(double of_the_rest, Canvas& canvas) {
  for (std::size_t i = 0; i < canvas.costs.size(); ++i) {
    double& cost = canvas.costs[i];
    if (std::isnan(cost)) cost = canvas.ground[i] == Ground::none ? 1 : of_the_rest;
    // A flower leaves the ground's cost as it is, unless tiles without the property are walls.
    if (canvas.unpriced[i] != 0 && of_the_rest == kInfinity) cost = kInfinity;
    if (cost == kInfinity) canvas.walls[i] = 1;
    canvas.crossed[i] |= canvas.crossed_by_cost[i];
  }
}

/// Collision layers are usually hidden, and so are drafts.
void refuse_hidden_walls(const Source& source, std::span<const Layer> layers, Painter& painter,
                         double of_the_rest, const Canvas& shown) {
  for (const Layer& layer : layers) {
    if (!layer.hidden || layer.is_wall) continue;
    Canvas hidden = painter.paint({&layer, 1}, /*with_hidden=*/true).canvas;
    settle_costs(of_the_rest, hidden);
    const auto is_within = [](std::uint8_t bits, std::uint8_t all) { return (bits & ~all) == 0; };
    if (std::ranges::equal(hidden.walls, shown.walls, is_within) &&
        std::ranges::equal(hidden.crossed, shown.crossed, is_within)) {
      continue;
    }
    source.fail(concat("has walls in the hidden layer ", quote(layer.path),
                       ", which may be unseen ",
                       "walls or a draft. To count them, show it or name it with `wall_layer`; ",
                       "otherwise delete it"));
  }
}

/// Where tiles are the ground, there is none without them. Tiles that only mark obstacles, which
/// are walls or the dear patches beside a wall layer, leave the rest of the level as its floor.
void block_bare_cells(const Source& source, const LoadOptions& options, Canvas& canvas,
                      Reading& reading) {
  const bool has_wall_layer = !options.wall_layer.empty();
  if (options.unknown == UnknownSpace::open || (has_wall_layer && canvas.costs.empty())) return;
  bool has_floor = false;
  for (std::size_t i = 0; i < canvas.walls.size() && !has_floor; ++i) {
    has_floor = canvas.ground[i] == Ground::tile && canvas.walls[i] == 0 &&
                (!has_wall_layer || canvas.costs[i] <= 1);
  }
  std::size_t bare = 0;
  for (std::size_t i = 0; i < canvas.walls.size() && has_floor; ++i) {
    if (canvas.ground[i] == Ground::none && std::exchange(canvas.walls[i], 1) == 0) ++bare;
  }
  if (bare == 0) return;
  reading.warnings.push_back(concat(source.name(), ": there is no tile, and so no ground, on ",
                                    count_of(bare, "cell"), ". To cross them, add `unknown` open"));
}

[[maybe_unused]] Reading read_tiled(Source& source, const LoadOptions& options) {
  const Element map = read_document(source, "map");
  const bool priced = !options.cost_property.empty();
  if (options.as || !priced) {
    refuse_meanings(source, priced ? LoadOptions{.as = options.as} : options,
                    "a Tiled map takes `wall_layer` and `cost_property`");
  }
  Reading reading;
  std::vector<Layer> layers = layers_of(source, map, options.wall_layer);
  const Screen screen(source, map, layers, options.wrap.value_or(Wrap::none), reading);
  // The tiles bear out the size before memory is taken for cells.
  for (Layer& layer : layers) {
    for (Patch& patch : layer.patches) patch.tiles = tiles_of(source, *layer.element, patch);
  }

  CostProperty costs(source, options, reading.files);
  const Tilesets tilesets(source, map, costs, reading.files);
  ObjectReader objects(source, tilesets, costs, reading.files);
  Painter painter(source, screen, tilesets, objects, costs, priced);
  Painting painting = painter.paint(layers, /*with_hidden=*/false);
  const auto says_nothing = [&] {
    return priced ? !painting.has_costs : options.wall_layer.empty() && !painting.has_shapes;
  };
  // A layer that alone says where one can go is hidden only to keep it out of sight.
  bool with_hidden = false;
  if (says_nothing()) {
    Painting shown = std::exchange(painting, painter.paint(layers, /*with_hidden=*/true));
    with_hidden = !says_nothing();
    if (!with_hidden) painting = std::move(shown);
  }
  costs.refuse_if_unknown();
  if (says_nothing() && !priced && !layers.empty()) {
    source.fail(concat("name the layer of walls with `wall_layer`, or the property that prices ",
                       "tiles with `cost_property`. ", listing(layers)));
  }

  Canvas& canvas = painting.canvas;
  reading.warnings = std::move(painting.warnings);
  settle_costs(costs.of_the_rest(), canvas);
  block_bare_cells(source, options, canvas, reading);
  if (!with_hidden && (priced || options.wall_layer.empty())) {
    refuse_hidden_walls(source, layers, painter, costs.of_the_rest(), canvas);
  }
  read_places(screen, layers, objects, reading);
  reading.layers.fences = fences_of(canvas);
  reading.layers.walls = std::move(canvas.walls);
  if (!only_walls(canvas.costs)) reading.layers.costs = std::move(canvas.costs);
  return reading;
}

}  // namespace

#ifdef WAYFIELD_HAS_XML
const Format kTiledXml{"tmx", recognises_xml, read_tiled, "libpugixml-dev"};
#else
const Format kTiledXml{"tmx", recognises_xml, nullptr, "libpugixml-dev"};
#endif

#ifdef WAYFIELD_HAS_JSON
const Format kTiledJson{"tiled-json", recognises_json, read_tiled, "nlohmann-json3-dev"};
#else
const Format kTiledJson{"tiled-json", recognises_json, nullptr, "nlohmann-json3-dev"};
#endif

}  // namespace wayfield::io
