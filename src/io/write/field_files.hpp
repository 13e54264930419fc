#pragma once

// The parts of `save_field`, for a caller that opens several files and commits them together.

#include <string>
#include <vector>

#include "io/write/output_file.hpp"
#include "wayfield/export.hpp"

namespace wayfield::io {

/// A file that GDAL reads along with a GeoTIFF.
struct Companion {
  std::string path;
  std::string content{};  ///< If it is empty, there must be no such file.
};

[[nodiscard]] constexpr bool is_geotiff(FileFormat format) {
  return format == FileFormat::tif || format == FileFormat::tiff;
}

/// Those of a new GeoTIFF. The first has the coordinate system, where the TIFF cannot hold it.
[[nodiscard]] std::vector<Companion> companions_of(const std::string& geotiff, MapView map);

void write_field(OutputFile& file, FileFormat format, const Field& field, MapView map,
                 FieldRaster raster, const Work& work);

}  // namespace wayfield::io
