#pragma once

#include <algorithm>
#include <vector>

#include "lattice/move_table.hpp"

namespace wayfield::detail {

/// What it costs to leave a cell in one heading after reaching it in another. Infinity forbids it.
struct TurnCosts {
  TurnCosts(const MoveTable& moves, const Rules& rules)
      : headings(std::max(moves.headings, 2U)),
        costs(std::size_t{headings} * headings, rules.turn_cost) {
    for (Heading heading = 0; heading < headings; ++heading) costs[heading * (headings + 1)] = 0;
    dearest = std::ranges::max(costs);
    if (dearest == 0) headings = 1;
  }

  [[nodiscard]] double operator()(Heading from, Heading to) const {
    return costs[from * headings + to];
  }

  Heading headings;  ///< That a search must tell apart: just one where turns are free.
  std::vector<double> costs;
  double dearest = 0;
};

}  // namespace wayfield::detail
