#pragma once

#include <string>

#include "io/reading.hpp"

namespace wayfield::io {

/// Whether a BMP is run-length encoded. ImageMagick writes a palette so, and stb_image cannot read
/// it.
[[nodiscard]] bool has_bmp_runs(const Source& source);

/// The same BMP without that compression.
[[nodiscard]] std::string without_bmp_runs(Source& source, Reading& reading);

}  // namespace wayfield::io
