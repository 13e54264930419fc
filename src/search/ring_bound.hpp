#pragma once

#include <algorithm>
#include <array>

#include "search/kernel.hpp"

namespace wayfield::detail {

/// What dear ground around the goals adds to any route. A route must cross each square ring of
/// cells about their box, and pays there no less than the ring's cheapest cell does. Without this,
/// a goal inside a swamp has a search flood all the cheap ground beside it.
class RingBound {
 public:
  /// Always 0.
  RingBound() = default;
  /// It is 0 unless every step is to a neighbour, and is priced by its length and charges alone.
  RingBound(Model& model, const Task& task);

  /// Beyond the least charge, from a cell that is so many columns and rows from the box.
  [[nodiscard]] double operator()(Cell gap) const {
    return excess_[std::size_t(std::min(std::max(gap.x, gap.y), kRings))];
  }
  /// Whether no ring has become cheaper since another bound was made for the same task.
  [[nodiscard]] bool upholds(const RingBound& earlier) const;

 private:
  static constexpr int kRings = 24;

  std::array<double, kRings + 1> excess_{};
};

}  // namespace wayfield::detail
