#pragma once

// Where a vehicle's body is drawn. Points are as `centre_of` counts them.

#include <vector>

#include "draw/geometry.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::draw {

/// A step of one cell size, the way that it faces.
[[nodiscard]] Point facing_of(const CellPose& pose);

/// It ends where it began. It is empty if the vehicle is a point.
[[nodiscard]] Polyline footprint_at(MapView map, const CellPose& pose);

/// The ends of each drive, and poses between them at even intervals.
[[nodiscard]] std::vector<CellPose> poses_to_show(MapView map, const Route& route);

}  // namespace wayfield::draw
