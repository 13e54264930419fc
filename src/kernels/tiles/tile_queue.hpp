#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

#include "kernels/tiles/tile.hpp"

namespace wayfield::detail {

/// The tiles of a grid, and which of them are awake. Those come out cheapest first.
class TileQueue {
 public:
  /// A tile's column and row among the tiles.
  using Tile = Cell;

  /// No side of the grid is shorter than a tile's.
  explicit TileQueue(Shape shape);

  /// Its top-left cell. The last tiles overlap more, so as to end where the grid does.
  [[nodiscard]] Cell corner(Tile tile) const {
    return {std::min(tile.x * kSpacing, shape_.width - kTileSide),
            std::min(tile.y * kSpacing, shape_.height - kTileSide)};
  }
  [[nodiscard]] bool overlap(Tile one, Tile other) const {
    const Cell a = corner(one);
    const Cell b = corner(other);
    return std::abs(a.x - b.x) < kTileSide && std::abs(a.y - b.y) < kTileSide;
  }

  /// Forgets the last search, in a time that depends only on how far that went.
  /// The estimate is null for a field.
  void clear(const Heuristic* estimate);
  /// For a cell whose label was set from outside. `total` is that cost plus the estimate.
  void wake_cell(Cell cell, double total);
  void wake_neighbours(Tile tile, const Settled& settled);

  /// False when no tile is left with a cost under `bound`. Until `take`, later wakes are added to
  /// this one, and the tile does not come out again.
  [[nodiscard]] bool pop(double bound, Tile& tile);
  [[nodiscard]] Wake take(Tile tile);
  /// True once for each tile in a search.
  [[nodiscard]] bool first_visit(Tile tile) { return !std::exchange(state(tile).visited, true); }
  /// How many are awake and have not come out.
  [[nodiscard]] std::size_t waiting() const { return waiting_; }

 private:
  static constexpr int kSpacing = kTileSide - 2;

  struct State {
    Wake wake;
    bool listed = false;
    bool popped = false;
    bool visited = false;
  };
  struct Entry {
    double least;
    double to_go;  ///< Of tied tiles the nearest goes first, so that the others may never have to.
    CellId tile;
  };

  State& state(Tile tile) { return states_[tiles_.id(tile)]; }
  void wake(Tile tile, const Wake& news);

  Shape shape_;
  const Heuristic* estimate_ = nullptr;
  Shape tiles_;
  std::vector<State> states_;
  std::vector<CellId> listed_;  ///< Every tile that has been woken.
  std::vector<Entry> heap_;     ///< An entry is outdated once its tile has a lower one.
  std::size_t waiting_ = 0;
};

}  // namespace wayfield::detail
