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

template <int kParts>
double StepCosts::in_parts(Cell from, Cell to, Move move) const {
  constexpr std::size_t kCuts = kParts - 1;
  const auto& cuts = kCrossings[move].all_cuts;
  const CellId left = shape.id(from);
  const CellId entered = shape.id(to);
  std::array<std::array<CellId, 2>, kCuts> ids{};
  const auto find_ids = [&](const auto& id_at) {
    WAYFIELD_UNROLL(2)
    for (std::size_t i = 0; i < kCuts; ++i)
      ids[i] = {id_at(cuts[i].cells[0]), id_at(cuts[i].cells[1])};
  };
  // The line keeps within the box of its ends, unless it crosses a wrapped edge.
  if (to == moved(from, move)) [[likely]] {
    find_ids([&](Cell by) { return left + CellId(shape.offset(by)); });
  } else {
    find_ids([&](Cell by) { return shape.id(moves->lattice().wrapped(from + by)); });
  }
  const auto mean = [&](LayerView layer) {
    double sum = 0;
    layer.visit([&](const auto* values) {
      sum = (double{values[left]} + values[entered]) * (0.5 / kParts);
      WAYFIELD_UNROLL(2)
      for (std::size_t i = 0; i < kCuts; ++i) {
        sum += values[ids[i][0]] * cuts[i].shares[0] + values[ids[i][1]] * cuts[i].shares[1];
      }
    });
    return sum;
  };

  const double length = moves->lengths_from(from.y)[move];
  double cost = length;
  if (heights) {
    std::array<double, kParts + 1> levels{};
    heights.visit([&](const auto* values) {
      levels.front() = values[left];
      levels.back() = values[entered];
      WAYFIELD_UNROLL(2)
      for (std::size_t i = 0; i < kCuts; ++i) {
        levels[i + 1] = height_at_cut<double>(kParts, values[ids[i][0]], values[ids[i][1]]);
      }
    });
    cost = 0;
    WAYFIELD_UNROLL(3)
    for (std::size_t i = 0; i < kParts; ++i) {
      cost += walked(length / kParts, (levels[i + 1] - levels[i]) * z_scale);
    }
  }
  cost = charged(cost, charges ? mean(charges) * scale : scale);
  return friction ? cost + length * mean(friction) : cost;
}

template double StepCosts::in_parts<2>(Cell from, Cell to, Move move) const;
template double StepCosts::in_parts<3>(Cell from, Cell to, Move move) const;

}  // namespace wayfield::detail
