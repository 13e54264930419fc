#include "finder/journey.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "finder/ends.hpp"
#include "finder/refusals.hpp"
#include "search/terrain/open_ground.hpp"
#include "search/terrain/sight.hpp"

namespace wayfield::detail {

Journey::Journey(Workspace& workspace)
    : space_(workspace),
      terrain_(*workspace.terrain),
      passed_(terrain_.shape()),
      ahead_(terrain_.shape()) {}

void Journey::begin(const Query& query, Wanted wanted) {
  query_ = &query;
  wanted_ = wanted;
  route_ = {.algorithm = query.algorithm};
  kernel_ = nullptr;
  leg_ = 0;
  cost_so_far_ = 0;
  used_index_ = settling_for_closest_ = false;
  ways_.clear();
  entries_.clear();
  if (const auto refusal = refuse_query(terrain_, query)) return fail(refusal->status);

  space_.obstacles.assign(query.blocked);
  find_starts(space_, query, ahead_);
  aims_ = aims_of(terrain_, query, body_goals_);
  find_goals(space_, aims_, query.within);
  if (query.algorithm == Algorithm::automatic) {
    route_.algorithm = choose_for_route(terrain_, space_.index.get(), query, 1, 1).algorithm;
  }
  if (space_.starts.empty()) return fail(Status::start_blocked);
  if (space_.goals.empty() && !query.closest) return fail(Status::goal_blocked);
  begin_legs();
}

bool Journey::advance(std::uint64_t expansions) {
  while (!done() && expansions != 0) {
    const std::uint64_t before = expansions;
    const bool ended = kernel_->advance(expansions);
    route_.expanded += before - expansions;
    if (without_regions_) terrain_.note_search_without_regions(before - expansions);
    if (ended) end_search();
  }
  if (used_index_) route_.algorithm = Algorithm::index;
  return done();
}

void Journey::fail(Status status) {
  const bool limited = status == Status::unreachable && query_->max_cost < kInfinity;
  route_.status = limited ? Status::beyond_max_cost : status;
  route_.cost = kInfinity;
  route_.path.clear();
  route_.waypoints.clear();
  kernel_ = nullptr;
}

Task Journey::task() const {
  return {.starts = origins().cells(),
          .max_cost = std::max(0.0, inclusive(query_->max_cost) - cost_so_far_),
          .estimating = query_->algorithm != Algorithm::dijkstra,
          .obstacles = space_.active_obstacles(),
          .entries = entries_,
          .watcher = watcher_};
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
  const Places& from = origins();
  const Places& to = targets();
  choice_ = choose_for_route(terrain_, space_.index.get(), *query_, from.size(), to.size());
  route_.algorithm = choice_.algorithm;
  // A hierarchy tells what is out of reach by itself.
  const bool may_use_regions = query_->shortcuts && terrain_.profile().walls_alone() &&
                               choice_.kernel != KernelKind::hierarchy;
  const Regions* regions = may_use_regions ? terrain_.regions_if_worthwhile() : nullptr;
  without_regions_ = may_use_regions && regions == nullptr;
  if (regions != nullptr) reachable_.assign(*regions, from.cells());
  if (std::ranges::none_of(
          to.cells(), [&](Cell cell) { return regions == nullptr || reachable_.holds(cell); })) {
    leg_failed();
    return false;
  }

  if (Way way{leg_, {}, {}};
      from.size() == 1 && to.size() == 1 && try_open_ground(from.cells()[0], to.cells()[0], way)) {
    ways_.push_back(std::move(way));
    return true;
  }
  search_ = task();
  search_.starts = (choice_.backward ? to : from).cells();
  search_.goals = choice_.backward ? &from : &to;
  search_.backward = choice_.backward;
  search_.regions = regions;
  search_.landmarks = choice_.landmarks;
  search_.landmarks.used = &used_index_;
  search_.every_heading = !last_leg();
  search_.every_tie = wanted_ == Wanted::path && leaves_ties(terrain_, choice_.kernel);
  used_index_ |= choice_.kernel == KernelKind::hierarchy;
  stage_ = Stage::searching;
  kernel_ = &space_.kernel(choice_.kernel);
  kernel_->begin(search_);
  return false;
}

bool Journey::try_open_ground(Cell from, Cell to, Way& way) {
  const Rules& rules = terrain_.rules();
  if (query_->algorithm != Algorithm::automatic || !query_->shortcuts ||
      !terrain_.profile().level_ground() || !space_.obstacles.empty() ||
      (rules.turn_cost > 0 && !query_->via.empty())) {
    return false;
  }
  const auto stretches = unblocked_way(terrain_.masks(), terrain_.shape(), from, to, rules.moves);
  if (!stretches) return false;
  const bool turns = (*stretches)[0].steps != 0 && (*stretches)[1].steps != 0;
  const double cost = terrain_.step_costs().of(*stretches) + (turns ? rules.turn_cost : 0);
  if (cost > task().max_cost) return false;
  way.arrival.cost = cost;
  unroll(from, *stretches, way.path);
  return true;
}

void Journey::end_search() {
  if (stage_ == Stage::flooding) {
    closest_in_field(terrain_.grid(), space_.labels, aims_, space_.goals);
    return begin_legs();
  }
  if (stage_ == Stage::searching && search_.every_tie) {
    stage_ = Stage::breaking_ties;
    kernel_ = &space_.break_ties(*kernel_, search_);
    return;
  }
  const std::size_t known_ways = ways_.size();
  for (int arrival = 0; arrival < kernel_->arrivals(); ++arrival) {
    Way way{leg_, {}, {}};
    way.arrival = kernel_->trace(arrival, way.path);
    if (way.arrival.cost > task().max_cost) break;
    if (choice_.backward) std::ranges::reverse(way.path);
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

void Journey::leg_failed() {
  if (!last_leg() || !query_->closest || std::exchange(settling_for_closest_, true)) {
    return fail(Status::unreachable);
  }
  // Looking around each of many goals would take longer than one flood.
  constexpr std::size_t kFewGoals = 256;
  if (terrain_.profile().walls_alone() && space_.obstacles.empty() && aims_.size() <= kFewGoals &&
      query_->max_cost == kInfinity) {
    reachable_.assign(terrain_.regions(), origins().cells());
    closest_in_regions(terrain_, reachable_, aims_, space_.goals);
    return begin_legs();
  }
  stage_ = Stage::flooding;
  kernel_ = &space_.kernel(choose_for_field(terrain_));
  kernel_->begin(task());
}

void Journey::end_leg() {
  const auto first = std::ranges::lower_bound(ways_, leg_, {}, &Way::leg);
  const double cheapest = first->arrival.cost;
  cost_so_far_ += cheapest;
  if (!last_leg()) {
    entries_.clear();
    for (const Way& way : std::span(first, ways_.end())) {
      entries_.push_back(
          {way.arrival.cost - cheapest, way.arrival.heading, kNoMove, way.arrival.length});
    }
    passed_.clear();
    passed_.add(query_->via[leg_]);
  }
  ++leg_;
}

void Journey::join_legs() {
  // From the last leg back, keep the way that arrives as the next one departs.
  auto kept = ways_.end() - 1;
  for (auto way = kept; way != ways_.begin();) {
    --way;
    if (way->leg + 1 == kept->leg && way->arrival.heading == kept->arrival.departure) {
      std::swap(*--kept, *way);
    }
  }
  for (Way& way : std::span(kept, ways_.end())) {
    if (query_->smooth) {
      if (way.leg == 0) route_.waypoints.push_back(way.path.front());
      Sight(terrain_, space_.obstacles).smooth(way.path, route_.waypoints);
    }
    if (way.leg == 0) {
      route_.path = std::move(way.path);
    } else {
      route_.path.insert(route_.path.end(), way.path.begin() + 1, way.path.end());
    }
  }
  route_.status = settling_for_closest_ ? Status::closest : Status::found;
  route_.cost = cost_so_far_;
  kernel_ = nullptr;
}

}  // namespace wayfield::detail
