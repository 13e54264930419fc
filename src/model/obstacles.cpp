#include "model/obstacles.hpp"

#include "grid/clearance.hpp"
#include "model/body.hpp"

namespace wayfield::detail {

void Obstacles::assign(std::span<const Cell> blocked) {
  walls_.clear();
  covered_.clear();
  nearby_.clear();
  footing_ = &model_.footing();
  if (blocked.empty()) return;
  barriers_ = model_.barriers();
  const Shape shape = model_.shape();
  const bool discs = model_.any_angle() && model_.rules().radius > 0;
  for (const Cell obstacle : blocked) {
    if (!shape.contains(obstacle)) continue;
    cover(obstacle);
    if (discs || model_.rules().turn_radius) walls_.add(obstacle);
  }
  for (const Cell cell : covered_.cells()) {
    for_each_cell(shape.around(cell, reach_of(model_.rules())),
                  [&](Cell neighbour) { nearby_.add(neighbour); });
  }
}

void Obstacles::cover(Cell obstacle) {
  const GridData& grid = model_.grid();
  const Rules& rules = model_.rules();
  const auto cover_places = [&](Rect discs) {
    for_places_covering(grid, discs, rules.agent_size, [&](Rect places) {
      for_each_cell(places, [&](Cell place) {
        if (footing_->test(place)) covered_.add(place);
      });
    });
  };
  const Rect near = grid.unrolled({obstacle.x, obstacle.y, 1, 1}, grid.cells_within(rules.radius));
  if (grid.hexagons()) {
    return for_each_cell(near, [&](Cell centre) {
      bool overlaps = centre == obstacle;
      for_each_move(grid.side_moves(obstacle), [&](Move side) {
        overlaps = overlaps || overlaps_side(grid, centre, rules.radius, obstacle, side);
      });
      if (overlaps) cover_places({centre.x, centre.y, 1, 1});
    });
  }
  for (int y = near.y; y < bottom(near); ++y) {
    const int columns = columns_under_disc(grid, y, obstacle.y, rules.radius);
    if (columns >= 0) cover_places({obstacle.x - columns, y, 2 * columns + 1, 1});
  }
}

MoveSet Obstacles::moves_beside_one(Cell cell, bool backward) const {
  const auto stands = [&](Cell other) { return can_stand(other); };
  const Rules& rules = model_.rules();
  MoveSet moves = 0;
  for_each_move(moves_of(rules) | kDiagonalMoves, [&](Move move) {
    moves |= MoveSet{ground_allows(barriers_, cell, move, backward, corners_of(rules), stands)}
             << move;
  });
  return moves;
}

}  // namespace wayfield::detail
