#pragma once

#include "io/reading.hpp"
#include "wayfield/occupancy.hpp"

namespace wayfield::io {

/// Gives each cell the pace of the robot's top speed, or of the limit that Nav2's speed filter
/// would set there. Walls and classes stay as they are, so an update leaves the paces alone.
void add_speed_zones(const OccupancyOptions& options, Reading& map);

}  // namespace wayfield::io
