// Collects what a band says of itself.

#include "gdal/gather.hpp"

#include <cpl_conv.h>
#include <cpl_string.h>

#include <array>
#include <cstdint>
#include <map>
#include <utility>

namespace wayfield::gdal {
namespace {

using MdArray = Owned<GDALMDArrayH, GDALMDArrayRelease>;

bool holds_signed_bytes(GDALRasterBandH band) {
  const char* const type = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
  return type != nullptr && EQUAL(type, "SIGNEDBYTE");
}

Attributes metadata_of(GDALMajorObjectH object) {
  Attributes attributes;
  for (char** item = GDALGetMetadata(object, nullptr); item != nullptr && *item != nullptr;
       ++item) {
    const std::string_view pair = *item;
    const std::size_t equals = pair.find('=');
    if (equals != pair.npos) attributes.emplace(pair.substr(0, equals), pair.substr(equals + 1));
  }
  return attributes;
}

Attributes attributes_of(GDALRasterBandH band) {
  Attributes attributes = metadata_of(band);
  attributes.merge(metadata_of(GDALGetBandDataset(band)));  // rioxarray saves an array's there.
  if (attributes.contains("unit")) attributes.emplace("units", attributes["unit"]);
  if (const std::string unit = GDALGetRasterUnitType(band); !unit.empty()) {
    attributes["units"] = unit;
  }
  return attributes;
}

/// A table of counts alone says nothing, and nor does the black and white of a mask.
bool shows_classes(GDALRasterBandH band) {
  if (GDALGetRasterCategoryNames(band) != nullptr) return true;
  GDALColorTableH palette = GDALGetRasterColorTable(band);
  for (int i = 0; palette != nullptr && i < GDALGetColorEntryCount(palette); ++i) {
    const GDALColorEntry& colour = *GDALGetColorEntry(palette, i);
    if (colour.c1 != colour.c2 || colour.c2 != colour.c3) return true;
  }
  GDALRasterAttributeTableH table = GDALGetDefaultRAT(band);
  if (table == nullptr || GDALRATGetTableType(table) != GRTT_THEMATIC) return false;
  for (int i = 0; i < GDALRATGetColumnCount(table); ++i) {
    if (GDALRATGetTypeOfCol(table, i) == GFT_String) return true;
  }
  return false;
}

void inherit_from_tiles(const TileFacts& tiles, RasterFacts& facts) {
  for (const auto& [name, texts] : tiles.texts) {
    if (facts.attributes.contains(name)) continue;
    if (name == "units") {
      facts.units.assign(texts.begin(), texts.end());
    } else if (texts.size() > 1) {
      throw Failure("has tiles that differ in their attribute " + name + ": '" + *texts.begin() +
                    "' and '" + *texts.rbegin() + "'. Make them alike, or give the mosaic its " +
                    "own with gdal_edit.py -mo");
    } else if (!texts.empty() && !texts.begin()->empty()) {
      facts.attributes[name] = *texts.begin();
    }
  }
}

Axis axis_of(GDALDimensionH dimension) {
  Axis axis{.name = GDALDimensionGetName(dimension)};
  const MdArray variable(GDALDimensionGetIndexingVariable(dimension));
  if (!variable || GDALMDArrayGetDimensionCount(variable.get()) != 1) return axis;
  axis.attributes["units"] = GDALMDArrayGetUnit(variable.get());
  for (const char* name : {"axis", "standard_name"}) {
    const Owned<GDALAttributeH, GDALAttributeRelease> found(
        GDALMDArrayGetAttribute(variable.get(), name));
    const char* const text = found ? GDALAttributeReadAsString(found.get()) : nullptr;
    if (text != nullptr) axis.attributes[name] = text;
  }
  const MdArray unpacked(GDALMDArrayGetUnscaled(variable.get()));
  const Owned<GDALExtendedDataTypeH, GDALExtendedDataTypeRelease> doubles(
      GDALExtendedDataTypeCreate(GDT_Float64));
  const GUInt64 first = 0;
  const std::size_t count = GDALDimensionGetSize(dimension);
  axis.centres.resize(count);
  if (!unpacked || GDALMDArrayRead(unpacked.get(), &first, &count, nullptr, nullptr, doubles.get(),
                                   axis.centres.data(), nullptr, 0) == 0) {
    axis.centres.clear();
  }
  return axis;
}

/// As a raster, a netCDF file hides its coordinates. As a set of arrays, it shows them.
void read_netcdf_axes(GDALDatasetH dataset, RasterFacts& facts) {
  const std::vector<std::string> files = take_list(GDALGetFileList(dataset));
  const std::array<const char*, 2> drivers = {"netCDF", nullptr};
  const Errors unheard;
  const Dataset arrays(files.empty() ? nullptr
                                     : GDALOpenEx(files[0].c_str(), GDAL_OF_MULTIDIM_RASTER,
                                                  drivers.data(), nullptr, nullptr));
  const Owned<GDALGroupH, GDALGroupRelease> root(arrays ? GDALDatasetGetRootGroup(arrays.get())
                                                        : nullptr);
  const std::string name = io::attribute(facts.attributes, "NETCDF_VARNAME");
  const MdArray array(root ? GDALGroupResolveMDArray(root.get(), name.c_str(), "/", nullptr)
                           : nullptr);
  if (!array) return;
  std::size_t count = 0;
  GDALDimensionH* const dimensions = GDALMDArrayGetDimensions(array.get(), &count);
  const auto has_size = [&](std::size_t from_end, int size) {
    return std::cmp_equal(GDALDimensionGetSize(dimensions[count - from_end]), size);
  };
  if (count >= 2 && has_size(1, facts.extent.width) && has_size(2, facts.extent.height)) {
    facts.columns = axis_of(dimensions[count - 1]);
    facts.rows = axis_of(dimensions[count - 2]);
  }
  GDALReleaseDimensions(dimensions, count);
}

/// The attributes of each variable are in GDAL's metadata, as in x#units=km.
void read_axis_metadata(GDALDatasetH dataset, RasterFacts& facts) {
  std::map<std::string, Attributes> variables;
  for (const auto& [key, value] : metadata_of(dataset)) {
    const std::size_t mark = key.find('#');
    if (mark != key.npos) variables[key.substr(0, mark)][key.substr(mark + 1)] = value;
  }
  for (const auto& [name, attributes] : variables) {
    const std::string axis = io::attribute(attributes, "axis");
    if (axis == "X" || name == "x" || name == "lon") facts.columns = {name, attributes};
    if (axis == "Y" || name == "y" || name == "lat") facts.rows = {name, attributes};
  }
}

void read_place(GDALDatasetH dataset, const TileFacts& tiles, RasterFacts& facts) {
  facts.extent = {GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset)};
  if (std::array<double, 6> t{}; GDALGetGeoTransform(dataset, t.data()) == CE_None) {
    facts.extent.frame = Frame{.origin = {t[0], t[3]}, .column = {t[1], t[4]}, .row = {t[2], t[5]}};
  } else {
    facts.placed_by_points = GDALGetGCPCount(dataset) > 0 ||
                             GDALGetMetadata(dataset, "GEOLOCATION") != nullptr ||
                             GDALGetMetadata(dataset, "RPC") != nullptr;
  }
  facts.crs = wkt_of(GDALGetSpatialRef(dataset));
  if (driver_of(dataset) == "netCDF") read_netcdf_axes(dataset, facts);
  // A copy keeps this metadata even if it was reprojected, which one with no system cannot be.
  if (driver_of(dataset) != "netCDF" && (facts.crs.empty() || (tiles.netcdf && !tiles.warped))) {
    read_axis_metadata(dataset, facts);
  }
}

}  // namespace

void TileFacts::add(GDALRasterBandH band, const TileFacts& earlier) {
  const Attributes attributes = attributes_of(band);
  const bool is_mosaic = driver_of(GDALGetBandDataset(band)) == "VRT";
  for (const char* name : {"units", "positive", "standard_name", "missing_value", "valid_min",
                           "valid_max", "valid_range"}) {
    if (is_mosaic && !attributes.contains(name)) continue;
    if (is_mosaic) texts[name] = earlier.texts.contains(name) ? earlier.texts.at(name) : Texts{};
    texts[name].insert(io::attribute(attributes, name));
  }
  netcdf = netcdf || driver_of(GDALGetBandDataset(band)) == "netCDF";
  signed_bytes = signed_bytes || holds_signed_bytes(band);
}

RasterFacts facts_of(GDALRasterBandH band, const TileFacts& tiles) {
  GDALDatasetH dataset = GDALGetBandDataset(band);
  RasterFacts facts{.bands = 0,
                    .scale = GDALGetRasterScale(band, nullptr),
                    .offset = GDALGetRasterOffset(band, nullptr),
                    .attributes = attributes_of(band)};
  if (!tiles.recomputed) inherit_from_tiles(tiles, facts);
  read_place(dataset, tiles, facts);
  for (int i = 1; i <= GDALGetRasterCount(dataset); ++i) {
    GDALRasterBandH other = GDALGetRasterBand(dataset, i);
    facts.bands += is_alpha(other) ? 0 : 1;
    facts.is_colour = facts.is_colour || GDALGetRasterColorInterpretation(other) == GCI_GreenBand;
  }
  const GDALDataType type = GDALGetRasterDataType(band);
  if (GDALDataTypeIsInteger(type) != 0) facts.integer_bits = GDALGetDataTypeSizeBits(type);
  // This is how GDAL itself marks an Erdas file of classes.
  if (facts.integer_bits > 0 && shows_classes(band)) facts.attributes["LAYER_TYPE"] = "thematic";
  int has_nodata = 0;
  const double nodata = GDALGetRasterNoDataValue(band, &has_nodata);
  if (has_nodata != 0) facts.nodata = nodata;
  // GDAL has turned these into the nodata value and the type.
  facts.attributes.erase("_FillValue");
  facts.attributes.erase("_Unsigned");
  if (type == GDT_Byte && (holds_signed_bytes(band) || (tiles.signed_bytes && !tiles.recomputed))) {
    facts.attributes["_Unsigned"] = "false";
  }
  return facts;
}

}  // namespace wayfield::gdal
