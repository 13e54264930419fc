#pragma once

#include <algorithm>
#include <span>

#include "grid/regions.hpp"

namespace wayfield::detail {

/// Tells the cells that lie in a dead end with neither a start nor the goal in it.
class PocketFilter {
 public:
  PocketFilter() = default;
  /// Without regions, it skips nothing.
  PocketFilter(const Regions* regions, std::span<const Cell> starts, Cell goal) {
    if (regions == nullptr || regions->pockets().empty()) return;
    regions_ = regions;
    goal_ = regions_->pocket_at(goal);
    for (const Cell start : starts) {
      first_start_ = std::min(first_start_, regions_->pocket_at(start));
      last_start_ = std::max(last_start_, regions_->pocket_at(start));
    }
  }

  [[nodiscard]] bool skips(Cell cell) const {
    if (regions_ == nullptr) return false;
    const std::uint32_t last = regions_->pocket_at(cell);
    const std::uint32_t first = regions_->pockets().innermost(last);
    const bool unvisited =
        (goal_ - first > last - first) & ((first_start_ > last) | (last_start_ < first));
    return unvisited && !regions_->leads_on(last);
  }

 private:
  const Regions* regions_ = nullptr;
  std::uint32_t goal_ = 0;
  std::uint32_t first_start_ = ~std::uint32_t{0};
  std::uint32_t last_start_ = 0;
};

}  // namespace wayfield::detail
