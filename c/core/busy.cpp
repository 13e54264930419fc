// Tables of busy cells.

#include "core/objects.hpp"

namespace wayfield::c {
namespace {

AtGoal at_goal_of(int stays) { return stays != 0 ? AtGoal::stay : AtGoal::leave; }

}  // namespace

const Reservations* busy_of(const Object& query, const Grid& grid) {
  if (!query.tables) return nullptr;
  const Object& table = *query.tables->front();
  require_fit(table, grid);
  return &static_cast<const ReservationsObject&>(table).table;
}

}  // namespace wayfield::c

using namespace wayfield;
using namespace wayfield::c;

wayfield_code wayfield_reservations_new(const wayfield_grid* grid, double period,
                                        wayfield_reservations** table) {
  return make(table, grid)([&](const GridObject& own) {
    const Tick ticks = whole(period, "period");
    auto made = std::make_shared<ReservationsObject>(
        Reservations({}, ticks > 0 ? std::optional(ticks) : std::nullopt));
    made->grid = share(own);
    return made;
  });
}

wayfield_code wayfield_reserve_cell(wayfield_reservations* table, const wayfield_cell* cell,
                                    double time, double until, double* ticket) {
  return with(table)([&](ReservationsObject& own) {
    give(ticket, own.table.add(Busy{cell_on(grid_of(own), cell, "cell"), whole(time, "time"),
                                    until == kInfinity ? kForever : whole(until, "until")}));
  });
}

wayfield_code wayfield_reserve_path(wayfield_reservations* table, const wayfield_cell* cells,
                                    int32_t count, double start_time, int32_t stays,
                                    double* ticket) {
  return with(table)([&](ReservationsObject& own) {
    give(ticket, own.table.add(cells_on(grid_of(own), cells, count, "cells"),
                               whole(start_time, "start_time"), at_goal_of(stays)));
  });
}

wayfield_code wayfield_reserve_route(wayfield_reservations* table, const wayfield_route* route,
                                     int32_t stays, double* ticket) {
  return with(table, route)([&](ReservationsObject& own, const RouteObject& found) {
    require_fit(found, grid_of(own));
    give(ticket, own.table.add(found.route, at_goal_of(stays)));
  });
}

wayfield_code wayfield_reservations_remove(wayfield_reservations* table, double ticket,
                                           int32_t* found) {
  return with(table)(
      [&](ReservationsObject& own) { give(found, own.table.remove(whole(ticket, "ticket"))); });
}

wayfield_code wayfield_reservations_is_free(const wayfield_reservations* table,
                                            const wayfield_cell* cell, double time,
                                            int32_t* answer) {
  return with(table)([&](const ReservationsObject& own) {
    give(answer, own.table.is_free(cell_on(grid_of(own), cell, "cell"), whole(time, "time")));
  });
}

wayfield_code wayfield_set_busy(void* query, const wayfield_reservations* table) {
  return with(query, maybe(table))([](Object& object, const ReservationsObject* busy) {
    if (as<QueryObject>(object) == nullptr && object.noun != kFleetQueryNoun) {
      wrong_kind(object, "a query or a fleet query");
    }
    object.tables = busy ? std::make_shared<Tables::element_type>(1, share(*busy)) : nullptr;
  });
}
