#include "index/strides.hpp"

#include <algorithm>
#include <cstring>

namespace wayfield::detail {
namespace {

/// Where each step of each move leads. No coordinate is ever negative, so one sum moves both.
alignas(64) constexpr auto kOffsets = [] {
  std::array<std::array<std::int64_t, kLongestStride>, 8> offsets{};
  for (Move move = 0; move < offsets.size(); ++move) {
    const std::int64_t step = kMoves[move].x + kMoves[move].y * (std::int64_t{1} << 32);
    for (int i = 0; i < kLongestStride; ++i) offsets[move][std::size_t(i)] = step * (i + 1);
  }
  return offsets;
}();

}  // namespace

void turn_round(std::span<Stride> strides) {
  std::ranges::reverse(strides);
  for (Stride& stride : strides) stride = Stride(opposite(stride));
}

void unroll(Cell start, std::span<const Stride> strides, Isa isa, std::vector<Cell>& path) {
  with_isa(isa, [&] {
    std::size_t cells = 1;
    for (const Stride stride : strides) cells += std::size_t(steps_of(stride));
    // Each stride writes the longest's worth, and the next overwrites what was too much.
    path.resize(cells + kLongestStride);
    Cell* next = path.data();
    *next++ = start;
    auto both = std::bit_cast<std::int64_t>(start);
    for (const Stride stride : strides) {
      const auto& offsets = kOffsets[move_of(stride)];
      for (std::size_t i = 0; i < offsets.size(); ++i) {
        const std::int64_t cell = both + offsets[i];
        std::memcpy(static_cast<void*>(next + i), &cell, sizeof cell);
      }
      next += steps_of(stride);
      both += offsets[std::size_t(steps_of(stride) - 1)];
    }
    path.resize(cells);
  });
}

}  // namespace wayfield::detail
