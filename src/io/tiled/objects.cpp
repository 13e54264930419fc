#include "io/tiled/objects.hpp"

#include <utility>

#include "io/side_file.hpp"
#include "io/tiled/layers.hpp"

namespace wayfield::io::tiled {

Point Object::picture_corner(bool isometric) const {
  std::string_view anchor = tile.alignment;
  if (anchor.empty() || anchor == "unspecified") anchor = isometric ? "bottom" : "bottomleft";
  const double left = anchor.ends_with("left") ? 0 : anchor.ends_with("right") ? 1 : 0.5;
  const double above = anchor.starts_with("top") ? 0 : anchor.starts_with("bottom") ? 1 : 0.5;
  // The tileset's offset grows with the picture.
  const Point size = outline.size;
  return {tile.offset.x * size.x / tile.size.x - left * size.x,
          tile.offset.y * size.y / tile.size.y - above * size.y};
}

Object ObjectReader::read(const Element& element) {
  const std::string_view name = element["template"];
  if (!templates_.contains(name)) {
    templates_[name] = read_side_file(source_, element.line, "template", name,
                                      [&](Source& file) { return read_template(file); });
  }
  Object object = read_over(templates_[name], source_, element, tilesets_);
  if (object.id == 0) return object;
  if (!object.cost) object.cost = object.tile.cost;
  if (object.kind.empty()) object.kind = object.tile.kind;
  // Each of the two sizes fills in for the other. With neither, the object covers nothing.
  for (const auto axis : {&Point::x, &Point::y}) {
    double& shown = object.outline.size.*axis;
    double& own = object.tile.size.*axis;
    if (shown == 0) shown = own;
    if (own <= 0) own = shown > 0 ? shown : 1;
  }
  return object;
}

Object ObjectReader::read_template(Source& file) {
  files_.push_back(file.path().string());
  const Element root = read_document(file, "template");
  const Element* const element = root.child("object");
  if (element == nullptr) root.fail(file, "has no object");
  return read_over({}, file, *element, Tilesets(file, root, costs_, files_));
}

Object ObjectReader::read_over(Object base, const Source& source, const Element& element,
                               const Tilesets& tilesets) {
  Object object = std::move(base);
  object.outline = outline_of(source, element, std::move(object.outline));
  const auto id = static_cast<std::uint32_t>(element.whole(source, "gid"));
  if ((id & kTileIdBits) != 0) {
    object.id = id & ~kFlippedDiagonally;  // An object is turned by its rotation instead.
    object.tile = tilesets[id];
  }
  if (!element["name"].empty()) object.name = element["name"];
  if (!class_name(element).empty()) object.kind = class_name(element);
  if (const auto cost = costs_.own(source, element)) object.cost = cost;
  if (!element["visible"].empty()) object.hidden = is_hidden(element);
  return object;
}

}  // namespace wayfield::io::tiled
