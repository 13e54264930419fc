#pragma once

#include <algorithm>
#include <cmath>

#include "search/kernel.hpp"

namespace wayfield::detail {

/// A lower bound on the cost from a cell to the nearest goal: the way across open ground to the
/// goals' box, at the least charge, with the climb that cannot be avoided. It is consistent.
class Heuristic {
 public:
  /// Always 0.
  Heuristic() = default;
  /// On level ground, where crossing a cell costs so much each way.
  Heuristic(Rect box, CellSize per_cell, const Rules& rules);
  Heuristic(Model& model, const Task& task);

  /// Only where heights change no cost and there are no knight's moves.
  [[nodiscard]] double on_the_level(Cell cell) const {
    const Cell gap = gap_to(box_, cell);
    return gap.x * per_column_ + gap.y * per_row_ - std::min(gap.x, gap.y) * diagonal_saving_;
  }

  [[nodiscard]] double operator()(Cell cell) const {
    const double level = knights_ ? as_the_crow_flies(cell) : on_the_level(cell);
    if (!heights_) return sharpened(level, cell);
    return sharpened(walk_(level, (goal_height_ - heights_.at(shape_.id(cell), 0)) * per_rise_),
                     cell);
  }

  /// The greater of an estimate and the landmarks' bound, if there are any.
  [[nodiscard]] double sharpened(double estimate, Cell cell) const {
    return landmarks_ ? std::max(estimate, landmarks_(shape_.id(cell))) : estimate;
  }

 private:
  [[nodiscard]] double as_the_crow_flies(Cell cell) const {
    const Cell gap = gap_to(box_, cell);
    const double across = gap.x * per_column_;
    const double down = gap.y * per_row_;
    return std::sqrt(across * across + down * down);
  }

  Shape shape_;
  Rect box_;
  double per_column_ = 0;
  double per_row_ = 0;
  double diagonal_saving_ = 0;
  bool knights_ = false;
  LayerView heights_;
  WalkBound walk_{Walk::distance};
  double goal_height_ = 0;  ///< Of the goal that takes the least climbing.
  double per_rise_ = 0;     ///< Below 0 in a backward search.
  LandmarkBound landmarks_;
};

}  // namespace wayfield::detail
