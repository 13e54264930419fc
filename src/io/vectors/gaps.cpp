// The heights of reopened cells that no line's deck spans. They solve Laplace's equation, which
// stretches a surface between the banks with no hump or dip of its own. The solver is that of
// Hestenes and Stiefel, "Methods of conjugate gradients for solving linear systems" (1952).

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "io/vectors/bridges.hpp"

namespace wayfield::io {
namespace {

/// A reopened cell, and what lies on its four sides.
struct GapCell {
  std::size_t cell;
  std::array<std::uint32_t, 4> others{};  ///< The positions of those that are reopened too.
  std::uint8_t other_count = 0;
  std::uint8_t bank_count = 0;
  double bank_sum = 0;  ///< Of the heights of those that were open.

  [[nodiscard]] std::span<const std::uint32_t> joined() const {
    return std::span(others).first(other_count);
  }
  /// Its count of open sides times its own height, less the heights of the `others`.
  [[nodiscard]] double imbalance(double own, const std::vector<double>& heights) const {
    double sum = own * (other_count + bank_count);
    for (const std::uint32_t other : joined()) sum -= heights[other];
    return sum;
  }
};

std::vector<GapCell> gap_cells(const BurntCells& cells) {
  std::vector<GapCell> gap;
  for (std::size_t i = 0, end = cells.index_of({0, cells.layers().height}); i < end; ++i) {
    if (cells.is_reopened(i)) gap.push_back({i});
  }
  for (GapCell& own : gap) {
    const auto [x, y] = cells.cell_of(own.cell);
    for (const Cell side : {Cell{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
      if (!cells.contains(side)) continue;
      const std::size_t index = cells.index_of(side);
      if (cells.is_reopened(index)) {
        const auto other = std::ranges::lower_bound(gap, index, {}, &GapCell::cell);
        own.others[own.other_count++] = static_cast<std::uint32_t>(other - gap.begin());
      } else if (!cells.is_blocked(index)) {
        own.bank_sum += cells.height(index);
        ++own.bank_count;
      }
    }
  }
  return gap;
}

/// The height of each cell's nearest bank, or NaN where it is joined to none.
std::vector<double> heights_of_banks(const std::vector<GapCell>& gap) {
  std::vector<double> heights(gap.size(), NAN);
  std::vector<std::uint32_t> queue;
  for (std::uint32_t i = 0; i < gap.size(); ++i) {
    if (gap[i].bank_count == 0) continue;
    heights[i] = gap[i].bank_sum / gap[i].bank_count;
    queue.push_back(i);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::uint32_t other : gap[queue[next]].joined()) {
      if (!std::isnan(heights[other])) continue;
      heights[other] = heights[queue[next]];
      queue.push_back(other);
    }
  }
  return heights;
}

void stretch_between_banks(const std::vector<GapCell>& gap, std::vector<double>& heights) {
  constexpr double kSettled = 1e-16;
  // A gap of millions of cells is only smoothed, which takes seconds, since solving it takes hours.
  const std::size_t most_rounds = std::max<std::size_t>(50, 1'000'000'000 / gap.size());
  const auto dot = [](const std::vector<double>& one, const std::vector<double>& other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0);
  };
  std::vector<double> residual(gap.size());
  for (std::size_t i = 0; i < gap.size(); ++i) {
    if (std::isnan(heights[i])) continue;
    residual[i] = gap[i].bank_sum - gap[i].imbalance(heights[i], heights);
  }
  std::vector<double> direction = residual;
  std::vector<double> effect(gap.size());
  double error = dot(residual, residual);
  const double enough = kSettled * error;
  for (std::size_t round = 0; round < most_rounds && error > enough; ++round) {
    for (std::size_t i = 0; i < gap.size(); ++i) {
      effect[i] = gap[i].imbalance(direction[i], direction);
    }
    const double stride = error / dot(direction, effect);
    for (std::size_t i = 0; i < gap.size(); ++i) {
      heights[i] += stride * direction[i];
      residual[i] -= stride * effect[i];
    }
    const double earlier = std::exchange(error, dot(residual, residual));
    for (std::size_t i = 0; i < gap.size(); ++i) {
      direction[i] = residual[i] + error / earlier * direction[i];
    }
  }
}

}  // namespace

std::size_t span_gaps(BurntCells& cells) {
  const std::vector<GapCell> gap = gap_cells(cells);
  if (gap.empty()) return 0;
  std::vector<double> heights = heights_of_banks(gap);
  stretch_between_banks(gap, heights);
  std::size_t blocked = 0;
  for (std::size_t i = 0; i < gap.size(); ++i) {
    const double height = std::isnan(heights[i]) ? cells.height(gap[i].cell) : heights[i];
    cells.set_height(gap[i].cell, height);
    if (std::isfinite(height)) continue;
    cells.block(gap[i].cell);
    ++blocked;
  }
  return blocked;
}

}  // namespace wayfield::io
