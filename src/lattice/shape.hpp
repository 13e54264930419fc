#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "wayfield/cell.hpp"

namespace wayfield::detail {

/// A cell's position in a layer: y * width + x. Grids hold at most 2^31 cells.
using CellId = std::uint32_t;

[[nodiscard]] constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr int modulo(int value, int period) {
  return (value % period + period) % period;
}
[[nodiscard]] constexpr int right(Rect area) { return area.x + area.width; }
[[nodiscard]] constexpr int bottom(Rect area) { return area.y + area.height; }

/// A grid's size, and the arithmetic between cells and their ids.
struct Shape {
  int width = 0;
  int height = 0;

  [[nodiscard]] std::size_t cells() const { return std::size_t(width) * std::size_t(height); }
  [[nodiscard]] Rect whole() const { return {0, 0, width, height}; }
  [[nodiscard]] bool contains(Cell cell) const {
    return unsigned(cell.x) < unsigned(width) && unsigned(cell.y) < unsigned(height);
  }
  [[nodiscard]] CellId id(Cell cell) const {
    assert(contains(cell));
    return CellId(cell.y) * CellId(width) + CellId(cell.x);
  }
  [[nodiscard]] Cell cell(CellId id) const {
    return {int(id % CellId(width)), int(id / CellId(width))};
  }

  /// What a move adds to an id.
  [[nodiscard]] constexpr std::ptrdiff_t offset(Cell by) const {
    return std::ptrdiff_t{by.y} * width + by.x;
  }

  /// The part inside the grid of `area` grown by a margin on every side.
  [[nodiscard]] Rect around(Rect area, std::int64_t margin = 0) const {
    const auto column = [&](std::int64_t x) { return int(std::clamp<std::int64_t>(x, 0, width)); };
    const auto row = [&](std::int64_t y) { return int(std::clamp<std::int64_t>(y, 0, height)); };
    const int left = column(area.x - margin);
    const int top = row(area.y - margin);
    return {left, top, std::max(0, column(margin + area.x + area.width) - left),
            std::max(0, row(margin + area.y + area.height) - top)};
  }
  [[nodiscard]] Rect around(Cell cell, std::int64_t margin) const {
    return around({cell.x, cell.y, 1, 1}, margin);
  }
};

/// Empty if they do not meet.
[[nodiscard]] inline Rect intersection(Rect one, Rect other) {
  const int left = std::max(one.x, other.x);
  const int top = std::max(one.y, other.y);
  return {left, top, std::max(0, std::min(right(one), right(other)) - left),
          std::max(0, std::min(bottom(one), bottom(other)) - top)};
}

template <class Visit>
void for_each_cell(Rect area, const Visit& visit) {
  for (int y = area.y; y < bottom(area); ++y) {
    for (int x = area.x; x < right(area); ++x) visit(Cell{x, y});
  }
}

/// The smallest rectangle that holds both. `area` may be empty.
[[nodiscard]] constexpr Rect including(Rect area, Cell cell) {
  if (area.empty()) return {cell.x, cell.y, 1, 1};
  const int left = std::min(area.x, cell.x);
  const int top = std::min(area.y, cell.y);
  return {left, top, std::max(right(area), cell.x + 1) - left,
          std::max(bottom(area), cell.y + 1) - top};
}

}  // namespace wayfield::detail
