#include "io/tiled/objects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/placed.hpp"
#include "io/side_file.hpp"
#include "io/tiled/outline.hpp"
#include "io/tiled/shape.hpp"

namespace wayfield::io::tiled {
namespace {

Outline read_template(Source& file, std::vector<std::string>& files) {
  files.push_back(file.path().string());
  const Element root = read_document(file, "template");
  const Element* const object = root.child("object");
  if (object == nullptr) root.fail(file, "has no object");
  return outline_of(file, *object, Tilesets(file, root, "", files));
}

/// `to_cells` leads from the outline's pixels to the map's cells. False if it makes no wall.
template <class ToCells>
bool draw(Outline outline, bool isometric, const ToCells& to_cells, Layers& layers) {
  using Kind = Outline::Kind;
  const auto polygon = [&](std::vector<Point> corners) {
    std::ranges::transform(corners, corners.begin(), to_cells);
    return fill_polygon(corners, layers);
  };
  const auto box = [&](Point low, Point high) {
    return polygon({low, {high.x, low.y}, high, {low.x, high.y}});
  };
  const auto ellipse = [&](Point centre, Point radii) {
    return fill_ellipse(to_cells(centre), to_cells({centre.x + radii.x, centre.y}),
                        to_cells({centre.x, centre.y + radii.y}), layers);
  };
  if (outline.kind == Kind::polygon) return polygon(std::move(outline.corners));
  const Point half{outline.size.x / 2, outline.size.y / 2};
  if (outline.kind == Kind::nothing || half.x <= 0 || half.y <= 0) return false;
  const Point low = outline.box_corner(isometric);
  const Point high{low.x + outline.size.x, low.y + outline.size.y};
  if (outline.kind == Kind::rectangle) return box(low, high);
  if (outline.kind == Kind::ellipse) return ellipse({low.x + half.x, low.y + half.y}, half);

  // A capsule is two discs and the box between their centres.
  const double radius = std::min(half.x, half.y);
  const Point inset = half.x > half.y ? Point{radius, 0} : Point{0, radius};
  bool drawn = box({low.x + inset.x, low.y + inset.y}, {high.x - inset.x, high.y - inset.y});
  drawn |= ellipse({low.x + radius, low.y + radius}, {radius, radius});
  drawn |= ellipse({high.x - radius, high.y - radius}, {radius, radius});
  return drawn;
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

  std::map<std::string_view, Outline> templates{{"", {}}};
  std::size_t idle = 0;
  for (const Element& object : layer.element->children) {
    if (object.tag != "object") continue;
    const std::string_view name = object["template"];
    if (!templates.contains(name)) {
      const auto read = [&](Source& file) { return read_template(file, reading.files); };
      templates[name] = read_side_file(source, object.line, "template", name, read);
    }
    Outline outline = outline_of(source, object, tilesets, templates[name]);
    const Point at = placed(ground, {object.number(source, "x"), object.number(source, "y")});
    const Frame turned = turn(outline.rotation);
    const Frame axes = outline.look ? Frame{} : ground;  // A tile's picture stands upright.
    const Frame screen{.origin = {at.x + layer.offset.x, at.y + layer.offset.y},
                       .column = placed(turned, axes.column),
                       .row = placed(turned, axes.row)};
    const auto to_cells = [&](Point pixels) {
      const Point point = cells.in_cells(placed(screen, pixels));
      if (std::abs(point.x) <= kFarthest && std::abs(point.y) <= kFarthest) return point;
      object.fail(source, "reaches more than 1e12 tiles from the map");
    };
    if (!draw(std::move(outline), isometric, to_cells, reading.layers)) ++idle;
  }
  if (idle == 0) return;
  reading.warnings.push_back(concat(source.name(), ": no wall comes of ", count_of(idle, "object"),
                                    " in layer ", quote(layer.path),
                                    ": a shape must enclose the centre of a cell"));
}

}  // namespace wayfield::io::tiled
