#pragma once

#include <algorithm>
#include <cmath>

#include "wayfield/cell.hpp"

namespace wayfield::detail {

/// The ends of a route at any angle lie on so many parts of a cell, so that tests of legs are
/// exact.
inline constexpr int kPartBits = 10;
inline constexpr int kCellParts = 1 << kPartBits;

/// A point that belongs to a cell.
struct Spot {
  Cell cell{};
  /// From the centre: a whole number of parts, and less than half a cell. A disc on walls, which
  /// keeps off every fence and corner, may be at just half.
  Point offset{};

  [[nodiscard]] Point point() const { return {cell.x + offset.x, cell.y + offset.y}; }
};

/// The nearest spot. It is kept off the border, so that it has one side of any fence or corner.
[[nodiscard]] inline Spot spot_at(Cell cell, Point offset) {
  const auto rounded = [](double along) {
    constexpr double kMost = kCellParts / 2.0 - 1;
    return std::clamp(std::round(along * kCellParts), -kMost, kMost) / kCellParts;
  };
  return {cell, {rounded(offset.x), rounded(offset.y)}};
}

}  // namespace wayfield::detail
