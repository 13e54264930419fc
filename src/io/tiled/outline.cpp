#include "io/tiled/outline.hpp"

#include <cmath>

#include "io/text/fields.hpp"
#include "io/text/message.hpp"
#include "io/tiled/layers.hpp"

namespace wayfield::io::tiled {
namespace {

std::vector<Point> corners_of(const Source& source, const Element& object, const Element& polygon) {
  Fields pairs;
  split(polygon["points"], ' ', pairs);
  std::vector<Point> corners;
  for (const std::string_view pair : pairs) {
    const std::size_t comma = pair.find(',');
    const auto x = parse_number(pair.substr(0, comma));
    const auto y = comma < pair.size() ? parse_number(pair.substr(comma + 1)) : std::nullopt;
    if (!x || !y || !std::isfinite(*x + *y)) {
      object.fail(source, concat("has ", quote(pair), " in place of a corner's x,y"));
    }
    corners.push_back({*x, *y});
  }
  return corners;
}

}  // namespace

Point Outline::box_corner(bool isometric) const {
  if (!look) return {};
  std::string_view anchor = look->alignment;
  if (anchor.empty() || anchor == "unspecified") anchor = isometric ? "bottom" : "bottomleft";
  const double left = anchor.ends_with("left") ? 0 : anchor.ends_with("right") ? 1 : 0.5;
  const double above = anchor.starts_with("top") ? 0 : anchor.starts_with("bottom") ? 1 : 0.5;
  return {look->offset.x - left * size.x, look->offset.y - above * size.y};
}

Outline outline_of(const Source& source, const Element& object, const Tilesets& tilesets,
                   Outline base) {
  using Kind = Outline::Kind;
  Outline outline = std::move(base);
  for (const Element& child : object.children) {
    if (child.tag == "polyline" || child.tag == "point" || child.tag == "text") {
      outline.kind = Kind::nothing;
    } else if (child.tag == "ellipse" || child.tag == "capsule") {
      outline.kind = child.tag == "ellipse" ? Kind::ellipse : Kind::capsule;
    } else if (child.tag == "polygon") {
      outline.kind = Kind::polygon;
      outline.corners = corners_of(source, object, child);
    }
  }
  if (!object["rotation"].empty()) outline.rotation = object.number(source, "rotation");
  const std::uint32_t tile = static_cast<std::uint32_t>(object.whole(source, "gid")) & kTileIdBits;
  if (tile != 0) outline.look = tilesets.look(tile);

  // As in Tiled, only a whole size replaces a template's, and a tile's own fills in for a 0.
  const Point size{object.number(source, "width"), object.number(source, "height")};
  if ((size.x > 0 && size.y > 0) || object["template"].empty()) outline.size = size;
  if (outline.look && outline.size.x == 0) outline.size.x = outline.look->size.x;
  if (outline.look && outline.size.y == 0) outline.size.y = outline.look->size.y;
  return outline;
}

}  // namespace wayfield::io::tiled
