#pragma once

#include <algorithm>
#include <cmath>

#include "wayfield/rules.hpp"

namespace wayfield::detail {

// Tobler, "Three Presentations on Geographical Analysis and Modeling" (1993).
inline constexpr double kToblerBestPace = 0.6;  // Seconds a metre: 6 km/h.
inline constexpr double kToblerSteepness = 3.5;
inline constexpr double kToblerBestSlope = -0.05;

// Naismith's rule with Langmuir's corrections, as GRASS's r.walk has it.
inline constexpr double kNaismithPace = 0.72;
inline constexpr double kNaismithUp = 6;
inline constexpr double kNaismithDown = 1.9998;
inline constexpr double kNaismithSteepSlope = -0.2125;

/// What a step costs before it is charged.
[[nodiscard]] inline double walking_cost(Walk walk, double length, double rise) {
  const double slope = rise / length;
  if (walk == Walk::tobler) {
    return length * kToblerBestPace *
           std::exp(kToblerSteepness * std::abs(slope - kToblerBestSlope));
  }
  if (walk == Walk::naismith) {
    const double down = slope < kNaismithSteepSlope ? -kNaismithDown : kNaismithDown;
    return kNaismithPace * length + rise * (rise >= 0 ? kNaismithUp : down);
  }
  return length;
}

/// Straight lines under a walk's cost. Each holds for every step, and is linear, so it holds for a
/// whole route too, given only its least length and its rise from end to end.
struct WalkBound {
  double best_pace = 1;  ///< On the kindest slope.
  double level_pace = 1;
  double uphill = 0;    ///< For each unit of rise.
  double downhill = 0;  ///< The same, for a rise below 0.

  explicit WalkBound(Walk walk) : level_pace(walking_cost(walk, 1, 0)) {
    if (walk == Walk::tobler) {
      best_pace = kToblerBestPace;
      uphill = downhill = level_pace * kToblerSteepness;  // The tangent on level ground.
    } else if (walk == Walk::naismith) {
      best_pace = kNaismithPace + kNaismithSteepSlope * kNaismithDown;
      uphill = kNaismithUp;
      downhill = kNaismithDown;
    }
  }

  [[nodiscard]] double operator()(double length, double rise) const {
    return std::max(best_pace * length,
                    level_pace * length + std::max(uphill * rise, downhill * rise));
  }
};

}  // namespace wayfield::detail
