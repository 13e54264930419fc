#include "output/raster_files.hpp"

#include <array>

#include "io/gis/module.hpp"
#include "io/gis/writers.hpp"
#include "output/outputs.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {
namespace {

/// For a format that has no place for the map's frame.
template <auto write>
void numbers_only(io::OutputFile& file, const io::Raster& raster, const Map& /*map*/) {
  write(file, raster);
}

void write_geotiff(io::OutputFile& file, const io::Raster& raster, const Map& map) {
  io::write_geotiff(file, raster, map.frame);
  if (const auto warning = io::geotiff_warning(file.name(), map.frame)) report_warning(*warning);
}

constexpr std::array kFormats = {
    RasterFormat{".csv", numbers_only<io::write_csv>},
    RasterFormat{".json", numbers_only<io::write_json>},
    RasterFormat{".npy", numbers_only<io::write_npy>},
    RasterFormat{".tif", write_geotiff, true},
    RasterFormat{".tiff", write_geotiff, true},
    RasterFormat{".png", nullptr},  // Last, and only for costs: see picture_files.hpp.
};

}  // namespace

const RasterFormat& raster_format(const std::string& flag, const std::string& path) {
  const std::size_t count = kFormats.size() - (flag == "--output" ? 0 : 1);
  const RasterFormat& format = format_for(flag, path, std::span(kFormats).first(count));
  if (format.needs_gdal) io::require_gdal(path);
  return format;
}

}  // namespace wayfield::cli
