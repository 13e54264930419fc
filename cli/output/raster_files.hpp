#pragma once

#include <string>
#include <string_view>

#include "io/write/raster.hpp"
#include "wayfield/map.hpp"

namespace wayfield::cli {

/// A way to write a number for each cell of a map.
struct RasterFormat {
  std::string_view extension;
  void (*write)(io::OutputFile& file, const io::Raster& raster, const Map& map);
  bool needs_gdal = false;
};

/// By the extension of the file that `flag` names.
[[nodiscard]] const RasterFormat& raster_format(const std::string& flag, const std::string& path);

}  // namespace wayfield::cli
