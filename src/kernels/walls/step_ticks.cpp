#include "kernels/walls/step_ticks.hpp"

namespace wayfield::detail {

bool StepTicks::suits(Model& model) {
  const Profile& profile = model.profile();
  if (!profile.has(kCosts | kOblongCells)) return true;
  const double common = profile.has(kCosts) ? model.common_charge() : profile.charges.least;
  if (common == 0 || model.rules().diagonal_cost) return false;
  const CellSize size = model.grid().cell_size(0);
  if (std::min(size.x, size.y) < std::max(size.x, size.y) * kLeastShare) return false;
  // The ticks that stand for length are those of squares.
  if (profile.has(kOblongCells) && profile.charges.least < common * kLeastShare) return false;
  const double dearest_step = (1 + size.y / size.x) * profile.charges.greatest / common;
  return dearest_step * double(model.shape().cells()) < 0x1p31;
}

StepTicks::StepTicks(Model& model) {
  constexpr Ticks kGrain = kSpareBits + 1;
  const StepCosts& costs = model.step_costs();
  if (costs.charges) common_charge = model.common_charge();
  unit = costs.straight() * common_charge / kStraightTicks;
  nearly_free = costs.charges && model.profile().charges.least < common_charge * kLeastShare;

  const MoveTable::Lengths& lengths = model.moves().lengths_from(0);
  const bool oblong = model.profile().has(kOblongCells);
  for (Move move = 0; move < 8; ++move) {
    common_[move] = oblong              ? link_ticks(lengths[move], lengths[kEast])
                    : is_diagonal(move) ? diagonal_ticks(model.rules())
                                        : kStraightTicks;
    // 17 to 12 is within 0.2% of the root of 2.
    const bool longer = is_diagonal(move) && !model.grid().hexagons();
    if (nearly_free) for_length_[move] = (longer ? 17 : 12) * kGrain;
  }
  if (model.rules().moves != 4) return;
  for_each_move(kDiagonalMoves,
                [&](Move move) { common_[move] = common_[kEast] + common_[kSouth]; });
}

}  // namespace wayfield::detail
