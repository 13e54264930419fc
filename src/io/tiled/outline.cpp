#include "io/tiled/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "io/text/fields.hpp"
#include "io/text/message.hpp"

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

/// A box whose corners are quarters of an ellipse, each drawn as `sides` straight lines.
std::vector<Point> rounded_box(Point size, Point radii, int sides) {
  std::vector<Point> corners;
  for (const Point side : {Point{1, 1}, Point{-1, 1}, Point{-1, -1}, Point{1, -1}}) {
    for (int i = 0; i <= sides; ++i) {
      const double angle = std::numbers::pi / 2 * (side.x == side.y ? i : sides - i) / sides;
      corners.push_back({size.x / 2 + side.x * (size.x / 2 - radii.x * (1 - std::cos(angle))),
                         size.y / 2 + side.y * (size.y / 2 - radii.y * (1 - std::sin(angle)))});
    }
  }
  return corners;
}

}  // namespace

// It turns clockwise on the screen. Right angles are exact, so that edges stay on the same side of
// cells' centres.
Frame Outline::frame(const Frame& axes) const {
  const double angle = std::fmod(rotation, 360) * std::numbers::pi / 180;
  Point along{std::cos(angle), std::sin(angle)};
  if (std::fmod(rotation, 90) == 0) along = {std::round(along.x), std::round(along.y)};
  const Frame turned{.column = along, .row = {-along.y, along.x}};
  return {place, turned.at(axes.column), turned.at(axes.row)};
}

Outline outline_of(const Source& source, const Element& object, Outline base) {
  using Kind = Outline::Kind;
  Outline outline = std::move(base);
  for (const Element& child : object.children) {
    if (child.tag == "point" || child.tag == "text") {
      outline.kind = Kind::mark;
    } else if (child.tag == "ellipse" || child.tag == "capsule") {
      outline.kind = child.tag == "ellipse" ? Kind::ellipse : Kind::capsule;
    } else if (child.tag == "polygon" || child.tag == "polyline") {
      outline.kind = child.tag == "polygon" ? Kind::polygon : Kind::line;
      outline.corners = corners_of(source, object, child);
    }
  }
  outline.place = {object.number(source, "x"), object.number(source, "y")};
  if (!object["rotation"].empty()) outline.rotation = object.number(source, "rotation");
  // As in Tiled, only a whole size replaces a template's.
  const Point size{object.number(source, "width"), object.number(source, "height")};
  if ((size.x > 0 && size.y > 0) || object["template"].empty()) outline.size = size;
  return outline;
}

Shape shape_of(const Outline& outline, const std::function<Point(Point)>& to_nodes) {
  using Kind = Outline::Kind;
  const Point size = outline.size;
  std::vector<Point> corners = outline.corners;
  if (outline.kind == Kind::rectangle) {
    corners = {{}, {size.x, 0}, size, {0, size.y}};
  } else if (outline.kind != Kind::polygon && outline.kind != Kind::line) {
    const auto length = [&, from = to_nodes({})](Point side) {
      const Point to = to_nodes(side);
      return std::hypot(to.x - from.x, to.y - from.y);
    };
    // So many sides stay within a thousandth of a cell of the curve.
    const double sides = 13 * std::sqrt(std::max(length({size.x, 0}), length({0, size.y})));
    const double radius = std::min(size.x, size.y) / 2;
    corners = rounded_box(
        size, outline.kind == Kind::ellipse ? Point{size.x / 2, size.y / 2} : Point{radius, radius},
        static_cast<int>(std::clamp(std::ceil(sides), 1.0, 2000.0)));
  }
  std::ranges::transform(corners, corners.begin(), std::cref(to_nodes));
  // A box with no width is a line too.
  const bool is_flat = outline.corners.empty() && (size.x == 0 || size.y == 0);
  return {std::move(corners), outline.kind == Kind::line || is_flat};
}

}  // namespace wayfield::io::tiled
