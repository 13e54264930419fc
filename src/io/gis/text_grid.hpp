#pragma once

// Esri and GRASS ASCII grids. GDAL reads any word in one as 0, and lets a missing value shift all
// that follow, so it is given only text that has been checked.

#include <string>
#include <string_view>
#include <vector>

#include "io/source.hpp"
#include "wayfield/map.hpp"

namespace wayfield::io {

struct TextGrid {
  double width = 0;
  double height = 0;
  Point corner{};  ///< The outer corner of the last row's first cell.
  Point step{};    ///< To the next column, and to the row before.
  std::vector<double> values{};
};

[[nodiscard]] std::string esri_text_of(const TextGrid& grid);

/// Whether it opens as an Esri or GRASS ASCII grid does.
[[nodiscard]] bool is_text_grid(Source& source);

/// The grid as text that GDAL reads rightly, which the source is rewritten to if need be.
[[nodiscard]] std::string_view checked_text_grid(Source& source);

/// For a file that GDAL opens by itself, such as a mosaic's source.
void refuse_text_grid_that_gdal_misreads(Source& source);

}  // namespace wayfield::io
