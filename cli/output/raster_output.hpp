#pragma once

#include <string>

#include "output/outputs.hpp"
#include "wayfield/export.hpp"

namespace wayfield::cli {

/// One of a field's rasters, and the file that its flag names, if any.
struct RasterOutput {
  std::string flag;
  FieldRaster raster;
  std::string path{};
  FileFormat format{};
  io::OutputFile* file = nullptr;

  /// Refuses an extension that names none.
  void choose_format();
  /// Opens the file among `outputs`, with a GeoTIFF's side files.
  void open(Outputs& outputs, const Map& map);
  void write(const Field& field, const Map& map, unsigned threads) const;
};

}  // namespace wayfield::cli
