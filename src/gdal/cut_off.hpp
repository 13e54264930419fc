#pragma once

#include <gdal.h>

namespace wayfield::gdal {

/// For the formats whose missing end GDAL would read as zeros or as noise, with no error: whether
/// the file is shorter than its header says.
[[nodiscard]] bool is_cut_off(GDALDatasetH raster);

}  // namespace wayfield::gdal
