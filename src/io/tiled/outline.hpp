#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "io/tiled/element.hpp"
#include "io/tiled/shape.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io::tiled {

/// An object's shape, in pixels from its place, before it is turned.
struct Outline {
  /// A point and a text are only a `mark`. Neither it nor a `line` encloses anything.
  enum class Kind : std::uint8_t { mark, line, rectangle, ellipse, capsule, polygon };

  Kind kind = Kind::rectangle;
  std::vector<Point> corners{};  ///< Of a polygon or a line.
  Point size{};                  ///< Of the others' box.
  Point place{};
  double rotation = 0;

  /// Leads from its own pixels to those around it, whose axes are `axes` before it is turned.
  [[nodiscard]] Frame frame(const Frame& axes = {}) const;
  /// A point or a text. Before Tiled had points, they were boxes of no size.
  [[nodiscard]] bool is_mark() const {
    return kind == Kind::mark || (corners.empty() && size == Point{});
  }
};

/// An object takes what it does not say itself from `base`, which is its template's outline.
[[nodiscard]] Outline outline_of(const Source& source, const Element& object, Outline base = {});

/// `to_nodes` leads from the outline's own pixels to the nodes of the tiling.
[[nodiscard]] Shape shape_of(const Outline& outline, const std::function<Point(Point)>& to_nodes);

}  // namespace wayfield::io::tiled
