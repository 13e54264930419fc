// Agents from files, and answers to files.

#include "files/inputs.hpp"
#include "fleets/plans.hpp"
#include "io/fleets/scatter.hpp"
#include "io/write/file_formats.hpp"
#include "wayfield/export.hpp"
#include "wayfield/fleet_files.hpp"

using namespace wayfield;
using namespace wayfield::c;

namespace {

std::shared_ptr<FleetQueryObject> query_of(const FleetQuery& agents, const Grid& grid) {
  auto made = std::make_shared<FleetQueryObject>();
  made->own.starts = grid.voxels(agents.starts);
  made->own.goals = grid.voxels(agents.goals);
  made->own.options.goal_agents = agents.goal_agents;
  return made;
}

PlanLabels labels_of(const PlanObject& plan) {
  return {.start_time = plan.start_time, .repeatable = !plan.from_paths};
}

}  // namespace

wayfield_code wayfield_agents_parse(wayfield_pathfinder* pathfinder, const void* bytes,
                                    int32_t count, const char* name, wayfield_fleet_query** query) {
  return make(query, pathfinder)([&](PathfinderObject& own) {
    const AgentTable table =
        parse_agents(bytes_of(bytes, count), name != nullptr ? name : "the agents", view_of(own));
    // Agents in a wall, or two in one cell, are named by their lines while those are known.
    if (own.finder.fleet_refusal(table.query)) {
      const FleetPlan plan = own.finder.fleet(table.query);
      if (!plan.stuck.empty()) throw Error(why_no_plan(plan, table.query, view_of(own), &table));
    }
    auto made = query_of(table.query, grid_of(own));
    made->own.warnings = table.warnings;
    return made;
  });
}

wayfield_code wayfield_agents_scatter(wayfield_pathfinder* pathfinder, int32_t agents, double seed,
                                      wayfield_fleet_query** query) {
  return make(query, pathfinder)([&](PathfinderObject& own) {
    return query_of(
        io::scattered_agents(own.finder, grid_of(own), whole(agents, "agents", 0, INT32_MAX),
                             whole(seed, "seed", 0, UINT32_MAX)),
        grid_of(own));
  });
}

wayfield_code wayfield_encode(const void* answer, const char* format, void* bytes, int32_t capacity,
                              int32_t* count) {
  return with(answer)([&](const Object& object) {
    std::string name(text_of(format, "format"));
    if (name.find('.') == std::string::npos) name.insert(0, "answer.");
    const Room room{bytes, capacity, count};
    if (const auto* route = as<RouteObject>(object)) {
      room.put_bytes(encode_route(route->route, view_of(object),
                                  io::format_of(name, io::kRouteFormats, "a route")));
    } else if (const auto* plan = as<PlanObject>(object)) {
      room.put_bytes(encode_plan(plan->plan, view_of(object),
                                 io::format_of(name, io::kPlanFormats, "a plan"),
                                 labels_of(*plan)));
    } else {
      wrong_kind(object, "a route or a plan");
    }
  });
}

wayfield_code wayfield_save(const void* answer, const char* path) {
  return with(answer)([&](const Object& object) {
    const std::filesystem::path file = path_of(text_of(path, "path"));
    if (const auto* route = as<RouteObject>(object)) {
      save_route(route->route, view_of(object), file);
    } else if (const auto* plan = as<PlanObject>(object)) {
      save_plan(plan->plan, view_of(object), file, labels_of(*plan));
    } else if (const auto* field = as<FieldObject>(object); field != nullptr && !field->live) {
      save_field(field->field, view_of(object), file);
    } else {
      wrong_kind(object, "a route, a plan or a field that is not live");
    }
  });
}
