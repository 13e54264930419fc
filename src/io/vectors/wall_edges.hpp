#pragma once

// The exact course of walls, within the cells that they block. Coordinates are columns and rows
// with fractions.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "io/vectors/burnt_cells.hpp"
#include "io/vectors/paths.hpp"

namespace wayfield::io {

/// In cells: shapes that come this near touch. Each keeps its course to half of it.
inline constexpr double kTouching = 0.002;

/// Where two segments cross or touch, as a share of the first. Parallel ones do neither.
[[nodiscard]] std::optional<double> meeting(const Segment& one, const Segment& other);

/// The edges of the lines and outlines of walls, by the cells that they touch.
class WallEdges {
 public:
  struct Entry {
    std::size_t cell;
    Segment edge;
  };

  /// It knows only the cells that are `wanted`.
  WallEdges(std::span<const Geometry> walls, const BurntCells& cells,
            const std::function<bool(std::size_t)>& wanted);

  [[nodiscard]] std::span<const Entry> in(std::size_t cell) const;

 private:
  std::vector<Entry> entries_;
};

}  // namespace wayfield::io
