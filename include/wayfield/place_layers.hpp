#pragma once

// Places from the layers of a GIS: features, and rasters of zones. Link wayfield::io. Bad input
// throws `Error`.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "wayfield/places.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield {

struct FoundPlaces {
  std::vector<Place> places{};
  std::vector<std::size_t> left_out{};  ///< The positions of those that `skip_off_map` took away.
  std::vector<std::string> warnings{};
  std::vector<std::string> files{};  ///< The path of each file that was read.
};

/// Each whole number above 0 is a zone.
struct ZoneRaster {
  Extent extent{};  ///< Without a frame, it must have the map's size.
  Values values{};  ///< Row by row, with NaN where one is missing.
  /// Its attribute table, if it has one: a feature for each zone, with that number first.
  VectorLayer table{};
};

/// Finds the cells of places on one map. It refers to its locator.
struct PlaceReader {
  CellLayout map;
  const Locator& locator;  ///< For the numbers of a layer that names no coordinate system.
  std::string column{};    ///< If it is not empty, it gives each place its `value`.
  PlaceOptions options{};
  /// A column of yaws is not read. It gets a warning, or an error if these have a rule on turns.
  Rules rules{};

  /// A table of points, a GIS file of features, "FILE:LAYER", or a raster of zones.
  [[nodiscard]] FoundPlaces read(const std::string& file) const;
  /// A place for each feature, with the cells that `cells_under` gives it. Errors name the feature,
  /// but not the layer.
  [[nodiscard]] FoundPlaces places_in(VectorLayer layer) const;
  /// A place for each zone, in the order of their numbers. On another grid, a zone has each cell of
  /// the map that has its centre in the zone, or that holds the centre of one of the zone's cells.
  [[nodiscard]] FoundPlaces places_in(const ZoneRaster& raster) const;
};

}  // namespace wayfield
