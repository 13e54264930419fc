#include "output/corridor_outputs.hpp"

#include <array>

#include "io/write/file_formats.hpp"
#include "output/picture_files.hpp"
#include "terminal/console.hpp"
#include "wayfield/error.hpp"

namespace wayfield::cli {

void CorridorOutputs::declare(const Flags& flags, const std::string& help) {
  flags.repeated(flag_, "FILE", help, paths_);
  flags.text("--picture", "FILE", "Draw the answer on the map, as a .png", picture_);
}

void CorridorOutputs::choose_formats(const std::string& layer,
                                     const std::function<OutputLayer()>& outline) {
  constexpr std::array kFormats = {FileFormat::csv,    FileFormat::json, FileFormat::npy,
                                   FileFormat::tif,    FileFormat::tiff, FileFormat::gpkg,
                                   FileFormat::geojson};
  for (const std::string& path : paths_) {
    if (is_picture(path)) {
      pictures_.push_back({flag_, path});
    } else if (io::holds_shapes(io::format_of(path, kFormats, flag_, ".png"))) {
      layers.add(flag_, path, kFormats, layer, outline);
    } else {
      rasters_.emplace_back(RasterOutput{flag_, FieldRaster::costs, path}).choose_format();
    }
  }
  if (picture_.empty()) return;
  if (!is_picture(picture_)) throw Error(picture_ + ": --picture writes only .png");
  pictures_.push_back({"--picture", picture_});
}

void CorridorOutputs::open(Outputs& outputs, const Map& map) {
  layers.open(outputs, map);
  for (RasterOutput& raster : rasters_) raster.open(outputs, map);
  for (PictureFile& file : pictures_) file.opened = &outputs.open(file.flag, file.path);
}

void CorridorOutputs::write(const Field& costs, const Map& map, const Overlay& overlay,
                            unsigned threads) const {
  layers.write(map);
  for (const RasterOutput& raster : rasters_) raster.write(costs, map, threads);
  for (const PictureFile& file : pictures_) file.opened->write(picture_of(map, overlay).png());
}

void CorridorOutputs::warn_unwritten() const {
  layers.warn_unwritten();
  for (const RasterOutput& raster : rasters_) report_warning(raster.path + " was not written");
  for (const PictureFile& file : pictures_) report_warning(file.path + " was not written");
}

}  // namespace wayfield::cli
