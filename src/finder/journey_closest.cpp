// How a journey learns that its goals are shut in, and finds the closest cells instead.

#include <algorithm>

#include "finder/journey.hpp"
#include "kernels/kernels.hpp"

namespace wayfield::detail {

bool Journey::find_volume_regions(bool needed) {
  if (!model_.suits_volume_regions() || !query_->shortcuts) return false;
  if (sliced_ && !model_.has_volume_regions()) return false;
  const VolumeRegions* regions = model_.volume_regions(needed);
  without_regions_ = regions == nullptr;
  if (regions != nullptr) reachable_.assign(*regions, origins().cells());
  return regions != nullptr;
}

bool Journey::targets_apart() const {
  return std::ranges::none_of(targets().cells(), [&](Cell cell) { return reachable_.holds(cell); });
}

bool Journey::targets_off_limits() const {
  const VoxelMoves& flight = model_.voxel_moves();
  if (!model_.flies() || !query_->shortcuts || model_.profile().has(kLinks)) return false;
  const Cuboid from = block_of(model_.grid(), origins().cells());
  const Cuboid to = block_of(model_.grid(), targets().cells());
  const bool rises = flight.moves >> cube_bit({-1, -1, 1}) != 0;
  const bool sinks = flight.reversed_moves >> cube_bit({-1, -1, 1}) != 0;
  return (!rises && to.z >= from.z + from.depth) || (!sinks && from.z >= to.z + to.depth);
}

void Journey::look_for_shut_end() {
  // A cell of the flood takes as long as one of a search by cells, or ten of one by tiles. A search
  // through a volume has far more to lose.
  const std::uint64_t cells = endless() ? searched_
                              : model_.spans_floors()
                                  ? searched_ / 16
                                  : std::min<std::uint64_t>(searched_ / 16, 128) + searched_ / 512;
  next_look_ *= 2;
  if (find_volume_regions(false)) {
    if (targets_apart()) return leg_failed();
    if (only(space_.field_request().features, kWallsAlone | kCosts | kVoxels | kFloors)) return;
  }
  // That kernel searches from the goals too.
  if (model_.flies() && &space_.relay.row().kernel == &kSpaceSearch) return;
  if (backward_ ? around_origins_.shuts_in(origins(), targets(), true, true,
                                           space_.active_obstacles(), cells)
                : targets_shut_in(cells)) {
    leg_failed();
  }
}

bool Journey::targets_shut_in(std::uint64_t cells) {
  return around_targets_.shuts_in(targets(), origins(), false, backward_, space_.active_obstacles(),
                                  cells);
}

bool Journey::guess_closest() {
  if (model_.profile().has(kDiscs | kVehicle)) return false;
  const bool by_regions = find_volume_regions(true);
  const bool apart = by_regions && targets_apart();
  if (!apart && !targets_shut_in(256 + std::min<std::uint64_t>(2 * searched_, 16384))) return false;
  closest_candidates(model_, space_.obstacles, apart ? nullptr : &around_targets_,
                     by_regions ? &reachable_ : nullptr, aims(), space_.goals);
  return true;
}

void Journey::leg_failed() {
  if (!last_leg() || !query_->closest) return fail(Status::unreachable);
  if (closest_is_sure_) {
    // At any angle a route may cost a little more than the flood's field said, and pass the limit.
    const bool may_retry = model_.any_angle() && query_->max_cost < kInfinity && margin_ < 1;
    if (!may_retry) return fail(Status::unreachable);
    margin_ = std::min(1.0, 4 * margin_ + 0.002);
    return flood();
  }
  settling_for_closest_ = true;
  // Looking around each of many goals would take longer than one flood.
  constexpr std::size_t kFewGoals = 256;
  const bool few_goals = aims_.size() <= kFewGoals;
  if (few_goals && only(space_.field_request().features, kWallsAlone | kLegs) &&
      query_->max_cost == kInfinity && may_ask_regions()) {
    closest_is_sure_ = true;
    reachable_.assign(model_.regions(), origins().cells());
    closest_in_regions(model_, reachable_, aims(), space_.goals);
    return begin_legs();
  }
  if (few_goals && query_->shortcuts && guesses_left_-- > 0 && guess_closest()) return begin_legs();
  flood();
}

void Journey::flood() {
  closest_is_sure_ = true;
  next_look_ = kNever;
  around_targets_.clear();
  stage_ = Stage::flooding;
  Request request = space_.field_request();
  // Steps reach the same cells as legs do, unless a cost or a grade limits them, or the legs
  // are a disc's.
  if (query_->max_cost == kInfinity && !model_.profile().has(kHeightLimits) &&
      model_.given_rules().radius == 0) {
    request.features &= ~kLegs;
  }
  // Which poses are in reach is found far sooner than what they cost.
  if (query_->max_cost == kInfinity && model_.profile().has(kVehicle))
    request.asked = Algorithm::bfs;
  if (watcher_ != nullptr) request.features |= kWatcher;
  Task search = task();
  search.max_cost *= 1 - margin_;
  // What is in reach may be one room of a vast volume, so nothing is prepared for all of it.
  search.sliced |= model_.pages() == Pages::small;
  space_.relay.begin(request, choose(request), search, false);
}

}  // namespace wayfield::detail
