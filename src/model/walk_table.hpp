#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "model/walk.hpp"

namespace wayfield::detail {

/// `Rules::walk_table`, made ready to look up. The grades that it bars are limits of the `Model`,
/// so here a slope past either end costs what that end does.
class WalkTable {
 public:
  /// There are no rows, or they have been checked.
  explicit WalkTable(std::span<const GradeCost> rows);

  [[nodiscard]] bool empty() const { return knots_.empty(); }

  /// The cost of a unit of length. Even a slope that is not a number is safe.
  [[nodiscard]] double pace(double slope) const {
    slope = std::min(last_slope_, std::max(first_slope_, slope));
    const Knot* knot = &knots_[bins_[bin_of(slope)]];
    while (slope >= knot[1].slope) ++knot;
    return knot->cost + (knot[1].cost - knot->cost) * ((slope - knot->slope) * knot->per_slope);
  }

  [[nodiscard]] const WalkBound& bound() const { return bound_; }

 private:
  struct Knot {
    double slope;
    double cost;
    double per_slope = 0;  ///< The share of the way to the next knot that a unit of slope goes.
  };

  [[nodiscard]] std::size_t bin_of(double slope) const {
    return std::size_t(int((slope - first_slope_) * bins_per_slope_));
  }
  void find_bound();

  std::vector<Knot> knots_;  ///< In order; a last one at infinity ends every scan.
  /// For each of some equal spans of slope, a knot that is not past any slope in it.
  std::vector<std::uint32_t> bins_;
  double first_slope_ = 0;
  double last_slope_ = 0;
  double bins_per_slope_ = 0;
  WalkBound bound_{Walk::distance};
};

/// What a unit of length costs on level ground, by the walk of some rules.
[[nodiscard]] double level_pace(const Rules& rules);

}  // namespace wayfield::detail
