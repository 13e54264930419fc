#include "kernels/walls/canonical.hpp"

namespace wayfield::detail {
namespace {

enum class Style : std::uint8_t { four_moves, round_corners, cut_corners, hexagons };

/// The moves to one side (1 or -1) of `came` that no other order of steps could make as cheaply.
constexpr MoveSet turns(Style style, Move came, MoveSet legal, int side) {
  const auto at = [&](int angle) {
    return 1U << (style == Style::hexagons ? turned_on_hexagons(came, side * angle)
                                           : turned(came, side * angle));
  };
  const auto blocked = [&](int angle) { return (legal & at(angle)) == 0; };
  if (style == Style::hexagons) return holds(sweeping_moves(6), came) || blocked(2) ? at(1) : 0;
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
constexpr Successors kAmongHexagons = tabulate(Style::hexagons);

}  // namespace

const Successors& canonical_successors(const Rules& rules) {
  if (rules.moves == 4) return kFourMoves;
  if (rules.moves == 6) return kAmongHexagons;
  return cuts_corners(rules) ? kCutCorners : kRoundCorners;
}

}  // namespace wayfield::detail
