#include "io/tiled/tilesets.hpp"

#include <iterator>
#include <utility>

#include "io/side_file.hpp"
#include "io/tiled/layers.hpp"

namespace wayfield::io::tiled {
namespace {

/// In a collection of images, each tile has its own size, and may show only a part of its image.
Point picture_size(const Source& source, const Element& tile, Point usual) {
  const Element* const image = tile.child("image");
  const auto size_in = [&](const Element& element, const char* width, const char* height) {
    return Point{element.number(source, width), element.number(source, height)};
  };
  for (const Point size : {size_in(tile, "width", "height"),
                           image != nullptr ? size_in(*image, "width", "height")
                                            : size_in(tile, "imagewidth", "imageheight")}) {
    if (size.x > 0 && size.y > 0) return size;
  }
  return usual;
}

std::vector<Outline> collision_shapes(const Source& source, const Element& tile) {
  std::vector<Outline> shapes;
  const Element* const group = tile.child("objectgroup");
  if (group == nullptr) return shapes;
  for (const Element& object : group->children) {
    if (object.tag != "object") continue;
    Outline shape = outline_of(source, object);
    if (!shape.is_mark()) shapes.push_back(std::move(shape));
  }
  return shapes;
}

}  // namespace

Tilesets::Tilesets(const Source& source, const Element& owner, CostProperty& costs,
                   std::vector<std::string>& files) {
  for (const Element& tileset : owner.children) {
    if (tileset.tag == "tileset") plain_[tileset.whole(source, "firstgid")] = {};
  }
  for (const Element& tileset : owner.children) {
    if (tileset.tag != "tileset") continue;
    const std::int64_t first = tileset.whole(source, "firstgid");
    const std::string_view name = tileset["source"];
    if (name.empty()) {
      add(source, tileset, first, costs);
    } else if (!name.starts_with(":/") && !name.starts_with("qrc:")) {  // Those are inside Tiled.
      read_side_file(source, tileset.line, "tileset", name, [&](Source& file) {
        files.push_back(file.path().string());
        add(file, read_document(file, "tileset"), first, costs);
      });
    }
  }
}

void Tilesets::add(const Source& source, const Element& tileset, std::int64_t first,
                   CostProperty& costs) {
  Tile& plain = plain_[first];
  plain.size = {tileset.number(source, "tilewidth"), tileset.number(source, "tileheight")};
  if (const Element* offset = tileset.child("tileoffset")) {
    plain.offset = {offset->number(source, "x"), offset->number(source, "y")};
  }
  plain.tileset_cost = costs.own(source, tileset);
  plain.tileset_kind = tileset["class"];
  plain.alignment = tileset["objectalignment"];
  plain.fits_grid = tileset["tilerendersize"] == "grid";
  const Element* const grid = tileset.child("grid");
  if (grid != nullptr && (*grid)["orientation"] == "isometric") {
    const Point size{grid->number(source, "width"), grid->number(source, "height")};
    plain.diamond = size.x > 0 && size.y > 0 ? size : plain.size;
  }

  // A tileset may have grown since the map was saved. The next one still owns its ids.
  const auto next = plain_.upper_bound(first);
  for (const Element& element : tileset.children) {
    if (element.tag != "tile") continue;
    const std::int64_t id = first + element.whole(source, "id");
    if (next != plain_.end() && id >= next->first) continue;
    Tile& tile = described_[id] = plain;
    tile.size = picture_size(source, element, plain.size);
    tile.kind = class_name(element);
    tile.cost = costs.own(source, element);
    tile.shapes = collision_shapes(source, element);
  }
}

const Tile& Tilesets::operator[](std::uint32_t id) const {
  const auto found = described_.find(id & kTileIdBits);
  if (found != described_.end()) return found->second;
  return std::prev(plain_.upper_bound(id & kTileIdBits))->second;
}

}  // namespace wayfield::io::tiled
