#pragma once

// The lines and polygons of an answer, as GDAL's geometries.

#include "gdal/support.hpp"

namespace wayfield::gdal {

using OwnedShape = Owned<OGRGeometryH, OGR_G_DestroyGeometry>;

/// `type` is LineString, for just one line, or MultiLineString. Either may have heights.
[[nodiscard]] OwnedShape shape_of(std::span<const Track> lines, OGRwkbGeometryType type);
/// A MultiPolygon.
[[nodiscard]] OwnedShape shape_of(std::span<const Polygon> polygons);

}  // namespace wayfield::gdal
