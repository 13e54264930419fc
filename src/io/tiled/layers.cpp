#include "io/tiled/layers.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "io/text/message.hpp"

namespace wayfield::io::tiled {
namespace {

std::vector<Patch> patches_of(const Source& source, const Element& layer, bool infinite) {
  const Element* const data = layer.child("data");
  if (data == nullptr) layer.fail(source, "has no data");
  if (layer.number(source, "x") != 0 || layer.number(source, "y") != 0) {
    layer.fail(source, "has an x or a y, which would move its tiles. Set both to 0");
  }
  std::vector<Patch> patches;
  for (const Element& chunk : data->children) {
    if (chunk.tag != "chunk") continue;
    if (!infinite) layer.fail(source, "has chunks, but the map is not infinite");
    patches.push_back({&chunk, chunk.whole(source, "x"), chunk.whole(source, "y"),
                       chunk.whole(source, "width"), chunk.whole(source, "height")});
  }
  if (!infinite || data->text.find_first_not_of(" \t\r\n") != std::string::npos) {
    patches.push_back({data, 0, 0, layer.whole(source, "width"), layer.whole(source, "height")});
  }
  for (const Patch& patch : patches) {
    if (std::min(patch.width, patch.height) > 0) continue;
    layer.fail(source, concat("claims ", patch.width, " x ", patch.height, " tiles"));
  }
  return patches;
}

struct LayerWalk {
  const Source& source;
  bool infinite;
  std::span<const std::string> walls;
  std::set<std::string_view> matched{};
  std::vector<Layer> layers{};

  [[nodiscard]] bool is_named(const Layer& layer) {
    bool named = false;
    for (const std::string& name : walls) {
      if (name != (*layer.element)["name"] && name != layer.path) continue;
      matched.insert(name);
      named = true;
    }
    return named;
  }

  void enter(const Layer& group, const std::string& prefix) {
    bool shows_some = false;
    std::string hidden_wall;
    for (const Element& child : group.element->children) {
      if (child.tag != "layer" && child.tag != "objectgroup" && child.tag != "group") continue;
      Layer layer{&child,
                  concat(prefix, child["name"]),
                  {group.offset.x + child.number(source, "offsetx"),
                   group.offset.y + child.number(source, "offsety")},
                  group.hidden || is_hidden(child)};
      const bool named = is_named(layer);
      layer.is_wall = named || group.is_wall;
      shows_some |= !is_hidden(child);
      if (is_hidden(child) && group.is_wall && !named) hidden_wall = layer.path;
      if (child.tag == "layer") layer.patches = patches_of(source, child, infinite);
      child.tag == "group" ? enter(layer, layer.path + "/") : layers.push_back(std::move(layer));
    }
    if (!shows_some || hidden_wall.empty()) return;
    group.element->fail(
        source,
        concat("has the hidden layer ", quote(hidden_wall), ", which may be unseen walls or ",
               "a draft. Name it too with `wall_layer`, or name only the layers that count"));
  }
};

}  // namespace

bool is_hidden(const Element& element) {
  return element["visible"] == "0" || element["visible"] == "false";
}

bool is_infinite(const Element& map) { return map["infinite"] == "1" || map["infinite"] == "true"; }

Point tile_size(const Source& source, const Element& map) {
  const Point size{map.number(source, "tilewidth"), map.number(source, "tileheight")};
  if (size.x <= 0 || size.y <= 0) map.fail(source, "needs a tilewidth and a tileheight above 0");
  return size;
}

Point cells_moved(Point pixels, Point tile) {
  return {std::ceil(pixels.x / tile.x - 0.5), std::ceil(pixels.y / tile.y - 0.5)};
}

std::vector<Layer> layers_of(const Source& source, const Element& map,
                             std::span<const std::string> walls) {
  LayerWalk walk{source, is_infinite(map), walls};
  walk.enter({&map}, "");
  for (const std::string& name : walls) {
    if (walk.matched.contains(name)) continue;
    source.fail(concat("has no tile or object layer ", quote(name), " for `wall_layer`. ",
                       listing(walk.layers)));
  }
  return std::move(walk.layers);
}

std::string listing(std::span<const Layer> layers) {
  std::vector<std::string> paths;
  paths.reserve(layers.size());
  for (const Layer& layer : layers) paths.push_back(concat("'", printable(layer.path), "'"));
  if (paths.empty()) return "It has no layers";
  return concat(paths.size() == 1 ? "Its only layer is " : "Its layers are ", list(paths));
}

}  // namespace wayfield::io::tiled
