#include "model/symmetry.hpp"

#include <algorithm>

namespace wayfield::detail {
namespace {

struct FenceKinds {
  bool one_way = false;
};

}  // namespace

bool has_one_way_fence(Model& model) {
  const GridData& grid = model.grid();
  const BitPlane& marked = model.barriers()->marked();
  const auto survey = [&] {
    FenceKinds kinds;
    marked.for_each_near_set(grid.shape.whole(), 0, [&](Cell cell) {
      for_each_move(grid.sides_at(cell) & kFenceBits, [&](Move move) {
        if (!holds(grid.sides_at(grid.wrapped(moved(cell, move))), opposite(move)))
          kinds.one_way = true;
      });
    });
    return kinds;
  };
  return model.shared<FenceKinds>().remade(grid, survey).one_way;
}

bool is_symmetric(Model& model, Features features) {
  const GridData& grid = model.grid();
  const Rules& rules = model.given_rules();
  Features vouched = kWallsAlone | kHexagons | kWrapped | kBlockedCells | kLegs | kDiscs | kAngles |
                     kRuns | kFloors | kManyFloors | kVoxels;
  if (rules.charge == Charge::mean || model.any_angle()) vouched |= kCosts | kFriction;
  if (rules.max_climb == rules.max_drop && rules.max_uphill == rules.max_downhill) {
    vouched |= kHeightLimits;
  }
  if (std::ranges::none_of(grid.links, &Link::one_way)) vouched |= kLinks | kFineLinks;
  if ((features & kBarriers) != 0 && grid.one_way_cells == 0 && !has_one_way_fence(model)) {
    vouched |= kBarriers;
  }
  return only(features, vouched);
}

}  // namespace wayfield::detail
