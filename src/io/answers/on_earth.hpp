#pragma once

// Features in longitude and latitude.

#include "wayfield/output_layer.hpp"

namespace wayfield::io {

/// From the map's frame to WGS 84. Each segment of a line goes the short way round, and lines that
/// meet at the edges of a map of the whole Earth are joined. A polygon may run on past 180 degrees.
void to_degrees(OutputLayer& layer, MapView map);

/// Then this cuts them at 180 degrees, as GeoJSON asks. Cutting a polygon needs GDAL.
void cut_at_antimeridian(OutputLayer& layer, MapView map);

}  // namespace wayfield::io
