#pragma once

#include <string>

#include "wayfield/export.hpp"

namespace wayfield::io {

/// Refuses a map whose routes this format cannot hold, a build that lacks the GDAL it needs, and a
/// GeoPackage that has other layers. It needs no route, so a caller can ask before searching.
void check_route_file(const std::string& file, FileFormat format, MapView map);

}  // namespace wayfield::io
