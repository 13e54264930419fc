// What a raster says of its categories.

#include <cpl_string.h>

#include "gdal/input.hpp"
#include "gdal/parts.hpp"

namespace wayfield::gdal {
namespace {

/// The column with the raster's numbers; -1 if those are the numbers of the rows.
int column_of_values(GDALRasterAttributeTableH table) {
  for (int i = 0; i < GDALRATGetColumnCount(table); ++i) {
    if (GDALRATGetUsageOfCol(table, i) == GFU_MinMax ||
        EQUAL(GDALRATGetNameOfCol(table, i), "value")) {
      return i;
    }
  }
  return GDALRATGetColOfUsage(table, GFU_Min);
}

/// It is the one that says so, or else the first that holds text; or -1.
int column_of_names(GDALRasterAttributeTableH table) {
  int found = GDALRATGetColOfUsage(table, GFU_Name);
  for (int i = 0; found < 0 && i < GDALRATGetColumnCount(table); ++i) {
    if (GDALRATGetTypeOfCol(table, i) == GFT_String) found = i;
  }
  return found;
}

VectorLayer rows_of(GDALRasterAttributeTableH table) {
  VectorLayer layer{.columns = {"value"}};
  std::vector<int> sources;
  for (int i = 0; i < GDALRATGetColumnCount(table); ++i) {
    layer.columns.emplace_back(GDALRATGetNameOfCol(table, i));
    sources.push_back(i);
  }
  if (const int names = column_of_names(table); names >= 0) {
    layer.columns.emplace_back("label");  // A column that is headed "name" still comes first.
    sources.push_back(names);
  }
  const int values = column_of_values(table);
  double first = 0;
  double step = 1;
  GDALRATGetLinearBinning(table, &first, &step);
  for (int row = 0; row < GDALRATGetRowCount(table); ++row) {
    std::vector<Attribute>& attributes = layer.features.emplace_back().attributes;
    attributes.emplace_back(values < 0 ? first + row * step
                                       : GDALRATGetValueAsDouble(table, row, values));
    for (const int column : sources) {
      attributes.emplace_back(std::string(GDALRATGetValueAsString(table, row, column)));
    }
  }
  return layer;
}

}  // namespace

VectorLayer attribute_table(const io::GisFile& file) {
  Input input(file);
  const Dataset dataset = input.open(GDAL_OF_RASTER);
  const Errors errors;
  GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
  if (GDALRasterAttributeTableH table = GDALGetDefaultRAT(band)) return rows_of(table);
  VectorLayer layer{.columns = {"value", "name"}};
  CSLConstList names = GDALGetRasterCategoryNames(band);
  for (int value = 0; names != nullptr && names[value] != nullptr; ++value) {
    layer.features.push_back({.attributes = {1.0 * value, std::string(names[value])}});
  }
  return layer;
}

}  // namespace wayfield::gdal
