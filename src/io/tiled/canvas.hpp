#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "io/tiled/tiling.hpp"

namespace wayfield::io::tiled {

/// What a cell has to stand on, from the least to the most. Only a `tile` shows that the level
/// draws its floor.
enum class Ground : std::uint8_t { none, object, tile };

/// The map's cells, as its layers are drawn on them from the bottom up.
struct Canvas {
  Tiling tiling{};
  std::vector<std::uint8_t> walls{};
  std::vector<Ground> ground{};
  /// A bit for each of `kNodeSteps` that a thin wall crosses, at the cell that it is nearer to.
  std::vector<std::uint8_t> crossed{};

  // These are empty with no cost property.
  std::vector<double> costs{};           ///< NaN where nothing has a cost.
  std::vector<std::uint8_t> unpriced{};  ///< A tile without the property lies over the last cost.
  std::vector<std::uint8_t> crossed_by_cost{};  ///< As `crossed`, for shapes whose cost is a wall.
};

/// What a tile or a shape leaves on the cells under it. A later cost covers an earlier one, as a
/// bridge does a river, but a wall stays.
struct Brush {
  bool wall = false;
  std::optional<double> cost{};
  Ground ground = Ground::none;
  bool unpriced = false;

  /// The cell must be on the canvas.
  void paint(Canvas& canvas, Cell at) const {
    const std::size_t cell = canvas.tiling.index_of(at);
    if (wall) canvas.walls[cell] = 1;
    if (cost) {
      canvas.costs[cell] = *cost;
      canvas.crossed_by_cost[cell] = 0;
    }
    if (cost || unpriced) canvas.unpriced[cell] = unpriced ? 1 : 0;
    canvas.ground[cell] = std::max(canvas.ground[cell], ground);
  }
};

/// The fences that bar each step across a thin wall, under any rule for corners. The canvas must
/// have all its walls.
[[nodiscard]] std::vector<Fence> fences_of(const Canvas& canvas);

}  // namespace wayfield::io::tiled
