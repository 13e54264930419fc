#pragma once

// A road along a burnt wall reopens some of the wall's cells, for its own bank. Such a cell is not
// that of a place on the other bank, though the place may lie in it.

#include <optional>
#include <span>
#include <vector>

#include "io/places/barrier_check.hpp"
#include "wayfield/places.hpp"

namespace wayfield::io {

/// A quick test that every such cell passes.
[[nodiscard]] bool may_be_of_one_bank(MapView map, Cell cell);

/// If a wall parts an anchor from the ground that its cell leads to: the nearest cell on its side.
[[nodiscard]] std::optional<Cell> cell_on_own_bank(MapView map, BarrierCheck& check, Cell cell,
                                                   Point anchor);

struct OnOwnBank {
  std::vector<Cell> cells{};
  std::vector<Point> anchors{};  ///< One for each cell.
  double moved = 0;              ///< In the map's units.
};

/// A place without its cells of the other bank; or nothing, if it has none. If no open cell would
/// be left, those move to its own bank. `check` is made once it is needed.
[[nodiscard]] std::optional<OnOwnBank> on_own_bank(MapView map, std::optional<BarrierCheck>& check,
                                                   std::span<const Cell> cells,
                                                   std::span<const Point> anchors);

/// Does that to each place.
void keep_to_own_banks(std::span<Place> places, MapView map);

}  // namespace wayfield::io
