#include "lattice/voxel_moves.hpp"

#include <cmath>

#include "base/parts.hpp"

namespace wayfield::detail {

int axes_of_flight(const Lattice& lattice, const Rules& rules) {
  if (!linked(kVolumesPart) || !lattice.volume || lattice.hexagons() || rules.headroom) return 0;
  return rules.moves == 26 ? 3 : rules.moves == 18 ? 2 : rules.moves == 6 ? 1 : 0;
}

int moves_on_floor(const Lattice& lattice, const Rules& rules) {
  if (rules.moves == 18 || rules.moves == 26) return 8;
  return rules.moves == 6 && !lattice.hexagons() ? 4 : rules.moves;
}

VoxelMoves::VoxelMoves(const Lattice& lattice, const Rules& rules)
    : axes(axes_of_flight(lattice, rules)), corners(rules.cut_corners) {
  if (axes == 0) return;
  const auto within = [](double amount, double limit) { return amount <= limit * (1 + 1e-12); };
  for (unsigned bit = 0; bit < kCubeBits; ++bit) {
    const auto [x, y, z] = cube_offset(bit);
    if (bit == kMiddleBit || x * x + y * y + z * z > axes) continue;
    const double level = lattice.length_in_row(0, {x, y});
    const double height = z * z * lattice.cell_depth;
    lengths[bit] = std::hypot(level, height);
    tolls[bit] = z > 0 ? height * rules.climb_cost : 0;
    const bool allowed =
        within(height, z > 0 ? rules.max_climb : rules.max_drop) &&
        within(100 * height / level, z > 0 ? rules.max_uphill : rules.max_downhill);
    moves |= Cube{allowed} << bit;
    reversed_moves |= Cube{allowed} << opposite_bit(bit);
  }
  for (unsigned bit = 0; bit < kCubeBits; ++bit) {
    reversible &= tolls[bit] == 0 && ((moves >> bit ^ moves >> opposite_bit(bit)) & 1) == 0;
  }
}

}  // namespace wayfield::detail
