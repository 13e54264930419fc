#include "io/tiled/tilesets.hpp"

#include <algorithm>
#include <cmath>

#include "io/legend.hpp"
#include "io/side_file.hpp"
#include "io/text/lines.hpp"

namespace wayfield::io::tiled {
namespace {

double cost_of(const Source& source, const Element& tile, const Element& property) {
  const std::string_view value =
      trim(property["value"].empty() ? property.text : property["value"]);
  const auto cost = parse_cost(value);
  if (!cost || *cost < 0 || (std::isfinite(*cost) && *cost > kMaxAmount)) {
    tile.fail(source, concat(cost && *cost < 0 ? "has the negative cost " : "has the cost ",
                             quote(value), " in its property ", quote(property["name"]),
                             ". Give it a number from 0 to 1e50, or the word wall"));
  }
  return std::isfinite(*cost) ? *cost : kInfinity;
}

}  // namespace

Tilesets::Tilesets(const Source& source, const Element& owner, std::string_view cost_property,
                   std::vector<std::string>& files)
    : cost_property_(cost_property) {
  for (const Element& tileset : owner.children) {
    if (tileset.tag == "tileset") looks_[tileset.whole(source, "firstgid")] = {};
  }
  for (const Element& tileset : owner.children) {
    if (tileset.tag != "tileset") continue;
    const std::int64_t first = tileset.whole(source, "firstgid");
    const std::string_view name = tileset["source"];
    if (name.empty()) {
      add(source, tileset, first);
    } else if (!name.starts_with(":/") && !name.starts_with("qrc:")) {  // Those are inside Tiled.
      read_side_file(source, tileset.line, "tileset", name, [&](Source& file) {
        files.push_back(file.path().string());
        add(file, read_document(file, "tileset"), first);
      });
    }
  }
  if (cost_property.empty() || !costs_.empty()) return;
  std::ranges::sort(properties_);
  properties_.erase(std::unique(properties_.begin(), properties_.end()), properties_.end());
  source.fail(concat("no tile has the property ", quote(cost_property), " for `cost_property`. ",
                     properties_.empty() ? "Its tiles have no properties"
                                         : concat("Its tiles have ", list(properties_))));
}

void Tilesets::add(const Source& source, const Element& tileset, std::int64_t first) {
  TileLook& look = looks_[first];
  look.alignment = tileset["objectalignment"];
  look.size = {tileset.number(source, "tilewidth"), tileset.number(source, "tileheight")};
  if (const Element* offset = tileset.child("tileoffset")) {
    look.offset = {offset->number(source, "x"), offset->number(source, "y")};
  }
  if (cost_property_.empty()) return;
  // A tileset may have grown since the map was saved. The next one still owns its ids.
  const auto next = looks_.upper_bound(first);
  for (const Element& tile : tileset.children) {
    const Element* const properties = tile.tag == "tile" ? tile.child("properties") : nullptr;
    if (properties == nullptr) continue;
    for (const Element& property : properties->children) {
      if (property["name"] == cost_property_) {
        const std::int64_t id = first + tile.whole(source, "id");
        if (next != looks_.end() && id >= next->first) continue;
        costs_[static_cast<std::uint32_t>(id)] = cost_of(source, tile, property);
      } else {
        properties_.push_back(quote(property["name"]));
      }
    }
  }
}

TileLook Tilesets::look(std::uint32_t tile) const {
  const auto after = looks_.upper_bound(tile);
  return after == looks_.begin() ? TileLook{} : std::prev(after)->second;
}

}  // namespace wayfield::io::tiled
