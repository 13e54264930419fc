// How a journey's route comes to keep off busy cells.

#include <algorithm>
#include <utility>

#include "finder/journey.hpp"

namespace wayfield::detail {

bool Journey::table_changed() const {
  return !done() && timed() && timetable_of(*query_->busy).revision() != table_revision_;
}

void Journey::begin_timing() {
  const Query& query = *query_;
  // No wait makes a route cheaper, so none beats this one if it is free.
  const Traffic traffic(model_, *query.busy, query.at_goal);
  if (query.shortcuts && !traffic.first_busy(route_.path, query.start_time)) return end_timing();

  Timing::Untimed untimed{std::vector<double>(query.via.size() + 1), route_.steps(),
                          traffic.delay(route_.path, query.start_time), settling_for_closest_};
  for (const LegWay& way : ways_) untimed.leg_costs[way.leg] = way.arrival.cost;
  route_.algorithm = estimating() ? Algorithm::astar : Algorithm::dijkstra;
  used_index_ = false;
  stage_ = Stage::timing;
  if (!timing_) timing_ = std::make_unique<Timing>(space_);
  timing_->begin(query,
                 {.starts = space_.starts.cells(),
                  .max_cost = inclusive(query.max_cost),
                  .estimating = estimating(),
                  .obstacles = space_.active_obstacles(),
                  .own_rule = space_.active_rule(),
                  .start_heading = query.start_heading,
                  .goal_heading = query.goal_heading,
                  .watcher = watcher_,
                  .sliced = sliced_},
                 aims(), std::move(untimed));
}

void Journey::advance_timing(std::uint64_t& expansions) {
  const std::uint64_t before = expansions;
  const bool ended = timing_->advance(expansions);
  route_.expanded += before - expansions;
  if (space_.own_rule.broken) return fail(Status::invalid_query);
  if (!ended) return;
  route_.status = timing_->status();
  if (!route_) return fail(route_.status);
  Way way;
  timing_->trace(way);
  route_.cost = way.arrival.cost;
  route_.path = std::move(way.path);
  route_.links = std::move(way.links);
  end_timing();
}

void Journey::end_timing() {
  if (std::cmp_greater(route_.steps(), kMaxRouteTicks)) return fail(Status::unsupported);
  route_.covers = Traffic(model_, *query_->busy).covers(route_.path, query_->start_time);
  route_.start_time = query_->start_time;
  stage_ = Stage::done;
}

}  // namespace wayfield::detail
