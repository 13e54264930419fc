#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "grid/grid_data.hpp"

namespace wayfield::detail {

/// The rises that a step of one length may have, in the layer's own units and precision. The limits
/// are inclusive, so each height is given the half unit in its last place that rounding may have
/// cost it: 0.1 to 0.3 passes a limit of 0.2.
template <class T>
class Rises {
 public:
  Rises(const Rules& rules, double length, bool backward)
      : up_(limit(rules, rules.max_climb, rules.max_uphill, length)),
        down_(limit(rules, rules.max_drop, rules.max_downhill, length)) {
    if (backward) std::swap(up_, down_);
  }

  [[nodiscard]] bool allow(T from, T to) const {
    const T slack = (std::abs(from) + std::abs(to)) * (kEpsilon / 2);
    return (to - from <= up_ + slack) & (from - to <= down_ + slack);
  }

 private:
  static constexpr T kEpsilon = std::numeric_limits<T>::epsilon();

  static T limit(const Rules& rules, double rise, double grade, double length) {
    const double most = std::min(rise, grade / 100 * length) / rules.z_scale * (1 + 4.0 * kEpsilon);
    return most < std::numeric_limits<T>::max() ? T(most) : std::numeric_limits<T>::infinity();
  }

  T up_;
  T down_;
};

/// Whether the limits allow one cell's move, which has that offset and length and ends on the map.
/// Backward, the step is from the move's end.
[[nodiscard]] inline bool heights_allow(const GridData& grid, const Rules& rules, Cell from,
                                        Move move, Cell by, double length, bool backward) {
  bool allowed = true;
  LayerView(grid.heights).visit([&]<class T>(const T* heights) {
    const auto at = [&](Cell offset) {
      return heights[grid.shape.id(grid.wrapped(from + offset))];
    };
    if (!is_knight(move)) {
      allowed = Rises<T>(rules, length, backward).allow(at({}), at(by));
      return;
    }
    const Rises<T> rises(rules, length / 2, backward);
    const T midway = (at(cells_beside(move)[0]) + at(cells_beside(move)[1])) / 2;
    allowed = rises.allow(at({}), midway) && rises.allow(midway, at(by));
  });
  return allowed;
}

}  // namespace wayfield::detail
