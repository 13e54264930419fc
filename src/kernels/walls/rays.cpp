#include "kernels/walls/rays.hpp"

#include <utility>

#include "kernels/walls/canonical.hpp"
#include "kernels/walls/open_ground.hpp"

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

template <bool kCutsCorners>
Word wall_ends(const Word* at) {
  if constexpr (kCutsCorners) return ~at[0] & ((at[0] >> 1) | (at[1] << 63));
  return at[0] & ~((at[0] << 1) | (at[-1] >> 63));
}

/// Marks the stops in `count` words, and the cells that lead to one within their own word.
template <bool kCutsBefore, bool kCutsAfter>
void mark_stops(const Word* open, const Word* also, std::ptrdiff_t stride, std::ptrdiff_t count,
                Word* WAYFIELD_RESTRICT stops, Word* WAYFIELD_RESTRICT leads) {
  // A test in the loop would become a masked load from null, on which QEMU 7 faults.
  const Word heeded = also != nullptr ? ~Word{0} : 0;
  if (also == nullptr) also = open;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    stops[i] = open[i] & (wall_ends<kCutsBefore>(open + i - stride) |
                          wall_ends<kCutsAfter>(open + i + stride) | (also[i] & heeded));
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

RayTables::Planes::Planes(Shape shape, bool with_more_stops)
    : open(shape), also_stops(with_more_stops ? open : BitPlane()), stops(shape), leads(shape) {}

void RayTables::add_table(const Source& source, Move move, Shape shape, Cell first, Cell per_x,
                          Cell per_y) {
  Planes& planes = planes_[move / 2] = Planes(shape, source.also_stops != nullptr);
  const auto bits = [&](Cell by) { return by.x + by.y * planes.open.stride() * 64; };
  tables_[move / 2] = {.open_words = planes.open.row(0),
                       .stops_words = planes.stops.row(0),
                       .leads_words = planes.leads.row(0),
                       .origin = bits(first) + 1,
                       .per_x = bits(per_x),
                       .per_y = bits(per_y),
                       .step = kMoves[move],
                       .move = move};
}

void RayTables::add_sweeps(const Rules& rules, Shape shape) {
  for_each_move(sweeping_moves(rules.moves), [&](Move move) {
    const Cell step = kMoves[move];
    const RayTable& left = table(ray_beside(move, -1, rules.moves));
    const RayTable& right = table(ray_beside(move, 1, rules.moves));
    const auto until_in_line = [&](const RayTable& ray) {
      return Cell{steps_until_in_line({1, 0}, step, ray.step),
                  steps_until_in_line({0, 1}, step, ray.step)};
    };
    const MoveSet behind = (1U << turned(move, -3)) | (1U << turned(move, 3));
    sweeps_[move / 2] = {.left = left,
                         .right = right,
                         .left_shift = left.shift(step),
                         .right_shift = right.shift(step),
                         .id_shift = shape.offset(step),
                         .step = step,
                         .to_left = until_in_line(left),
                         .to_right = until_in_line(right),
                         .unforced = (1U << move) | (1U << left.move) | (1U << right.move),
                         .watched = (1U << move) | (cuts_corners(rules) ? behind : 0)};
  });
}

void RayTables::Planes::mend_stops(Rect area, bool cuts_before, bool cuts_after) {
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
    const Word* also = also_stops.empty() ? nullptr : also_stops.row(y) + first;
    if (cuts_after) {
      mark_stops<true, true>(open_row, also, stride, count, stops_row, leads_row);
    } else if (cuts_before) {
      mark_stops<true, false>(open_row, also, stride, count, stops_row, leads_row);
    } else {
      mark_stops<false, false>(open_row, also, stride, count, stops_row, leads_row);
    }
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

void RayTables::part_floors(const Source& source, Rect area) {
  const Shape shape = source.footing.shape();
  const int rows = shape.height / source.floors;
  BitPlane& south = planes_[kSouth / 2].open;
  BitPlane& north = planes_[kNorth / 2].open;
  const Rect copied = shape.around(area, 63);
  for (int y = copied.y; y < bottom(copied); ++y) {
    const bool first = y % rows == 0;
    const bool last = y % rows == rows - 1;
    for (int x = copied.x; (first || last) && x < right(copied); ++x) {
      const bool open = source.footing.test({x, y});
      south.set({y, x}, open && !first);
      north.set({north.shape().width - 1 - y, x}, open && !last);
    }
  }
}

void RayTables::mend(const Source& source, Rect area) {
  const bool cuts = cuts_corners(source.rules);
  const bool first_time = planes_[0].open.empty();
  for (const Move move : {kEast, kSouth}) {
    if (move == kSouth && source.rules.moves == 4) break;
    Planes& onward = planes_[move / 2];
    Planes& back = planes_[opposite(move) / 2];
    const auto [width, height] = source.footing.shape();
    const Shape shape = move == kEast ? Shape{width, height} : Shape{height, width};
    const int padded_width = (shape.width + 63) / 64 * 64;
    if (first_time) {
      const auto [x, y] = kMoves[move];
      add_table(source, move, shape, {}, {x, y}, {y, x});
      add_table(source, opposite(move), {padded_width, shape.height}, {padded_width - 1, 0},
                {-x, y}, {-y, x});
    }
    const Rect turned_area = move == kEast ? area : Rect{area.y, area.x, area.height, area.width};
    Rect mirrored_area = turned_area;
    mirrored_area.x = padded_width - right(turned_area);

    const auto copy = [&](const BitPlane& original, BitPlane Planes::* plane) {
      if (move == kEast) {
        (onward.*plane).copy(original, area);
      } else {
        (onward.*plane).copy_transposed(original, area);
      }
      (back.*plane).copy_mirrored(onward.*plane, turned_area);
    };
    copy(source.footing, &Planes::open);
    if (move == kSouth && source.floors > 1) part_floors(source, area);
    if (source.also_stops != nullptr) copy(*source.also_stops, &Planes::also_stops);
    with_isa<Isa::avx512>(source.isa, [&] {
      onward.mend_stops(turned_area, cuts, cuts);
      back.mend_stops(mirrored_area, cuts, cuts);
    });
  }
  if (first_time) add_sweeps(source.rules, source.footing.shape());
}

}  // namespace wayfield::detail
