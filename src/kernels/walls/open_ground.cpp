#include "kernels/walls/open_ground.hpp"

#include "model/move_masks.hpp"

namespace wayfield::detail {

std::array<Stretch, 2> across_hexagons(Cell offset) {
  std::array<Stretch, 2> way{};
  for_each_move(sweeping_moves(6), [&](Move sweep) {
    const Move left = ray_beside(sweep, -1, 6);
    const Move right = ray_beside(sweep, 1, 6);
    const int to_left = steps_until_in_line(offset, kMoves[sweep], kMoves[left]);
    const int to_right = steps_until_in_line(offset, kMoves[sweep], kMoves[right]);
    if (std::min(to_left, to_right) < 0) return;
    way = {{{sweep, std::min(to_left, to_right)},
            {to_left < to_right ? left : right, std::abs(to_left - to_right)}}};
  });
  return way;
}

std::optional<std::array<Stretch, 2>> unblocked_way(const MoveMasks& masks, Shape shape, Cell from,
                                                    Cell to, int moves) {
  const auto unblocked = [&](const std::array<Stretch, 2>& way) {
    CellId id = shape.id(from);
    for (const auto [move, steps] : way) {
      const auto offset = CellId(shape.offset(kMoves[move]));
      for (int step = 0; step < steps; ++step, id += offset) {
        if (((masks.at(id) >> move) & 1) == 0) return false;
      }
    }
    return true;
  };
  std::array<Stretch, 2> way = across_open_ground(from, to, moves);
  if (unblocked(way)) return way;
  std::swap(way[0], way[1]);
  if (unblocked(way)) return way;
  return std::nullopt;
}

}  // namespace wayfield::detail
