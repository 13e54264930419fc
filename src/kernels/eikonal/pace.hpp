#pragma once

#include <algorithm>
#include <cmath>

#include "model/walk.hpp"

namespace wayfield::detail::eikonal {

/// How a leg is priced where it is too steep.
enum class Gait : std::uint8_t {
  zigzag,    ///< As the switchbacks that could stand in for it.
  straight,  ///< As it is, so that it is barred beyond a limit.
};

/// What walking costs before it is charged, given that a walker may zigzag.
///
/// Switchbacks keep a leg's rise and add to its length. They are needed beyond a limit, and they
/// pay beyond the grade at which a walk gains height most cheaply. So a leg costs what it would if
/// it were just long enough for the lesser of those grades. That cost is convex in the leg, which
/// Tobler's and Naismith's rules alone are not.
class Pace {
 public:
  /// A cost, and how fast it changes.
  struct Sloped {
    double value;
    double rate;
  };

  Pace() = default;
  /// The limits are in percent.
  Pace(Walk walk, double max_uphill, double max_downhill);

  /// The steepest slope that is worth walking straight, up (above 0) or down (below).
  [[nodiscard]] double steepest(bool up) const { return up ? best_up_ : -best_down_; }
  /// Whether a limit is so near 0 that switchbacks are no way round it.
  [[nodiscard]] bool bars() const { return std::min(most_up_, most_down_) < kLeastGrade; }

  [[nodiscard]] bool zigzags(double length, double rise) const {
    return std::max(rise * per_up_, -rise * per_down_) > length;
  }

  /// With switchbacks, but without regard to a limit that `bars`.
  [[nodiscard]] double operator()(double length, double rise) const {
    return (*this)({length, 0}, {rise, 0}).value;
  }
  [[nodiscard]] Sloped operator()(Sloped length, Sloped rise) const {
    const double per_rise = rise.value > 0 ? per_up_ : -per_down_;
    if (rise.value * per_rise > length.value)
      length = {rise.value * per_rise, rise.rate * per_rise};
    if (walk_ == Walk::distance) return length;
    if (walk_ == Walk::naismith) {
      const double climb = rise.value > 0 ? kNaismithUp : kNaismithDown;
      return {kNaismithPace * length.value + climb * rise.value,
              kNaismithPace * length.rate + climb * rise.rate};
    }
    const double slope = rise.value / std::max(length.value, 1e-300);
    const double steepness = slope > kToblerBestSlope ? kToblerSteepness : -kToblerSteepness;
    const double pace = tobler(steepness * (slope - kToblerBestSlope));
    return {pace * length.value,
            pace * (length.rate + steepness * (rise.rate - slope * length.rate))};
  }

  /// The cost of a unit of length, along which the slope changes evenly from one value to another.
  [[nodiscard]] double mean(double first, double last, Gait gait) const;

 private:
  static constexpr double kLeastGrade = 1e-4;

  /// By Taylor's series, which is within 1e-7 up to the steepest slope that is walked straight.
  static double tobler(double power) {
    constexpr double kMiddle = 0.6;
    constexpr double kAtMiddle = kToblerBestPace * 1.8221188003905089;
    const double x = power - kMiddle;
    const double square = x * x;
    const double low = (1 + x) + square * (1. / 2 + x * (1. / 6));
    const double high =
        (1. / 24 + x * (1. / 120)) + square * (1. / 720 + x * (1. / 5040) + square * (1. / 40320));
    return kAtMiddle * (low + square * square * high);
  }

  Walk walk_ = Walk::distance;
  double most_up_ = kInfinity;
  double most_down_ = kInfinity;
  double best_up_ = kInfinity;
  double best_down_ = kInfinity;
  double per_up_ = 0;  ///< The least length for a unit of rise.
  double per_down_ = 0;
};

}  // namespace wayfield::detail::eikonal
