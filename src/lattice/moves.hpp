#pragma once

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

/// A move's number. A field's direction is this plus 1.
///
///      . 13  . 14  .
///     12  5  6  7 15
///      .  4  @  0  .
///     11  3  2  1  8
///      . 10  .  9  .
///
/// Hexagons have six of the first eight. Then come the leaps, each followed by its reverse.
using Move = unsigned;
/// Bit m is set when move m is meant.
using MoveSet = unsigned;

inline constexpr std::span<const Cell, 16> kMoves = std::span(kDirections).last<16>();
inline constexpr Move kEast = 0;
inline constexpr Move kSouth = 2;
inline constexpr Move kWest = 4;
inline constexpr Move kNorth = 6;
inline constexpr Move kFirstLeapMove = kFirstLeap - 1;
inline constexpr Move kLinkMove = kByLink - 1;
inline constexpr Move kNoMove = kNoDirection - 1;

inline constexpr MoveSet kStraightMoves = 0x55;
inline constexpr MoveSet kDiagonalMoves = 0xAA;

/// Those that some cell may have, leaps aside.
[[nodiscard]] constexpr MoveSet moves_of(const Rules& rules) {
  if (rules.moves == 6) return kStraightMoves | kDiagonalMoves;
  return rules.moves == 4 ? kStraightMoves : (1U << unsigned(rules.moves)) - 1;
}
/// The most columns or rows that one of those spans.
[[nodiscard]] constexpr int reach_of(const Rules& rules) { return rules.moves == 16 ? 2 : 1; }
/// With 4 moves no corner is ever cut, and between hexagons there is none to mind.
[[nodiscard]] constexpr CutCorners corners_of(const Rules& rules) {
  if (rules.moves == 6) return CutCorners::always;
  return rules.moves == 4 ? CutCorners::never : rules.cut_corners;
}
[[nodiscard]] constexpr bool is_knight(Move move) { return move >= 8 && move < 16; }
[[nodiscard]] constexpr bool is_leap(Move move) {
  return move >= kFirstLeapMove && move < kLinkMove;
}
[[nodiscard]] constexpr bool is_diagonal(Move move) { return move < 8 && (move & 1) != 0; }
/// Of one of the first 16.
[[nodiscard]] constexpr Move opposite(Move move) { return move ^ 4; }
/// Of any move. A link is its own.
[[nodiscard]] constexpr Move reversed(Move move) {
  if (move < kFirstLeapMove) return opposite(move);
  return is_leap(move) ? move ^ 1 : move;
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
  for (Move move = 0; move < kMoves.size(); ++move) {
    table[unsigned(kMoves[move].y) + 2][unsigned(kMoves[move].x) + 2] = std::uint8_t(move);
  }
  return table;
}();

/// The move of this offset, or `kNoMove`.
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

/// What each move adds to a cell's id, modulo 2^32.
[[nodiscard]] constexpr std::array<CellId, 16> id_offsets(Shape shape) {
  std::array<CellId, 16> offsets{};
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
  const std::uint64_t ends = stands(Cell{0, 0}) & stands(kMoves[move]);
  if (!is_knight(move) && (!is_diagonal(move) || corners == CutCorners::always)) return ends;
  const auto [one, other] = cells_beside(move);
  return is_diagonal(move) && corners == CutCorners::one ? ends & (stands(one) | stands(other))
                                                         : ends & stands(one) & stands(other);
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
