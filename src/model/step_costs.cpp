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
  // The line keeps within the box of its ends, unless it crosses a wrapped edge.
  const bool wraps = to != moved(from, move);
  std::array<std::array<CellId, 2>, kCuts> ids{};
  for (std::size_t i = 0; i < kCuts; ++i) {
    for (std::size_t side = 0; side < 2; ++side) {
      const Cell cell = from + cuts[i].cells[side];
      ids[i][side] = shape.id(wraps ? moves->lattice().wrapped(cell) : cell);
    }
  }
  const auto mean = [&](LayerView layer, double if_absent) {
    double between = 0;
    layer.visit([&](const auto* values) {
      for (std::size_t i = 0; i < kCuts; ++i) {
        between += values[ids[i][0]] * cuts[i].shares[0] + values[ids[i][1]] * cuts[i].shares[1];
      }
      between += (double{values[left]} + values[entered]) * (0.5 / kParts);
    });
    return layer ? between : if_absent;
  };

  const double length = moves->lengths_from(from.y)[move];
  double cost = heights ? 0 : length;
  heights.visit([&](const auto* values) {
    double height = values[left];
    for (std::size_t i = 0; i <= kCuts; ++i) {
      const double next = i == kCuts
                              ? values[entered]
                              : height_at_cut<double>(kParts, values[ids[i][0]], values[ids[i][1]]);
      cost += walked(length / kParts, (next - height) * z_scale);
      height = next;
    }
  });
  return charged(cost, mean(charges, 1) * scale) + length * mean(friction, 0);
}

template double StepCosts::in_parts<2>(Cell from, Cell to, Move move) const;
template double StepCosts::in_parts<3>(Cell from, Cell to, Move move) const;

}  // namespace wayfield::detail
