#include "kernels/walls/canonical.hpp"

namespace wayfield::detail {
namespace {

enum class Style : std::uint8_t { four_moves, round_corners, cut_corners };

/// The moves to one side (1 or -1) of `came` that no other order of steps could make as cheaply.
constexpr MoveSet turns(Style style, Move came, MoveSet legal, int side) {
  const auto at = [&](int eighths) { return 1U << turned(came, side * eighths); };
  const auto blocked = [&](int eighths) { return (legal & at(eighths)) == 0; };
  if (style == Style::four_moves) {
    return came == kSouth || came == kNorth || blocked(3) ? at(2) : 0;
  }
  if (is_diagonal(came)) return at(1) | (style == Style::cut_corners && blocked(3) ? at(2) : 0);
  if (style == Style::cut_corners) return blocked(2) ? at(1) : 0;
  return blocked(3) ? at(1) | at(2) : 0;
}

constexpr Successors tabulate(Style style) {
  const MoveSet allowed = style == Style::four_moves ? kStraightMoves : 0xFF;
  Successors table{};
  for (MoveSet legal = 0; legal < 256; ++legal) {
    table[kAtStart][legal] = std::uint8_t(legal & allowed);
    for (Move came = 0; came < 8; ++came) {
      const MoveSet moves =
          (1U << came) | turns(style, came, legal, 1) | turns(style, came, legal, -1);
      table[came][legal] = std::uint8_t(moves & legal & allowed);
    }
  }
  return table;
}

constexpr Successors kFourMoves = tabulate(Style::four_moves);
constexpr Successors kRoundCorners = tabulate(Style::round_corners);
constexpr Successors kCutCorners = tabulate(Style::cut_corners);

}  // namespace

const Successors& canonical_successors(const Rules& rules) {
  if (rules.moves == 4) return kFourMoves;
  return corners_of(rules) == CutCorners::never ? kRoundCorners : kCutCorners;
}

}  // namespace wayfield::detail
