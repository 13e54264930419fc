#pragma once

#include <map>
#include <set>
#include <string>

#include "gdal/support.hpp"

namespace wayfield::gdal {

/// What the tiles of a mosaic say of their values, and gdalbuildvrt does not pass on.
struct TileFacts {
  using Texts = std::set<std::string>;

  /// For the unit and each attribute that gives values a meaning: its texts, with "" for none.
  std::map<std::string, Texts> texts{};
  bool signed_bytes = false;
  bool netcdf = false;
  bool warped = false;
  bool recomputed = false;  ///< The mosaic changes their values, so none of this holds for its own.

  /// A tile that is a mosaic comes after its own tiles; `earlier` is from before those.
  void add(GDALRasterBandH band, const TileFacts& earlier);
};

[[nodiscard]] inline bool is_alpha(GDALRasterBandH band) {
  return GDALGetRasterColorInterpretation(band) == GCI_AlphaBand;
}

/// The centres of its axes are in the file's own order.
[[nodiscard]] RasterFacts facts_of(GDALRasterBandH band, const TileFacts& tiles);

}  // namespace wayfield::gdal
