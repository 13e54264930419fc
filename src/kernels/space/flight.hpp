#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "lattice/voxel_metric.hpp"

namespace wayfield::detail::space {

/// Costs are whole numbers, so that the same steps cost the same in any order, and ties are true.
using Ticks = std::int64_t;
/// The cheapest move's.
inline constexpr Ticks kStepTicks = Ticks{1} << 32;
/// No search here goes past this cost, since a double holds only four times as much exactly.
inline constexpr Ticks kHorizon = Ticks{1} << 51;

[[nodiscard]] constexpr Voxel operator+(Voxel a, Voxel b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
[[nodiscard]] constexpr Voxel operator-(Voxel a, Voxel b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline constexpr auto kOffsets = [] {
  std::array<Voxel, kCubeBits> offsets{};
  for (unsigned bit = 0; bit < kCubeBits; ++bit) offsets[bit] = cube_offset(bit);
  return offsets;
}();

/// The moves of a search through a volume whose cells all have one charge, priced in ticks. A move
/// is named by its bit in a `Cube`.
class Flight {
 public:
  /// Backward, each move stands for its reverse. The charge is not 0.
  Flight(const VoxelMoves& given, double charge, bool backward);

  [[nodiscard]] Cube moves() const { return moves_; }
  [[nodiscard]] CutCorners corners() const { return corners_; }
  [[nodiscard]] Ticks price(unsigned move) const { return prices_[move]; }
  /// At most twice the horizon.
  [[nodiscard]] Ticks ticks_of(double cost) const;
  /// Whether a way across a volume of this size ends before the horizon.
  [[nodiscard]] bool spans(Voxel size) const;

  /// The least cost of going so far through empty space; or less, if some moves are barred.
  [[nodiscard]] Ticks across(Voxel by) const {
    const int rise = by.z * up_;
    return std::max(Ticks(metric_({by.x, by.y, rise})), std::abs(rise) * least_vertical_[rise > 0]);
  }

  /// The legal moves that a canonical route may take after `last`, which is the middle at a start.
  /// Any other leads to a voxel that the one before reaches more cheaply by another way, or as
  /// cheaply with its diagonals sooner. This is the ordering of Sturtevant and Rabin, "Canonical
  /// Orderings on Grids" (2016), worked out from the prices.
  [[nodiscard]] Cube after(unsigned last, Cube open) const {
    if (open == kAllOpen) return natural_[last];
    Cube next = natural_[last];
    for (unsigned move = 0; move < kLanes; ++move) {
      next |= (bypasses_[last][move] & ~open) != 0 ? kBits[move] : 0;
    }
    return next & cube_allows(open, corners_);
  }

 private:
  static constexpr Cube kAllOpen = (1U << kCubeBits) - 1;
  static constexpr unsigned kLanes = 32;
  static constexpr auto kBits = [] {
    std::array<Cube, kLanes> bits{};
    for (unsigned bit = 0; bit < kLanes; ++bit) bits[bit] = 1U << bit;
    return bits;
  }();

  /// The voxels of a cube that must be open for a way round its middle to replace two moves.
  [[nodiscard]] Cube bypass(unsigned last, unsigned next) const;

  CutCorners corners_;
  Cube moves_;
  double tick_ = kInfinity;
  std::array<Ticks, kCubeBits> prices_{};

  int up_;              ///< The z of a move that stands for a climb.
  VoxelMetric metric_;  ///< In ticks.
  /// The least price of a drop and of a climb that are not barred.
  std::array<Ticks, 2> least_vertical_{};

  std::array<Cube, kCubeBits> natural_{};
  std::array<std::array<Cube, kLanes>, kCubeBits> bypasses_{};
};

}  // namespace wayfield::detail::space
