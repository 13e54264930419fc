#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "wayfield/map.hpp"

namespace wayfield::io::tiled {

/// What a cell has to stand on, from the least to the most.
enum class Ground : std::uint8_t { none, object, tile };

/// The map's cells, as its layers are drawn on them from the bottom up.
struct Canvas {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> walls{};
  std::vector<Ground> ground{};
  std::vector<double> costs{};  ///< NaN where nothing has a cost. Empty with no cost property.
  std::vector<std::uint8_t> unpriced{};  ///< A tile without the property lies over the last cost.
};

/// What a tile or a shape leaves on the cells under it. A later cost covers an earlier one, as a
/// bridge does a river, but a wall stays.
struct Brush {
  bool wall = false;
  std::optional<double> cost{};
  Ground ground = Ground::none;
  bool unpriced = false;

  /// From column `first` up to `end`, which must be on the canvas.
  void paint(Canvas& canvas, int y, int first, int end) const {
    const std::size_t row = static_cast<std::size_t>(y) * canvas.width;
    for (std::size_t cell = row + first; cell < row + end; ++cell) {
      if (wall) canvas.walls[cell] = 1;
      if (cost) canvas.costs[cell] = *cost;
      if (cost || unpriced) canvas.unpriced[cell] = unpriced ? 1 : 0;
      canvas.ground[cell] = std::max(canvas.ground[cell], ground);
    }
  }

  /// The cell that holds a point, if there is one.
  void paint(Canvas& canvas, Point at) const {
    if (!(at.x >= 0 && at.x < canvas.width && at.y >= 0 && at.y < canvas.height)) return;
    const int x = static_cast<int>(at.x);
    paint(canvas, static_cast<int>(at.y), x, x + 1);
  }
};

}  // namespace wayfield::io::tiled
