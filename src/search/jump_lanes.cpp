#include "search/jump_lanes.hpp"

#include <utility>

#include "search/move_masks.hpp"

namespace wayfield::detail {
namespace {

/// Spreads each bit of `seeds` to the lower bits of its run in `open`, doubling the reach each
/// time.
Word spread_down(Word seeds, Word open) {
#pragma GCC unroll 6
  for (int level = 0; level < 6; ++level) {
    const int reach = 1 << level;
    seeds |= open & (seeds >> reach);
    open &= open >> reach;
  }
  return seeds;
}

/// Marks the stops in `count` words, and the cells that lead to one within their own word.
template <bool kCutsCorners>
void mark_stops(const Word* open, std::ptrdiff_t stride, std::ptrdiff_t count,
                Word* __restrict stops, Word* __restrict leads) {
  // Without cutting, a path turns at the cell after a wall's end; with it, at the one before.
  const auto wall_ends = [](const Word* at) {
    if constexpr (kCutsCorners) return ~at[0] & ((at[0] >> 1) | (at[1] << 63));
    return at[0] & ~((at[0] << 1) | (at[-1] >> 63));
  };
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    stops[i] = open[i] & (wall_ends(open + i - stride) | wall_ends(open + i + stride));
    leads[i] = spread_down(stops[i], open[i]);
  }
}

/// The open cells at the end of a word, if the next word's first cell leads to a stop.
Word carried(Word open, Word next_leads) {
  const Word last_run = ~open == 0 ? open : ~(~Word{0} >> std::countl_one(open));
  return last_run & (Word{0} - (next_leads & 1));
}

}  // namespace

void JumpLane::reset(Shape shape, std::ptrdiff_t origin, Cell along) {
  open_ = stops_ = leads_ = BitPlane(shape);
  leads_words_ = leads_.row(0);
  stops_words_ = stops_.row(0);
  origin_ = origin;
  per_x_ = along.x != 0 ? along.x : open_.stride() * 64;
  per_y_ = along.y != 0 ? along.y : open_.stride() * 64;
}

void JumpLane::mend_stops(Rect area, bool cuts_corners) {
  area = open_.shape().around(area, 1);
  // Whole rows make one long loop, since the words between them are walls.
  const int first = first_word(area);
  const int rows = first == 0 && end_word(area) == open_.row_words() ? area.height : 1;
  const std::ptrdiff_t stride = open_.stride();
  const std::ptrdiff_t count = (rows - 1) * stride + end_word(area) - first;
  for (int y = area.y; y < bottom(area); y += rows) {
    const Word* open = open_.row(y) + first;
    Word* stops = stops_.row(y) + first;
    Word* leads = leads_.row(y) + first;
    cuts_corners ? mark_stops<true>(open, stride, count, stops, leads)
                 : mark_stops<false>(open, stride, count, stops, leads);
    Word next = leads[count];
    for (std::ptrdiff_t i = count - 1; i >= 0; --i) next = leads[i] |= carried(open[i], next);
    // The change may reach back along the row.
    for (std::ptrdiff_t i = -1; i >= -first; --i) {
      const Word mended = spread_down(stops[i], open[i]) | carried(open[i], leads[i + 1]);
      if (std::exchange(leads[i], mended) == mended) break;
    }
  }
}

void JumpLanes::mend(const BitPlane& footing, const Rules& rules, Isa isa, Rect area) {
  const bool cuts_corners = corners_of(rules) != CutCorners::never;
  for (const Move move : {kEast, kSouth}) {
    if (move == kSouth && rules.moves == 4) break;
    JumpLane& onward = lanes_[move / 2];
    JumpLane& back = lanes_[opposite(move) / 2];
    const auto [width, height] = footing.shape();
    const Shape shape = move == kEast ? Shape{width, height} : Shape{height, width};
    const int padded_width = (shape.width + 63) / 64 * 64;
    if (onward.open_.empty()) {
      onward.reset(shape, 0, kMoves[move]);
      back.reset({padded_width, shape.height}, padded_width - 1, kMoves[opposite(move)]);
    }
    const Rect turned_area = move == kEast ? area : Rect{area.y, area.x, area.height, area.width};
    Rect mirrored_area = turned_area;
    mirrored_area.x = padded_width - right(turned_area);

    if (move == kEast) {
      onward.open_.copy(footing, area);
    } else {
      onward.open_.copy_transposed(footing, area);
    }
    back.open_.copy_mirrored(onward.open_, turned_area);
    with_isa<Isa::avx512>(isa, [&] {
      onward.mend_stops(turned_area, cuts_corners);
      back.mend_stops(mirrored_area, cuts_corners);
    });
  }
}

}  // namespace wayfield::detail
