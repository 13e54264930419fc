#pragma once

#include "wayfield/map.hpp"

namespace wayfield::draw {

/// A cell's cost with its class's under the map's rules; infinite for a blocked one.
[[nodiscard]] inline double charge_at(const Map& map, Cell cell) {
  return map.grid.cost_at(cell, map.rules);
}

}  // namespace wayfield::draw
