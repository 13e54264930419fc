#pragma once

#include <vector>

#include "wayfield/cell.hpp"

namespace wayfield::detail {

/// The squared distance along a line of cells to the nearest of some points beside it. That is the
/// lower envelope of their parabolas, as in Felzenszwalb and Huttenlocher, "Distance Transforms of
/// Sampled Functions" (2012).
class Envelope {
 public:
  /// Forgets every point. The cells are so far apart.
  void clear(double pitch) {
    scale_ = pitch * pitch;
    parabolas_.clear();
    lowest_ = 0;
  }

  /// A point beside a later cell than the last, whose squared distance from the line is `lift`.
  void add(int cell, double lift) {
    Parabola added{cell, lift, -kInfinity};
    for (; !parabolas_.empty(); parabolas_.pop_back()) {
      const Parabola& last = parabolas_.back();
      added.lowest_from =
          ((lift - last.lift) / (scale_ * (cell - last.cell)) + (cell + last.cell)) / 2;
      if (added.lowest_from > last.lowest_from) break;
    }
    parabolas_.push_back(added);
  }

  /// Once all are added, and for the cells in their order.
  [[nodiscard]] double at(int cell) {
    if (parabolas_.empty()) return kInfinity;
    while (lowest_ + 1 < parabolas_.size() && parabolas_[lowest_ + 1].lowest_from < cell) ++lowest_;
    const double across = cell - parabolas_[lowest_].cell;
    return across * across * scale_ + parabolas_[lowest_].lift;
  }

 private:
  struct Parabola {
    int cell;
    double lift;
    double lowest_from;  ///< Where it passes under the one before.
  };

  std::vector<Parabola> parabolas_;
  std::size_t lowest_ = 0;
  double scale_ = 1;
};

}  // namespace wayfield::detail
