#pragma once

#include <cstdlib>

#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// Calls `visit(from, to)` for each step that crosses this one: the other diagonals of the square
/// or the cube of cells that it spans, in both directions. Its own reverse is not among them.
void for_each_crossing(const Lattice& lattice, Cell from, Cell to, const auto& visit) {
  const Voxel a = lattice.voxel_of(from);
  const Voxel b = lattice.voxel_of(to);
  const Cell across = lattice.offset({a.x, a.y}, {b.x, b.y});
  if (lattice.hexagons() || std::abs(across.x) > 1 || std::abs(across.y) > 1) return;
  if (std::abs(b.z - a.z) > 1) return;
  const int axes = int{a.x != b.x} | int{a.y != b.y} << 1 | int{a.z != b.z} << 2;
  const auto corner = [&](int far) {
    return lattice.cell_of({far & 1 ? b.x : a.x, far & 2 ? b.y : a.y, far & 4 ? b.z : a.z});
  };
  for (int some = (axes - 1) & axes; some != 0; some = (some - 1) & axes) {
    visit(corner(some), corner(axes ^ some));
  }
}

}  // namespace wayfield::detail
