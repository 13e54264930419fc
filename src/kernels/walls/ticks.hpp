#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "model/model.hpp"

namespace wayfield::detail {

/// A length on walls alone, as a whole number, so that equal paths tie exactly. The longest path
/// fits in 62 bits, and the low 4 bits are always 0.
using Ticks = std::uint64_t;
inline constexpr int kStraightBits = 30;
inline constexpr Ticks kStraightTicks = Ticks{1} << kStraightBits;
inline constexpr Ticks kSpareBits = 15;
inline constexpr Ticks kLeastDiagonalTicks = kStraightTicks + kSpareBits + 1;
inline constexpr Ticks kNoBound = Ticks{1} << 62;

/// Within 2e-8 of its true length. It is kept strictly between one straight step and two, which
/// canonical paths rely on, and which makes the route with fewest diagonals win a tie at a
/// `diagonal_cost` of 1. With 4 moves it is just those two steps, and on hexagons one.
[[nodiscard]] inline Ticks diagonal_ticks(const Rules& rules) {
  if (rules.moves == 4) return 2 * kStraightTicks;
  if (rules.moves == 6) return kStraightTicks;
  constexpr Ticks kGrain = kSpareBits + 1;
  const double grains = rules.diagonal_cost.value_or(std::numbers::sqrt2) * kStraightTicks / kGrain;
  return std::clamp(Ticks(std::llround(grains)) * kGrain, kLeastDiagonalTicks,
                    2 * kStraightTicks - kGrain);
}

/// A link's cost, of which the model has said that it counts in steps.
[[nodiscard]] inline Ticks link_ticks(double cost, double straight) {
  constexpr Ticks kGrain = kSpareBits + 1;
  return Ticks(std::llround(cost / straight * kStraightTicks / kGrain)) * kGrain;
}

/// The length of the shortest way across so many columns and rows of open ground.
[[nodiscard]] inline Ticks ticks_across(Cell gap, Ticks diagonal) {
  return Ticks(std::max(gap.x, gap.y)) * kStraightTicks +
         Ticks(std::min(gap.x, gap.y)) * (diagonal - kStraightTicks);
}

/// The true cost of a way of so many ticks and steps, which together tell how many are diagonal.
[[nodiscard]] inline double cost_of_ticks(Model& model, Ticks ticks, std::size_t steps) {
  const Ticks diagonals =
      (ticks - steps * kStraightTicks) / (diagonal_ticks(model.rules()) - kStraightTicks);
  return model.step_costs().of(
      std::array<Stretch, 2>{{{kEast, int(steps - diagonals)}, {1, int(diagonals)}}});
}

}  // namespace wayfield::detail
