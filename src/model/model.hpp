#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "base/cpu.hpp"
#include "grid/regions.hpp"
#include "grid/volume_regions.hpp"
#include "model/charges.hpp"
#include "model/footing.hpp"
#include "model/move_masks.hpp"
#include "model/profile.hpp"
#include "model/step_costs.hpp"
#include "model/turn_costs.hpp"

namespace wayfield::detail {

/// A grid as one set of rules sees it: everything that searches read and never write. Each part is
/// made when first asked for and follows the grid's edits; what is returned holds until the next
/// edit. The copies of a pathfinder share one, from any threads.
class Model {
 public:
  /// The rules have been checked.
  Model(std::shared_ptr<const GridData> grid, Rules rules);

  [[nodiscard]] const GridData& grid() const { return *grid_; }
  [[nodiscard]] Shape shape() const { return grid_->shape; }
  /// At any angle these have 8 moves and no limit on grades, and so join all the cells that legs
  /// do. The ends of a `walk_table` are among their limits on grades. Where every cell is driven,
  /// their walk is `distance`. In a volume their `moves` are those within a floor.
  [[nodiscard]] const Rules& rules() const { return rules_; }
  /// As the user gave them, with the grid's defaults.
  [[nodiscard]] const Rules& given_rules() const { return given_rules_; }
  [[nodiscard]] bool any_angle() const {
    return linked(kAnyAnglePart) && given_rules_.moves == kAnyAngle;
  }
  /// Whether the agent is a vehicle.
  [[nodiscard]] bool drives() const { return linked(kVehiclesPart) && rules_.turn_radius; }
  [[nodiscard]] const MoveTable& moves() const { return moves_; }
  [[nodiscard]] const VoxelMoves& voxel_moves() const { return voxel_moves_; }
  /// Whether it has those. It then has no `masks`, and all its steps are `FarSteps`.
  [[nodiscard]] bool flies() const { return linked(kVolumesPart) && voxel_moves_.moves != 0; }
  /// Whether it is a `Walker`, of which the same is true.
  [[nodiscard]] bool walks() const { return linked(kVolumesPart) && rules_.headroom; }
  /// Whether its moves change floor, so that a cell above or below another is near to it.
  [[nodiscard]] bool spans_floors() const { return flies() || walks(); }
  /// Whether it keeps to one of so many floors that tables for them all would cost far more than
  /// searching a few without any, or the kernels for flat maps would meet more rows than those
  /// have. Legs at any angle cannot do without tables.
  [[nodiscard]] bool has_many_floors() const {
    return linked(kVolumesPart) && (grid_->floors > 256 || shape().height > kMaxSide) &&
           !spans_floors() && !any_angle();
  }
  /// Whether searches take their moves from `masks`. Otherwise `FarSteps` judge each one.
  [[nodiscard]] bool has_masks() const { return !spans_floors() && !has_many_floors(); }
  /// For an array with an entry for each cell, which a search fills only where it goes.
  [[nodiscard]] Pages pages() const {
    return !has_masks() && shape().cells() > std::size_t{1} << 25 ? Pages::small : Pages::huge;
  }
  [[nodiscard]] const TurnCosts& turns() const { return turns_; }
  [[nodiscard]] Isa isa() const { return isa_; }

  [[nodiscard]] const Profile& profile();
  /// Where the agent can stand.
  [[nodiscard]] const BitPlane& footing() { return footing_.plane(); }
  /// The cells that are no walls, whether or not its body fits there.
  [[nodiscard]] const BitPlane& passable() { return footing_.passable(); }
  /// Null if there is no fence and no one-way cell.
  [[nodiscard]] const Barriers* barriers();
  /// The cells where a link ends or a move may cross a wrapped edge. Null if there are none.
  [[nodiscard]] const BitPlane* gates();
  [[nodiscard]] const MoveMasks& masks(bool backward = false);
  [[nodiscard]] const StepCosts& step_costs();
  /// The charge of at least four in five of the places where the agent can stand, going by a
  /// sample; 0 if there is none.
  [[nodiscard]] double common_charge();
  /// The cells whose footing an edit of `area` may have changed.
  [[nodiscard]] Rect affected_by(Rect area) const { return footing_.affected_by(area); }
  /// A rectangle that holds every cell within so many columns and rows of an area, and as many
  /// floors if the agent `spans_floors`.
  [[nodiscard]] Rect around(Rect area, std::int64_t margin) const {
    return spans_floors() ? grid_->rows_of(grid_->block_around(area, margin, floors_of_steps()))
                          : grid_->around(area, margin);
  }
  /// How many floors further from an edit a walker's steps may change; 0 for any other agent.
  [[nodiscard]] int floors_of_steps() const;
  /// How many columns or rows from an edit the legal moves may change.
  [[nodiscard]] std::int64_t edit_reach() const { return footing_.reach() + reach_of(rules_); }
  /// How far from it a step or its price may. One end of a leap or a link may lie further out.
  [[nodiscard]] std::int64_t step_reach() const;
  /// How far from it the footing or a charge may.
  [[nodiscard]] std::int64_t charge_reach() const;

  /// A home for a kernel's own tables, so that all its copies share them. There is one of a type.
  template <class Tables>
  [[nodiscard]] Derived<Tables>& shared() {
    static char key = 0;
    const Unforked unforked;
    const std::scoped_lock lock(shared_mutex_);
    std::shared_ptr<void>& tables = shared_[&key];
    if (!tables) tables = std::make_shared<Derived<Tables>>();
    return *static_cast<Derived<Tables>*>(tables.get());
  }

  /// Only on `kShapedWalls`. No route leads from one region to another; on `kWallsAlone`, some
  /// route also joins any two cells of one. An edit outdates the regions, and finding them again
  /// takes far longer than a short query, so they are null until searches have wasted about that
  /// much time.
  [[nodiscard]] const Regions* regions_if_worthwhile();
  [[nodiscard]] const Regions& regions();
  [[nodiscard]] bool has_regions() const { return regions_.is_current(*grid_); }
  void note_search_without_regions(std::uint64_t expanded) {
    expanded_without_regions_.fetch_add(expanded, std::memory_order_relaxed);
  }
  [[nodiscard]] bool suits_volume_regions() const { return flies() && rules_.leaps.empty(); }
  /// Only if it does. No route leads from one of these regions to another. They too are null until
  /// they are worth finding, unless they are `needed`.
  [[nodiscard]] const VolumeRegions* volume_regions(bool needed);
  [[nodiscard]] bool has_volume_regions() const { return volume_regions_.is_current(*grid_); }

 private:
  const Charges& own_charges();
  LayerView charges();
  LayerView friction();
  LayerView body_friction();

  std::shared_ptr<const GridData> grid_;
  Rules given_rules_;
  Rules rules_;
  Isa isa_;
  VoxelMoves voxel_moves_;
  MoveTable moves_;
  TurnCosts turns_;
  WalkTable walk_table_;
  Footing footing_;
  Derived<Profile> profile_;
  Derived<StepCosts> step_costs_;
  Derived<Charges> charges_;
  Derived<Values> body_friction_;
  Derived<double> common_charge_;
  Derived<Barriers> barriers_;
  Derived<BitPlane> gates_;
  Derived<MoveMasks> forward_masks_;
  Derived<MoveMasks> backward_masks_;
  Derived<std::optional<Regions>> regions_;
  Derived<VolumeRegions> volume_regions_;
  std::atomic<std::uint64_t> expanded_without_regions_ = 0;
  std::mutex shared_mutex_;
  std::map<const char*, std::shared_ptr<void>> shared_;
};

}  // namespace wayfield::detail
