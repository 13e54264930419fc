#pragma once

// Gives a map that says where it lies its frame, the size of its cells, and its usual rules.

#include <functional>

#include "io/gis/gdal.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// If there is a `read`, it then calls that for all the stored values, and decodes them.
void place_on_earth(Gdal& gdal, const Source& source, const LoadOptions& options,
                    const RasterFacts& facts, const std::function<Values()>& read,
                    Reading& reading);

/// Whether an image has a world file beside it, or GDAL's .aux.xml.
[[nodiscard]] bool has_world_file(const Source& source);

/// Places an image as those files say, if they do.
/// `with_numbers` then reads those too, since an .aux.xml may scale them or name nodata.
void place_image(Source& source, const LoadOptions& options, bool with_numbers, Reading& reading);

}  // namespace wayfield::io
