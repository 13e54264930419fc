#include "index/hops.hpp"

#include <algorithm>
#include <cstring>

namespace wayfield::detail {
namespace {

/// Where each step of each move leads. No coordinate is ever negative, so one sum moves both.
alignas(64) constexpr auto kOffsets = [] {
  std::array<std::array<std::int64_t, kLongestHop>, 8> offsets{};
  for (Move move = 0; move < offsets.size(); ++move) {
    const std::int64_t step = kMoves[move].x + kMoves[move].y * (std::int64_t{1} << 32);
    for (int i = 0; i < kLongestHop; ++i) offsets[move][std::size_t(i)] = step * (i + 1);
  }
  return offsets;
}();

}  // namespace

void turn_round(std::span<Hop> hops) {
  std::ranges::reverse(hops);
  for (Hop& hop : hops) hop = Hop(opposite(hop));
}

void unroll(Cell start, std::span<const Hop> hops, Isa isa, std::vector<Cell>& path) {
  with_isa(isa, [&] {
    std::size_t cells = 1;
    for (const Hop hop : hops) cells += std::size_t(steps_of(hop));
    // Each hop writes the longest's worth, and the next overwrites what was too much.
    path.resize(cells + kLongestHop);
    Cell* next = path.data();
    *next++ = start;
    auto both = std::bit_cast<std::int64_t>(start);
    for (const Hop hop : hops) {
      const auto& offsets = kOffsets[move_of(hop)];
      for (std::size_t i = 0; i < offsets.size(); ++i) {
        const std::int64_t cell = both + offsets[i];
        std::memcpy(static_cast<void*>(next + i), &cell, sizeof cell);
      }
      next += steps_of(hop);
      both += offsets[std::size_t(steps_of(hop) - 1)];
    }
    path.resize(cells);
  });
}

}  // namespace wayfield::detail
