#pragma once

#include <string>
#include <string_view>

#include "io/write/raster.hpp"
#include "output/outputs.hpp"
#include "wayfield/map.hpp"

namespace wayfield::cli {

/// A way to write a number for each cell of a map.
struct RasterFormat {
  std::string_view extension;
  void (*write)(io::OutputFile& file, const io::Raster& raster, const Map& map);
  bool is_geotiff = false;

  /// Opens the file among `outputs`, with its side files.
  [[nodiscard]] io::OutputFile& open(Outputs& outputs, const std::string& flag,
                                     const std::string& path, const Map& map) const;
};

/// By the extension of the file that `flag` names.
[[nodiscard]] const RasterFormat& raster_format(const std::string& flag, const std::string& path);

}  // namespace wayfield::cli
