#pragma once

// Gives a map that says where it lies its frame, the size of its cells, and its usual rules.

#include "io/gis/gdal.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// The usual rules of a GIS raster, with the `z_scale` that the unit of its heights needs.
void set_gis_rules(const Source& source, bool heights, const std::string& unit_name,
                   const std::optional<Crs>& crs, Reading& reading);

/// It does nothing for a raster with no frame.
void place_on_earth(Gdal& gdal, const Source& source, const LoadOptions& options,
                    const GisRaster& raster, Reading& reading);

/// Whether an image has a world file beside it, or GDAL's .aux.xml.
[[nodiscard]] bool has_world_file(const Source& source);

/// Places an image as those files say, if they do. Without GDAL, it warns that it cannot.
/// `with_numbers` then reads those too, since an .aux.xml may scale them or name nodata.
void place_image(Source& source, const LoadOptions& options, bool with_numbers, Reading& reading);

}  // namespace wayfield::io
