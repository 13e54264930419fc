#include <cpl_string.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "gdal/answer_shapes.hpp"
#include "gdal/input.hpp"
#include "gdal/parts.hpp"
#include "io/gis/room.hpp"

namespace wayfield::gdal {
namespace {

/// A layer's description. It shows later whether the layer has gained or lost features or columns.
std::string stamp_of(std::size_t features, const std::vector<std::string>& columns) {
  // Not the names themselves, which a script that searches a listing of the layer would find twice.
  std::uint32_t checksum = 0;
  for (const std::string& column : columns) {
    for (const unsigned char c : column + ",") checksum = checksum * 31 + c;
  }
  return "Written by wayfield. Features: " + std::to_string(features) +
         ". Checksum of the columns: " + std::to_string(checksum);
}

/// Whether a layer is as it was written, with nothing that a user has added.
bool is_earlier_answer(OGRLayerH layer) {
  OGRFeatureDefnH table = OGR_L_GetLayerDefn(layer);
  std::vector<std::string> columns(static_cast<std::size_t>(OGR_FD_GetFieldCount(table)));
  for (int i = 0; std::string & column : columns) {
    column = OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(table, i++));
  }
  const auto features = static_cast<std::size_t>(OGR_L_GetFeatureCount(layer, TRUE));
  if (const char* stamp = GDALGetMetadataItem(layer, "DESCRIPTION", nullptr)) {
    return stamp == stamp_of(features, columns);
  }
  // Version 1.0 left no description, and wrote only one route.
  constexpr std::array<std::string_view, 7> kColumns = {
      "name", "desc", "cost", "length_m", "ascent_m", "descent_m", "time_s"};
  const auto is_known = [&](const std::string& name) { return std::ranges::count(kColumns, name); };
  if (features != 1 || columns.size() < 4 || !std::ranges::all_of(columns, is_known)) return false;
  const Feature feature(OGR_L_GetNextFeature(layer));
  return feature && std::string_view(OGR_F_GetFieldAsString(feature.get(), 0)) == "route";
}

/// All the features of a layer have one type, so one with several lines decides for the rest.
OGRwkbGeometryType type_of(const OutputLayer& layer) {
  if (layer.kind == OutputLayer::Kind::polygons) return wkbMultiPolygon;
  const bool several = std::ranges::any_of(
      layer.features, [](const OutputFeature& feature) { return feature.lines.size() > 1; });
  const OGRwkbGeometryType flat = several ? wkbMultiLineString : wkbLineString;
  return layer.kind == OutputLayer::Kind::lines_with_heights ? OGR_GT_SetZ(flat) : flat;
}

bool add_feature(OGRLayerH layer, const OutputFeature& given) {
  const Feature feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
  for (int i = 0; i < std::ssize(given.attributes); ++i) {
    if (const auto* text = std::get_if<std::string>(&given.attributes[i])) {
      OGR_F_SetFieldString(feature.get(), i, text->c_str());
    } else if (const auto* number = std::get_if<double>(&given.attributes[i])) {
      if (std::isfinite(*number)) OGR_F_SetFieldDouble(feature.get(), i, *number);
    }
  }
  if (!given.polygons.empty()) {
    OGR_F_SetGeometryDirectly(feature.get(), shape_of(given.polygons).release());
  } else if (!given.lines.empty()) {
    OGR_F_SetGeometryDirectly(feature.get(),
                              shape_of(given.lines, OGR_L_GetGeomType(layer)).release());
  }
  return OGR_L_CreateFeature(layer, feature.get()) == OGRERR_NONE;
}

bool add_layer(GDALDatasetH dataset, const OutputLayer& given, OGRSpatialReferenceH reference) {
  constexpr std::array kTypes = {OFTString, OFTReal, OFTInteger64};
  std::vector<std::string> columns(given.columns.size());
  std::ranges::transform(given.columns, columns.begin(), &OutputColumn::name);
  std::string description = "DESCRIPTION=" + stamp_of(given.features.size(), columns);
  std::array<char*, 2> options = {description.data(), nullptr};
  OGRLayerH layer = GDALDatasetCreateLayer(dataset, given.name.c_str(), reference, type_of(given),
                                           options.data());
  if (layer == nullptr) return false;
  for (const auto& [name, type] : given.columns) {
    const Owned<OGRFieldDefnH, OGR_Fld_Destroy> field(
        OGR_Fld_Create(name.c_str(), kTypes[static_cast<std::size_t>(type)]));
    if (OGR_L_CreateField(layer, field.get(), TRUE) != OGRERR_NONE) return false;
  }
  return GDALDatasetStartTransaction(dataset, FALSE) == OGRERR_NONE &&
         std::ranges::all_of(given.features,
                             [&](const OutputFeature& one) { return add_feature(layer, one); }) &&
         GDALDatasetCommitTransaction(dataset) == OGRERR_NONE;
}

std::size_t megabytes_for(std::span<const OutputLayer> layers) {
  constexpr std::size_t kPointsInMegabyte = 4096;
  constexpr std::size_t kPointsOfFeature = 4;  // For its attributes.
  std::size_t points = 0;
  for (const OutputLayer& layer : layers) {
    for (const OutputFeature& feature : layer.features) {
      points += kPointsOfFeature;
      for (const Track& line : feature.lines) points += line.size();
      for (const Polygon& polygon : feature.polygons) {
        for (const Polyline& ring : polygon) points += ring.size();
      }
    }
  }
  return points / kPointsInMegabyte;
}

}  // namespace

std::vector<std::string> layers_at_stake(const io::GisFile& file,
                                         std::span<const std::string> replaced) {
  Input input(file);
  const Dataset dataset = input.open(GDAL_OF_VECTOR | GDAL_OF_RASTER);
  std::vector<std::string> names;
  for (int i = 0; i < GDALDatasetGetLayerCount(dataset.get()); ++i) {
    OGRLayerH layer = GDALDatasetGetLayer(dataset.get(), i);
    const std::string name = OGR_L_GetName(layer);
    if (std::ranges::count(replaced, name) == 0 || !is_earlier_answer(layer)) names.push_back(name);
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

std::string encode_geopackage(std::span<const OutputLayer> layers, const std::string& crs) {
  constexpr const char* kFile = "answer.gpkg";
  io::require_room(io::kJobMegabytes + megabytes_for(layers));
  // By this name a GeoPackage says flat and unknown. With none, it would say degrees.
  const Reference reference =
      reference_of(crs.empty() ? R"(LOCAL_CS["Undefined Cartesian SRS"])" : crs);
  const MemoryFolder memory;
  const Errors errors;
  GDALDriverH driver = GDALGetDriverByName("GPKG");
  if (driver == nullptr) throw Failure("this GDAL cannot write GPKG");
  Dataset dataset(GDALCreate(driver, memory.path(kFile).c_str(), 0, 0, 0, GDT_Unknown, nullptr));
  errors.check(dataset != nullptr, kUnwritten);
  const bool added = std::ranges::all_of(layers, [&](const OutputLayer& layer) {
    return add_layer(dataset.get(), layer, reference.get());
  });
  dataset.reset();
  errors.check(added, kUnwritten);
  return memory.content(kFile);
}

}  // namespace wayfield::gdal
