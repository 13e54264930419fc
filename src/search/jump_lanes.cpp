#include "search/jump_lanes.hpp"

#include "search/move_masks.hpp"

namespace wayfield::detail {
namespace {

/// Spreads each bit of `seeds` to the lower bits of its run in `open`, doubling the reach each
/// time.
Word spread_down(Word seeds, Word open) {
  for (int reach = 1; reach < 64; reach *= 2) {
    seeds |= open & (seeds >> reach);
    open &= open >> reach;
  }
  return seeds;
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
  for (int y = area.y; y < bottom(area); ++y) {
    const Word* open = open_.row(y);
    Word* stops = stops_.row(y);
    Word* leads = leads_.row(y);
    // Without cutting, a path turns at the cell after a wall's end; with it, at the one before.
    const int before = cuts_corners ? 0 : -1;
    for (int word = first_word(area); word < end_word(area); ++word) {
      const auto wall_ends = [&](int row) {
        return ~open_.shifted(row, word, before) & open_.shifted(row, word, before + 1);
      };
      stops[word] = open[word] & (wall_ends(y - 1) | wall_ends(y + 1));
    }
    for (int word = end_word(area) - 1; word >= 0; --word) {
      const Word mended =
          spread_down(stops[word] | (open[word] & (leads[word + 1] << 63)), open[word]);
      if (word < first_word(area) && mended == leads[word]) break;
      leads[word] = mended;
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
    with_isa(isa, [&] {
      onward.mend_stops(turned_area, cuts_corners);
      back.mend_stops(mirrored_area, cuts_corners);
    });
  }
}

}  // namespace wayfield::detail
