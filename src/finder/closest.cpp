#include "finder/closest.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "grid/clearance.hpp"

namespace wayfield::detail {

void RegionSet::assign(const Regions& regions, std::span<const Cell> cells) {
  regions_ = &regions;
  sorted_.clear();
  for (const Cell cell : cells) {
    const std::uint32_t region = regions.at(cell);
    if (sorted_.empty() || sorted_.back() != region) sorted_.push_back(region);
  }
  std::ranges::sort(sorted_);
}

bool RegionSet::holds(Cell cell) const {
  return std::ranges::binary_search(sorted_, regions_->at(cell));
}

void closest_in_regions(Terrain& terrain, const RegionSet& reachable, std::span<const Cell> goals,
                        Places& closest) {
  const GridData& grid = terrain.grid();
  const BitPlane& footing = terrain.footing();
  Nearest nearest(closest);

  // The nearest cell of a run is in the goal's column, or is the end that faces it.
  const auto scan_word = [&](Cell goal, int y, int word) {
    const int column = goal.x - word * 64;
    const Word left = column >= 64 ? ~Word{0} : (Word{1} << std::max(column, 0)) - 1;
    const Word level = column >= 0 && column < 64 ? Word{1} << column : 0;
    Word ends = (left & ~footing.shifted(y, word, 1)) | (~left & ~footing.shifted(y, word, -1));
    for (ends = (ends | level) & footing.shifted(y, word, 0); ends != 0; ends &= ends - 1) {
      const Cell cell{word * 64 + std::countr_zero(ends), y};
      if (reachable.holds(cell)) nearest.offer(cell, grid.distance(cell, goal));
    }
  };
  const auto scan_row = [&](Cell goal, int y) {
    const auto in_reach = [&](int x) { return grid.distance({x, y}, goal) <= nearest.limit(); };
    if (y < 0 || y >= grid.shape.height || !in_reach(goal.x)) return false;
    const int own = goal.x >> 6;
    scan_word(goal, y, own);
    for (int word = own + 1; word < footing.row_words() && in_reach(word * 64); ++word) {
      scan_word(goal, y, word);
    }
    for (int word = own - 1; word >= 0 && in_reach(word * 64 + 63); --word)
      scan_word(goal, y, word);
    return true;
  };
  for (const Cell goal : goals) {
    for (int rows = 0;; ++rows) {
      const bool below = scan_row(goal, goal.y + rows);
      if (!scan_row(goal, goal.y - rows - 1) && !below) break;
    }
  }
}

void closest_in_field(const GridData& grid, const CellLabels& reachable,
                      std::span<const Cell> goals, Places& closest) {
  Nearest nearest(closest);
  constexpr std::size_t kFewGoals = 16;
  if (goals.size() <= kFewGoals) {
    reachable.for_each_reached([&](Cell cell) {
      for (const Cell goal : goals) nearest.offer(cell, grid.distance(cell, goal));
    });
    return;
  }
  const Buffer<double> squared = squared_distances_to(grid, goals);
  reachable.for_each_reached(
      [&](Cell cell) { nearest.offer(cell, std::sqrt(squared[grid.shape.id(cell)])); });
}

}  // namespace wayfield::detail
