#include "io/tiled/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "io/placed.hpp"
#include "io/text/fields.hpp"
#include "io/text/message.hpp"
#include "io/tiled/shape.hpp"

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

// It turns clockwise on the screen. Right angles are exact, so that edges stay on the same side of
// cells' centres.
Frame Outline::frame(const Frame& axes) const {
  const double angle = std::fmod(rotation, 360) * std::numbers::pi / 180;
  Point along{std::cos(angle), std::sin(angle)};
  if (std::fmod(rotation, 90) == 0) along = {std::round(along.x), std::round(along.y)};
  const Frame turned{.column = along, .row = {-along.y, along.x}};
  return {place, placed(turned, axes.column), placed(turned, axes.row)};
}

Point Outline::middle() const {
  if (corners.empty()) return {size.x / 2, size.y / 2};
  const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
  return {(left.x + right.x) / 2, (top.y + bottom.y) / 2};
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

bool fill_outline(const Outline& outline, const std::function<Point(Point)>& to_cells,
                  const Brush& brush, Canvas& canvas) {
  using Kind = Outline::Kind;
  const auto polygon = [&](std::vector<Point> corners) {
    std::ranges::transform(corners, corners.begin(), std::cref(to_cells));
    return fill_polygon(corners, brush, canvas);
  };
  const auto box = [&](Point low, Point high) {
    return polygon({low, {high.x, low.y}, high, {low.x, high.y}});
  };
  const auto ellipse = [&](Point centre, Point radii) {
    return fill_ellipse(to_cells(centre), to_cells({centre.x + radii.x, centre.y}),
                        to_cells({centre.x, centre.y + radii.y}), brush, canvas);
  };
  if (outline.kind == Kind::polygon) return polygon(outline.corners);
  const Point size = outline.size;
  const Point half{size.x / 2, size.y / 2};
  if (outline.kind == Kind::mark || outline.kind == Kind::line || half.x <= 0 || half.y <= 0) {
    return false;
  }
  if (outline.kind == Kind::rectangle) return box({}, size);
  if (outline.kind == Kind::ellipse) return ellipse(half, half);

  // A capsule is two discs and the box between their centres.
  const double radius = std::min(half.x, half.y);
  const Point inset = half.x > half.y ? Point{radius, 0} : Point{0, radius};
  bool drawn = box(inset, {size.x - inset.x, size.y - inset.y});
  drawn |= ellipse({radius, radius}, {radius, radius});
  drawn |= ellipse({size.x - radius, size.y - radius}, {radius, radius});
  return drawn;
}

}  // namespace wayfield::io::tiled
