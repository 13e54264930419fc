#pragma once

#include "wayfield/fleet.hpp"

namespace wayfield::test {

using Cells = std::vector<Cell>;
using Numbers = std::vector<std::size_t>;

inline Fleet fleet_on(const Grid& grid, const Cells& starts, std::uint64_t seed = 0) {
  return {Pathfinder(grid, {.moves = 4}), starts, seed};
}

inline Cells cells_now(const Fleet& fleet) { return {fleet.cells().begin(), fleet.cells().end()}; }
inline Numbers arrivals(const Fleet& fleet) {
  return {fleet.arrived().begin(), fleet.arrived().end()};
}

/// The ticks until so many have arrived, or -1 if that takes more than `most`.
inline int ticks_until(Fleet& fleet, std::size_t count, int most, const TickBudget& budget = {}) {
  for (int ticks = 1; ticks <= most; ++ticks) {
    fleet.tick(budget);
    count -= fleet.arrived().size();
    if (count == 0) return ticks;
  }
  return -1;
}

}  // namespace wayfield::test
