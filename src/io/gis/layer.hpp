#pragma once

#include "io/gis/gdal.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// Fills `layer` with a raster's numbers at the cells of `map`. One on another grid is resampled,
/// with a warning that says how. Where either has no frame, only the size can show that they match.
void read_layer(Gdal& gdal, const Source& source, GisRaster& raster, const Reading& map,
                bool holds_classes, Reading& layer);

}  // namespace wayfield::io
