#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "lattice/moves.hpp"

namespace wayfield::detail {

/// Some of the 7 x 7 cells around one, as a bit for each, row by row.
using Patch = std::uint64_t;
inline constexpr int kPatchReach = 3;
inline constexpr int kPatchSide = 2 * kPatchReach + 1;

/// A kind of straight run, with its own stops. With 16 moves it is a move. With a turn cost it is a
/// move, plus `kAfterSharpTurn` if the run began with a turn of over 45 degrees.
using Lane = unsigned;
using LaneSet = unsigned;
inline constexpr Lane kLanes = 16;
inline constexpr Lane kAfterSharpTurn = 8;

/// A few steps that open ground would always better, and the walls that can keep it from doing so.
/// Where they do, a run has a stop, and from there it may leave by the bend's `exits`.
struct ForcedBend {
  [[nodiscard]] bool forced(Patch open) const {
    const Patch walls = ~open;
    return ((steps & walls) == 0) & (std::min(detours[0] & walls, detours[1] & walls) != 0);
  }

  Patch steps = 0;                 ///< The cells that they need.
  std::array<Patch, 2> detours{};  ///< The further cells that each of two better ways needs.
  LaneSet exits = 0;
};

struct LaneRule {
  Move move = kNoMove;
  std::vector<ForcedBend> bends;
};
using LaneRules = std::array<LaneRule, kLanes>;

/// The moves that may follow one of the 16 on open ground: itself, and after a knight's move the
/// two either side of it.
[[nodiscard]] constexpr MoveSet natural_moves(Move came) {
  if (!is_knight(came)) return 1U << came;
  const auto [straight, diagonal] = cells_beside(came);
  return 1U << came | 1U << move_by(straight) | 1U << move_by(diagonal);
}
/// Those of `moves` that turn from one, other than straight back.
[[nodiscard]] constexpr MoveSet turns_from(Move move, MoveSet moves) {
  return moves & ~(1U << move | 1U << opposite(move));
}
/// The lane in which a turn between two of the 8 moves goes on.
[[nodiscard]] constexpr Lane lane_after(Move from, Move to) {
  return to + (to == turned(from, 1) || to == turned(from, -1) ? 0 : kAfterSharpTurn);
}

/// For 16 moves with free turns, or for 4 or 8 with a turn cost.
[[nodiscard]] LaneRules lane_rules(const Rules& rules);

}  // namespace wayfield::detail
