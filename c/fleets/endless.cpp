// The fleet that never stops.

#include <algorithm>

#include "core/objects.hpp"
#include "wayfield/fleet.hpp"

namespace wayfield::c {

struct FleetObject final : Object {
  static constexpr char kNoun[] = "a fleet";

  FleetObject(const Object& source, Fleet its_fleet) : Object(kNoun), fleet(std::move(its_fleet)) {
    follow(source);
    shared = false;
  }

  void properties(Properties& each) override {
    const auto row_at = [&](Cell cell) {
      return to_row(cell == Fleet::kRemoved ? Voxel{-1, -1, -1} : grid_of(*this).voxel(cell));
    };
    if (const Wanted* wanted = each.reads("cells")) wanted->rows(fleet.cells(), row_at, true);
    if (const Wanted* wanted = each.reads("arrived")) {
      wanted->rows(fleet.arrived(), to_row<std::size_t>);
    }
    each.result("time", fleet.time());
    if (const Wanted* wanted = each.reads("unreachable")) show(*wanted, fleet.unreachable());
    if (const Wanted* wanted = each.reads("shut_in")) show(*wanted, fleet.shut_in());
    each.result("put_back", put_back);
  }

  Fleet fleet;
  std::vector<std::size_t> put_back;
};

namespace {

std::size_t agent_number(int agent) { return std::size_t(whole(agent, "agent", 0, INT32_MAX)); }

}  // namespace
}  // namespace wayfield::c

WAYFIELD_HANDLE(wayfield_fleet, FleetObject);

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_fleet_new(const wayfield_pathfinder* pathfinder, const wayfield_cell* starts,
                                 int32_t count, double seed, wayfield_fleet** fleet) {
  return make(fleet, pathfinder)([&](const PathfinderObject& own) {
    return std::make_shared<FleetObject>(
        own,
        Fleet(own.finder, cells_on(grid_of(own), starts, count, "starts"), whole(seed, "seed")));
  });
}

wayfield_code wayfield_fleet_add_agent(wayfield_fleet* fleet, const wayfield_cell* start,
                                       int32_t* agent) {
  return with(fleet)([&](FleetObject& own) {
    give(agent, own.fleet.add_agent(cell_on(grid_of(own), start, "start")));
  });
}

wayfield_code wayfield_fleet_remove_agent(wayfield_fleet* fleet, int32_t agent) {
  return with(fleet)([&](FleetObject& own) { own.fleet.remove_agent(agent_number(agent)); });
}

wayfield_code wayfield_fleet_set_goals(wayfield_fleet* fleet, int32_t agent,
                                       const wayfield_cell* goals, int32_t count) {
  return with(fleet)([&](FleetObject& own) {
    own.fleet.set_goals(agent_number(agent), cells_on(grid_of(own), goals, count, "goals"));
  });
}

wayfield_code wayfield_fleet_get_goals(const wayfield_fleet* fleet, int32_t agent,
                                       wayfield_cell* goals, int32_t capacity, int32_t* count) {
  return with(fleet)([&](const FleetObject& own) {
    Room{goals, capacity, count}.put_cells(grid_of(own), own.fleet.goals(agent_number(agent)));
  });
}

wayfield_code wayfield_fleet_hold(wayfield_fleet* fleet, int32_t agent, int32_t held) {
  return with(fleet)([&](FleetObject& own) { own.fleet.hold(agent_number(agent), held != 0); });
}

wayfield_code wayfield_fleet_tick(wayfield_fleet* fleet, double time_limit, double work_limit) {
  return with(fleet)([&](FleetObject& own) {
    TickBudget budget;
    if (time_limit != kInfinity) budget.time_limit = an_amount(time_limit, "time_limit");
    if (work_limit != kInfinity) budget.work_limit = whole(work_limit, "work_limit");
    own.fleet.tick(budget);
  });
}

wayfield_code wayfield_fleet_undo_move(wayfield_fleet* fleet, int32_t agent) {
  return with(fleet)(
      [&](FleetObject& own) { own.put_back = own.fleet.undo_move(agent_number(agent)); });
}

wayfield_code wayfield_fleet_stalled(const wayfield_fleet* fleet, double ticks, int32_t* agents,
                                     int32_t capacity, int32_t* count) {
  return with(fleet)([&](const FleetObject& own) {
    show({"stalled", Form::array, WAYFIELD_INT32, {agents, capacity, count}},
         own.fleet.stalled(whole(ticks, "ticks")));
  });
}
