#pragma once

#include <algorithm>
#include <cmath>

#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// A point or an offset, in cells unless something says otherwise.
struct Vec {
  double x = 0;
  double y = 0;

  friend Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
  /// In the map's units.
  friend Vec operator*(Vec a, CellSize size) { return {a.x * size.x, a.y * size.y}; }
  friend bool operator==(Vec, Vec) = default;
};

[[nodiscard]] inline Vec vec(Cell cell) { return {double(cell.x), double(cell.y)}; }
[[nodiscard]] inline Vec vec(Point point) { return {point.x, point.y}; }
[[nodiscard]] inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
/// Above 0 if `b` points clockwise of `a`, as the map is drawn.
[[nodiscard]] inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline double norm(Vec a) { return std::sqrt(dot(a, a)); }
/// The greater of its columns and its rows.
[[nodiscard]] inline double span(Vec a) { return std::max(std::abs(a.x), std::abs(a.y)); }

[[nodiscard]] inline Cell cell_under(Vec point) {
  return {int(std::floor(point.x + 0.5)), int(std::floor(point.y + 0.5))};
}

/// The nearest point of a cell's square.
[[nodiscard]] inline Vec kept_in(Cell cell, Vec point) {
  return {std::clamp(point.x, cell.x - 0.5, cell.x + 0.5),
          std::clamp(point.y, cell.y - 0.5, cell.y + 0.5)};
}

}  // namespace wayfield::detail
