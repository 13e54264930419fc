// Points in, and lines out.

#include <cpl_string.h>
#include <ogr_api.h>

#include "gdal/input.hpp"
#include "gdal/parts.hpp"

namespace wayfield::gdal {
namespace {

using Feature = Owned<OGRFeatureH, OGR_F_Destroy>;

std::string name_of(OGRFeatureH feature) {
  for (const char* heading : {"name", "label", "title", "id"}) {
    const int field = OGR_F_GetFieldIndex(feature, heading);
    if (field >= 0 && OGR_F_IsFieldSetAndNotNull(feature, field) != 0) {
      return OGR_F_GetFieldAsString(feature, field);
    }
  }
  return "";
}

/// False if the shape is, or holds, anything but points.
bool add_points(OGRGeometryH shape, const std::string& name, std::vector<io::NamedPoint>& points) {
  if (shape == nullptr || OGR_G_IsEmpty(shape) != 0) return false;
  const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(shape));
  if (type == wkbPoint) {
    points.push_back({{OGR_G_GetX(shape, 0), OGR_G_GetY(shape, 0)}, name});
    return true;
  }
  bool only_points = type == wkbMultiPoint || type == wkbGeometryCollection;
  for (int i = 0; only_points && i < OGR_G_GetGeometryCount(shape); ++i) {
    only_points = add_points(OGR_G_GetGeometryRef(shape, i), name, points);
  }
  return only_points;
}

io::PointLayer points_of(OGRLayerH layer) {
  io::PointLayer found{.name = OGR_L_GetName(layer), .crs = wkt_of(OGR_L_GetSpatialRef(layer))};
  for (int number = 1; const Feature feature{OGR_L_GetNextFeature(layer)}; ++number) {
    OGRGeometryH shape = OGR_F_GetGeometryRef(feature.get());
    if (add_points(shape, name_of(feature.get()), found.points)) continue;
    const bool placed = shape != nullptr && OGR_G_IsEmpty(shape) == 0;
    throw Failure("feature " + std::to_string(number) +
                  (placed ? std::string(" is a ") + OGR_G_GetGeometryName(shape)
                          : " has no coordinates that are numbers") +
                  ", and places must be points");
  }
  return found;
}

struct Encoding {
  const char* driver;
  const char* file;
  const char* dataset_option;
  const char* layer_option;
};

/// In the order of `io::LineFormat`.
constexpr std::array<Encoding, 3> kEncodings = {{
    {"GeoJSON", "route.geojson", nullptr, "RFC7946=YES"},
    {"GPX", "route.gpx", "GPX_USE_EXTENSIONS=YES", "FORCE_GPX_TRACK=YES"},
    {"GPKG", "route.gpkg", nullptr, nullptr},
}};

CPLStringList as_list(const char* option) {
  CPLStringList options;
  if (option != nullptr) options.AddString(option);
  return options;
}

bool add_line(OGRLayerH layer, const io::GisLine& line) {
  const auto add_field = [&](const std::string& name, OGRFieldType type) {
    const Owned<OGRFieldDefnH, OGR_Fld_Destroy> field(OGR_Fld_Create(name.c_str(), type));
    OGR_L_CreateField(layer, field.get(), TRUE);
  };
  for (const auto& [name, text] : line.texts) add_field(name, OFTString);
  for (const auto& [name, number] : line.numbers) add_field(name, OFTReal);

  const Feature feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
  for (const auto& [name, text] : line.texts) {
    OGR_F_SetFieldString(feature.get(), OGR_F_GetFieldIndex(feature.get(), name.c_str()),
                         text.c_str());
  }
  for (const auto& [name, number] : line.numbers) {
    OGR_F_SetFieldDouble(feature.get(), OGR_F_GetFieldIndex(feature.get(), name.c_str()), number);
  }
  OGRGeometryH shape = OGR_G_CreateGeometry(wkbLineString);
  OGR_G_SetPoints(shape, static_cast<int>(line.points.size()), &line.points[0].x, sizeof(Point),
                  &line.points[0].y, sizeof(Point),
                  line.heights.empty() ? nullptr : line.heights.data(), sizeof(double));
  OGR_F_SetGeometryDirectly(feature.get(), shape);
  return OGR_L_CreateFeature(layer, feature.get()) == OGRERR_NONE;
}

}  // namespace

std::vector<io::PointLayer> read_points(const io::GisFile& file) {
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
    io::PointLayer found = points_of(layer);
    errors.check(true, "is cut off or damaged");
    if (!found.points.empty()) layers.push_back(std::move(found));
  }
  return layers;
}

std::vector<std::string> layers_in(const io::GisFile& file) {
  Input input(file);
  const Dataset dataset = input.open(GDAL_OF_VECTOR | GDAL_OF_RASTER);
  std::vector<std::string> names(GDALDatasetGetLayerCount(dataset.get()));
  for (std::size_t i = 0; i < names.size(); ++i) {
    names[i] = OGR_L_GetName(GDALDatasetGetLayer(dataset.get(), static_cast<int>(i)));
  }
  const Errors errors;
  OGRLayerH rasters = GDALDatasetExecuteSQL(dataset.get(),
                                            "SELECT table_name || ' (a raster)' FROM gpkg_contents "
                                            "WHERE data_type IN ('tiles', '2d-gridded-coverage')",
                                            nullptr, nullptr);
  if (rasters == nullptr) errors.fail("is a database, but not a GeoPackage");
  while (const Feature row{OGR_L_GetNextFeature(rasters)}) {
    names.emplace_back(OGR_F_GetFieldAsString(row.get(), 0));
  }
  GDALDatasetReleaseResultSet(dataset.get(), rasters);
  return names;
}

std::string encode_line(const io::GisLine& line, io::LineFormat format) {
  constexpr const char* kProblem = "cannot be written";
  const Encoding& encoding = kEncodings[static_cast<std::size_t>(format)];
  // By this name a GeoPackage says flat and unknown. With none, it would say degrees.
  const Reference reference =
      reference_of(line.crs.empty() ? R"(LOCAL_CS["Undefined Cartesian SRS"])" : line.crs);
  const MemoryFolder memory;
  const Errors errors;
  GDALDriverH driver = GDALGetDriverByName(encoding.driver);
  if (driver == nullptr) throw Failure(std::string("this GDAL cannot write ") + encoding.driver);
  Dataset dataset(GDALCreate(driver, memory.path(encoding.file).c_str(), 0, 0, 0, GDT_Unknown,
                             as_list(encoding.dataset_option).List()));
  errors.check(dataset != nullptr, kProblem);
  OGRLayerH layer = GDALDatasetCreateLayer(dataset.get(), "route", reference.get(),
                                           line.heights.empty() ? wkbLineString : wkbLineString25D,
                                           as_list(encoding.layer_option).List());
  const bool added = layer != nullptr && add_line(layer, line);
  dataset.reset();
  errors.check(added, kProblem);
  return memory.content(encoding.file);
}

}  // namespace wayfield::gdal
