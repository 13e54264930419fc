#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/gis/gdal.hpp"
#include "wayfield/route.hpp"

namespace wayfield::io {

/// A route as a walker sees it, in the map's units.
struct Figures {
  double length = 0;  ///< On the level.
  double ascent = 0;
  double descent = 0;
  std::optional<double> seconds{};  ///< The cost, where that is a walking time.
};

[[nodiscard]] Figures figures_of(const Route& route, const Map& map);

/// Refuses a map whose routes this format cannot hold, a build without GDAL, and a GeoPackage that
/// has other layers.
void check_line_format(const std::string& file, LineFormat format, const Map& map);

/// One line through the centres of the path's cells, with the route's figures.
void write_line(OutputFile& file, LineFormat format, const Route& route, const Map& map,
                const std::string& description);

/// What a GeoTIFF would lose of this frame, if anything.
[[nodiscard]] std::optional<std::string> geotiff_warning(const std::string& file,
                                                         const std::optional<Frame>& frame);

/// Compressed, and placed as `frame` says. Infinity becomes nodata.
void write_geotiff(OutputFile& file, const Raster& raster, const std::optional<Frame>& frame);

}  // namespace wayfield::io
