#include "output/corridor_outputs.hpp"

#include <array>

#include "io/write/file_formats.hpp"
#include "terminal/console.hpp"

namespace wayfield::cli {

void CorridorOutputs::declare(const Flags& flags, const std::string& help) {
  flags.repeated(flag_, "FILE", help, paths_);
  pictures_.declare(flags);
}

void CorridorOutputs::choose_formats(const std::string& layer,
                                     const std::function<OutputLayer()>& outline) {
  constexpr std::array kFormats = {FileFormat::csv,    FileFormat::json, FileFormat::npy,
                                   FileFormat::tif,    FileFormat::tiff, FileFormat::gpkg,
                                   FileFormat::geojson};
  for (const std::string& path : paths_) {
    if (pictures_.take(flag_, path)) continue;
    if (io::holds_shapes(io::format_of(path, kFormats, flag_, ".png"))) {
      layers.add(flag_, path, kFormats, layer, outline);
    } else {
      rasters_.emplace_back(RasterOutput{flag_, FieldRaster::costs, path}).choose_format();
    }
  }
}

void CorridorOutputs::open(Outputs& outputs, const Map& map) {
  layers.open(outputs, map);
  for (RasterOutput& raster : rasters_) raster.open(outputs, map);
  pictures_.open(outputs);
}

void CorridorOutputs::write(const Field& costs, const Map& map, const Overlay& overlay,
                            unsigned threads) const {
  layers.write(map);
  for (const RasterOutput& raster : rasters_) raster.write(costs, map, threads);
  pictures_.write(map, overlay);
}

void CorridorOutputs::warn_unwritten() const {
  layers.warn_unwritten();
  for (const RasterOutput& raster : rasters_) report_warning(raster.path + " was not written");
  pictures_.warn_unwritten();
}

}  // namespace wayfield::cli
