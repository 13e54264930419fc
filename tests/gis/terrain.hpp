#pragma once

#include <string>

#include "cli/shell.hpp"
#include "wayfield/io.hpp"

namespace wayfield::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// Makes rasters with GDAL's tools, and reads the command's files back with them.
class Terrain : public Shell {
 protected:
  /// The lower-left corner is on the central meridian of UTM zone 13N, at 105 W.
  static constexpr const char* kUtm = "-a_srs EPSG:32613";
  static constexpr const char* kEast = " --from 0,0 --to 1,0";

  /// An Esri ASCII grid of 30 m cells, with its corner at 500000,4400000. -9999 is nodata.
  static std::string esri_text(int width, int height, const std::string& values);
  /// That grid, through gdal_translate with these options.
  static void raster(const std::string& name, int width, int height, const std::string& values,
                     const std::string& options = kUtm);
  /// What a line for bash prints. It must succeed.
  static std::string tool(const std::string& line);
  /// A raster's values by GDAL, row by row, with a space after each.
  static std::string values_of(const std::string& file);
  /// The number after the first `label` in a text.
  static double number_after(const std::string& label, const std::string& text);
  static double cost(const std::string& route_arguments);
  static Map heights(const std::string& file, LoadOptions options = {});
  /// A row of text for each row of cells, with # where one is blocked.
  static std::string walls_of(const Map& map);
};

}  // namespace wayfield::testing
