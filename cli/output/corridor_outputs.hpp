#pragma once

#include <functional>
#include <string>
#include <vector>

#include "flags/flags.hpp"
#include "output/layer_outputs.hpp"
#include "output/picture_files.hpp"
#include "output/raster_output.hpp"

namespace wayfield::cli {

/// What `corridor` and `network` both write: a corridor's cells as rasters or polygons, layers of
/// routes, and pictures. It must stay where it is, once its flags are declared.
class CorridorOutputs {
 public:
  /// `flag` names the files of the cells, and may repeat.
  explicit CorridorOutputs(std::string flag) : flag_(std::move(flag)) {}

  /// With --picture.
  void declare(const Flags& flags, const std::string& help);
  [[nodiscard]] bool has_cells() const { return !paths_.empty(); }
  [[nodiscard]] bool has_picture() const { return pictures_.any(); }

  /// Refuses an extension that names no format. `outline` makes the polygons of that layer.
  void choose_formats(const std::string& layer, const std::function<OutputLayer()>& outline);
  /// Before the search: refuses what could not be written, and opens the files.
  void open(Outputs& outputs, const Map& map);
  void write(const Field& costs, const Map& map, const Overlay& overlay, unsigned threads) const;
  void warn_unwritten() const;

  /// The polygons' files. Routes may be added before `open`, and may share a GeoPackage with them.
  LayerOutputs layers;

 private:
  std::string flag_;
  std::vector<std::string> paths_;
  std::vector<RasterOutput> rasters_;
  PictureFiles pictures_;
};

}  // namespace wayfield::cli
