#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/cpu.hpp"
#include "lattice/moves.hpp"

namespace wayfield::detail {

/// From 1 to 8 steps of one move, in a byte: the move, plus 8 for each step after the first. Any
/// hop is unrolled by the same few vector instructions, so a winding path costs no branches.
using Hop = std::uint8_t;
inline constexpr int kLongestHop = 8;

[[nodiscard]] constexpr Hop hop_of(Move move, int steps) { return Hop(move + Move(steps - 1) * 8); }
[[nodiscard]] constexpr Move move_of(Hop hop) { return hop & 7U; }
[[nodiscard]] constexpr int steps_of(Hop hop) { return (hop >> 3) + 1; }

template <class Hops>
void append(Hops& hops, Stretch stretch) {
  for (int steps = stretch.steps; steps > 0; steps -= kLongestHop) {
    hops.push_back(hop_of(stretch.move, std::min(steps, kLongestHop)));
  }
}

/// Makes them lead back from their end to their start.
void turn_round(std::span<Hop> hops);

/// Replaces `path` with every cell from `start` along the hops.
void unroll(Cell start, std::span<const Hop> hops, Isa isa, std::vector<Cell>& path);

}  // namespace wayfield::detail
