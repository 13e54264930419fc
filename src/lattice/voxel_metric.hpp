#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "lattice/voxel_moves.hpp"

namespace wayfield::detail {

/// The least cost of a flight through empty space. It is exact for 6, 18 and 26 moves, cells of
/// unequal sides and a `climb_cost`, and so it is a consistent estimate. It leaves out the limits
/// on climbs and grades.
class VoxelMetric {
 public:
  /// Always 0.
  VoxelMetric() = default;
  /// A unit of length costs `per_length`, and each floor that is gained adds `per_floor`. That is
  /// the toll of a move up, unless something else may carry the agent up for less.
  VoxelMetric(const VoxelMoves& moves, double per_length, double per_floor)
      : axes_(moves.axes), per_floor_(per_floor) {
    const auto price = [&](Voxel by) { return moves.lengths[cube_bit(by)] * per_length; };
    along_ = {price({1, 0, 0}), price({0, 1, 0}), price({0, 0, 1})};
    across_ = {price({0, 1, 1}), price({1, 0, 1}), price({1, 1, 0})};
    corner_ = price({1, 1, 1});
  }

  /// For an offset in the direction of travel.
  [[nodiscard]] double operator()(Voxel by) const {
    const Counts steps{std::abs(by.x), std::abs(by.y), std::abs(by.z)};
    const double flown = axes_ == 3   ? by_corners(steps)
                         : axes_ == 2 ? by_edges(steps)
                                      : sum(along_, steps);
    return flown + std::max(by.z, 0) * per_floor_;
  }

 private:
  using Counts = std::array<int, 3>;
  using Prices = std::array<double, 3>;

  static double sum(const Prices& prices, Counts steps) {
    return steps[0] * prices[0] + steps[1] * prices[1] + steps[2] * prices[2];
  }

  /// Each step goes along every axis that is left.
  [[nodiscard]] double by_corners(Counts steps) const {
    const auto [x, y, z] = steps;
    const int all = std::min({x, y, z});
    const Counts pairs{std::min(y, z) - all, std::min(x, z) - all, std::min(x, y) - all};
    const Counts alone{std::max(x - std::max(y, z), 0), std::max(y - std::max(x, z), 0),
                       std::max(z - std::max(x, y), 0)};
    return all * corner_ + sum(across_, pairs) + sum(along_, alone);
  }

  /// Pairing the axes up is a linear programme, and this tries its vertices: either one pair takes
  /// all that it can, or no step is left alone. Of an odd number of steps, one always is.
  [[nodiscard]] double by_edges(Counts steps) const {
    const int total = steps[0] + steps[1] + steps[2];
    double least = kInfinity;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const std::size_t one = (axis + 1) % 3;
      const std::size_t other = (axis + 2) % 3;
      Counts pairs{};
      const auto offer = [&] {
        const Counts alone{steps[0] - pairs[1] - pairs[2], steps[1] - pairs[0] - pairs[2],
                           steps[2] - pairs[0] - pairs[1]};
        least = std::min(least, sum(across_, pairs) + sum(along_, alone));
      };
      pairs[axis] = std::min(steps[one], steps[other]);
      pairs[other] = std::min(steps[one] - pairs[axis], steps[axis]);
      pairs[one] = std::min(steps[other] - pairs[axis], steps[axis]);
      offer();
      pairs = {total / 2 - steps[0], total / 2 - steps[1], total / 2 - steps[2]};
      pairs[axis] += total % 2;
      if (std::ranges::min(pairs) >= 0) offer();
    }
    return least;
  }

  int axes_ = 1;
  double per_floor_ = 0;
  Prices along_{};   ///< Of a step along each axis.
  Prices across_{};  ///< Of a step along the other two.
  double corner_ = 0;
};

/// The least block that holds some cells, of which there is at least one.
[[nodiscard]] inline Cuboid block_of(const Lattice& lattice, std::span<const Cell> cells) {
  Voxel low = lattice.voxel_of(cells.front());
  Voxel high = low;
  for (const Cell cell : cells) {
    const auto [x, y, z] = lattice.voxel_of(cell);
    low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
    high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
  }
  return {low.x, low.y, low.z, high.x - low.x + 1, high.y - low.y + 1, high.z - low.z + 1};
}

/// From a voxel to the nearest part of a block.
[[nodiscard]] constexpr Voxel offset_to(Cuboid block, Voxel from) {
  const auto gap = [](int at, int first, int count) {
    return std::clamp(at, first, first + count - 1) - at;
  };
  return {gap(from.x, block.x, block.width), gap(from.y, block.y, block.height),
          gap(from.z, block.z, block.depth)};
}

}  // namespace wayfield::detail
