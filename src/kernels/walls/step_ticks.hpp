#pragma once

#include <array>

#include "kernels/walls/ticks.hpp"

namespace wayfield::detail {

/// Prices steps in ticks where cells may be oblong, or differ in their charge. A step east at the
/// common charge is `kStraightTicks`. Each price is rounded once, so equal ways still tie exactly.
///
/// Where cells are nearly free, a few ticks of each step stand for its length and are never scaled.
/// So no step is free, and of equally cheap ways the shortest wins.
class StepTicks {
 public:
  using ByMove = std::array<Ticks, 8>;
  /// No charge, or side of a cell, that is a smaller share of another is counted finely enough.
  static constexpr double kLeastShare = 1.0 / 32;

  StepTicks() = default;
  explicit StepTicks(Model& model);

  /// Whether the model's steps can be priced so, with no sum overflowing.
  [[nodiscard]] static bool suits(Model& model);

  [[nodiscard]] const ByMove& common() const { return common_; }
  [[nodiscard]] Ticks at_charge(Move move, double charge) const {
    constexpr Ticks kGrain = kSpareBits + 1;
    const double grains = double(std::int64_t((common_[move] - for_length_[move]) / kGrain));
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround is a call.
    return Ticks(std::int64_t(grains * (charge / common_charge) + 0.5)) * kGrain +
           for_length_[move];
  }

  double common_charge = 1;  ///< As in `StepCosts::charges`, which may be absent.
  double unit = 1;           ///< The cost of a tick.
  bool nearly_free = false;  ///< Some cell's charge is under `kLeastShare` of the common one.

 private:
  ByMove common_{};
  ByMove for_length_{};
};

}  // namespace wayfield::detail
