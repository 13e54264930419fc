#include "model/obstacles.hpp"

#include "grid/balls.hpp"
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
    if (discs || model_.drives() || model_.walks()) walls_.add(obstacle);
  }
  for (const Cell cell : covered_.cells()) {
    const auto add = [&](Rect area) {
      for_each_cell(area, [&](Cell neighbour) { nearby_.add(neighbour); });
    };
    if (model_.flies()) {
      model_.grid().for_each_slice(model_.grid().block_around({cell.x, cell.y, 1, 1}, 1), add);
    } else {
      add(shape.around(cell, reach_of(model_.rules())));
    }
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
  if (model_.walks()) {
    const auto [x, y, z] = grid.voxel_of(obstacle);
    return grid.for_each_slice({x, y, z - *rules.headroom + 1, 1, 1, *rules.headroom},
                               cover_places);
  }
  if (model_.flies()) {
    const int reach = grid.cells_within(rules.radius, true);
    const Voxel centre = grid.voxel_of(obstacle);
    const Shape all_rows{grid.floor_rows, grid.floors};
    return for_each_cell(all_rows.around(Cell{centre.y, centre.z}, reach), [&](Cell row) {
      const int columns =
          columns_under_ball(grid, row.x - centre.y, row.y - centre.z, rules.radius);
      if (columns >= 0)
        cover_places({obstacle.x - columns, int(all_rows.id(row)), 2 * columns + 1, 1});
    });
  }
  const Rect near = grid.unrolled({obstacle.x, obstacle.y, 1, 1}, grid.cells_within(rules.radius));
  if (grid.hexagons()) {
    return for_each_cell(near, [&](Cell centre) {
      bool overlaps = centre == obstacle;
      for_each_move(grid.side_moves(obstacle), [&](Move side) {
        overlaps = overlaps || overlaps_side(grid, centre, rules.radius, obstacle, side);
      });
      if (overlaps && grid.keeps_floor(obstacle, centre.y - obstacle.y))
        cover_places({centre.x, centre.y, 1, 1});
    });
  }
  for (int y = near.y; y < bottom(near); ++y) {
    const int columns = columns_under_disc(grid, y, obstacle.y, rules.radius);
    if (columns >= 0 && grid.keeps_floor(obstacle, y - obstacle.y))
      cover_places({obstacle.x - columns, y, 2 * columns + 1, 1});
  }
}

Cube Obstacles::open_around(Voxel at) const {
  const GridData& grid = model_.grid();
  const Cell middle = grid.cell_of(at);
  Cube open = cube_around(grid, *footing_, at);
  for_each_bit(nearby_.contains(middle) ? open : 0, [&](unsigned bit) {
    if (covered_.contains(middle + grid.cell_of(cube_offset(bit)))) open &= ~(1U << bit);
  });
  return open;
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
