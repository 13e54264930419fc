#pragma once

#include <string>

#include "wayfield/grid.hpp"

// Maps that are the same on every run and machine.

namespace wayfield::bench {

[[nodiscard]] Grid noise_map(int side, double share_blocked);
/// Rooms with a door to most neighbours.
[[nodiscard]] Grid rooms_map(int side, int room);
/// One way between any two places, along corridors of this width.
[[nodiscard]] Grid maze_map(int side, int corridor);
/// One-cell corridors with loops and no dead ends.
[[nodiscard]] Grid pacman_map(int side);
/// Winding caves and open ground.
[[nodiscard]] Grid caves_map(int side);
/// Buildings at all angles.
[[nodiscard]] Grid city_map(int side);
/// Shelves of 10 x 2 cells with aisles of this width between them, and open floor at both ends.
[[nodiscard]] Grid warehouse_map(int columns, int rows, int aisle);

/// Costs from 1 to 10, cell by cell.
[[nodiscard]] Grid cost_noise_map(int side);
/// Regions that cost 1, 2, 3, 5 or 10, as land cover does.
[[nodiscard]] Grid cost_patches_map(int side);
/// Whole heights, rough enough that a climb limit of 1 forbids about a fifth of the steps.
[[nodiscard]] Grid hills_map(int side);
/// Mountains on cells of 30 m, with ridges, and gullies on those.
[[nodiscard]] Grid elevation_model(int width, int height);

/// A letter map of 41 rows: a plain with pits, and a spiral ramp to the summit.
[[nodiscard]] std::string hill_puzzle(int columns);

/// Smooth noise from about 0 to 1, with features about `scale` cells across and finer detail.
[[nodiscard]] double rolling(Cell cell, double scale);

}  // namespace wayfield::bench
