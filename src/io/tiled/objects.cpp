#include "io/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/side_file.hpp"
#include "io/text/fields.hpp"
#include "io/tiled/shape.hpp"

namespace wayfield::io::tiled {
namespace {

/// An object with all that it takes from its template, and from its tile if it is one.
struct Object {
  Element element{};
  std::optional<TileLook> look{};
};

std::optional<TileLook> look_of(const Source& source, const Element& object,
                                const Tilesets& tilesets) {
  const std::uint32_t tile = static_cast<std::uint32_t>(object.whole(source, "gid")) & kTileIdBits;
  return tile == 0 ? std::nullopt : std::optional(tilesets.look(tile));
}

Object read_template(Source& file, std::vector<std::string>& files) {
  files.push_back(file.path().string());
  const Element root = read_document(file, "template");
  const Element* const object = root.child("object");
  if (object == nullptr) root.fail(file, "has no object");
  return {*object, look_of(file, *object, Tilesets(file, root, "", files))};
}

/// A lookup finds the first match, so the object's own attributes and outline win.
void inherit(Object& object, const Object& base) {
  const auto add = [](auto& to, auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  add(object.element.attributes, base.element.attributes);
  add(object.element.children, base.element.children);
  if (!object.look) object.look = base.look;
}

void read_corners(const Source& source, const Element& object, const Element& outline,
                  Shape& shape) {
  Fields pairs;
  split(outline["points"], ' ', pairs);
  for (const std::string_view pair : pairs) {
    const std::size_t comma = pair.find(',');
    const auto x = parse_number(pair.substr(0, comma));
    const auto y = comma < pair.size() ? parse_number(pair.substr(comma + 1)) : std::nullopt;
    if (!x || !y || !std::isfinite(*x + *y)) {
      object.fail(source, concat("has ", quote(pair), " in place of a corner's x,y"));
    }
    if (shape.corners.empty()) shape.low = shape.high = {*x, *y};
    shape.low = {std::min(shape.low.x, *x), std::min(shape.low.y, *y)};
    shape.high = {std::max(shape.high.x, *x), std::max(shape.high.y, *y)};
    shape.corners.push_back({*x, *y});
  }
}

/// The box of a tile's picture, around the point at which it is placed.
void align(const TileLook& look, bool isometric, Shape& shape) {
  std::string_view anchor = look.alignment;
  if (anchor.empty() || anchor == "unspecified") anchor = isometric ? "bottom" : "bottomleft";
  const Point size = shape.high == Point{} ? look.size : shape.high;
  const double left = anchor.ends_with("left") ? 0 : anchor.ends_with("right") ? 1 : 0.5;
  const double above = anchor.starts_with("top") ? 0 : anchor.starts_with("bottom") ? 1 : 0.5;
  shape.low = {look.offset.x - left * size.x, look.offset.y - above * size.y};
  shape.high = {shape.low.x + size.x, shape.low.y + size.y};
}

/// A point, a line and a text get an empty box.
Shape shape_of(const Source& source, const Object& object, bool isometric) {
  const Element& element = object.element;
  Shape shape;
  if (const Element* polygon = element.child("polygon")) {
    shape.kind = Shape::Kind::polygon;
    read_corners(source, element, *polygon, shape);
  } else if (!element.child("polyline") && !element.child("point") && !element.child("text")) {
    shape.high = {element.number(source, "width"), element.number(source, "height")};
    if (element.child("ellipse")) shape.kind = Shape::Kind::ellipse;
    if (element.child("capsule")) shape.kind = Shape::Kind::capsule;
    if (object.look) align(*object.look, isometric, shape);
  }
  return shape;
}

/// Clockwise on the screen. Right angles are exact, so that edges stay on the same side of centres.
Frame turn(double degrees) {
  const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
  Point along{std::cos(angle), std::sin(angle)};
  if (std::fmod(degrees, 90) == 0) along = {std::round(along.x), std::round(along.y)};
  return {.column = along, .row = {-along.y, along.x}};
}

}  // namespace

void add_object_walls(const Source& source, const Element& map, const Tilesets& tilesets,
                      const Layer& layer, Reading& reading) {
  const Point tile{map.number(source, "tilewidth"), map.number(source, "tileheight")};
  if (tile.x <= 0 || tile.y <= 0) map.fail(source, "needs a tilewidth and a tileheight above 0");
  // An isometric map measures objects along its slanted axes, in tile heights on both.
  const bool isometric = map["orientation"] == "isometric";
  const double slant = tile.x / tile.y / 2;
  const Frame ground = isometric ? Frame{.column = {slant, 0.5}, .row = {-slant, 0.5}} : Frame{};
  Frame cells{.column = placed(ground, {isometric ? tile.y : tile.x, 0}),
              .row = placed(ground, {0, tile.y})};
  if (reading.frame) cells.origin = placed(cells, reading.frame->origin);

  std::map<std::string_view, Object> templates;
  std::size_t idle = 0;
  for (const Element& element : layer.element->children) {
    if (element.tag != "object") continue;
    Object object{element, look_of(source, element, tilesets)};
    if (const std::string_view name = element["template"]; !name.empty()) {
      const auto read = [&](Source& file) { return read_template(file, reading.files); };
      if (!templates.contains(name)) {
        templates[name] = read_side_file(source, element.line, "template", name, read);
      }
      inherit(object, templates[name]);
    }
    Shape shape = shape_of(source, object, isometric);
    const Point at = placed(ground, {element.number(source, "x"), element.number(source, "y")});
    const Frame turned = turn(object.element.number(source, "rotation"));
    const Frame axes = object.look ? Frame{} : ground;  // A tile's picture stands upright.
    shape.placement = {.origin = {at.x + layer.offset.x, at.y + layer.offset.y},
                       .column = placed(turned, axes.column),
                       .row = placed(turned, axes.row)};
    if (!draw_wall(shape, cells, reading.layers)) ++idle;
  }
  if (idle == 0) return;
  reading.warnings.push_back(concat(source.name(), ": no wall comes of ", count_of(idle, "object"),
                                    " in layer ", quote(layer.path),
                                    ": a shape must enclose the centre of a cell"));
}

}  // namespace wayfield::io::tiled
