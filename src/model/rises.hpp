#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/compiler.hpp"
#include "grid/grid_data.hpp"

namespace wayfield::detail {

/// The rises that a step of one length may have, in the layer's own units and precision. The limits
/// are inclusive, so each height is given the half unit in its last place that rounding may have
/// cost it: 0.1 to 0.3 passes a limit of 0.2.
template <class T>
class Rises {
 public:
  /// For each part of a step of that length. Working out thirds rounds a height twice more.
  Rises(const Rules& rules, double length, int parts, bool backward)
      : up_(limit(rules, rules.max_climb, rules.max_uphill, length / parts)),
        down_(limit(rules, rules.max_drop, rules.max_downhill, length / parts)),
        rounding_(parts < 3 ? kEpsilon / 2 : kEpsilon * 3 / 2) {
    if (backward) std::swap(up_, down_);
  }

  [[nodiscard]] bool allow(T from, T to) const {
    const T slack = (std::abs(from) + std::abs(to)) * rounding_;
    return (to - from <= up_ + slack) & (from - to <= down_ + slack);
  }

  /// Whether every part of a move is allowed. `at(offset)` is the height of a cell.
  template <int kParts>
  [[nodiscard]] WAYFIELD_INLINE bool allow_parts(const Crossing& line, Cell by,
                                                 const auto& at) const {
    const auto cut = [&](std::size_t number) {
      const auto [near, far] = line.all_cuts[number].cells;
      return height_at_cut(kParts, at(near), at(far));
    };
    if constexpr (kParts == 1) return allow(at({}), at(by));
    const T first = cut(0);
    const T last = kParts == 2 ? first : cut(1);
    return (int(allow(at({}), first)) & int(kParts == 2 || allow(first, last)) &
            int(allow(last, at(by)))) != 0;
  }

 private:
  static constexpr T kEpsilon = std::numeric_limits<T>::epsilon();

  static T limit(const Rules& rules, double rise, double grade, double length) {
    // A table of grades may leave out level ground, and a limit is then below 0.
    const double most = std::min(rise, grade / 100 * length) / rules.z_scale *
                        (1 + (grade < 0 ? -4.0 : 4.0) * kEpsilon);
    return T(std::abs(most) < std::numeric_limits<T>::max() ? most : most * kInfinity);
  }

  T up_;
  T down_;
  T rounding_;
};

/// Calls `use` with the number of parts of any move or leap, as a constant.
WAYFIELD_INLINE void with_parts_of(Move move, const auto& use) {
  if (!crosses_cells(move)) return use(std::integral_constant<int, 1>());
  is_knight(move) ? use(std::integral_constant<int, 2>()) : use(std::integral_constant<int, 3>());
}

/// Whether the limits allow one cell's move, which has that offset and length and ends on the map.
/// Backward, the step is from the move's end.
[[nodiscard]] inline bool heights_allow(const GridData& grid, const Rules& rules, Cell from,
                                        Move move, Cell by, double length, bool backward) {
  bool allowed = true;
  LayerView(grid.heights).visit([&]<class T>(const T* heights) {
    const auto at = [&](Cell offset) {
      return heights[grid.shape.id(grid.wrapped(from + offset))];
    };
    with_parts_of(move, [&]<int kParts>(std::integral_constant<int, kParts>) {
      allowed = Rises<T>(rules, length, kParts, backward)
                    .template allow_parts<kParts>(kCrossings[kParts == 1 ? 0 : move], by, at);
    });
  });
  return allowed;
}

}  // namespace wayfield::detail
