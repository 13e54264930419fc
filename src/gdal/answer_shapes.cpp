#include "gdal/answer_shapes.hpp"

#include <cmath>

#include "gdal/parts.hpp"

namespace wayfield::gdal {
namespace {

template <class Spot>
OGRGeometryH new_curve(OGRwkbGeometryType type, const std::vector<Spot>& spots,
                       const double* heights = nullptr) {
  OGRGeometryH curve = OGR_G_CreateGeometry(type);
  OGR_G_SetPoints(curve, static_cast<int>(spots.size()), &spots[0].x, sizeof(Spot), &spots[0].y,
                  sizeof(Spot), heights, sizeof(Spot));
  return curve;
}

/// It leaves out the lines and points that remain where an area only touches another.
void keep_areas(OGRGeometryH shape, OGRGeometryH areas) {
  if (OGR_G_GetDimension(shape) < 2 || OGR_G_IsEmpty(shape) != 0) return;
  if (OGR_G_GetGeometryType(shape) == wkbPolygon) {
    OGR_G_AddGeometry(areas, shape);
    return;
  }
  for (int i = 0; i < OGR_G_GetGeometryCount(shape); ++i) {
    keep_areas(OGR_G_GetGeometryRef(shape, i), areas);
  }
}

/// Rounded as GeoJSON will be, so that borders which should meet do.
Polygon turned_by(double degrees, Polygon polygon) {
  const auto rounded = [](double angle) { return std::round(angle * 1e9) / 1e9; };
  for (Polyline& ring : polygon) {
    for (Point& at : ring) at = {rounded(at.x + degrees), rounded(at.y)};
  }
  return polygon;
}

}  // namespace

OwnedShape shape_of(std::span<const Track> lines, OGRwkbGeometryType type) {
  const auto new_line = [&](const Track& line) {
    return new_curve(wkbLineString, line, OGR_GT_HasZ(type) != 0 ? &line[0].z : nullptr);
  };
  if (OGR_GT_Flatten(type) == wkbLineString) return OwnedShape(new_line(lines[0]));
  OwnedShape whole(OGR_G_CreateGeometry(type));
  for (const Track& line : lines) OGR_G_AddGeometryDirectly(whole.get(), new_line(line));
  return whole;
}

OwnedShape shape_of(std::span<const Polygon> polygons) {
  OwnedShape whole(OGR_G_CreateGeometry(wkbMultiPolygon));
  for (const Polygon& polygon : polygons) {
    OGRGeometryH part = OGR_G_CreateGeometry(wkbPolygon);
    for (const Polyline& ring : polygon) {
      OGR_G_AddGeometryDirectly(part, new_curve(wkbLinearRing, ring));
    }
    OGR_G_AddGeometryDirectly(whole.get(), part);
  }
  return whole;
}

std::vector<Polygon> within_one_turn(std::span<const Polygon> polygons) {
  const std::string problem = "cannot be cut as GeoJSON asks, so write .gpkg";
  const Polygon globe = {{{-180, -90}, {180, -90}, {180, 90}, {-180, 90}, {-180, -90}}};
  const OwnedShape earth = shape_of({&globe, 1});
  const Errors errors;
  const OwnedShape pieces(OGR_G_CreateGeometry(wkbMultiPolygon));
  for (const Polygon& polygon : polygons) {
    for (const double turn : {0, -360}) {
      const Polygon turned = turned_by(turn, polygon);
      const OwnedShape piece(OGR_G_Intersection(shape_of({&turned, 1}).get(), earth.get()));
      errors.check(piece != nullptr, problem);
      keep_areas(piece.get(), pieces.get());
    }
  }
  const OwnedShape merged(OGR_G_UnionCascaded(pieces.get()));
  errors.check(merged != nullptr, problem);
  const OwnedShape areas(OGR_G_CreateGeometry(wkbMultiPolygon));
  keep_areas(merged.get(), areas.get());

  std::vector<Polygon> cut(OGR_G_GetGeometryCount(areas.get()));
  for (int i = 0; i < std::ssize(cut); ++i) {
    OGRGeometryH area = OGR_G_GetGeometryRef(areas.get(), i);
    for (int j = 0; j < OGR_G_GetGeometryCount(area); ++j) {
      OGRGeometryH curve = OGR_G_GetGeometryRef(area, j);
      Polyline& ring = cut[i].emplace_back(OGR_G_GetPointCount(curve));
      OGR_G_GetPoints(curve, &ring[0].x, sizeof(Point), &ring[0].y, sizeof(Point), nullptr, 0);
    }
  }
  return cut;
}

}  // namespace wayfield::gdal
