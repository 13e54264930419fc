#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lattice/shape.hpp"
#include "wayfield/field.hpp"
#include "wayfield/rules.hpp"

namespace wayfield::detail {

/// A move's number.
///
///      . 29 21  . 22 30  .
///     28  . 13  . 14  . 31
///     20 12  5  6  7 15 23
///      .  .  4  @  0  .  .
///     19 11  3  2  1  8 16
///     27  . 10  .  9  . 24
///      . 26 18  . 17 25  .
///
/// Hexagons have six of the first eight. Then come the leaps, each followed by its reverse, and
/// likewise the moves between the floors of a volume.
using Move = unsigned;
/// Bit m is set when move m is meant.
using MoveSet = unsigned;

inline constexpr auto kMoves = [] {
  std::array<Cell, 32> moves{};
  std::ranges::copy(kLongMoves,
                    std::copy(kDirections.begin() + 1, kDirections.end(), moves.data()));
  return moves;
}();
inline constexpr Move kEast = 0;
inline constexpr Move kSouth = 2;
inline constexpr Move kWest = 4;
inline constexpr Move kNorth = 6;
inline constexpr Move kFirstLong = 16;
inline constexpr Move kFirstLeapMove = 32;
inline constexpr Move kFirstVertical = kFirstVerticalMove - 1;
/// From here on a move does not tell where a step ends, so its `Edge` has a number too.
inline constexpr Move kFirstHighMove = kFirstHighStep - 1;
inline constexpr Move kLinkMove = kByLink - 1;
inline constexpr Move kNoMove = kNoDirection - 1;

// A field's direction is a move plus 1, except that there the long moves come after the leaps.
static_assert(kFirstLongMove == kFirstLeap + 2 * kMaxLeaps);
[[nodiscard]] constexpr std::uint8_t direction_of(Move move) {
  if (move < kFirstLong || move >= kFirstVertical) return std::uint8_t(move + 1);
  return std::uint8_t(move < kFirstLeapMove ? move - kFirstLong + kFirstLongMove
                                            : move - kFirstLeapMove + kFirstLeap);
}
/// The direction 0 gives a number above every move's.
[[nodiscard]] constexpr Move move_toward(std::uint8_t direction) {
  if (direction < kFirstLeap || direction >= kFirstVerticalMove) return direction - 1U;
  return direction < kFirstLongMove ? kFirstLeapMove + direction - kFirstLeap
                                    : kFirstLong + direction - kFirstLongMove;
}

inline constexpr MoveSet kStraightMoves = 0x55;
inline constexpr MoveSet kDiagonalMoves = 0xAA;

/// Those that some cell may have, leaps aside.
[[nodiscard]] constexpr MoveSet moves_of(const Rules& rules) {
  if (rules.moves == 6) return kStraightMoves | kDiagonalMoves;
  return rules.moves == 4 ? kStraightMoves : MoveSet((std::uint64_t{1} << rules.moves) - 1);
}
/// The most columns or rows that one of those spans.
[[nodiscard]] constexpr int reach_of(const Rules& rules) {
  return rules.moves == 32 ? 3 : rules.moves == 16 ? 2 : 1;
}
/// With 4 moves no corner is ever cut, and between hexagons there is none to mind.
[[nodiscard]] constexpr CutCorners corners_of(const Rules& rules) {
  if (rules.moves == 6) return CutCorners::always;
  return rules.moves == 4 ? CutCorners::never : rules.cut_corners;
}
[[nodiscard]] constexpr bool is_knight(Move move) { return move >= 8 && move < 16; }
/// Whether it is a knight's move or a long one, and so has a `Crossing`.
[[nodiscard]] constexpr bool crosses_cells(Move move) { return move >= 8 && move < kFirstLeapMove; }
[[nodiscard]] constexpr bool is_leap(Move move) {
  return move >= kFirstLeapMove && move < kFirstVertical;
}
[[nodiscard]] constexpr bool is_vertical(Move move) {
  return move >= kFirstVertical && move < kLinkMove;
}
/// Whether it is a walker's step of more than one floor.
[[nodiscard]] constexpr bool is_high(Move move) {
  return move >= kFirstHighMove && move < kLinkMove;
}
[[nodiscard]] constexpr bool is_diagonal(Move move) { return move < 8 && (move & 1) != 0; }
/// Of one of the first 32.
[[nodiscard]] constexpr Move opposite(Move move) { return move ^ 4; }
/// Of any move. A link is its own.
[[nodiscard]] constexpr Move reversed(Move move) {
  if (move < kFirstLeapMove) return opposite(move);
  return move < kLinkMove ? move ^ 1 : move;
}
/// Turns one of the 8 moves clockwise by so many eighths.
[[nodiscard]] constexpr Move turned(Move move, int eighths) { return (move + Move(eighths)) & 7; }

[[nodiscard]] constexpr int sign(int value) { return int(value > 0) - int(value < 0); }

[[nodiscard]] constexpr Cell moved(Cell cell, Move move, int steps = 1) {
  return {cell.x + kMoves[move].x * steps, cell.y + kMoves[move].y * steps};
}

inline constexpr auto kMoveByOffset = [] {
  std::array<std::array<std::uint8_t, 5>, 5> table{};
  for (auto& row : table) row.fill(kNoMove);
  for (Move move = 0; move < kFirstLong; ++move) {
    table[unsigned(kMoves[move].y) + 2][unsigned(kMoves[move].x) + 2] = std::uint8_t(move);
  }
  return table;
}();

/// The one of the first 16 moves that has this offset, or `kNoMove`.
[[nodiscard]] constexpr Move move_by(Cell offset) {
  const unsigned column = unsigned(offset.x) + 2;
  const unsigned row = unsigned(offset.y) + 2;
  return column < 5 && row < 5 ? kMoveByOffset[row][column] : kNoMove;
}

[[nodiscard]] constexpr bool holds(MoveSet moves, Move move) {
  return move < kMoves.size() && ((moves >> move) & 1) != 0;
}

/// The two cells that a diagonal passes, or that a knight's move crosses, as offsets.
[[nodiscard]] constexpr std::array<Cell, 2> cells_beside(Move move) {
  const auto [x, y] = kMoves[move];
  if (!is_knight(move)) return {{{x, 0}, {0, y}}};
  return {{{x / 2, y / 2}, {sign(x), sign(y)}}};
}

/// Where the line of a move crosses a row or column of centres on its long axis.
struct Cut {
  std::array<Cell, 2> cells;     ///< The centres on either side, as offsets; the nearer is first.
  std::array<double, 2> shares;  ///< Of the line's length, in each of those cells.
};

/// The line of a knight's move or a long one, which its cuts divide into equal parts. The cells of
/// the cuts are just those that it touches between its ends. The shares are:
///
///     1/4  1/4   .        1/6  1/3   0    .        1/6  1/12   .     .
///      .   1/4  1/4        .    0   1/3  1/6        .   1/4   1/4    .
///                                                   .    .    1/12  1/6
struct Crossing {
  int parts = 0;
  std::array<Cut, 2> all_cuts{};

  [[nodiscard]] constexpr std::span<const Cut> cuts() const {
    return {all_cuts.data(), std::size_t(parts - 1)};
  }
};

inline constexpr auto kCrossings = [] {
  std::array<Crossing, kMoves.size()> crossings{};
  for (Move move = 8; move < kMoves.size(); ++move) {
    const Cell by = kMoves[move];
    const Cell size{by.x * sign(by.x), by.y * sign(by.y)};
    const int parts = std::max(size.x, size.y);
    const int aside = std::min(size.x, size.y);
    crossings[move].parts = parts;
    for (int along = 1; along < parts; ++along) {
      const auto cell = [&](int row) {
        const Cell at = size.x > size.y ? Cell{along, row} : Cell{row, along};
        return Cell{at.x * sign(by.x), at.y * sign(by.y)};
      };
      // The whole line is 2 parts x aside long, so that it meets each border at a whole number.
      const auto share = [&](int row) {
        return double(std::min((2 * along + 1) * aside, (2 * row + 1) * parts) -
                      std::max((2 * along - 1) * aside, (2 * row - 1) * parts)) /
               (2 * parts * aside);
      };
      const int before = along * aside / parts;
      const int near = before + int(2 * (along * aside % parts) > parts);
      const int far = 2 * before + 1 - near;
      crossings[move].all_cuts[std::size_t(along - 1)] = {{cell(near), cell(far)},
                                                          {share(near), share(far)}};
    }
  }
  return crossings;
}();

/// The height at a cut of a line of so many parts, which is linear between its two cells'.
template <class T>
[[nodiscard]] constexpr T height_at_cut(int parts, T near, T far) {
  return (near * T(parts - 1) + far) / T(parts);
}

/// What each of the first so many moves adds to a cell's id, modulo 2^32.
template <std::size_t kCount = kFirstLong>
[[nodiscard]] constexpr std::array<CellId, kCount> id_offsets(Shape shape) {
  std::array<CellId, kCount> offsets{};
  for (Move move = 0; move < offsets.size(); ++move) {
    offsets[move] = CellId(shape.offset(kMoves[move]));
  }
  return offsets;
}

template <class Visit>
void for_each_move(MoveSet moves, const Visit& visit) {
  for (; moves != 0; moves &= moves - 1) visit(Move(std::countr_zero(moves)));
}

/// Whether walls allow a move, for 64 cells at once. `stands(offset)` has a bit for each of them,
/// set where the agent can stand at that offset from it.
template <class Stands>
[[nodiscard]] std::uint64_t walls_allow(Move move, CutCorners corners, const Stands& stands) {
  std::uint64_t open = stands(Cell{0, 0}) & stands(kMoves[move]);
  if (crosses_cells(move)) {
    for (const Cut& cut : kCrossings[move].cuts())
      open &= stands(cut.cells[0]) & stands(cut.cells[1]);
    return open;
  }
  if (!is_diagonal(move) || corners == CutCorners::always) return open;
  const auto [one, other] = cells_beside(move);
  return open &
         (corners == CutCorners::one ? stands(one) | stands(other) : stands(one) & stands(other));
}

/// So many steps of one move.
struct Stretch {
  Move move;
  int steps;
};

/// Replaces `path` with every cell from `start` along the stretches.
void unroll(Cell start, std::span<const Stretch> stretches, std::vector<Cell>& path);

/// In axial coordinates every hexagon has the same six moves. They run clockwise.
inline constexpr std::array<Move, 6> kAxialMoves{0, 2, 3, 4, 6, 7};
/// Turns one of those clockwise by so many sixths.
[[nodiscard]] constexpr Move turned_on_hexagons(Move move, int sixths) {
  const auto place = int(std::ranges::find(kAxialMoves, move) - kAxialMoves.begin());
  return kAxialMoves[std::size_t(modulo(place + sixths, 6))];
}

/// Of so many moves, those that a canonical path takes first, before it goes straight.
[[nodiscard]] constexpr MoveSet sweeping_moves(int moves) {
  if (moves == 6) return 1U << 2 | 1U << 4 | 1U << 7;
  return moves == 4 ? 1U << kSouth | 1U << kNorth : kDiagonalMoves;
}
/// The straight move that branches off a sweeping one, to the left (-1) or the right (1).
[[nodiscard]] constexpr Move ray_beside(Move sweep, int side, int moves) {
  return moves == 6 ? turned_on_hexagons(sweep, side) : turned(sweep, moves == 4 ? 2 * side : side);
}

}  // namespace wayfield::detail
