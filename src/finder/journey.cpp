#include "finder/journey.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "finder/ends.hpp"
#include "finder/refusals.hpp"
#include "kernels/kernels.hpp"
#include "kernels/walls/open_ground.hpp"

namespace wayfield::detail {

Journey::Journey(Workspace& workspace)
    : space_(workspace),
      model_(*workspace.model),
      passed_(model_.shape()),
      ahead_(model_.shape()),
      around_targets_(model_),
      around_origins_(model_) {}

void Journey::begin(const Query& query, Wanted wanted) {
  query_ = &query;
  wanted_ = wanted;
  restarts_ = 0;
  expanded_at_restart_ = 0;
  set_out();
}

void Journey::set_out() {
  const Query& query = *query_;
  route_ = {.algorithm = query.algorithm};
  stage_ = Stage::done;
  leg_ = 0;
  cost_so_far_ = 0;
  used_index_ = settling_for_closest_ = closest_is_sure_ = false;
  guesses_left_ = 32;
  margin_ = 0;
  around_targets_.clear();
  ways_.clear();
  entries_.clear();
  if (const auto refusal = refuse_query(model_, query)) return fail(refusal->status);
  if (!query.via_zones.empty() || !query.visit.empty()) return fail(Status::unsupported);

  if (timed()) table_revision_ = timetable_of(*query.busy).revision();
  space_.assign(query);
  find_starts(space_, query, ahead_);
  aims_ = aims_of(model_, query, body_goals_);
  find_goals(space_, aims_, query);
  if (!space_.starts.empty() && (!space_.goals.empty() || query.closest)) return begin_legs();
  if (query.algorithm == Algorithm::automatic) route_.algorithm = choose(request(1, 1)).algorithm;
  fail(space_.starts.empty() ? Status::start_blocked : Status::goal_blocked);
}

bool Journey::advance(std::uint64_t expansions) {
  while (!done() && expansions != 0) {
    if (stage_ == Stage::surveying) {
      survey_breaches(expansions);
      continue;
    }
    if (timed() && stage_ == Stage::timing) {
      advance_timing(expansions);
      continue;
    }
    const std::uint64_t slice = std::min(expansions, next_look_ - searched_);
    std::uint64_t left = slice;
    const bool ended = space_.relay.advance(left);
    expansions -= slice - left;
    searched_ += slice - left;
    route_.expanded += slice - left;
    if (without_regions_) model_.note_search_without_regions(slice - left);
    if (space_.own_rule.broken) {
      fail(Status::invalid_query);
    } else if (ended) {
      end_search();
    } else if (searched_ == next_look_) {
      look_for_shut_end();
    }
  }
  if (used_index_) route_.algorithm = Algorithm::index;
  return done();
}

void Journey::survey_breaches(std::uint64_t& expansions) {
  const std::uint64_t before = expansions;
  const bool ended = space_.index->breaches.survey(*space_.index, expansions);
  route_.expanded += before - expansions;
  if (ended) begin_legs();
}

void Journey::fail(Status status) {
  const bool limited = status == Status::unreachable && query_->max_cost < kInfinity;
  route_.status = limited ? Status::beyond_max_cost : status;
  // Off walls, nothing proves that a limit is too low or that a disc has no way.
  if (status == Status::unreachable && model_.any_angle() &&
      !only(model_.profile().features, kTautGround | kDiscs)) {
    route_.exact = !limited && model_.rules().radius == 0;
  }
  route_.cost = kInfinity;
  route_.path.clear();
  route_.waypoints.clear();
  route_.links.clear();
  route_.points.clear();
  route_.breaks.clear();
  route_.poses.clear();
  stage_ = Stage::done;
}

double Journey::cost_left() const {
  return std::max(0.0, inclusive(query_->max_cost) - cost_so_far_);
}

bool Journey::estimating() const {
  return query_->algorithm != Algorithm::dijkstra && query_->algorithm != Algorithm::bfs;
}

Task Journey::task() const {
  // Where a `via` is a goal too, the step into it may be the last.
  const bool may_end_leg =
      last_leg() || query_->closest || space_.goals.contains(query_->via[leg_]);
  return {.starts = origins().cells(),
          .start_spots = leg_ == 0 ? space_.start_spots : std::span<const Spot>(),
          .max_cost = cost_left(),
          .estimating = estimating(),
          .obstacles = space_.active_obstacles(),
          .own_rule = space_.active_rule(),
          .start_heading = leg_ == 0 ? query_->start_heading : std::nullopt,
          .goal_heading = may_end_leg ? query_->goal_heading : std::nullopt,
          .entries = entries_,
          .watcher = timed() ? nullptr : watcher_,
          .sliced = sliced_};
}

Request Journey::request(std::size_t starts, std::size_t goals) const {
  const IndexData* index = space_.index.get();
  const Features features = features_with(model_, *query_);
  const bool to_mend = restarts_ > kRestartsByAnyKernel && (features & (kTurns | kLegs)) == 0;
  const bool indexed = !to_mend && index != nullptr && !index->empty() &&
                       (index->current() || !model_.any_angle()) &&
                       query_->algorithm == Algorithm::automatic && query_->shortcuts &&
                       !query_->step_rule.price;
  return {
      model_.shape(),
      features | (watcher_ == nullptr ? Features{} : kWatcher) | (to_mend ? kEdits : Features{}),
      query_->algorithm,
      starts,
      goals,
      query_->shortcuts,
      !query_->via.empty(),
      indexed ? index : nullptr,
      !only(features, kJumpSearch.handles) && suits_shaped_jumps(model_)};
}

void Journey::begin_legs() {
  while (leg_ <= query_->via.size()) {
    if (!last_leg()) {
      ahead_.clear();
      if (space_.obstacles.can_stand(query_->via[leg_])) ahead_.add(query_->via[leg_]);
    }
    if (!begin_leg()) return;
    end_leg();
  }
  join_legs();
}

bool Journey::begin_leg() {
  searched_ = 0;
  backward_ = false;
  const Places& from = origins();
  const Places& to = targets();
  const Request asked = request(from.size(), std::max<std::size_t>(to.size(), 1));
  const Choice& choice = choose(asked);
  const bool by_hierarchy = linked(kHierarchyPart) && &choice.kernel == &kHierarchySearch;
  if (estimating()) route_.algorithm = (by_hierarchy ? choose(asked, &choice) : choice).algorithm;
  // Until an edit, a hierarchy tells what is out of reach by itself.
  const bool may_use_regions = query_->shortcuts &&
                               only(model_.profile().features, kShapedWalls | kLegs) &&
                               !(by_hierarchy && asked.index->current());
  const Regions* regions =
      may_use_regions && may_ask_regions() ? model_.regions_if_worthwhile() : nullptr;
  without_regions_ = may_use_regions && regions == nullptr;
  if (regions != nullptr) reachable_.assign(*regions, from.cells());
  if (to.empty() || targets_off_limits() ||
      ((regions != nullptr || find_volume_regions(false)) && targets_apart())) {
    leg_failed();
    return false;
  }

  if (LegWay way{{}, leg_};
      from.size() == 1 && to.size() == 1 && try_open_ground(from.cells()[0], to.cells()[0], way)) {
    ways_.push_back(std::move(way));
    return true;
  }
  if (asked.index != nullptr && !asked.index->breaches.surveyed(model_.grid())) {
    stage_ = Stage::surveying;
    return false;
  }
  backward_ = choice.backward(asked);
  Task search = task();
  search.starts = (backward_ ? to : from).cells();
  search.goals = backward_ ? &from : &to;
  if (last_leg() && !settling_for_closest_) search.goal_spots = space_.goal_spots;
  if (backward_) std::swap(search.start_spots, search.goal_spots);
  search.backward = backward_;
  search.regions = regions;
  if (asked.index != nullptr) search.landmarks = asked.index->landmark_costs();
  search.landmarks.used = &used_index_;
  search.every_heading = !last_leg();
  stage_ = Stage::searching;
  const bool known_to_be_joined = regions != nullptr && only(asked.features, kWallsAlone | kLegs);
  // A disc or a vehicle may pass where no step does, so a flood by steps proves nothing.
  const bool may_look =
      !known_to_be_joined && !model_.profile().has(kDiscs | kVehicle) && !may_squeeze(model_);
  next_look_ = (query_->shortcuts || endless()) && may_look ? kFirstLook : kNever;
  around_origins_.clear();
  space_.relay.begin(asked, choice, search, wanted_ == Wanted::path);
  return false;
}

bool Journey::try_open_ground(Cell from, Cell to, LegWay& way) {
  const Rules& rules = model_.rules();
  // The long way round a map that wraps may need fewer turns.
  const Features handled =
      kLevelGround | kBarriers | kFloors | (rules.turn_cost > 0 ? Features{} : kWrapped);
  if (query_->algorithm != Algorithm::automatic || !query_->shortcuts ||
      !only(space_.field_request().features, handled | kBlockedCells) ||
      (rules.turn_cost > 0 && !query_->via.empty()) ||
      model_.grid().offset(from, to) != to - from) {
    return false;
  }
  const auto stretches = unblocked_way(model_.masks(), model_.shape(), from, to, rules.moves);
  if (!stretches) return false;
  const bool turns = (*stretches)[0].steps != 0 && (*stretches)[1].steps != 0;
  const double cost = model_.step_costs().of(*stretches) + (turns ? rules.turn_cost : 0);
  if (cost > cost_left()) return false;
  if (!space_.obstacles.empty()) {
    Cell cell = from;
    for (const auto [move, steps] : *stretches) {
      for (int step = 0; step < steps; ++step, cell = moved(cell, move)) {
        if (!holds(space_.obstacles.moves_left(cell, false), move)) return false;
      }
    }
  }
  way.arrival.cost = cost;
  unroll(from, *stretches, way.path);
  return true;
}

void Journey::end_search() {
  if (stage_ == Stage::flooding) {
    closest_in_field(model_, space_.labels, aims(), space_.goals);
    return begin_legs();
  }
  Kernel& kernel = space_.relay.finisher();
  const Choice& answered = space_.relay.row();
  used_index_ |= (linked(kHierarchyPart) && &answered.kernel == &kHierarchySearch) ||
                 (model_.any_angle() && &answered.kernel == &kTautHierarchySearch);
  if (query_->algorithm == Algorithm::automatic) route_.algorithm = answered.algorithm;
  const std::size_t known_ways = ways_.size();
  for (int arrival = 0; arrival < kernel.arrivals(); ++arrival) {
    LegWay way{{}, leg_};
    kernel.trace(arrival, way);
    if (way.arrival.cost > cost_left()) break;
    if (backward_) way.reverse();
    // Only now are the ends known, between which open ground may offer a way with fewer turns.
    if (origins().size() > 1 || targets().size() > 1) {
      std::ignore = try_open_ground(way.path.front(), way.path.back(), way);
    }
    ways_.push_back(std::move(way));
  }
  if (ways_.size() == known_ways) return leg_failed();
  end_leg();
  begin_legs();
}

void Journey::end_leg() {
  const auto first = std::ranges::lower_bound(ways_, leg_, {}, &LegWay::leg);
  const double cheapest = first->arrival.cost;
  cost_so_far_ += cheapest;
  if (!last_leg()) {
    entries_.clear();
    for (const LegWay& way : std::span(first, ways_.end())) {
      entries_.push_back({way.arrival.cost - cheapest, way.arrival.state, {}, way.arrival.length});
    }
    passed_.clear();
    passed_.add(query_->via[leg_]);
  }
  around_targets_.clear();
  ++leg_;
}

}  // namespace wayfield::detail
