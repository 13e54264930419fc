#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "model/walk.hpp"

namespace wayfield::detail::eikonal {

/// How a leg is priced where it is too steep.
enum class Gait : std::uint8_t {
  zigzag,    ///< As the switchbacks that could stand in for it.
  straight,  ///< As it is, so that it is barred beyond a limit.
};

/// What a little more length or rise would add to the cost of a leg. As that cost is convex and
/// grows in step with the leg, a leg's own tariff gives its cost, and any other gives less.
struct Tariff {
  double per_length = 0;
  double per_rise = 0;

  [[nodiscard]] double operator()(double length, double rise) const {
    return per_length * length + per_rise * rise;
  }
  [[nodiscard]] Tariff toward(Tariff other, double share) const {
    return {per_length + share * (other.per_length - per_length),
            per_rise + share * (other.per_rise - per_rise)};
  }
};

/// What walking costs before it is charged, given that a walker may zigzag.
///
/// Switchbacks keep a leg's rise and add to its length. They are needed beyond a limit, and they
/// pay beyond the grade at which a walk gains height most cheaply. So a leg costs what it would if
/// it were just long enough for the lesser of those grades. That cost is convex in the leg, which
/// Tobler's and Naismith's rules alone are not.
class Pace {
 public:
  /// The prices of rise on the two sides of a slope where the cost has a kink, or some of those.
  struct Jump {
    double from = 0;
    double to = 0;
    double share = 0;  ///< Of the whole jump, if this is a part.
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
    return tariff(length, rise)(length, rise);
  }
  [[nodiscard]] Tariff tariff(double length, double rise) const {
    const double per_rise = rise > 0 ? per_up_ : -per_down_;
    if (rise * per_rise > length) return {0, rise > 0 ? zigzag_up_ : zigzag_down_};
    if (walk_ == Walk::distance) return {1, 0};
    if (walk_ == Walk::naismith) return {kNaismithPace, rise > 0 ? kNaismithUp : kNaismithDown};
    const double slope = rise / std::max(length, 1e-300);
    const double steepness = slope > kToblerBestSlope ? kToblerSteepness : -kToblerSteepness;
    const double pace = tobler(steepness * (slope - kToblerBestSlope));
    return {pace * (1 - steepness * slope), pace * steepness};
  }
  /// Between two prices of rise, the widest stretch over which that price jumps at a single slope.
  [[nodiscard]] Jump widest_jump(double low, double high) const {
    Jump widest{low, low};
    for (const Jump jump : jumps_) {
      const Jump part{std::max(jump.from, low), std::min(jump.to, high)};
      if (part.to - part.from <= widest.to - widest.from) continue;
      widest = {part.from, part.to, (part.to - part.from) / (jump.to - jump.from)};
    }
    return widest;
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
  double zigzag_up_ = 0;  ///< What switchbacks cost for a unit of rise.
  double zigzag_down_ = 0;
  std::array<Jump, 3> jumps_{};  ///< Where switchbacks begin on each side, and at the walk's kink.
};

}  // namespace wayfield::detail::eikonal
