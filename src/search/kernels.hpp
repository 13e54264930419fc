#pragma once

#include <memory>

#include "search/cell_labels.hpp"
#include "search/kernel.hpp"
#include "search/terrain/terrain.hpp"

// Each kernel keeps references to what it is given here.

namespace wayfield::detail {

/// For a `countable` profile, one goal and no obstacles.
[[nodiscard]] std::unique_ptr<Kernel> make_jump_search(Terrain& terrain);
/// A* for a `countable` profile.
[[nodiscard]] std::unique_ptr<Kernel> make_canonical_search(Terrain& terrain);

/// A* for `equal_steps` on 4 moves, forward from one start to one goal, with no obstacles or
/// watcher. It hands winding routes over to `fallback`.
[[nodiscard]] std::unique_ptr<Kernel> make_wave_search(Terrain& terrain, Kernel& fallback);

// Given no goals, these leave a field in `labels`.

/// For a profile of `equal_steps`.
[[nodiscard]] std::unique_ptr<Kernel> make_breadth_first_search(Terrain& terrain,
                                                                CellLabels& labels);
/// A* or Dijkstra's algorithm, under any rules but a turn cost.
[[nodiscard]] std::unique_ptr<Kernel> make_cost_search(Terrain& terrain, CellLabels& labels);
/// The same by tiles, where `suits_tiles`. It hands `by_cells` whatever tiles would be slower at.
[[nodiscard]] std::unique_ptr<Kernel> make_tile_search(Terrain& terrain, CellLabels& labels,
                                                       Kernel& by_cells);
[[nodiscard]] bool suits_tiles(Terrain& terrain);
/// The same, under any rules at all. The directions that it leaves mean nothing.
[[nodiscard]] std::unique_ptr<Kernel> make_turn_search(Terrain& terrain, CellLabels& labels);

}  // namespace wayfield::detail
