#pragma once

#include "wayfield/map.hpp"

namespace wayfield::draw {

/// A cell's cost with its class's under the map's rules; infinite for a blocked one.
[[nodiscard]] inline double charge_at(const Map& map, Cell cell) {
  if (map.grid.blocked(cell)) return kInfinity;
  const std::vector<double>& prices = map.rules.class_costs;
  const std::size_t cell_class = map.grid.class_at(cell);
  const double price = cell_class < prices.size() ? prices[cell_class] : 1;
  return price == kInfinity ? kInfinity : price * map.grid.cost_at(cell);
}

}  // namespace wayfield::draw
