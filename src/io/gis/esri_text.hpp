#pragma once

#include <string_view>

#include "io/source.hpp"

namespace wayfield::io {

/// Whether it opens as an Esri ASCII grid does.
[[nodiscard]] bool is_esri_text(Source& source);

/// The grid as plain text. GDAL reads any word as 0, and lets a missing value shift all that
/// follow, so this first refuses both.
[[nodiscard]] std::string_view checked_esri_text(Source& source);

}  // namespace wayfield::io
