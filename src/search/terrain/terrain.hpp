#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>

#include "grid/cpu.hpp"
#include "grid/derived.hpp"
#include "grid/regions.hpp"
#include "search/terrain/footing.hpp"
#include "search/terrain/jump_lanes.hpp"
#include "search/terrain/move_masks.hpp"
#include "search/terrain/profile.hpp"
#include "search/terrain/step_costs.hpp"

namespace wayfield::detail {

/// A grid as one set of rules sees it: everything that searches read and never write. Each part is
/// made when first asked for and follows the grid's edits; what is returned holds until the next
/// edit. The copies of a pathfinder share one, from any threads.
class Terrain {
 public:
  /// The rules have been checked.
  Terrain(std::shared_ptr<const GridData> grid, Rules rules);

  [[nodiscard]] const GridData& grid() const { return *grid_; }
  [[nodiscard]] Shape shape() const { return grid_->shape; }
  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] Isa isa() const { return isa_; }

  [[nodiscard]] const Profile& profile();
  /// Where the agent can stand.
  [[nodiscard]] const BitPlane& footing() { return footing_.plane(); }
  [[nodiscard]] const MoveMasks& masks(bool backward = false);
  /// Where east, south, west and north are legal.
  [[nodiscard]] const std::array<BitPlane, 4>& straight_moves();
  [[nodiscard]] const StepCosts& step_costs();
  /// Only for a `countable` profile.
  [[nodiscard]] const JumpLanes& jump_lanes();

  /// Only on walls alone. An edit outdates the regions, and finding them again takes far longer
  /// than a short query, so they are null until searches have wasted about that much time.
  [[nodiscard]] const Regions* regions_if_worthwhile();
  [[nodiscard]] const Regions& regions();
  void note_search_without_regions(std::uint64_t expanded) {
    expanded_without_regions_.fetch_add(expanded, std::memory_order_relaxed);
  }

 private:
  LayerView charges();

  std::shared_ptr<const GridData> grid_;
  Rules rules_;
  Isa isa_;
  StepLengths lengths_;
  Footing footing_;
  Derived<Profile> profile_;
  Derived<StepCosts> step_costs_;
  Derived<Values> charges_;
  Derived<MoveMasks> forward_masks_;
  Derived<MoveMasks> backward_masks_;
  Derived<std::array<BitPlane, 4>> straight_moves_;
  Derived<JumpLanes> jump_lanes_;

  std::mutex regions_mutex_;
  std::optional<Regions> regions_;
  std::atomic<std::uint64_t> regions_revision_ = ~std::uint64_t{0};
  std::atomic<std::uint64_t> expanded_without_regions_ = 0;
};

}  // namespace wayfield::detail
