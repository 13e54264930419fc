#include "search/forks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/cpu.hpp"

namespace wayfield::detail {
namespace {

/// So many cells of a row are judged together.
constexpr int kForkRun = 256;
using TightCounts = std::array<std::int64_t, kForkRun>;

/// For the cells of a row from `first` on, counts the moves whose price is about the difference
/// between the labels at their ends. Walls are left out of it, which can only raise a count.
template <class Charge>
TightCounts count_tight_flights(const Model& model, Shares shares, bool backward,
                                const double* costs, const Charge* charges, Cell first) {
  // Wider than `past_ties`, so that no way of rounding a price hides a tight step.
  constexpr double kSlack = 0x1p-38;
  const GridData& grid = model.grid();
  const VoxelMoves& flight = model.voxel_moves();
  const Voxel at = grid.voxel_of(first);
  const int width = grid.shape.width;
  const auto id = std::ptrdiff_t(grid.shape.id(first));
  TightCounts counts{};
  for_each_bit(flight.moves, [&](unsigned move) {
    const Voxel back = cube_offset(backward ? move : opposite_bit(move));
    if (unsigned(at.y + back.y) >= unsigned(grid.floor_rows) ||
        unsigned(at.z + back.z) >= unsigned(grid.floors)) {
      return;
    }
    const std::ptrdiff_t from =
        id + back.x + std::ptrdiff_t{back.y + back.z * grid.floor_rows} * width;
    const Shares by{shares.here * flight.lengths[move], shares.there * flight.lengths[move]};
    const double toll = flight.tolls[move];
    const int end = std::min(kForkRun, width - at.x - int(back.x > 0));
    for (int x = int(at.x + back.x < 0); x < end; ++x) {
      const double offer =
          costs[from + x] + (by(double{charges[from + x]}, double{charges[id + x]}) + toll);
      counts[std::size_t(x)] +=
          std::abs(offer - costs[id + x]) <= costs[id + x] * kSlack + past_ties(0) ? 1 : 0;
    }
  });
  return counts;
}

}  // namespace

bool list_forks(Model& model, const Task& task, CellLabels& labels, Places& forks) {
  constexpr Features kPricedByRows = kVoxels | kFloors | kClimbs | kCountedSteps | kCosts |
                                     kOblongCells | kBarriers | kLinks | kFineLinks;
  const StepCosts& steps = model.step_costs();
  if (!model.flies() || !only(model.profile().features, kPricedByRows) || !steps.charges ||
      task.own_rule != nullptr || task.rest != nullptr || !labels.all_valid()) {
    return false;
  }
  const Shape shape = model.shape();
  const auto add_run = [&](const auto* charges, Cell first) {
    const TightCounts counts = with_isa(model.isa(), [&] {
      return count_tight_flights(model, steps.shares(task.backward), task.backward, labels.costs(),
                                 charges, first);
    });
    for (Cell cell = first; cell.x < std::min(first.x + kForkRun, shape.width); ++cell.x) {
      if (counts[std::size_t(cell.x - first.x)] > 1 && labels.reached(shape.id(cell)))
        forks.add(cell);
    }
  };
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; x += kForkRun) {
      steps.charges.visit([&](const auto* charges) { add_run(charges, {x, y}); });
    }
    if (forks.cells().size() > shape.cells() / 4) return false;
  }
  return true;
}

}  // namespace wayfield::detail
