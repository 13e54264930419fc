#pragma once

#include "io/gis/gdal.hpp"
#include "io/gis/interpret.hpp"

namespace wayfield::io {

/// Reads parts of an open raster.
struct AreaReader {
  Gdal& gdal;
  Source& source;
  const LoadOptions& options;
  GisRaster& raster;
  const Placement& placement;
  /// If so many columns lead once round the Earth, an area may run on past either end.
  std::int32_t columns_in_turn = 0;

  /// Sets the size of `part`, and its numbers; or its layers, if colours are read.
  void read(Rect area, Reading& part) const;
  /// The same, with the numbers' meaning.
  [[nodiscard]] Reading layers_of(Rect area) const;
};

/// "x 1 to 2 and y 3 to 4 in WGS 84". It has a frame.
[[nodiscard]] std::string whereabouts(const Extent& extent);

/// Whether both have the same cells, and name no two different coordinate systems.
[[nodiscard]] bool same_place(const Extent& one, const Extent& other);

/// Fills `layer` with a raster's costs at the cells of `map`. One on another grid is resampled,
/// with a note of that. Where either has no frame, only the size can show that they match.
void read_layer(Gdal& gdal, Source& source, const LoadOptions& options, GisRaster& raster,
                const Reading& map, Reading& layer);

}  // namespace wayfield::io
