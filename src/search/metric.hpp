#pragma once

#include <algorithm>
#include <cmath>

#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// The least cost of crossing so many columns and rows of open ground, in doubled coordinates. It
/// is Manhattan on 4 moves, octile on 8 and Euclidean on more, and counts the steps on hexagons.
template <class T>
struct MetricOf {
  T per_column = 0;
  T per_row = 0;
  T diagonal_saving = 0;
  bool euclidean = false;

  /// Unless it is Euclidean.
  [[nodiscard]] T by_steps(auto columns, auto rows) const {
    return columns * per_column + rows * per_row - std::min(columns, rows) * diagonal_saving;
  }
  [[nodiscard]] T operator()(auto columns, auto rows) const {
    if (!euclidean) return by_steps(columns, rows);
    const T across = columns * per_column;
    const T down = rows * per_row;
    return std::sqrt(across * across + down * down);
  }
};
using Metric = MetricOf<double>;

/// Where straight steps cost so much, and on squares a diagonal one costs `diagonal`.
[[nodiscard]] inline Metric metric_of_steps(Hex hex, CellSize straight, double diagonal) {
  const auto [x, y] = straight;
  if (hex == Hex::none) return {x, y, x + y - diagonal};
  return shoves_rows(hex) ? Metric{x / 2, x, x / 2} : Metric{x, x / 2, x / 2};
}

/// For the moves and leaps of some rules, where no unit of length costs under `per_length`.
[[nodiscard]] Metric metric_of(const Lattice& lattice, const Rules& rules, double per_length);

}  // namespace wayfield::detail
