// The options of routes and fields, and the errors of those that are refused.

#include <new>

#include "core/objects.hpp"

namespace wayfield::c {
namespace {

void common_options(Properties& each, auto& own) {
  each.option("blocked", own.blocked);
  if (const Given* given = each.sets("max_cost")) take(*given, Limit{own.options.max_cost});
  each.result("max_cost", own.options.max_cost);
  each.option("in_sight", own.options.in_sight);
  each.option("start_heading", own.options.start_heading);
  each.option("goal_heading", own.options.goal_heading);
  each.option("least_cost", own.options.step_rule.least_cost);
}

}  // namespace

void QueryObject::properties(Properties& each) {
  Query& options = own.options;
  each.option("starts", own.starts);
  each.option("goals", own.goals);
  common_options(each, own);
  each.option("via", own.via);
  each.option("via_zones", options.via_zones);
  each.option("visit", own.visit);
  each.option("round_trip", options.round_trip);
  each.option("within", options.within);
  each.option("closest", options.closest);
  each.option("snap", options.snap);
  each.option("smooth", options.smooth);
  each.option("start_offsets", options.start_offsets);
  each.option("goal_offsets", options.goal_offsets);
  each.option("start_time", options.start_time);
  each.option("wait_cost", options.wait_cost);
  each.option("at_goal", options.at_goal);
  each.option("algorithm", options.algorithm);
  each.option("shortcuts", options.shortcuts);
}

void QueryObject::reset() {
  own = {};
  tables.reset();
}

void FieldQueryObject::properties(Properties& each) {
  each.option("places", own.places);
  common_options(each, own);
  each.option("start_costs", own.options.start_costs);
  each.option("zones", own.options.zones);
  each.option("offsets", own.options.offsets);
  each.option("outward", own.outward);
  each.option("directions", own.options.directions);
  each.option("threads", own.threads);
}

std::function<double(const Step&)> Callback::on(const Grid& grid) const {
  if (rule == nullptr) return {};
  return [*this, &grid](const Step& step) {
    const wayfield_step asked{.from = c_cell(grid, step.from),
                              .to = c_cell(grid, step.to),
                              .length = step.length,
                              .cost = step.cost,
                              .rise = step.rise,
                              .way_x = step.way.x,
                              .way_y = step.way.y,
                              .link = step.link ? std::int32_t(*step.link) : -1};
    const InCallback entered;
    try {
      return rule(&asked, context);
    } catch (...) {
      // The engine cannot be unwound from here, least of all on another thread. NaN ends it.
      return kAbsent;
    }
  };
}

void place_query(const Grid& grid, const wayfield_cell* start, const wayfield_cell* goal,
                 const QueryObject* query, Query& placed) {
  if (query == nullptr) {
    placed = {.starts = {cell_on(grid, start, "start")}, .goals = {cell_on(grid, goal, "goal")}};
    return;
  }
  const auto place_end = [&](const wayfield_cell* one, const std::vector<Voxel>& listed,
                             const char* name, std::vector<Cell>& cells) {
    const Voxel single = one != nullptr ? voxel_of(*one) : Voxel{};
    place_on(grid, one != nullptr ? std::span(&single, 1) : std::span(listed), name, cells);
  };
  placed = query->own.options;
  place_end(start, query->own.starts, "starts", placed.starts);
  place_end(goal, query->own.goals, "goals", placed.goals);
  place_on(grid, query->own.via, "via", placed.via);
  place_on(grid, query->own.visit, "visit", placed.visit);
  place_on(grid, query->own.blocked, "blocked", placed.blocked);
  placed.step_rule.price = query->own.step.on(grid);
  placed.busy = busy_of(*query, grid);
}

bool is_failure(Status status) {
  return status == Status::out_of_bounds || status == Status::invalid_query ||
         status == Status::unsupported || status == Status::out_of_memory;
}

void fail_as(Status status, const std::optional<std::string>& refusal) {
  if (status == Status::out_of_memory) throw std::bad_alloc();
  if (refusal) throw Error(*refusal);
  if (status == Status::unsupported) throw Error(kTooManyTicks);
  throw Error(
      "the step rule threw, or gave a price that is NaN, too large, or below `least_cost` times "
      "the length");
}

}  // namespace wayfield::c

using namespace wayfield::c;

wayfield_code wayfield_query_new(wayfield_query** query) { return make_empty(query); }

wayfield_code wayfield_field_query_new(wayfield_field_query** query) { return make_empty(query); }

wayfield_code wayfield_set_step_rule(void* query, wayfield_step_rule rule, void* context) {
  return with(query)([&](Object& object) {
    if (auto* of_route = as<QueryObject>(object)) {
      of_route->own.step = {rule, context};
    } else if (auto* of_field = as<FieldQueryObject>(object)) {
      of_field->own.step = {rule, context};
    } else {
      wrong_kind(object, "a query or a field query");
    }
  });
}
