#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "grid/cpu.hpp"
#include "search/moves.hpp"

namespace wayfield::detail {

/// From 1 to 8 steps of one move, in a byte: the move, plus 8 for each step after the first. Any
/// stride is unrolled by the same few vector instructions, so a winding path costs no branches.
using Stride = std::uint8_t;
inline constexpr int kLongestStride = 8;

[[nodiscard]] constexpr Stride stride_of(Move move, int steps) {
  return Stride(move + Move(steps - 1) * 8);
}
[[nodiscard]] constexpr Move move_of(Stride stride) { return stride & 7U; }
[[nodiscard]] constexpr int steps_of(Stride stride) { return (stride >> 3) + 1; }

template <class Strides>
void append(Strides& strides, Stretch stretch) {
  for (int steps = stretch.steps; steps > 0; steps -= kLongestStride) {
    strides.push_back(stride_of(stretch.move, std::min(steps, kLongestStride)));
  }
}

/// Makes them lead back from their end to their start.
void turn_round(std::span<Stride> strides);

/// Replaces `path` with every cell from `start` along the strides.
void unroll(Cell start, std::span<const Stride> strides, Isa isa, std::vector<Cell>& path);

}  // namespace wayfield::detail
