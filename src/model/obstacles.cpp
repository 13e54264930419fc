#include "model/obstacles.hpp"

#include "grid/clearance.hpp"

namespace wayfield::detail {

void Obstacles::assign(std::span<const Cell> blocked) {
  covered_.clear();
  nearby_.clear();
  footing_ = &model_.footing();
  if (blocked.empty()) return;
  const GridData& grid = model_.grid();
  const Rules& rules = model_.rules();
  const int side = rules.agent_size;
  for (const Cell obstacle : blocked) {
    if (!grid.shape.contains(obstacle)) continue;
    const Rect rows = grid.shape.around(obstacle, grid.cells_within(rules.radius));
    for (int y = rows.y; y < bottom(rows); ++y) {
      const int columns = columns_under_disc(grid, y, obstacle.y, rules.radius);
      if (columns < 0) continue;
      const Rect places{obstacle.x - columns - side + 1, y - side + 1, 2 * columns + side, side};
      for_each_cell(grid.shape.around(places), [&](Cell cell) {
        if (footing_->test(cell)) covered_.add(cell);
      });
    }
  }
  for (const Cell cell : covered_.cells()) {
    for_each_cell(grid.shape.around(cell, rules.moves == 16 ? 2 : 1),
                  [&](Cell neighbour) { nearby_.add(neighbour); });
  }
}

MoveSet Obstacles::moves_beside_one(Cell cell) const {
  const auto stands = [&](Cell by) { return Word{can_stand(cell + by)}; };
  const Rules& rules = model_.rules();
  MoveSet moves = 0;
  for_each_move(moves_of(rules) | kDiagonalMoves, [&](Move move) {
    moves |= MoveSet(walls_allow(move, corners_of(rules), stands)) << move;
  });
  return moves;
}

}  // namespace wayfield::detail
