#include "search/ring_bound.hpp"

namespace wayfield::detail {
namespace {

/// The ring is the rim of `area`, as far as that is on the map.
double least_on_rim(const StepCosts& costs, const BitPlane& footing, Rect area) {
  double least = kInfinity;
  const auto scan = [&](Rect side) {
    for_each_cell(costs.shape.around(side, 0), [&](Cell cell) {
      if (footing.test(cell)) least = std::min(least, costs.charges.at(costs.shape.id(cell), 1));
    });
  };
  if (area.y >= 0) scan({area.x, area.y, area.width, 1});
  if (area.x >= 0) scan({area.x, area.y, 1, area.height});
  if (bottom(area) <= costs.shape.height) scan({area.x, bottom(area) - 1, area.width, 1});
  if (right(area) <= costs.shape.width) scan({right(area) - 1, area.y, 1, area.height});
  return least;
}

}  // namespace

RingBound::RingBound(Model& model, const Task& task) {
  constexpr Features kHandled = kCountedSteps | kCosts | kHeightLimits | kOblongCells |
                                kUnevenRows | kTurns | kAngles | kRuns | kFreeDiagonals |
                                kBarriers | kFloors | kManyFloors;
  const Profile& profile = model.profile();
  if (task.goals == nullptr || !task.estimating || task.own_rule != nullptr ||
      !profile.has(kCosts) || !only(profile.features, kHandled)) {
    return;
  }
  const Rect box = task.goals->box();
  if (box.width + box.height > kRings) return;
  const StepCosts& costs = model.step_costs();
  const CellSize size = model.grid().least_cell_size;
  const double step = std::min(size.x, size.y) * costs.scale;
  const Cell gap = gap_to(box, task.starts.front());
  const int rings = std::min(std::max(gap.x, gap.y), kRings);

  double inner = least_on_rim(costs, model.footing(), box);
  for (int ring = 1; ring <= rings && inner > profile.charges.least; ++ring) {
    const double outer =
        least_on_rim(costs, model.footing(),
                     {box.x - ring, box.y - ring, box.width + 2 * ring, box.height + 2 * ring});
    // A step is charged for one of its ends, or for both.
    const double charge = std::min(inner, outer);
    if (charge == kInfinity) break;
    std::fill(excess_.begin() + ring, excess_.end(),
              excess_[std::size_t(ring - 1)] + step * (charge - profile.charges.least));
    inner = outer;
  }
}

bool RingBound::upholds(const RingBound& earlier) const {
  // Each ring counts alone, since the estimate must stay consistent as well as low enough.
  for (std::size_t ring = 1; ring < excess_.size(); ++ring) {
    if (excess_[ring] - excess_[ring - 1] < earlier.excess_[ring] - earlier.excess_[ring - 1]) {
      return false;
    }
  }
  return true;
}

}  // namespace wayfield::detail
