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
  for (int cell = 0; cell < side * side; ++cell)
    values.push_back(formula(cell % side, cell / side));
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
