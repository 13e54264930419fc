#pragma once

#include <numbers>

#include "kernels/tiles/lanes.hpp"
#include "model/walk_table.hpp"

// `walking_cost` for a vector of steps and for the steps back, which share most of the work.

namespace wayfield::detail {

template <class V>
struct BothWays {
  V there;
  V back;
};

template <class V>
WAYFIELD_INLINE BothWays<V> table_both_ways(const WalkTable& table, V length, V rise) {
  const V slope = rise / length;
  V there{};
  V back{};
  for (int lane = 0; lane < kLanesOf<V>; ++lane) {
    there[lane] = table.pace(slope[lane]);
    back[lane] = table.pace(-slope[lane]);
  }
  return {length * there, length * back};
}

/// `gentle` is the greatest drop that is not steep.
template <class V>
WAYFIELD_INLINE BothWays<V> naismith_both_ways(V length, V gentle, V rise) {
  const V size = magnitude(rise);
  const V level = kNaismithPace * length;
  const V up = level + size * kNaismithUp;
  const V descent = size * kNaismithDown;
  const V down = size > gentle ? level + descent : level - descent;
  return {rise < 0 ? down : up, rise < 0 ? up : down};
}

/// Within 1e-11 of the true cost. `per_rise` is `kToblerSteepness / length`.
template <class V>
WAYFIELD_INLINE BothWays<V> tobler_both_ways(V length, V per_rise, V rise) {
  using Words = Vector<std::int64_t, kLanesOf<V>>;
  constexpr double kOffset = -kToblerSteepness * kToblerBestSlope;
  constexpr double kExpOffset = 1.1912462166123581;
  constexpr double kOverflow = 710;
  // Adding this rounds to a whole number, and leaves that power of two's exponent in the low bits.
  constexpr double kRounder = 0x1.8p52 + 1023;

  // exp(power) = 2^n exp(rest), and exp(rest) = even + odd by Taylor's series.
  const V power = lesser(magnitude(rise) * per_rise, V{} + kOverflow);
  const V rounded = power * std::numbers::log2e + kRounder;
  const V rest = power - (rounded - kRounder) * std::numbers::ln2;
  const V square = rest * rest;
  const V even =
      1 + square * (1. / 2 + square * (1. / 24 + square * (1. / 720 + square * (1. / 40320))));
  const V odd =
      rest *
      (1 + square * (1. / 6 + square * (1. / 120 + square * (1. / 5040 + square * (1. / 362880)))));
  const V grown = (even + odd) * V(Words(rounded) << 52);

  const V level = length * (kToblerBestPace * kExpOffset);
  // Under the offset n is 0, so that exp(-power) = even - odd.
  const V up = level * grown;
  const V down = level * (power < kOffset ? even - odd : grown * (1 / (kExpOffset * kExpOffset)));
  return {rise < 0 ? down : up, rise < 0 ? up : down};
}

}  // namespace wayfield::detail
