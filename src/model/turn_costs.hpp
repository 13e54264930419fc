#pragma once

#include <vector>

#include "lattice/move_table.hpp"

namespace wayfield::detail {

/// What it costs to leave a cell in one heading after reaching it in another. Infinity forbids it.
struct TurnCosts {
  TurnCosts(const MoveTable& moves, const Rules& rules);

  [[nodiscard]] double operator()(Heading from, Heading to) const {
    return costs[from * headings + to];
  }

  Heading headings;
  std::vector<double> costs;
  double dearest = 0;
};

}  // namespace wayfield::detail
