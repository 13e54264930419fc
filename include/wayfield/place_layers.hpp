#pragma once

/// @file
/// Reads places from GIS layers: features, and rasters of zones. Link `wayfield::io`. Bad input
/// throws `Error`.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "wayfield/places.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield {

/// The places that a `PlaceReader` found.
struct FoundPlaces {
  std::vector<Place> places{};
  /// The indexes of the places that `PlaceOptions::skip_off_map` left out.
  std::vector<std::size_t> left_out{};
  std::vector<std::string> warnings{};
  std::vector<std::string> files{};  ///< The path of each file that was read.
};

/// A raster in which each whole number above 0 marks the cells of one zone.
struct ZoneRaster {
  Extent extent{};  ///< Where the raster lies. Without a frame, it must have the map's size.
  Values values{};  ///< Row by row, with NaN where one is missing.
  /// Its attribute table, if any: a feature for each zone, whose first attribute is the zone's
  /// number.
  VectorLayer table{};
};

/// Finds the cells of places on one map. The locator must outlive it.
struct PlaceReader {
  CellLayout map;
  const Locator& locator;  ///< Converts the coordinates of a layer that names no coordinate system.
  std::string column{};    ///< If set, the column that gives each place its `Place::value`.
  PlaceOptions options{};
  /// The rules in use. A column of yaws is never read. It gets a warning, or an error if these
  /// rules depend on the heading.
  Rules rules{};

  /// Reads a table of points, a GIS file of features, "FILE:LAYER", or a raster of zones.
  [[nodiscard]] FoundPlaces read(const std::string& file) const;
  /// Makes a place for each feature, with the cells that `cells_under` gives. Errors name the
  /// feature, but not the layer.
  [[nodiscard]] FoundPlaces places_in(VectorLayer layer) const;
  /// Makes a place for each zone, in the order of their numbers. If the raster is on a different
  /// grid, a zone gets each cell of the map whose centre is in the zone, and each cell that holds
  /// the centre of one of the zone's cells.
  [[nodiscard]] FoundPlaces places_in(const ZoneRaster& raster) const;
};

}  // namespace wayfield
