#pragma once

#include "grid/class_cost.hpp"
#include "wayfield/map.hpp"

namespace wayfield::draw {

/// A cell's cost with its class's under the map's rules; infinite for a blocked one.
[[nodiscard]] inline double charge_at(const Map& map, Cell cell) {
  if (map.grid.blocked(cell)) return kInfinity;
  const double price = detail::class_cost(map.rules, map.grid.class_at(cell));
  return price == kInfinity ? kInfinity : price * map.grid.cost_at(cell);
}

}  // namespace wayfield::draw
