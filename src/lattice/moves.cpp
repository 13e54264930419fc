#include "lattice/moves.hpp"

namespace wayfield::detail {

void unroll(Cell start, std::span<const Stretch> stretches, std::vector<Cell>& path) {
  std::size_t cells = 1;
  for (const Stretch stretch : stretches) cells += std::size_t(stretch.steps);
  path.resize(cells);
  Cell* next = path.data();
  *next++ = start;
  // No coordinate is ever negative, so one 64-bit sum moves both.
  auto both = std::bit_cast<std::int64_t>(start);
  for (const auto [move, steps] : stretches) {
    const std::int64_t step = kMoves[move].x + kMoves[move].y * (std::int64_t{1} << 32);
    for (int i = 0; i < steps; ++i) *next++ = std::bit_cast<Cell>(both += step);
  }
}

}  // namespace wayfield::detail
