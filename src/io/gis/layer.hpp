#pragma once

#include "io/gis/gdal.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// Whether both have the same cells, and name no two different coordinate systems.
[[nodiscard]] bool same_place(const Extent& one, const Extent& other);

/// Fills `layer` with a raster's costs at the cells of `map`. One on another grid is resampled,
/// with a note of that. Where either has no frame, only the size can show that they match.
void read_layer(Gdal& gdal, Source& source, const LoadOptions& options, GisRaster& raster,
                const Reading& map, Reading& layer);

}  // namespace wayfield::io
