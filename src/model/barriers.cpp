#include "model/barriers.hpp"

#include <algorithm>
#include <functional>

#include "model/body.hpp"

namespace wayfield::detail {

void Barriers::mend(const GridData& grid, int agent_size, bool seams, Rect area) {
  grid_ = &grid;
  seams_ = seams;
  const bool fresh = marked_.empty();
  if (fresh) marked_ = sparse_plane(grid.shape);
  if (agent_size > 1) {
    if (of_body_.empty()) of_body_ = Buffer<Sides>(grid.shape.cells());
    fold_body<Sides>(
        grid, area, {agent_size, agent_size}, 0, [&](Cell cell) { return grid.sides_at(cell); },
        std::bit_or(), [&](Cell place, Sides sides) { of_body_[grid.shape.id(place)] = sides; });
  }
  const Sides* sides = (agent_size > 1 ? of_body_ : grid.sides).data();
  for (int y = area.y; y < bottom(area); ++y) {
    const Rect row{area.x, y, area.width, 1};
    const std::size_t first = grid.shape.id({area.x, y});
    Sides any = 0;
    for (int x = 0; sides != nullptr && x < area.width; ++x) any |= sides[first + std::size_t(x)];
    const bool seam = seams && seams_at(y) != 0;
    // A row that is never written takes no memory.
    if (seam || any != 0 || !fresh) marked_.fill(row, seam || any != 0);
    if (!seam && any != 0)
      marked_.clear_where(row, [sides](std::size_t id) { return sides[id] == 0; });
  }
}

Sides Barriers::seams_at(int row) const {
  const auto seam = [&](Move move) {
    const Cell next = moved({0, row}, move);
    return MoveSet{grid_->shape.contains(next) && !grid_->keeps_floor({0, row}, next.y - row)}
           << move;
  };
  return Sides(seam(kNorth) | seam(kSouth));
}

// The line touches every side that two of its cells share, if only at a corner.
bool Barriers::let_cross(Cell from, Move move) const {
  const Cell by = kMoves[move];
  const auto cuts = kCrossings[move].cuts();
  const auto fenced_from = [&](Cell cell) {
    return std::ranges::any_of(std::array{Cell{sign(by.x), 0}, Cell{0, sign(by.y)}}, [&](Cell way) {
      const Cell next = cell + way;
      const auto has_next = [&](const Cut& cut) {
        return std::ranges::count(cut.cells, next) != 0;
      };
      return holds(at(from + cell), move_by(way)) &&
             (next == by || std::ranges::any_of(cuts, has_next));
    });
  };
  return !fenced_from({}) && std::ranges::none_of(cuts, [&](const Cut& cut) {
    const auto bars = [&](std::size_t side) {
      return fenced_from(cut.cells[side]) ||
             (cut.shares[side] > 0 && (at(from + cut.cells[side]) & heading_bits(by)) != 0);
    };
    return bars(0) || bars(1);
  });
}

// A move has a way round by faces for each order of its axes.
Cube Barriers::allow_flights(Voxel from, Cube moves, Cube open, CutCorners corners,
                             bool backward) const {
  if (cube_around(*grid_, marked_, from) == 0) return moves;
  const auto sides_at = [&](unsigned bit) {
    return at(grid_->cell_of(from) + grid_->cell_of(cube_offset(bit)));
  };
  for_each_bit(moves, [&](unsigned bit) {
    const auto [x, y, z] = cube_offset(backward ? opposite_bit(bit) : bit);
    const std::array<Voxel, 3> faces{{{x, 0, 0}, {0, y, 0}, {0, 0, z}}};
    std::array<std::size_t, 3> order{0, 1, 2};
    int clear_ways = 0;
    do {
      bool clear = true;
      unsigned here = backward ? bit : kMiddleBit;
      for (const std::size_t axis : order) {
        clear = clear && !holds(sides_at(here), move_by({faces[axis].x, faces[axis].y}));
        here += cube_bit(faces[axis]) - kMiddleBit;
        clear = clear && (corners == CutCorners::always || (open >> here & 1) != 0);
      }
      clear_ways += int(clear);
    } while (std::ranges::next_permutation(order).found);
    const bool facing = ((sides_at(kMiddleBit) | sides_at(bit)) & heading_bits({x, y})) == 0;
    if (!facing || clear_ways < (corners == CutCorners::never ? 6 : 1)) moves &= ~(1U << bit);
  });
  return moves;
}

}  // namespace wayfield::detail
