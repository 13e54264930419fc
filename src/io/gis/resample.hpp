#pragma once

#include <functional>

#include "io/gis/facts.hpp"
#include "io/reading.hpp"

namespace wayfield::io {

/// A layer of costs that lies on other cells than its map.
struct ForeignLayer {
  Extent extent{};
  Conversion from_map{};  ///< Empty if both are in one coordinate system.
  double turn = 0;        ///< The layer's `full_turn`.
  /// Some of its cells, with their meaning: as costs, or as walls and classes.
  std::function<Reading(Rect)> read{};
};

/// Fills `onto`, which has the map's size, with the layer at the cells of `frame`. A cell is
/// blocked if it overlaps a blocked one, or if its centre is off the layer. Otherwise it has the
/// mean cost of those that it overlaps. Classes are kept in place of costs if no open cell overlaps
/// two. Returns how many cells are off the layer.
std::size_t resample(const ForeignLayer& layer, const Frame& frame, Reading& onto);

}  // namespace wayfield::io
