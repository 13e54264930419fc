#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/sort.hpp"
#include "grid/regions.hpp"

namespace wayfield::detail {

/// Tells the cells that lie in a dead end with neither a start nor the goal in it.
class PocketFilter {
 public:
  /// Without regions, it skips nothing.
  void assign(const Regions* regions, std::span<const Cell> starts, Cell goal) {
    regions_ = regions == nullptr || regions->pockets().empty() ? nullptr : regions;
    ways_round_.clear();
    if (regions_ == nullptr) return;
    goal_ = regions_->pocket_at(goal);
    first_start_ = ~std::uint32_t{0};
    last_start_ = 0;
    for (const Cell start : starts) {
      first_start_ = std::min(first_start_, regions_->pocket_at(start));
      last_start_ = std::max(last_start_, regions_->pocket_at(start));
    }
  }

  /// A pocket that hangs from the run of a blocked cell may be the way round it.
  void allow_for(std::span<const Cell> blocked, const BitPlane& open) {
    constexpr std::size_t kWorthScanning = 64;
    if (blocked.size() > kWorthScanning) regions_ = nullptr;
    if (regions_ == nullptr) return;
    for (const Cell cell : blocked) {
      regions_->for_each_pocket_beside(
          cell, open, [&](std::uint32_t pocket) { ways_round_.push_back(pocket); });
    }
    sort_by(ways_round_);
  }

  [[nodiscard]] bool skips(Cell cell) const {
    if (regions_ == nullptr) return false;
    const std::uint32_t last = regions_->pocket_at(cell);
    const std::uint32_t first = regions_->pockets().innermost(last);
    const bool unvisited =
        (goal_ - first > last - first) & ((first_start_ > last) | (last_start_ < first));
    return unvisited && !regions_->leads_on(last) && !std::ranges::binary_search(ways_round_, last);
  }

 private:
  const Regions* regions_ = nullptr;
  std::uint32_t goal_ = 0;
  std::uint32_t first_start_ = 0;
  std::uint32_t last_start_ = 0;
  std::vector<std::uint32_t> ways_round_;
};

}  // namespace wayfield::detail
