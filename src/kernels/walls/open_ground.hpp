#pragma once

#include <array>
#include <cstdlib>
#include <optional>

#include "lattice/moves.hpp"

namespace wayfield::detail {

class MoveMasks;

/// After so many steps of a sweep, a ray to that side would pass through the end of an offset.
[[nodiscard]] constexpr int steps_until_in_line(Cell offset, Cell sweep, Cell ray) {
  return (offset.x * ray.y - offset.y * ray.x) * (sweep.x * ray.y - sweep.y * ray.x);
}

/// As below, for an offset in the axial coordinates of hexagons.
[[nodiscard]] std::array<Stretch, 2> across_hexagons(Cell offset);

/// The shortest way between two cells with no wall about: the two moves that lie either side of the
/// straight line, the one that sweeps first. Either may have no steps.
[[nodiscard]] inline std::array<Stretch, 2> across_open_ground(Cell from, Cell to, int moves) {
  const Cell way{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  const int columns = std::abs(to.x - from.x);
  const int rows = std::abs(to.y - from.y);
  if (moves == 4) return {{{move_by({0, way.y}), rows}, {move_by({way.x, 0}), columns}}};

  const Cell along = columns > rows ? Cell{way.x, 0} : Cell{0, way.y};
  const int diagonals = std::min(columns, rows);
  const int straights = std::max(columns, rows) - diagonals;
  if (moves == 8) return {{{move_by(way), diagonals}, {move_by(along), straights}}};

  // A knight's move stands for one of each.
  const Stretch knights{move_by({way.x + along.x, way.y + along.y}),
                        std::min(diagonals, straights)};
  return {
      {knights, {move_by(diagonals > straights ? way : along), std::abs(diagonals - straights)}}};
}

/// That way, in whichever order no wall blocks. On level ground it is then the answer.
[[nodiscard]] std::optional<std::array<Stretch, 2>> unblocked_way(const MoveMasks& masks,
                                                                  Shape shape, Cell from, Cell to,
                                                                  int moves);

}  // namespace wayfield::detail
