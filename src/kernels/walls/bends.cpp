// Where a cheapest route may have to bend. Each rule here rewrites a few steps into others that are
// cheaper, or as cheap and earlier in a fixed order. Rewriting must end, so some cheapest route has
// a wall in the way of every rewrite, and a search need follow no other.

#include "kernels/walls/bends.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "kernels/walls/open_ground.hpp"

namespace wayfield::detail {
namespace {

using Steps = std::array<Stretch, 2>;

Patch patch_of(Cell offset) {
  assert(std::abs(offset.x) <= kPatchReach && std::abs(offset.y) <= kPatchReach);
  return Patch{1} << ((offset.y + kPatchReach) * kPatchSide + offset.x + kPatchReach);
}

Patch cells_needed(Cell from, const Steps& way, bool beside_diagonals) {
  Patch cells = patch_of(from);
  for (const auto [move, steps] : way) {
    for (int step = 0; step < steps; ++step) {
      if (is_knight(move) || (is_diagonal(move) && beside_diagonals)) {
        for (const Cell beside : cells_beside(move)) cells |= patch_of(from + beside);
      }
      cells |= patch_of(from = moved(from, move));
    }
  }
  return cells;
}

Cell span_of(const Steps& way) {
  return moved(moved({}, way[0].move, way[0].steps), way[1].move, way[1].steps);
}
Steps swapped(const Steps& way) { return {way[1], way[0]}; }

/// Adds bends to one lane. Places are offsets from the stop.
struct BendWriter {
  /// The steps lead from `from`, and either detour would do instead.
  void add(Cell from, const Steps& steps, const Steps& one, const Steps& other) const {
    // Where a diagonal may pass one wall, doubt is settled in favour of the stop.
    const Patch needed = needs(from, steps) | needs(Cell{} - kMoves[lane.move], {{{lane.move, 1}}});
    const bool beside = corners != CutCorners::always;
    const std::array detours{cells_needed(from, one, beside) & ~needed,
                             cells_needed(from, other, beside) & ~needed};
    if (detours[0] == 0 || detours[1] == 0) return;
    for (ForcedBend& bend : lane.bends) {
      if (bend.steps != needed || bend.detours != detours) continue;
      bend.exits |= exits;
      return;
    }
    lane.bends.push_back({needed, detours, exits});
  }
  void swap(Cell from, const Steps& steps) const {
    add(from, steps, swapped(steps), swapped(steps));
  }
  void shorten(Cell from, const Steps& steps) const {
    const Steps way = across_open_ground({}, span_of(steps), moves);
    add(from, steps, way, swapped(way));
  }
  [[nodiscard]] Patch needs(Cell from, const Steps& steps) const {
    return cells_needed(from, steps, corners == CutCorners::never);
  }

  LaneRule& lane;
  LaneSet exits;
  CutCorners corners;
  int moves;
};

/// Two steps give way to the canonical way between their ends, which takes knight's moves first.
void add_knight_bends(const BendWriter& writer, Move came, Move next) {
  const Cell from = Cell{} - kMoves[came];
  const Steps steps{{{came, 1}, {next, 1}}};
  if (holds(natural_moves(next), came)) return writer.swap(from, steps);
  writer.shorten(from, steps);
}

int cross(Move one, Move other) {
  return kMoves[one].x * kMoves[other].y - kMoves[one].y * kMoves[other].x;
}
int eighths_between(Move one, Move other) {
  return int(std::min((one - other) & 7, (other - one) & 7));
}

/// A run between two others can slide sideways, which adds no turn. Toward the inside of its
/// sharper turn that shortens the route, and between equal and opposite turns it changes nothing.
///
///     a a a a             a a a
///             b     ->          b
///               b                 b
///                 c c               c c c
///
/// A slide carries a step or two of one neighbour along the run, by swaps. At the far end they
/// merge with steps of the other neighbour if both turns are to one side, and else with steps of
/// the run. A neighbour too short to give all its steps vanishes, which pays for the odd step left.
void add_slide_bends(const BendWriter& writer, Move before, Move run, Move after) {
  const int unit = std::gcd(std::gcd(cross(run, after), cross(before, run)), cross(before, after));
  const int befores = std::abs(cross(run, after)) / unit;
  const int runs = std::abs(cross(before, after)) / unit;
  const int afters = std::abs(cross(before, run)) / unit;
  const bool one_side = cross(before, run) * cross(run, after) > 0;
  const auto back = [&](int steps) { return moved({}, run, -steps); };
  // Of two equal ways, the one that takes diagonals first is kept, and then the one that takes
  // the lower move.
  const bool run_first = is_diagonal(run) != is_diagonal(after) ? is_diagonal(run) : run < after;

  if (before == after && run_first) {
    writer.swap(back(1) - kMoves[before], {{{before, 1}, {run, 1}}});
  } else if (one_side || eighths_between(before, run) <= eighths_between(run, after)) {
    for (int carried = 1; carried <= afters; ++carried) {
      writer.swap(back(1), {{{run, 1}, {after, carried}}});
      for (int taken = 1; taken <= (one_side ? befores : runs); ++taken) {
        writer.shorten(one_side ? moved(back(1), before, -taken) : back(taken),
                       {{{one_side ? before : run, taken}, {after, carried}}});
      }
    }
  } else {
    for (int carried = 1; carried <= befores; ++carried) {
      // The last step of the run is merged, and so need not be swapped.
      writer.swap(moved(back(2), before, -carried), {{{before, carried}, {run, 1}}});
      for (int taken = 1; taken <= runs; ++taken) {
        writer.shorten(moved(back(taken), before, -carried), {{{before, carried}, {run, taken}}});
      }
    }
  }
}

}  // namespace

LaneRules lane_rules(const Rules& rules) {
  LaneRules lanes;
  const MoveSet moves = moves_of(rules);
  const auto writer = [&](Lane lane, Move move, Lane exit) {
    lanes[lane].move = move;
    return BendWriter{lanes[lane], 1U << exit, corners_of(rules), rules.moves};
  };
  for_each_move(moves, [&](Move run) {
    if (rules.moves == 16) {
      for_each_move(moves & ~natural_moves(run),
                    [&](Move next) { add_knight_bends(writer(run, run, next), run, next); });
      return;
    }
    const MoveSet turns = turns_from(run, moves);
    for_each_move(turns, [&](Move before) {
      for_each_move(turns, [&](Move after) {
        add_slide_bends(writer(lane_after(before, run), run, lane_after(run, after)), before, run,
                        after);
      });
    });
  });
  return lanes;
}

}  // namespace wayfield::detail
