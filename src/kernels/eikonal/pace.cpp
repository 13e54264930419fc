#include "kernels/eikonal/pace.hpp"

#include <utility>

namespace wayfield::detail::eikonal {

Pace::Pace(Walk walk, double max_uphill, double max_downhill)
    : walk_(walk), most_up_(max_uphill / 100), most_down_(max_downhill / 100) {
  const double up = walk == Walk::tobler ? 1 / kToblerSteepness : kInfinity;
  const double down = walk == Walk::naismith ? -kNaismithSteepSlope : up;
  best_up_ = most_up_ < kLeastGrade ? up : std::min(up, most_up_);
  best_down_ = most_down_ < kLeastGrade ? down : std::min(down, most_down_);
  per_up_ = 1 / best_up_;
  per_down_ = 1 / best_down_;
  // Just short of the grade itself, where Naismith's rule jumps.
  const auto at_grade = [&](double grade) {
    return std::abs(grade) < kInfinity ? walking_cost(walk, 1, grade * (1 - 1e-12)) / grade : 0;
  };
  zigzag_up_ = at_grade(best_up_);
  zigzag_down_ = at_grade(-best_down_);
  const auto per_rise = [&](double slope) { return tariff(1, slope).per_rise; };
  const double kink = walk == Walk::tobler ? kToblerBestSlope : 0;
  if (best_down_ < kInfinity) jumps_[0] = {zigzag_down_, per_rise(-best_down_ * (1 - 1e-9))};
  if (best_up_ < kInfinity) jumps_[1] = {per_rise(best_up_ * (1 - 1e-9)), zigzag_up_};
  jumps_[2] = {per_rise(kink - 1e-9), per_rise(kink + 1e-9)};
}

double Pace::mean(double first, double last, Gait gait) const {
  if (first > last) std::swap(first, last);
  const bool straight = gait == Gait::straight;
  const auto beyond = [&](double slope, double most) {
    return (straight || most < kLeastGrade) && slope > most * (1 + 1e-9) + 1e-12;
  };
  if (beyond(last, most_up_) || beyond(-first, most_down_)) return kInfinity;

  // Between the slopes at which its formula changes, a pace is linear or exponential.
  const auto between = [&](double low, double high) {
    const double slope = (low + high) / 2;
    const double pace = straight ? walking_cost(walk_, 1, slope) : (*this)(1, slope);
    const bool curved =
        walk_ == Walk::tobler && (straight || (slope > -best_down_ && slope < best_up_));
    if (!curved) return pace;
    const double half = kToblerSteepness * (high - low) / 2;
    const double square = half * half;
    return pace * (half > 0.25 ? std::sinh(half) / half : 1 + square / 6 + square * square / 120);
  };
  const double kink = walk_ == Walk::tobler ? kToblerBestSlope : 0;
  double sum = 0;
  double low = first;
  for (const double cut : {std::min(kink, -best_down_), std::max(kink, -best_down_), best_up_}) {
    if (cut <= low || cut >= last) continue;
    sum += (cut - low) * between(low, cut);
    low = cut;
  }
  if (low == first) return between(first, last);
  return (sum + (last - low) * between(low, last)) / (last - first);
}

}  // namespace wayfield::detail::eikonal
