#pragma once

#include <string>

#include "wayfield/export.hpp"

namespace wayfield::io {

/// A route as one feature of a GeoJSON, GPX or GeoPackage file. The first two are written without
/// GDAL, which a Python wheel lacks.
[[nodiscard]] std::string encode_lines(const Route& route, MapView map, FileFormat format);

}  // namespace wayfield::io
