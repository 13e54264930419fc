#pragma once

#include <set>
#include <string>

#include "gdal/support.hpp"

namespace wayfield::gdal {

/// What the tiles of a mosaic say of their values, and gdalbuildvrt does not pass on.
struct TileFacts {
  std::set<std::string> units{};
  bool signed_bytes = false;
  bool netcdf = false;
  bool warped = false;
  bool recomputed = false;  ///< The mosaic changes their values, so none of this holds for its own.

  void add(GDALRasterBandH band);
};

[[nodiscard]] inline bool is_alpha(GDALRasterBandH band) {
  return GDALGetRasterColorInterpretation(band) == GCI_AlphaBand;
}

/// The centres of its axes are in the file's own order.
[[nodiscard]] io::RasterFacts facts_of(GDALRasterBandH band, const TileFacts& tiles);

}  // namespace wayfield::gdal
