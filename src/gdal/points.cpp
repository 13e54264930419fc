#include <cpl_string.h>
#include <ogr_api.h>

#include <algorithm>

#include "gdal/input.hpp"
#include "gdal/parts.hpp"
#include "io/gis/room.hpp"

namespace wayfield::gdal {
namespace {

std::string name_of(OGRFeatureH feature) {
  for (const char* heading : {"name", "label", "title", "id"}) {
    const int field = OGR_F_GetFieldIndex(feature, heading);
    if (field >= 0 && OGR_F_IsFieldSetAndNotNull(feature, field) != 0) {
      return OGR_F_GetFieldAsString(feature, field);
    }
  }
  return "";
}

/// The number may be written as text, as it is in a KML file.
double value_of(OGRFeatureH feature, const std::string& attribute, int number) {
  const int field = OGR_F_GetFieldIndex(feature, attribute.c_str());
  const bool is_set = field >= 0 && OGR_F_IsFieldSetAndNotNull(feature, field) != 0;
  if (is_set && CPLGetValueType(OGR_F_GetFieldAsString(feature, field)) != CPL_VALUE_STRING) {
    return OGR_F_GetFieldAsDouble(feature, field);
  }
  throw Failure("feature " + std::to_string(number) + " has no number for '" + attribute + "'");
}

/// False if the shape is, or holds, anything but points.
bool add_points(OGRGeometryH shape, const io::NamedPoint& common,
                std::vector<io::NamedPoint>& points) {
  if (shape == nullptr || OGR_G_IsEmpty(shape) != 0) return false;
  const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(shape));
  if (type == wkbPoint) {
    points.push_back({{OGR_G_GetX(shape, 0), OGR_G_GetY(shape, 0)}, common.name, common.value});
    return true;
  }
  bool only_points = type == wkbMultiPoint || type == wkbGeometryCollection;
  for (int i = 0; only_points && i < OGR_G_GetGeometryCount(shape); ++i) {
    only_points = add_points(OGR_G_GetGeometryRef(shape, i), common, points);
  }
  return only_points;
}

io::PointLayer points_of(OGRLayerH layer, const std::string& attribute) {
  io::PointLayer found{.name = OGR_L_GetName(layer), .crs = wkt_of(OGR_L_GetSpatialRef(layer))};
  for (int number = 1; const Feature feature{OGR_L_GetNextFeature(layer)}; ++number) {
    OGRGeometryH shape = OGR_F_GetGeometryRef(feature.get());
    const double value = attribute.empty() ? 0 : value_of(feature.get(), attribute, number);
    if (add_points(shape, {{}, name_of(feature.get()), value}, found.points)) continue;
    const bool placed = shape != nullptr && OGR_G_IsEmpty(shape) == 0;
    throw Failure("feature " + std::to_string(number) +
                  (placed ? std::string(" is a ") + OGR_G_GetGeometryName(shape)
                          : " has no coordinates that are numbers") +
                  ", and places must be points");
  }
  return found;
}

}  // namespace

std::vector<io::PointLayer> read_points(const io::GisFile& file, const std::string& attribute) {
  io::require_room(io::kJobMegabytes + megabytes_as_tree(file.content.value_or("")));
  Input input(file);
  const Dataset dataset = input.open(GDAL_OF_VECTOR);
  const Errors errors;
  // GPX offers each line again as points; they serve where it has no waypoints.
  const bool is_gpx = driver_of(dataset.get()) == "GPX";
  std::vector<io::PointLayer> layers;
  for (int i = 0; i < GDALDatasetGetLayerCount(dataset.get()); ++i) {
    OGRLayerH layer = GDALDatasetGetLayer(dataset.get(), i);
    const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_L_GetGeomType(layer));
    if (type == wkbNone || (is_gpx && (type != wkbPoint || !layers.empty()))) continue;
    io::PointLayer found = points_of(layer, attribute);
    errors.check(true, "is cut off or damaged");
    if (!found.points.empty()) layers.push_back(std::move(found));
  }
  return layers;
}

}  // namespace wayfield::gdal
