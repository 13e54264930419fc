#include "finder/closest.hpp"

#include <algorithm>
#include <cmath>

#include "base/sort.hpp"
#include "grid/clearance.hpp"

namespace wayfield::detail {
namespace {

/// `accept` takes all of a run of `cells`, or none of it.
template <class Accept>
void offer_around_each(Nearest& nearest, const Model& model, const BitPlane& cells, Aims goals,
                       const Accept& accept) {
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const int x = goals.cells[i].x;
    nearest.offer_around(
        model, goals[i],
        [&](int y, int word) { return ends_facing(model.grid(), cells, y, word, x); }, accept);
  }
}

}  // namespace

void RegionSet::assign(const Regions& regions, std::span<const Cell> cells) {
  regions_ = &regions;
  gather(cells);
}

void RegionSet::assign(const VolumeRegions& regions, std::span<const Cell> cells) {
  regions_ = nullptr;
  in_volume_ = &regions;
  gather(cells);
}

void RegionSet::gather(std::span<const Cell> cells) {
  sorted_.clear();
  for (const Cell cell : cells) {
    const std::uint32_t region = region_at(cell);
    if (sorted_.empty() || sorted_.back() != region) sorted_.push_back(region);
  }
  sort_by(sorted_);
}

bool RegionSet::holds(Cell cell) const {
  return std::ranges::binary_search(sorted_, region_at(cell));
}

void closest_in_regions(Model& model, const RegionSet& reachable, Aims goals, Places& closest) {
  Nearest nearest(closest);
  offer_around_each(nearest, model, model.footing(), goals,
                    [&](Cell cell) { return reachable.holds(cell); });
}

void closest_candidates(Model& model, const Obstacles& obstacles, const ReachFlood* out_of_reach,
                        const RegionSet* reachable, Aims goals, Places& closest,
                        const CellTest& also) {
  const GridData& grid = model.grid();
  const BitPlane& footing = model.footing();
  // Regions alone take all of a run or none of it.
  const bool by_runs = out_of_reach == nullptr && obstacles.empty() && !also;
  const auto hopeful = [&](Cell cell) {
    return obstacles.can_stand(cell) && (out_of_reach == nullptr || !out_of_reach->holds(cell)) &&
           (reachable == nullptr || reachable->holds(cell)) && (!also || also(cell));
  };
  // With no limit, the first row would be scanned from end to end.
  const double step = std::max(grid.least_cell_size.x, grid.least_cell_size.y);
  for (const double limit : {8 * step, 128 * step, kInfinity}) {
    Nearest nearest(closest, limit);
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const auto cells = [&](int y, int word) {
        return by_runs ? ends_facing(grid, footing, y, word, goals.cells[i].x)
                       : footing.row(y)[word];
      };
      nearest.offer_around(model, goals[i], cells, hopeful);
    }
    if (!closest.empty()) return;
  }
}

void closest_in_field(const Model& model, const CellLabels& reachable, Aims goals,
                      Places& closest) {
  const GridData& grid = model.grid();
  Nearest nearest(closest);
  constexpr std::size_t kFewGoals = 16;
  if (goals.size() <= kFewGoals) {
    reachable.for_each_reached([&](Cell cell) {
      for (std::size_t i = 0; i < goals.size(); ++i) {
        nearest.offer(cell, distance_to(model, cell, goals[i]));
      }
    });
    return;
  }
  if (!grid.even_rows() || grid.floors > 1 || !goals.offsets.empty()) {
    BitPlane reached(grid.shape);
    reachable.for_each_reached([&](Cell cell) { reached.set(cell, true); });
    return offer_around_each(nearest, model, reached, goals, [](Cell) { return true; });
  }
  const Buffer<double> squared = squared_distances_to(grid, goals.cells);
  reachable.for_each_reached(
      [&](Cell cell) { nearest.offer(cell, std::sqrt(squared[grid.shape.id(cell)])); });
}

}  // namespace wayfield::detail
