#pragma once

// The cells of a volume as its user knows them: by x, y and z, and never by a row among all floors.

#include <string>
#include <string_view>

#include "wayfield/map.hpp"

namespace wayfield::io {

/// The cell's column, and its row within its own floor.
[[nodiscard]] inline Cell in_plan(const Grid& grid, Cell cell) {
  const Voxel at = grid.voxel(cell);
  return {at.x, at.y};
}

/// The same for a position on a known floor, such as one of a route's `points`.
[[nodiscard]] inline Point in_plan(const Grid& grid, Point point, int floor) {
  return {point.x, point.y - floor * grid.height()};
}

/// As `Grid::offset`, with the floors between the two.
[[nodiscard]] inline Voxel voxel_offset(const Grid& grid, Cell from, Cell to) {
  return grid.offset(grid.voxel(from), grid.voxel(to));
}

/// "3,4", or in a volume "3,4,1".
[[nodiscard]] std::string cell_text(const Grid& grid, Cell cell, std::string_view between = ",");
/// "[3, 4]", likewise.
[[nodiscard]] std::string cell_json(const Grid& grid, Cell cell);
/// "30 x 20", or in a volume "30 x 20 x 5".
[[nodiscard]] std::string size_text(const Grid& grid);

/// How many cells are `blocked`. It takes 64 at a time, which a vast volume needs.
[[nodiscard]] std::int64_t count_blocked(const Grid& grid);

/// Whether the agent's own steps lead from floor to floor, as a flight's and a walker's do.
[[nodiscard]] bool steps_between_floors(MapView map);
/// Whether some link joins two floors.
[[nodiscard]] bool has_stairs(const Grid& grid);
/// The warning for floors that the agent has no way between; or else it is empty.
[[nodiscard]] std::string no_stairs_warning(MapView map);
/// Whether its steps can gain or lose height, in that way or over a layer of heights.
[[nodiscard]] bool has_relief(MapView map);

}  // namespace wayfield::io
