#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gis/gdal.hpp"
#include "wayfield/route.hpp"

namespace wayfield::io {

/// Refuses a map whose routes this format cannot hold, a build without GDAL, and a GeoPackage that
/// has other layers.
void check_line_format(const std::string& file, LineFormat format, const Map& map);

/// One line through the centres of the waypoints, or else of the path's cells, with the route's
/// figures.
void write_line(OutputFile& file, LineFormat format, const Route& route, const Map& map,
                const std::string& description);

/// A file that GDAL reads along with another, by what it adds to that one's name.
struct SideFile {
  std::string suffix;
  std::string content{};  ///< If it is empty, there must be no such file.
};

/// Those of a new GeoTIFF. The first has the coordinate system, where the TIFF cannot hold it.
[[nodiscard]] std::vector<SideFile> geotiff_side_files(const std::string& file,
                                                       const std::optional<Frame>& frame);

/// Compressed, and placed as `frame` says. Infinity becomes nodata.
void write_geotiff(OutputFile& file, const Raster& raster, const std::optional<Frame>& frame);

}  // namespace wayfield::io
