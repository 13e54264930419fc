#pragma once

// Where some cells lie.

#include <span>
#include <string>
#include <vector>

#include "io/gis/facts.hpp"

namespace wayfield::io {

/// The least and the greatest coordinates of some cells.
struct Bounds {
  Point low{kInfinity, kInfinity};
  Point high{-kInfinity, -kInfinity};

  void add(Point point);
  /// "x 1 to 2 and y 3 to 4".
  [[nodiscard]] std::string text(std::string_view x = "x", std::string_view y = "y") const;
};

/// The outer corners and some points along the edges between them, which a projection may bend.
[[nodiscard]] std::vector<Point> outline(const Extent& extent);
[[nodiscard]] Bounds bounds_of(std::span<const Point> points);

/// Such as "WGS 84 / UTM zone 11N".
[[nodiscard]] std::string crs_name(std::string_view wkt);

}  // namespace wayfield::io
