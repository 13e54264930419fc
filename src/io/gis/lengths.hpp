#pragma once

#include <string>
#include <vector>

#include "io/gis/gdal.hpp"
#include "io/source.hpp"

namespace wayfield::io {

/// The size of the cells in metres: true ones for each row in degrees and Web Mercator, and
/// otherwise the projection's own. Refuses cells that it cannot measure. `extent` has a frame.
[[nodiscard]] std::vector<CellSize> cell_sizes(const Source& source, const Extent& extent,
                                               const std::optional<Crs>& crs);

}  // namespace wayfield::io
