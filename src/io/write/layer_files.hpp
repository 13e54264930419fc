#pragma once

#include <span>
#include <string>

#include "wayfield/output_layer.hpp"

namespace wayfield::io {

/// Refuses a map whose features this format cannot hold, a build that lacks the GDAL it needs, and
/// a GeoPackage that holds more than earlier answers called `layers`. It needs no features, so a
/// caller can ask before searching. Formats that hold no shapes always pass.
void check_layer_file(const std::string& file, FileFormat format, MapView map,
                      std::span<const std::string> layers);

}  // namespace wayfield::io
