#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "kernels/tiles/tiling.hpp"

namespace wayfield::detail {

/// The tiles of a grid, and which of them are awake. Those come out cheapest first.
class TileQueue {
 public:
  explicit TileQueue(const Tiling& tiling) : tiling_(tiling), states_(tiling.count()) {}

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

  State& state(Tile tile) { return states_[tiling_.number(tile)]; }
  void wake(Tile tile, const Wake& news);

  const Tiling& tiling_;
  const Heuristic* estimate_ = nullptr;
  std::vector<State> states_;
  std::vector<CellId> listed_;  ///< Every tile that has been woken.
  std::vector<Entry> heap_;     ///< An entry is outdated once its tile has a lower one.
  std::size_t waiting_ = 0;
};

}  // namespace wayfield::detail
