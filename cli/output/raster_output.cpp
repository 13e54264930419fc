#include "output/raster_output.hpp"

#include "io/gis/module.hpp"
#include "io/text/message.hpp"
#include "io/write/field_files.hpp"
#include "io/write/file_formats.hpp"
#include "terminal/console.hpp"
#include "terminal/progress.hpp"

namespace wayfield::cli {

void RasterOutput::choose_format() {
  format =
      io::format_of(path, io::kRasterFormats, flag, raster == FieldRaster::costs ? ".png" : "");
  if (io::is_geotiff(format)) io::require_gdal(path);
}

void RasterOutput::open(Outputs& outputs, const Map& map) {
  file = &outputs.open(flag, path);
  if (!io::is_geotiff(format)) return;
  if (file->is_stream()) {
    if (io::companions_of(path, map)[0].content.empty()) return;
    report_warning(path + ": loses the map's coordinate system, which needs a file beside it");
    return;
  }
  for (const auto& [beside, content] : io::companions_of(path, map, categories)) {
    content.empty() ? outputs.remove(flag, beside) : outputs.open(flag, beside).write(content);
  }
}

void RasterOutput::write(const Field& field, const Map& map, unsigned threads) const {
  write(io::raster_of(field, map.grid, raster.value_or(FieldRaster::costs)), map, threads);
}

void RasterOutput::write(const RouteCounts& counts, const Map& map, unsigned threads) const {
  write(io::raster_of_counts(counts.counts(), map.grid, format), map, threads);
}

void RasterOutput::write(io::Raster numbers, const Map& map, unsigned threads) const {
  Progress progress("writing " + io::printable(path));
  io::write_raster(*file, format, std::move(numbers), map, progress.work(threads));
}

}  // namespace wayfield::cli
