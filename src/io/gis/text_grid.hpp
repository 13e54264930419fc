#pragma once

#include <string_view>

#include "io/source.hpp"

namespace wayfield::io {

/// Whether it opens as an Esri or GRASS ASCII grid does.
[[nodiscard]] bool is_text_grid(Source& source);

/// The grid as plain text. GDAL reads any word as 0, and lets a missing value shift all that
/// follow, so this first refuses both.
[[nodiscard]] std::string_view checked_text_grid(Source& source);

}  // namespace wayfield::io
