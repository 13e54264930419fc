#include <cpl_string.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "gdal/parts.hpp"
#include "io/gis/room.hpp"

namespace wayfield::gdal {
namespace {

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

using Shape = Owned<OGRGeometryH, OGR_G_DestroyGeometry>;

struct Vertex {
  double x;
  double y;
  double z;
};

/// GeoJSON wants a line cut at 180 degrees. GDAL's own cut would give the new ends wrong heights.
std::vector<std::vector<Vertex>> parts_of(const io::GisLine& line, io::LineFormat format) {
  std::vector<std::vector<Vertex>> parts(1);
  for (std::size_t i = 0; i < line.points.size(); ++i) {
    const Vertex to{line.points[i].x, line.points[i].y, line.heights.empty() ? 0 : line.heights[i]};
    const Vertex from = i == 0 ? to : parts.back().back();
    if (format == io::LineFormat::geojson && std::abs(to.x - from.x) > 180) {
      const double edge = std::copysign(180, from.x);
      const double share = from.x == edge ? 0 : (edge - from.x) / (to.x + 2 * edge - from.x);
      const Vertex cut{edge, std::lerp(from.y, to.y, share), std::lerp(from.z, to.z, share)};
      parts.back().push_back(cut);
      parts.push_back({{-edge, cut.y, cut.z}});
    }
    parts.back().push_back(to);
  }
  return parts;
}

Shape shape_of(const io::GisLine& line, io::LineFormat format) {
  const std::vector<std::vector<Vertex>> parts = parts_of(line, format);
  Shape whole(OGR_G_CreateGeometry(wkbMultiLineString));
  for (const std::vector<Vertex>& part : parts) {
    Shape shape(OGR_G_CreateGeometry(wkbLineString));
    OGR_G_SetPoints(shape.get(), static_cast<int>(part.size()), &part[0].x, sizeof(Vertex),
                    &part[0].y, sizeof(Vertex), line.heights.empty() ? nullptr : &part[0].z,
                    sizeof(Vertex));
    if (parts.size() == 1) return shape;
    OGR_G_AddGeometry(whole.get(), shape.get());
  }
  return whole;
}

bool add_line(OGRLayerH layer, const io::GisLine& line, io::LineFormat format) {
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
  OGR_F_SetGeometryDirectly(feature.get(), shape_of(line, format).release());
  return OGR_L_CreateFeature(layer, feature.get()) == OGRERR_NONE;
}

}  // namespace

bool is_earlier_route(OGRLayerH layer) {
  constexpr std::array<std::string_view, 7> kFields = {"name",     "desc",      "cost",  "length_m",
                                                       "ascent_m", "descent_m", "time_s"};
  constexpr int kFewestFields = 4;
  if (std::string_view(OGR_L_GetName(layer)) != "route" ||
      OGR_L_GetFeatureCount(layer, TRUE) != 1) {
    return false;
  }
  const Feature feature(OGR_L_GetNextFeature(layer));
  const int fields = feature ? OGR_F_GetFieldCount(feature.get()) : 0;
  for (int i = 0; i < fields; ++i) {
    const char* name = OGR_Fld_GetNameRef(OGR_F_GetFieldDefnRef(feature.get(), i));
    if (std::ranges::count(kFields, name) == 0) return false;
  }
  return fields >= kFewestFields &&
         std::string_view(OGR_F_GetFieldAsString(feature.get(), 0)) == "route";
}

std::string encode_line(const io::GisLine& line, io::LineFormat format) {
  constexpr std::size_t kPointsInMegabyte = 1024;  // GDAL builds a tree of them for GeoJSON.
  io::require_room(io::kJobMegabytes + line.points.size() / kPointsInMegabyte);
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
  errors.check(dataset != nullptr, kUnwritten);
  OGRLayerH layer = GDALDatasetCreateLayer(dataset.get(), "route", reference.get(),
                                           line.heights.empty() ? wkbLineString : wkbLineString25D,
                                           as_list(encoding.layer_option).List());
  const bool added = layer != nullptr && add_line(layer, line, format);
  dataset.reset();
  errors.check(added, kUnwritten);
  return memory.content(encoding.file);
}

}  // namespace wayfield::gdal
