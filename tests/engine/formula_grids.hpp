#pragma once

// Square grids whose costs or heights follow a formula.

#include <functional>
#include <vector>

#include "wayfield/wayfield.hpp"

namespace wayfield::test {

using Formula = std::function<double(double x, double y)>;

inline constexpr int kSquare = 61;
inline constexpr Cell kMiddle{30, 30};
inline const Rules kTrue{.moves = kAnyAngle};

inline std::vector<double> sampled(const Formula& formula, int side = kSquare) {
  std::vector<double> values;
  values.reserve(std::size_t(side) * std::size_t(side));
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) values.push_back(formula(x, y));
  }
  return values;
}
inline Grid cost_grid(const Formula& cost, int side = kSquare) {
  return Grid({.width = side, .height = side, .costs = sampled(cost, side)});
}
inline Grid height_grid(const Formula& height) {
  return Grid(
      {.width = kSquare, .height = kSquare, .heights = sampled(height), .cell_sizes = {{30, 30}}});
}

/// Even costs, but for one far cheap cell, which keeps the searches for plain walls out of it.
inline double nearly_even(double x, double y) { return x + y == 0 ? 0.9999999 : 1; }

}  // namespace wayfield::test
