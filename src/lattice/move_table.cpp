#include "lattice/move_table.hpp"

namespace wayfield::detail {

MoveTable::MoveTable(const Lattice& lattice, const Rules& rules)
    : moves(moves_of(rules)),
      rows(lattice.cell_sizes.size()),
      row_mask(rows.size() == 1 ? 0 : ~std::size_t{0}) {
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (Move move = 0; move < kMoves.size(); ++move) {
      rows[std::size_t(y)][move] = is_diagonal(move) && rules.diagonal_cost
                                       ? *rules.diagonal_cost * lattice.cell_size(y).y
                                       : lattice.step_length({0, y}, kMoves[move]);
    }
  }
  for_each_move(moves, [&](Move move) { heading_of[move] = headings++; });
}

}  // namespace wayfield::detail
