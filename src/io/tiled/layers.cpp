#include "io/tiled/layers.hpp"

#include <algorithm>
#include <set>

#include "io/text/message.hpp"

namespace wayfield::io::tiled {
namespace {

struct Walk {
  const Source& source;
  std::span<const std::string> walls;
  std::set<std::string_view> matched{};
  std::vector<Layer> layers{};

  void enter(const Layer& group, const std::string& prefix) {
    for (const Element& child : group.element->children) {
      if (child.tag != "layer" && child.tag != "objectgroup" && child.tag != "group") continue;
      Layer layer{&child,
                  concat(prefix, child["name"]),
                  {group.offset.x + child.number(source, "offsetx"),
                   group.offset.y + child.number(source, "offsety")},
                  group.is_wall};
      for (const std::string& name : walls) {
        if (name != child["name"] && name != layer.path) continue;
        matched.insert(name);
        layer.is_wall = true;
      }
      child.tag == "group" ? enter(layer, layer.path + "/") : layers.push_back(layer);
    }
  }
};

}  // namespace

std::vector<Layer> layers_of(const Source& source, const Element& map,
                             std::span<const std::string> walls) {
  Walk walk{source, walls};
  walk.enter({&map, "", {}, false}, "");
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

}  // namespace wayfield::io::tiled
