#pragma once

#include "grid/bit_plane.hpp"
#include "lattice/voxel_moves.hpp"

namespace wayfield::detail {

/// The bits of a voxel and of those around it. Those outside the grid are 0, even where it wraps.
[[nodiscard]] inline Cube cube_around(const Lattice& lattice, const BitPlane& plane, Voxel at) {
  Cube cube = 0;
  for (int z = std::max(at.z - 1, 0); z <= std::min(at.z + 1, lattice.floors - 1); ++z) {
    for (int y = std::max(at.y - 1, 0); y <= std::min(at.y + 1, lattice.floor_rows - 1); ++y) {
      const Word row = window(plane.row(y + z * lattice.floor_rows), at.x - 1);
      cube |= Cube(row & 7) << cube_bit({-1, y - at.y, z - at.z});
    }
  }
  return cube;
}

}  // namespace wayfield::detail
