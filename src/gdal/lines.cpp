#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "gdal/parts.hpp"
#include "io/gis/room.hpp"

namespace wayfield::gdal {
namespace {

using Shape = Owned<OGRGeometryH, OGR_G_DestroyGeometry>;

Shape shape_of(const io::GisFeature& route) {
  Shape whole(OGR_G_CreateGeometry(wkbMultiLineString));
  for (const Track& line : route.lines) {
    Shape shape(OGR_G_CreateGeometry(wkbLineString));
    OGR_G_SetPoints(shape.get(), static_cast<int>(line.size()), &line[0].x, sizeof(Vertex),
                    &line[0].y, sizeof(Vertex), route.has_heights ? &line[0].z : nullptr,
                    sizeof(Vertex));
    if (route.lines.size() == 1) return shape;
    OGR_G_AddGeometry(whole.get(), shape.get());
  }
  return whole;
}

bool add_route(OGRLayerH layer, const io::GisFeature& route, Shape shape) {
  const auto add_field = [&](const std::string& name, OGRFieldType type) {
    const Owned<OGRFieldDefnH, OGR_Fld_Destroy> field(OGR_Fld_Create(name.c_str(), type));
    OGR_L_CreateField(layer, field.get(), TRUE);
  };
  for (const auto& [name, text] : route.texts) add_field(name, OFTString);
  for (const auto& [name, number] : route.numbers) add_field(name, OFTReal);

  const Feature feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
  for (const auto& [name, text] : route.texts) {
    OGR_F_SetFieldString(feature.get(), OGR_F_GetFieldIndex(feature.get(), name.c_str()),
                         text.c_str());
  }
  for (const auto& [name, number] : route.numbers) {
    OGR_F_SetFieldDouble(feature.get(), OGR_F_GetFieldIndex(feature.get(), name.c_str()), number);
  }
  OGR_F_SetGeometryDirectly(feature.get(), shape.release());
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

std::string encode_geopackage(const io::GisFeature& route) {
  constexpr const char* kFile = "route.gpkg";
  constexpr std::size_t kPointsInMegabyte = 4096;
  std::size_t points = 0;
  for (const Track& line : route.lines) points += line.size();
  io::require_room(io::kJobMegabytes + points / kPointsInMegabyte);
  // By this name a GeoPackage says flat and unknown. With none, it would say degrees.
  const Reference reference =
      reference_of(route.crs.empty() ? R"(LOCAL_CS["Undefined Cartesian SRS"])" : route.crs);
  const MemoryFolder memory;
  const Errors errors;
  GDALDriverH driver = GDALGetDriverByName("GPKG");
  if (driver == nullptr) throw Failure("this GDAL cannot write GPKG");
  Dataset dataset(GDALCreate(driver, memory.path(kFile).c_str(), 0, 0, 0, GDT_Unknown, nullptr));
  errors.check(dataset != nullptr, kUnwritten);
  Shape shape = shape_of(route);
  OGRLayerH layer = GDALDatasetCreateLayer(dataset.get(), "route", reference.get(),
                                           OGR_G_GetGeometryType(shape.get()), nullptr);
  const bool added = layer != nullptr && add_route(layer, route, std::move(shape));
  dataset.reset();
  errors.check(added, kUnwritten);
  return memory.content(kFile);
}

}  // namespace wayfield::gdal
