#include "fleets/plans.hpp"

#include <algorithm>
#include <numeric>

namespace wayfield::c {
namespace {

std::vector<std::vector<Cell>> split_paths(std::span<const Cell> cells,
                                           std::span<const std::int32_t> lengths, const char* name,
                                           int least) {
  for (const std::int32_t length : lengths) std::ignore = whole(length, name, least, INT32_MAX);
  const auto sum = std::accumulate(lengths.begin(), lengths.end(), std::uint64_t{0});
  if (sum != cells.size()) {
    refuse(name, "add up to " + std::to_string(sum) + ", but there are " +
                     std::to_string(cells.size()) + " cells");
  }
  std::vector<std::vector<Cell>> paths;
  for (const std::int32_t length : lengths) {
    paths.emplace_back(cells.begin(), cells.begin() + length);
    cells = cells.subspan(length);
  }
  return paths;
}

}  // namespace

void FleetQueryObject::properties(Properties& each) {
  each.option("starts", own.starts);
  each.option("goals", own.goals);
  each.option("goal_agents", own.options.goal_agents);
  each.option("any_goal", own.options.any_goal);
  each.option("time_limit", own.options.time_limit);
  each.option("work_limit", own.options.work_limit);
  each.option("seed", own.options.seed);
  each.option("previous", own.previous);
  each.option("previous_lengths", own.previous_lengths);
  each.option("blocked", own.blocked);
  each.option("start_time", own.options.start_time);
  each.option("threads", own.threads);
  each.result("warnings", own.warnings);
}

void FleetQueryObject::reset() {
  own = {};
  tables.reset();
}

FleetQuery FleetQueryObject::on(const Grid& cells) const {
  FleetQuery placed = own.options;
  place_on(cells, own.starts, "starts", placed.starts);
  place_on(cells, own.goals, "goals", placed.goals);
  place_on(cells, own.blocked, "blocked", placed.blocked);
  std::vector<Cell> previous;
  place_on(cells, own.previous, "previous", previous);
  placed.previous = split_paths(previous, own.previous_lengths, "previous_lengths", 0);
  placed.busy = busy_of(*this, cells);
  return placed;
}

void PlanObject::properties(Properties& each) {
  const auto known = [&](const char* name, auto& value) {
    if (const Given* given = from_paths ? each.sets(name) : nullptr) {
      if (an_amount(given->number(), name) == kInfinity) refuse(name, "must be finite");
      take(*given, value);
      plan.exact = plan.lower_bound == plan.cost;
    }
    each.result(name, value);
  };
  each.result("status", plan.status);
  each.result("exact", plan.exact);
  if (const Wanted* wanted = each.reads("paths")) {
    std::vector<Cell> all;
    for (const auto& path : plan.paths) all.insert(all.end(), path.begin(), path.end());
    wanted->cells(grid_of(*this), all);
  }
  if (const Wanted* wanted = each.reads("path_lengths")) {
    wanted->rows(plan.paths, [](const auto& path) { return row_of(path.size()); });
  }
  each.result("cost", plan.cost);
  known("lower_bound", plan.lower_bound);
  each.result("makespan", plan.makespan);
  known("seconds", plan.seconds);
  known("first_seconds", plan.first_seconds);
  each.result("work", plan.work);
  each.result("stuck", plan.stuck);
}

}  // namespace wayfield::c

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_fleet_query_new(wayfield_fleet_query** query) { return make_empty(query); }

wayfield_code wayfield_find_plan(wayfield_pathfinder* pathfinder, const wayfield_fleet_query* query,
                                 wayfield_plan** plan) {
  return make(plan, pathfinder, query)([](PathfinderObject& own, const FleetQueryObject& asked) {
    const FleetQuery placed = asked.on(grid_of(own));
    auto made = std::make_shared<PlanObject>(own, own.finder.fleet(placed, {asked.own.threads}));
    if (is_failure(made->plan.status)) fail_as(made->plan.status, own.finder.fleet_refusal(placed));
    made->start_time = placed.start_time;
    made->agents = {placed.starts, placed.goals, placed.goal_agents, placed.any_goal};
    return made;
  });
}

wayfield_code wayfield_plan_from_paths(const wayfield_pathfinder* pathfinder,
                                       const wayfield_cell* cells, int32_t count,
                                       const int32_t* lengths, int32_t agents,
                                       wayfield_plan** plan) {
  return make(plan, pathfinder)([&](const PathfinderObject& own) {
    FleetPlan given{Status::found, split_paths(cells_on(grid_of(own), cells, count, "cells"),
                                               span_of(lengths, agents, "lengths"), "lengths", 1)};
    for (const auto& path : given.paths) {
      given.cost += std::ssize(path) - 1;
      given.makespan = std::max<Tick>(given.makespan, std::ssize(path) - 1);
    }
    auto made = std::make_shared<PlanObject>(own, std::move(given));
    made->from_paths = true;
    return made;
  });
}
