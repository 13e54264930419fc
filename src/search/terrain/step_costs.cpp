#include "search/terrain/step_costs.hpp"

#include <cmath>

namespace wayfield::detail {

StepLengths::StepLengths(const GridData& grid, const Rules& rules)
    : rows_(grid.cell_sizes.size()), row_mask_(rows_.size() == 1 ? 0 : ~std::size_t{0}) {
  for (int y = 0; y < std::ssize(rows_); ++y) {
    for (Move move = 0; move < kMoves.size(); ++move) {
      const auto [dx, dy] = kMoves[move];
      const int top = std::min(y, y + dy);
      const int low = std::max(y, y + dy);
      const double across = dx * (grid.cell_size(top).x + grid.cell_size(low).x) / 2;
      double down = 0;
      for (int row = top; row < low; ++row) {
        down += (grid.cell_size(row).y + grid.cell_size(row + 1).y) / 2;
      }
      rows_[std::size_t(y)][move] = is_diagonal(move) && rules.diagonal_cost
                                        ? *rules.diagonal_cost * down
                                        : std::hypot(across, down);
    }
  }
}

double StepCosts::of(std::span<const Stretch> stretches) const {
  // A move and its opposite are equally long, so a route costs the same either way round.
  std::array<std::int64_t, 16> counts{};
  for (const auto [move, steps] : stretches) counts[std::min(move, opposite(move))] += steps;
  double length = 0;
  for (const Move move : {0U, 2U, 1U, 3U, 8U, 9U, 10U, 11U}) {
    length += double(counts[move]) * lengths->from_row(0)[move];
  }
  return length * scale;
}

double StepCosts::of(std::span<const Cell> path) const {
  std::array<Stretch, 16> counts{};
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Move move = move_between(path[i - 1], path[i]);
    counts[move] = {move, counts[move].steps + 1};
  }
  return of(counts);
}

double StepCosts::knight(Cell from, Move move) const {
  const auto [near, far] = cells_beside(move);
  const CellId left = shape.id(from);
  const CellId entered = shape.id(moved(from, move));
  const CellId one = shape.id({from.x + near.x, from.y + near.y});
  const CellId other = shape.id({from.x + far.x, from.y + far.y});
  const double half = lengths->from_row(from.y)[move] / 2;
  const double midway = (heights.at(one, 0) + heights.at(other, 0)) / 2;
  const double walked = walking_cost(walk, half, (midway - heights.at(left, 0)) * z_scale) +
                        walking_cost(walk, half, (heights.at(entered, 0) - midway) * z_scale);
  const double ends = charges.at(left, 1) + charges.at(entered, 1);
  return charged(walked, (ends + (charges.at(one, 1) + charges.at(other, 1))) / 4);
}

}  // namespace wayfield::detail
