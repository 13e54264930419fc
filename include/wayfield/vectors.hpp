#pragma once

// Points, lines and polygons, as GIS files hold them. Link wayfield::io. Bad input throws `Error`.

#include <string>
#include <variant>
#include <vector>

#include "wayfield/cell.hpp"

namespace wayfield {

using Polyline = std::vector<Point>;
/// The outer ring and then its holes. A ring's last point repeats its first.
using Polygon = std::vector<Polyline>;

/// Any mix of parts, so that one type holds every simple feature.
struct Geometry {
  std::vector<Point> points{};
  std::vector<Polyline> lines{};
  std::vector<Polygon> polygons{};
};

/// What a column holds for one feature: nothing, a number or a text.
using Attribute = std::variant<std::monostate, double, std::string>;

struct VectorFeature {
  Geometry geometry{};
  std::vector<Attribute> attributes{};  ///< One for each of its layer's `columns`.
};

struct VectorLayer {
  std::string name{};
  std::string crs{};  ///< Empty if it names none.
  std::vector<std::string> columns{};
  std::vector<VectorFeature> features{};
};

}  // namespace wayfield
