#include "kernels/walls/rays.hpp"

#include <utility>

namespace wayfield::detail {
namespace {

/// Spreads each bit of `seeds` to the lower bits of its run in `open`, doubling the reach each
/// time.
Word spread_down(Word seeds, Word open) {
  WAYFIELD_UNROLL(6)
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
                Word* WAYFIELD_RESTRICT stops, Word* WAYFIELD_RESTRICT leads) {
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

// Inlined into the search, this loop would have to keep its counters on the stack.
WAYFIELD_NOINLINE int Sweep::steps_to_event(const std::uint8_t* legal, std::ptrdiff_t left_bit,
                                            std::ptrdiff_t right_bit, int most) const {
  int steps_left = most;
  while (--steps_left != 0) {
    legal += id_shift;
    left_bit += left_shift;
    right_bit += right_shift;
    if ((watched & ~MoveSet{*legal}) != 0 || left.leads(left_bit) || right.leads(right_bit)) break;
  }
  return most - steps_left;
}

void RayTables::add_table(Move move, Shape shape, std::ptrdiff_t first_bit) {
  Planes& planes = planes_[move / 2];
  planes = {BitPlane(shape), BitPlane(shape), BitPlane(shape)};
  const Cell step = kMoves[move];
  const std::ptrdiff_t row_bits = planes.open.stride() * 64;
  tables_[move / 2] = {.open_words = planes.open.row(0),
                       .stops_words = planes.stops.row(0),
                       .leads_words = planes.leads.row(0),
                       .origin = first_bit + 1,
                       .per_x = step.x != 0 ? step.x : row_bits,
                       .per_y = step.y != 0 ? step.y : row_bits,
                       .step = step,
                       .move = move};
}

void RayTables::add_sweeps(const Rules& rules, Shape shape) {
  const int turn = ray_angle(rules);
  for_each_move(sweeping_moves(rules), [&](Move move) {
    const Cell step = kMoves[move];
    const RayTable& left = table(turned(move, -turn));
    const RayTable& right = table(turned(move, turn));
    const MoveSet behind = (1U << turned(move, -3)) | (1U << turned(move, 3));
    sweeps_[move / 2] = {
        .left = left,
        .right = right,
        .left_shift = left.shift(step),
        .right_shift = right.shift(step),
        .id_shift = shape.offset(step),
        .step = step,
        .unforced = (1U << move) | (1U << left.move) | (1U << right.move),
        .watched = (1U << move) | (corners_of(rules) == CutCorners::never ? 0 : behind)};
  });
}

void RayTables::Planes::mend_stops(Rect area, bool cuts_corners) {
  area = open.shape().around(area, 1);
  // Whole rows make one long loop, since the words between them are walls.
  const int first = first_word(area);
  const int rows = first == 0 && end_word(area) == open.row_words() ? area.height : 1;
  const std::ptrdiff_t stride = open.stride();
  const std::ptrdiff_t count = (rows - 1) * stride + end_word(area) - first;
  for (int y = area.y; y < bottom(area); y += rows) {
    const Word* open_row = open.row(y) + first;
    Word* stops_row = stops.row(y) + first;
    Word* leads_row = leads.row(y) + first;
    cuts_corners ? mark_stops<true>(open_row, stride, count, stops_row, leads_row)
                 : mark_stops<false>(open_row, stride, count, stops_row, leads_row);
    Word next = leads_row[count];
    for (std::ptrdiff_t i = count - 1; i >= 0; --i)
      next = leads_row[i] |= carried(open_row[i], next);
    // The change may reach back along the row.
    for (std::ptrdiff_t i = -1; i >= -first; --i) {
      const Word mended =
          spread_down(stops_row[i], open_row[i]) | carried(open_row[i], leads_row[i + 1]);
      if (std::exchange(leads_row[i], mended) == mended) break;
    }
  }
}

void RayTables::mend(const BitPlane& footing, const Rules& rules, Isa isa, Rect area) {
  const bool cuts_corners = corners_of(rules) != CutCorners::never;
  const bool first_time = planes_[0].open.empty();
  for (const Move move : {kEast, kSouth}) {
    if (move == kSouth && rules.moves == 4) break;
    Planes& onward = planes_[move / 2];
    Planes& back = planes_[opposite(move) / 2];
    const auto [width, height] = footing.shape();
    const Shape shape = move == kEast ? Shape{width, height} : Shape{height, width};
    const int padded_width = (shape.width + 63) / 64 * 64;
    if (first_time) {
      add_table(move, shape, 0);
      add_table(opposite(move), {padded_width, shape.height}, padded_width - 1);
    }
    const Rect turned_area = move == kEast ? area : Rect{area.y, area.x, area.height, area.width};
    Rect mirrored_area = turned_area;
    mirrored_area.x = padded_width - right(turned_area);

    if (move == kEast) {
      onward.open.copy(footing, area);
    } else {
      onward.open.copy_transposed(footing, area);
    }
    back.open.copy_mirrored(onward.open, turned_area);
    with_isa<Isa::avx512>(isa, [&] {
      onward.mend_stops(turned_area, cuts_corners);
      back.mend_stops(mirrored_area, cuts_corners);
    });
  }
  if (first_time) add_sweeps(rules, footing.shape());
}

}  // namespace wayfield::detail
