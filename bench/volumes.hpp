#pragma once

#include <random>

#include "wayfield/grid.hpp"

// Volumes of walls that are the same on every run and machine.

namespace wayfield::bench {

/// Blocks the voxels whose distance from the middle is at least `inner` and less than `outer`.
void add_shell(Grid& grid, Voxel middle, int outer, int inner = 0);
/// Solid balls of up to this radius, anywhere.
void add_asteroids(Grid& grid, int count, int radius);

/// A hull with hatches, decks, bulkheads and wings, in open space.
[[nodiscard]] Grid ship_volume();
/// Hollow spheres with a dock each, joined by girders, among debris.
[[nodiscard]] Grid station_volume();

/// A random cell within a few of a wall, as the ends of the Warframe scenarios are.
[[nodiscard]] Cell beside_a_wall(const Grid& grid, std::mt19937& random);

}  // namespace wayfield::bench
