#include "finder/leg_rules.hpp"

#include <array>

namespace wayfield::detail {
namespace {

using eikonal::Disc;

/// The share of a radius or a grade that is put down to rounding.
constexpr double kSlack = 1e-6;
/// In cells. A part this short may have been cut off on the wrong side of a line.
constexpr double kSliver = 1e-9;
/// In cells. It is more than the straight leg with which switchbacks end at a peak.
constexpr double kLastStraight = 0x1p-22;

Disc::Hindrances two_way_fences(const GridData& grid, Cell cell) {
  MoveSet fences = 0;
  for_each_move(grid.sides_at(cell) & kFenceBits, [&](Move move) {
    const Cell beyond = grid.wrapped(moved(cell, move));
    if (grid.shape.contains(beyond) && holds(grid.sides_at(beyond), opposite(move)))
      fences |= 1U << move;
  });
  return Disc::Hindrances(fences);
}

}  // namespace

LegRules::LegRules(Model& model, const Obstacles& obstacles)
    : ground_(model, false, &obstacles),
      on_walls_(model.profile().has(kDiscs)),
      most_up_(model.given_rules().max_uphill / 100 * (1 + kSlack)),
      most_down_(model.given_rules().max_downhill / 100 * (1 + kSlack)) {
  if (!model.profile().has(kHeightLimits)) ground_.heights = {};
  if (!ground_.disc) return;
  disc_.emplace(model.grid(), model.rules().radius * (1 - kSlack),
                [&grid = model.grid(), &open = model.passable(), &obstacles](Cell cell) {
                  const bool wall = !open.test(cell) || obstacles.walls().contains(cell);
                  return wall ? Disc::kWall : two_way_fences(grid, cell);
                });
}

bool LegRules::has_room_at(Vec point) const {
  const Cell cell = cell_under(point);
  if (!disc_) return true;
  // Footing does not tell of fences, and on costs a disc may start from over one.
  if (on_walls_ || !ground_.far || !ground_.far->stands(cell)) return disc_->fits(cell, point);
  return ground_.steps_make_room(cell, point) || disc_->clears(cell, point, point);
}

bool LegRules::has_room(LegPart part) const {
  if (!disc_ || span(part.to - part.from) < kSliver) return true;
  const Cell cell = cell_under(part.middle());
  return ground_.steps_make_room(cell, part.middle()) || disc_->clears(cell, part.from, part.to);
}

bool LegRules::within_grades(LegPart part) const {
  if (!ground_.heights) return true;
  const Vec way = part.to - part.from;
  if (span(way) < kLastStraight) return true;
  const eikonal::Patch patch = ground_.patch_at(part.middle());
  const double length = norm(way * ground_.size_at(part.middle().y));
  // The slope changes evenly, so it is steepest at an end.
  return std::ranges::all_of(std::array{part.from, part.to}, [&](Vec end) {
    const Vec slope = patch.slope_at(end);
    const double rise = dot(slope, way);
    const double doubt = kSliver * (span(slope) + std::abs(patch.twist) + length);
    return rise - doubt <= most_up_ * length && -rise - doubt <= most_down_ * length;
  });
}

}  // namespace wayfield::detail
