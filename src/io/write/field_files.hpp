#pragma once

// The parts of `save_field` and `save_raster`, for a caller that opens several files and commits
// them together.

#include <string>
#include <vector>

#include "io/write/file_formats.hpp"
#include "io/write/output_file.hpp"
#include "io/write/raster.hpp"
#include "wayfield/export.hpp"

namespace wayfield::io {

/// A file that GDAL reads along with a GeoTIFF.
struct Companion {
  std::string path;
  std::string content{};  ///< If it is empty, there must be no such file.
};

/// Those of a new GeoTIFF. The first has what the TIFF cannot hold: some coordinate systems, and
/// the `categories` that its numbers stand for, if any has a name.
[[nodiscard]] std::vector<Companion> companions_of(const std::string& geotiff, MapView map,
                                                   std::span<const std::string> categories = {});

/// Refuses a field that has no such raster, or is of another grid.
void require_raster(const Field& field, const Grid& grid, FieldRaster kind);
/// Refuses `values` that are not one for each cell of `bounds`, or lie outside the grid.
void require_on_grid(std::span<const double> values, Rect bounds, const Grid& grid);

// Each of these is the size of the grid, and refers to the numbers that it is given.

[[nodiscard]] Raster raster_of(const Field& field, const Grid& grid, FieldRaster kind);
/// It is infinite outside `bounds`.
[[nodiscard]] Raster raster_of(std::span<const double> values, Rect bounds, const Grid& grid);
/// A GeoTIFF gets nodata in place of 0, so that it can be laid over a map.
[[nodiscard]] Raster raster_of_counts(std::span<const std::int32_t> counts, const Grid& grid,
                                      FileFormat format);

void write_raster(OutputFile& file, FileFormat format, Raster numbers, MapView map,
                  const Work& work);
/// With a GeoTIFF's companions.
void save_raster(Raster numbers, MapView map, const std::filesystem::path& file, FileFormat format,
                 const Work& work, std::span<const std::string> categories = {});

}  // namespace wayfield::io
