#pragma once

#include <array>
#include <cstdint>

#include "lattice/lattice.hpp"

namespace wayfield::detail {

/// A bit for each voxel of a cube of three by three by three, with x running fastest. It stands for
/// those voxels, or for the moves to them from the one in the middle.
using Cube = std::uint32_t;
inline constexpr unsigned kCubeBits = 27;
inline constexpr unsigned kMiddleBit = 13;

[[nodiscard]] constexpr unsigned cube_bit(Voxel by) {
  return unsigned(int{kMiddleBit} + by.x + 3 * by.y + 9 * by.z);
}
[[nodiscard]] constexpr Voxel cube_offset(unsigned bit) {
  return {int(bit % 3) - 1, int(bit / 3 % 3) - 1, int(bit / 9) - 1};
}
[[nodiscard]] constexpr unsigned opposite_bit(unsigned bit) { return kCubeBits - 1 - bit; }

/// The number of each bit's move. The middle has `kNoMove`.
inline constexpr auto kCubeMoves = [] {
  std::array<Move, kCubeBits> moves{};
  moves[kMiddleBit] = kNoMove;
  for (Move move = 0; move < 8; ++move) moves[cube_bit({kMoves[move].x, kMoves[move].y, 0})] = move;
  for (Move i = 0; i < kVerticalMoves.size(); ++i) {
    moves[cube_bit(kVerticalMoves[i])] = kFirstVertical + i;
  }
  return moves;
}();

/// What one of the first 8 moves, or a vertical one, adds to a voxel.
[[nodiscard]] constexpr Voxel voxel_offset(Move move) {
  return is_vertical(move) ? kVerticalMoves[move - kFirstVertical]
                           : Voxel{kMoves[move].x, kMoves[move].y, 0};
}

template <class Visit>
void for_each_bit(Cube cube, const Visit& visit) {
  for (; cube != 0; cube &= cube - 1) visit(unsigned(std::countr_zero(cube)));
}

/// The moves along just so many axes.
inline constexpr auto kMovesAlong = [] {
  std::array<Cube, 4> moves{};
  for (unsigned bit = 0; bit < kCubeBits; ++bit) {
    const auto [x, y, z] = cube_offset(bit);
    moves[unsigned(x * x + y * y + z * z)] |= 1U << bit;
  }
  return moves;
}();

/// The moves that walls allow from the middle of a cube, whose `open` voxels include the middle.
[[nodiscard]] constexpr Cube cube_allows(Cube open, CutCorners corners) {
  if (corners == CutCorners::always) return open & ~kMovesAlong[0];
  // The voxels that are one step further out than any of these, along an axis.
  const auto beyond = [](Cube voxels) {
    const Cube x = voxels & 0x2492492;
    const Cube y = voxels & 0x0E07038;
    const Cube z = voxels & 0x003FE00;
    return x << 1 | x >> 1 | y << 3 | y >> 3 | z << 9 | z >> 9;
  };
  if (corners == CutCorners::never) {
    const Cube shut = ~open | beyond(~open);
    return ~(shut | beyond(shut)) & (kMovesAlong[1] | kMovesAlong[2] | kMovesAlong[3]);
  }
  const Cube faces = open & kMovesAlong[1];
  const Cube edges = open & beyond(faces);
  return faces | edges | (open & beyond(edges));
}

/// The most axes along which a move goes, if the agent flies: 1, 2 or 3. Otherwise it is 0.
[[nodiscard]] int axes_of_flight(const Lattice& lattice, const Rules& rules);
/// The rules' `moves`, except that 6, 18 and 26 on squares become the 4 or 8 within a floor.
[[nodiscard]] int moves_on_floor(const Lattice& lattice, const Rules& rules);

/// The moves that some rules give an agent that flies through a volume, by their bits in a `Cube`.
struct VoxelMoves {
  /// It has none, unless the rules have 6, 18 or 26 moves and the lattice is a volume.
  VoxelMoves(const Lattice& lattice, const Rules& rules);

  Cube moves = 0;           ///< Less those that the limits on climbs and grades bar.
  Cube reversed_moves = 0;  ///< Their reverses, which a backward search takes.
  int axes = 0;             ///< The most along which a move goes: 1, 2 or 3.
  CutCorners corners = CutCorners::never;
  /// A step costs its length times its charge, plus its toll.
  std::array<double, kCubeBits> lengths{};
  std::array<double, kCubeBits> tolls{};
  /// Whether each move has its reverse, at the same price.
  bool reversible = true;
};

}  // namespace wayfield::detail
