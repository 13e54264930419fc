#include "model/step_costs.hpp"

#include <array>

namespace wayfield::detail {

double StepCosts::of(std::span<const Stretch> stretches) const {
  // A move and its opposite are equally long, so a route costs the same either way round.
  std::array<std::int64_t, 16> counts{};
  for (const auto [move, steps] : stretches) counts[std::min(move, opposite(move))] += steps;
  double length = 0;
  for (const Move move : {0U, 2U, 1U, 3U, 8U, 9U, 10U, 11U}) {
    length += double(counts[move]) * moves->lengths_from(0)[move];
  }
  return length * scale;
}

double StepCosts::knight(Cell from, Cell to, Move move) const {
  const auto [near, far] = cells_beside(move);
  const CellId left = shape.id(from);
  const CellId entered = shape.id(to);
  const CellId one = shape.id(moves->lattice().wrapped(from + near));
  const CellId other = shape.id(moves->lattice().wrapped(from + far));
  const double half = moves->lengths_from(from.y)[move] / 2;
  const double midway = (heights.at(one, 0) + heights.at(other, 0)) / 2;
  const double walked = walking_cost(walk, half, (midway - heights.at(left, 0)) * z_scale) +
                        walking_cost(walk, half, (heights.at(entered, 0) - midway) * z_scale);
  const double ends = charges.at(left, 1) + charges.at(entered, 1);
  return charged(walked, (ends + (charges.at(one, 1) + charges.at(other, 1))) / 4 * scale);
}

}  // namespace wayfield::detail
