#pragma once

// Polygons from cells. Runs of equal cells are joined into connected parts by union-find, and the
// rings of each part are then followed from side to side, which is known as crack following.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "wayfield/map.hpp"
#include "wayfield/vectors.hpp"

namespace wayfield::io {

/// Gives each cell of row `y` of an area the number of its zone, or -1. Both count from 0.
using FillZones = std::function<void(std::size_t y, std::span<std::int32_t> row)>;

/// The polygons of each of `count` zones, in a frame. Cells that share only a corner are in
/// different polygons, unless sides join them elsewhere.
[[nodiscard]] std::vector<std::vector<Polygon>> outlines_of(Rect area, std::size_t count,
                                                            const FillZones& fill,
                                                            const Frame& frame);

/// Makes the outer ring run anticlockwise, where y is up, and the holes clockwise. They must run
/// opposite ways already.
void orient(Polygon& polygon);

}  // namespace wayfield::io
