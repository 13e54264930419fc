#include "model/turn_costs.hpp"

#include <algorithm>
#include <cmath>

namespace wayfield::detail {

TurnCosts::TurnCosts(const MoveTable& moves, const Rules& rules)
    : headings(moves.headings), costs(std::size_t{headings} * headings, rules.turn_cost) {
  const bool by_angle = rules.angle_cost > 0 || rules.max_turn < 180;
  for (Heading from = 0; from < headings; ++from) {
    costs[from * (headings + 1)] = 0;
    for (Heading to = 0; by_angle && to < headings; ++to) {
      const double angle = moves.turn(from, to);
      costs[from * headings + to] +=
          angle > rules.max_turn + 1e-9 ? kInfinity : rules.angle_cost * (angle / 90);
    }
  }
  dearest = std::ranges::max(costs);
}

}  // namespace wayfield::detail
