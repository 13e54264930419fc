#include "finder/timing.hpp"

#include <algorithm>
#include <utility>

#include "finder/closest.hpp"

namespace wayfield::detail {

void Timing::begin(const Query& query, const Task& whole, Aims aims, Untimed untimed) {
  query_ = &query;
  aims_ = aims;
  untimed_ = std::move(untimed);
  traffic_ = Traffic(model_, *query.busy, query.at_goal);
  task_ = {whole,           query.via,
           &traffic_,       query.start_time,
           query.wait_cost, least_step_cost(model_, whole.own_rule)};
  guesses_left_ = 16;
  flooded_ = false;
  around_goals_.clear();
  aim();
}

void Timing::aim() {
  task_.whole.goals = &space_.goals;
  proven_ = false;
  Tick least_end = kForever;
  for (const Cell goal : space_.goals.cells()) {
    least_end = std::min(least_end, traffic_.ends_from(goal, task_.start_time));
  }
  if (least_end == kForever) return goals_failed(true);
  if (!task_.whole.estimating) return begin_full_search();
  bound_.begin(task_, least_end);
  // A watcher is spared the false start.
  begin_search(Remedy::fields, task_.whole.watcher == nullptr ? trial() : 0);
}

std::size_t Timing::trial() const {
  // A label takes as long as some dozens of a field's cells, and the field covers a disc.
  const std::size_t steps = untimed_.steps;
  return 64 + 4 * steps + std::min(4 * steps * steps, model_.shape().cells()) / 64;
}

bool Timing::faces_long_wait() const {
  return double(untimed_.delay) * std::min(task_.wait_cost, task_.least_step) >
         8 * task_.least_step;
}

void Timing::begin_search(Remedy remedy, std::size_t patience) {
  stage_ = Stage::searching;
  remedy_ = remedy;
  patience_ = patience;
  spent_ = 0;
  search_.begin(task_, task_.whole.estimating ? &bound_ : nullptr);
}

void Timing::begin_full_search() {
  begin_search(
      task_.whole.estimating ? Remedy::soonest : Remedy::proof,
      faces_long_wait() ? trial() : std::min<std::size_t>(4096, model_.shape().cells() / 4));
}

bool Timing::is_slow() const {
  const IntervalLabels& labels = search_.labels();
  const bool on_trial = remedy_ == Remedy::fields || remedy_ == Remedy::rating ||
                        (remedy_ == Remedy::soonest && faces_long_wait());
  const std::size_t needed = on_trial ? 0 : 3 * labels.states();
  return remedy_ != Remedy::none && labels.all().size() > needed + patience_;
}

bool Timing::advance(std::uint64_t& budget) {
  // The search is looked at after fixed counts, so that slicing changes nothing.
  constexpr std::uint64_t kBetweenLooks = 32;
  while (stage_ != Stage::done && budget != 0) {
    if (stage_ == Stage::fields) {
      if (space_.relay.advance(budget)) end_stage();
    } else if (stage_ == Stage::searching && spent_ % kBetweenLooks == 0 && is_slow()) {
      remedy();
    } else {
      const std::uint64_t allowed = std::min(budget, kBetweenLooks - spent_ % kBetweenLooks);
      auto left = Budget(allowed);
      const Progress progress = stage_ == Stage::soonest  ? bound_.advance_soonest(left)
                                : stage_ == Stage::rating ? bound_.advance_rate(left)
                                                          : search_.advance(left);
      budget -= allowed - std::uint64_t(left);
      spent_ += allowed - std::uint64_t(left);
      if (progress == Progress::ended) end_stage();
    }
  }
  return stage_ == Stage::done;
}

void Timing::remedy() {
  if (remedy_ == Remedy::fields) {
    if (goals_shut_in()) return goals_failed(true);
    leg_ = 0;
    begin_field();
  } else if (remedy_ == Remedy::soonest) {
    stage_ = Stage::soonest;
    bound_.begin_soonest();
  } else if (remedy_ == Remedy::proof) {
    stage_ = Stage::proving;
    search_.begin_by_time(task_);
  } else if (bound_.begin_rate()) {
    stage_ = Stage::rating;
    spent_ = 0;
  } else {
    remedy_ = proven_ ? Remedy::none : Remedy::proof;
    patience_ *= 4;
  }
}

bool Timing::goals_shut_in() {
  const auto is_ever_free = [&](Cell cell) {
    return traffic_.free_from(cell, task_.start_time).first != kForever;
  };
  return around_goals_.shuts_in(space_.goals, space_.starts, false, false, task_.whole.obstacles,
                                128 + patience_ / 8, is_ever_free);
}

void Timing::begin_field() {
  stage_ = Stage::fields;
  // Any radius gives a bound. This one leaves room for a detour near the leg's start.
  radius_ = std::min(1.25 * untimed_.leg_costs[leg_] + 16 * task_.least_step, task_.whole.max_cost);
  Request request = space_.field_request();
  request.features &= model_.profile().features | ~space_.headings;
  // A route need not end its run at a `via`, and turns only add to a cost.
  if (leg_ < task_.via.size() && model_.profile().has(kRuns)) {
    request.features &= ~Features{kTurns | kAngles | kRuns};
  }
  space_.relay.begin(
      request, choose(request),
      {.starts = leg_ < task_.via.size() ? task_.via.subspan(leg_, 1) : space_.goals.cells(),
       .max_cost = radius_,
       .backward = true,
       .obstacles = task_.whole.obstacles,
       .own_rule = task_.whole.own_rule,
       .passing = true,
       .sliced = task_.whole.sliced || model_.pages() == Pages::small},
      false);
}

void Timing::end_stage() {
  const IntervalLabels& labels = search_.labels();
  if (stage_ == Stage::fields) {
    bound_.take_field(leg_, space_.labels, radius_);
    return leg_++ < task_.via.size() ? begin_field() : begin_full_search();
  }
  if (stage_ == Stage::rating) return begin_search(Remedy::rating, std::size_t(spent_ / 4));
  if (stage_ == Stage::soonest) {
    return bound_.least_end() == kForever ? goals_failed(false) : begin_rating();
  }
  const bool arrived = search_.arrival() != IntervalLabel::kNone;
  if (!arrived && search_.overran()) return end(Status::unsupported);
  if (stage_ == Stage::flooding) {
    Places ends(model_.shape());
    for (const IntervalLabel& label : labels.all()) {
      if (search_.may_end(label)) ends.add(label.cell);
    }
    if (ends.empty()) return end(Status::unreachable);
    space_.labels.begin({.starts = ends.cells(), .max_cost = 0}, true);
    closest_in_field(model_, space_.labels, aims_, space_.goals);
    return aim();
  }
  if (!arrived) return goals_failed(false);
  const Tick arrival = labels[search_.arrival()].tick;
  if (stage_ == Stage::searching) {
    if (arrival - task_.start_time > kMaxRouteTicks) return end(Status::unsupported);
    return end(untimed_.closest ? Status::closest : Status::found);
  }
  proven_ = true;
  if (is_too_late(arrival)) return end(Status::unsupported);
  if (!task_.whole.estimating || arrival == bound_.least_end())
    return begin_search(Remedy::none, 0);
  bound_.take_soonest(labels, arrival);
  begin_rating();
}

void Timing::begin_rating() {
  // Only the true ticks tell a route that lasts too long from none at all.
  remedy_ = is_too_late(bound_.least_end()) ? Remedy::proof : Remedy::rating;
  remedy();
}

bool Timing::is_too_late(Tick arrival) const {
  return arrival - task_.start_time > kMaxRouteTicks && task_.whole.max_cost == kInfinity;
}

void Timing::goals_failed(bool at_once) {
  if (!query_->closest || flooded_) return end(Status::unreachable);
  untimed_.closest = true;
  // Often another unit stands on the goal, and a cell beside it will do.
  if (at_once && aims_.size() <= 256 && guesses_left_-- > 0) {
    closest_candidates(
        model_, space_.obstacles, &around_goals_, nullptr, aims_, space_.goals,
        [&](Cell cell) { return traffic_.ends_from(cell, task_.start_time) != kForever; });
    return aim();
  }
  flooded_ = true;
  stage_ = Stage::flooding;
  task_.whole.goals = nullptr;
  if (task_.whole.max_cost == kInfinity) return search_.begin_by_time(task_);
  search_.begin(task_, nullptr);
}

void Timing::end(Status status) {
  status_ = status;
  stage_ = Stage::done;
}

void Timing::trace(Way& way) const {
  way.arrival.cost = search_.labels()[search_.arrival()].outlay.cost;
  search_.labels().trace(search_.arrival(), task_.start_time, way);
}

}  // namespace wayfield::detail
