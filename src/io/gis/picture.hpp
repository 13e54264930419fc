#pragma once

#include "io/gis/gdal.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// Whether the options read a raster's colours, as an elevation tile's or by a legend.
[[nodiscard]] bool reads_colours(const LoadOptions& options);

/// Reads an area of a raster whose bands are red, green and blue as a picture's pixels are read.
void read_colours(Gdal& gdal, const Source& source, const GisFile& file, const LoadOptions& options,
                  Rect area, Reading& reading);

/// A TIFF of bytes that lies nowhere may be a drawing, whose light pixels are its floor, or a mask.
void refuse_doubtful_drawing(const Source& source, const RasterFacts& facts,
                             const LoadOptions& options, const Reading& reading);

}  // namespace wayfield::io
