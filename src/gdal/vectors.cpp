#include <gdal_alg.h>
#include <ogr_api.h>

#include <algorithm>
#include <cmath>

#include "gdal/answer_shapes.hpp"
#include "gdal/input.hpp"
#include "gdal/parts.hpp"
#include "io/gis/room.hpp"

namespace wayfield::gdal {
namespace {

Polyline vertices_of(OGRGeometryH line) {
  Polyline points(OGR_G_GetPointCount(line));
  if (points.empty()) return points;
  OGR_G_GetPoints(line, &points[0].x, sizeof(Point), &points[0].y, sizeof(Point), nullptr, 0);
  return points;
}

void add_parts(OGRGeometryH shape, Geometry& geometry) {
  if (shape == nullptr || OGR_G_IsEmpty(shape) != 0) return;
  const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(shape));
  if (OGR_G_HasCurveGeometry(shape, FALSE) != 0) {
    constexpr double kDegreesPerEdge = 1;
    add_parts(OwnedShape(OGR_G_GetLinearGeometry(shape, kDegreesPerEdge, nullptr)).get(), geometry);
  } else if (type == wkbPoint) {
    geometry.points.push_back({OGR_G_GetX(shape, 0), OGR_G_GetY(shape, 0)});
  } else if (type == wkbLineString) {
    geometry.lines.push_back(vertices_of(shape));
  } else if (type == wkbPolygon || type == wkbTriangle) {
    Polygon& rings = geometry.polygons.emplace_back();
    for (int i = 0; i < OGR_G_GetGeometryCount(shape); ++i) {
      Polyline ring = vertices_of(OGR_G_GetGeometryRef(shape, i));
      if (ring.empty()) continue;
      if (const Point first = ring.front(); first != ring.back()) ring.push_back(first);
      rings.push_back(std::move(ring));
    }
  } else {
    for (int i = 0; i < OGR_G_GetGeometryCount(shape); ++i) {
      add_parts(OGR_G_GetGeometryRef(shape, i), geometry);
    }
  }
}

Attribute attribute_of(OGRFeatureH feature, int field) {
  constexpr double kExactBelow = 0x1p53;  // A longer identifier keeps its digits as a text.
  if (OGR_F_IsFieldSetAndNotNull(feature, field) == 0) return {};
  const OGRFieldType type = OGR_Fld_GetType(OGR_F_GetFieldDefnRef(feature, field));
  if (type == OFTReal || type == OFTInteger || type == OFTInteger64) {
    const double number = OGR_F_GetFieldAsDouble(feature, field);
    if (type == OFTReal || std::abs(number) < kExactBelow) return number;
  }
  return OGR_F_GetFieldAsString(feature, field);
}

/// A GeoPackage has two systems that stand for none.
std::string crs_of_layer(OGRLayerH layer) {
  OGRSpatialReferenceH reference = OGR_L_GetSpatialRef(layer);
  const char* const name = reference != nullptr ? OSRGetName(reference) : nullptr;
  return name != nullptr && STARTS_WITH_CI(name, "Undefined ") ? "" : wkt_of(reference);
}

VectorLayer features_of(OGRLayerH layer, const Errors& errors) {
  VectorLayer found{.name = OGR_L_GetName(layer), .crs = crs_of_layer(layer)};
  OGRFeatureDefnH columns = OGR_L_GetLayerDefn(layer);
  const int count = OGR_FD_GetFieldCount(columns);
  for (int i = 0; i < count; ++i) {
    found.columns.emplace_back(OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(columns, i)));
  }
  while (true) {
    const Feature feature{OGR_L_GetNextFeature(layer)};
    if (errors.any()) {
      errors.fail("is cut off or damaged at feature " + std::to_string(found.features.size() + 1));
    }
    if (!feature) return found;
    auto& [geometry, attributes] = found.features.emplace_back();
    add_parts(OGR_F_GetGeometryRef(feature.get()), geometry);
    attributes.reserve(count);
    for (int i = 0; i < count; ++i) attributes.push_back(attribute_of(feature.get(), i));
  }
}

bool has_features(OGRLayerH layer) {
  const Feature first{OGR_L_GetNextFeature(layer)};
  OGR_L_ResetReading(layer);
  return first != nullptr;
}

std::string names_of_layers(const std::vector<OGRLayerH>& layers) {
  std::string names;
  for (OGRLayerH layer : layers) {
    names += (names.empty() ? "'" : ", '") + std::string(OGR_L_GetName(layer)) + "'";
  }
  return names;
}

OGRLayerH chosen_layer(GDALDatasetH dataset, const std::string& name, GpxPart gpx) {
  std::vector<OGRLayerH> layers;
  for (int i = 0; i < GDALDatasetGetLayerCount(dataset); ++i) {
    OGRLayerH layer = GDALDatasetGetLayer(dataset, i);
    if (OGR_L_GetGeomType(layer) != wkbNone) layers.push_back(layer);
  }
  if (layers.empty()) throw Failure("holds no layer of points, lines or polygons");
  if (!name.empty()) {
    OGRLayerH named = GDALDatasetGetLayerByName(dataset, name.c_str());
    if (std::ranges::count(layers, named) > 0) return named;
    throw Failure("has no layer '" + name + "'. It has " + names_of_layers(layers));
  }
  OGRLayerH first = layers[0];
  if (layers.size() == 1) return first;
  // GPX offers each line again as points.
  const bool is_gpx = driver_of(dataset) == "GPX";
  std::erase_if(layers, [&](OGRLayerH layer) {
    const bool of_points = OGR_GT_Flatten(OGR_L_GetGeomType(layer)) == wkbPoint;
    return (is_gpx && of_points != (gpx == GpxPart::points)) || !has_features(layer);
  });
  if (layers.empty()) return first;
  if (layers.size() == 1 || (is_gpx && gpx == GpxPart::points)) return layers[0];
  throw Failure("has the layers " + names_of_layers(layers) +
                ". Name one, as in FILE:" + OGR_L_GetName(layers[0]));
}

}  // namespace

VectorFile read_vectors(const io::GisFile& file, const std::string& layer, GpxPart gpx) {
  io::require_room(io::kJobMegabytes + megabytes_as_tree(file.content.value_or("")));
  Input input(file);
  const Dataset dataset = input.open(GDAL_OF_VECTOR);
  const Errors errors;
  return {features_of(chosen_layer(dataset.get(), layer, gpx), errors), input.files()};
}

std::vector<std::int32_t> rasterise(std::span<const Polygon> polygons, std::int32_t width,
                                    std::int32_t height) {
  const Errors errors;
  std::vector<OwnedShape> owned;
  std::vector<OGRGeometryH> shapes;
  std::vector<double> numbers;
  for (const Polygon& polygon : polygons) {
    shapes.push_back(owned.emplace_back(shape_of({&polygon, 1})).get());
    numbers.push_back(static_cast<double>(shapes.size()));
  }
  std::vector<std::int32_t> cells(std::size_t(width) * std::size_t(height));
  const Dataset raster(
      GDALCreate(GDALGetDriverByName("MEM"), "", width, height, 0, GDT_Int32, nullptr));
  errors.check(raster != nullptr, "cannot be rasterised");
  const std::string memory = "DATAPOINTER=" + std::to_string(std::uintptr_t(cells.data()));
  const std::array<const char*, 2> band_options = {memory.c_str(), nullptr};
  // By default GDAL would copy far more rows at once, as doubles.
  const std::array<const char*, 3> options = {"OPTIM=RASTER", "CHUNKYSIZE=256", nullptr};
  std::array<double, 6> cell_for_cell = geotransform_of({});
  int band = 1;
  const bool done =
      GDALAddBand(raster.get(), GDT_Int32, const_cast<char**>(band_options.data())) == CE_None &&
      GDALSetGeoTransform(raster.get(), cell_for_cell.data()) == CE_None &&
      GDALRasterizeGeometries(raster.get(), 1, &band, static_cast<int>(shapes.size()),
                              shapes.data(), nullptr, nullptr, numbers.data(),
                              const_cast<char**>(options.data()), nullptr, nullptr) == CE_None;
  errors.check(done, "cannot be rasterised");
  return cells;
}

}  // namespace wayfield::gdal
