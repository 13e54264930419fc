#pragma once

#include <bit>

#include "kernels/taut/scene.hpp"

// What a taut route can do at a corner that it comes to, heading down and to the right.

namespace wayfield::detail {

/// The wedges in which it may go on. Only the end of a fence allows the last two.
///
///          \   |  back right
///            \ |
///     -------- + --------
///              | \    past right
///    back left |   \  (straight on)
///              | past left
using Wedges = std::uint8_t;
enum Wedge : Wedges {
  kPastLeft = 1,   ///< From straight on to straight down, round what lies below and to the left.
  kPastRight = 2,  ///< From straight on to the right.
  kBackLeft = 4,
  kBackRight = 8,
};

[[nodiscard]] Wedges wedges_among_fences(const Scene& scene, Frame frame, Cell corner);

/// The cell above and to the left is open. There are none unless something makes a route turn here.
template <bool kShaped>
[[nodiscard]] Wedges wedges_at(const Scene& scene, Frame frame, Cell corner) {
  if (kShaped && scene.fenced()) return wedges_among_fences(scene, frame, corner);
  const Word above = scene.clear<kShaped>(frame, 0, corner - Cell{1, 1});
  const Word below = scene.clear<kShaped>(frame, 0, corner - Cell{1, 0});
  const Word walls = (~below & kPastLeft) | (~above & kPastRight);
  const bool passes = ((below & 2) != 0) & ((walls != 3) | scene.opens_corners());
  return passes ? Wedges(walls) : Wedges{0};
}

/// A slanting wall is a staircase, and most of its corners lead only into the notch before the
/// next.
///
///     # + . . .      + is the corner, and the notch has 3 columns and 2 rows
///     # n n n .
///     # n n n .
///     # # # # .
struct Notch {
  enum class Kind : std::uint8_t {
    open,     ///< The wedge may lead somewhere.
    dead,     ///< It ends in the notch.
    grazing,  ///< So does all but its edge, which meets the corner at the far end.
  };
  Kind kind = Kind::open;
  Cell size{};
};

/// For the wedge `kPastLeft` of a leg that came by an offset, where there are no fences.
template <bool kShaped>
[[nodiscard]] Notch notch_at(const Scene& scene, Frame frame, Cell corner, Point by) {
  constexpr Word kSpanned = (Word{1} << (Sheet::kSpan - 1)) - 1;
  const Word column = scene.clear<kShaped>(frame.transposed(), 0, {corner.y, corner.x});
  const Word beside = scene.clear<kShaped>(frame.transposed(), 0, {corner.y, corner.x - 1});
  const int rows = std::countr_one(column & kSpanned);
  if (rows == Sheet::kSpan - 1 || std::countr_zero(beside) < rows + int(scene.opens_corners())) {
    return {};
  }
  const int columns =
      std::countr_zero(scene.clear<kShaped>(frame, 0, corner + Cell{0, rows}) | ~kSpanned);
  const double reach = by.x * rows;
  if (reach > by.y * columns) return {};
  Word inside = kSpanned;
  for (int row = 0; row < rows && reach > by.y; ++row) {
    inside &= scene.clear<kShaped>(frame, 0, corner + Cell{0, row});
  }
  const int width = std::min(columns, std::countr_one(inside));
  if (reach < by.y * width) return {Notch::Kind::dead, {width, rows}};
  return width == columns ? Notch{Notch::Kind::grazing, {columns, rows}} : Notch{};
}

}  // namespace wayfield::detail
