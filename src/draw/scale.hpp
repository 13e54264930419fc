#pragma once

#include <string>
#include <vector>

#include "draw/colour.hpp"

namespace wayfield::draw {

/// The least of 1, 2 and 5 times a power of ten that is no less than `least`, which is above 0.
[[nodiscard]] double round_step(double least);

/// What the colours of a ramp stand for.
struct Scale {
  std::string name;
  const Ramp* ramp = nullptr;
  double low = 0;
  double high = 0;
  bool logarithmic = false;  ///< Then `low` is above 0, and less has its colour.

  /// From 0 at `low` to 1 at `high`.
  [[nodiscard]] double share_of(double value) const;
  [[nodiscard]] Colour colour_of(double value) const { return ramp->at(share_of(value)); }

  /// A round number that divides a linear scale into about ten parts, or 0 if it has no length.
  [[nodiscard]] double step() const;
  /// Round values, in order: on a linear scale, the multiples of `step`.
  [[nodiscard]] std::vector<double> ticks() const;
};

/// From the least to the greatest of the numbers; NaN is passed over.
[[nodiscard]] Scale linear_scale(std::string name, const Ramp& ramp,
                                 const std::vector<double>& values);
/// Logarithmic where the numbers span orders of magnitude, as costs often do.
[[nodiscard]] Scale fitted_scale(std::string name, const Ramp& ramp,
                                 const std::vector<double>& values);

}  // namespace wayfield::draw
