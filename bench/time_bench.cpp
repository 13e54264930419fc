// One agent among moving obstacles.

#include <memory>
#include <random>

#include "courses.hpp"
#include "maps.hpp"

namespace wayfield::bench {
namespace {

/// A wall halves the map, and its one door opens so many ticks after the agent could be there.
Rivals door_waits(Grid grid, int moves) {
  const int side = grid.width();
  const Cell start{2, 2};
  const Cell goal{side - 3, side / 4};
  const Cell door{side / 2, 3 * side / 4};
  grid.set_blocked({door.x, 0, 1, side}, true);
  grid.set_blocked({door.x - 8, door.y, 17, 1}, false);
  for (const Cell end : {start, goal}) grid.set_blocked({end.x - 2, end.y - 2, 5, 5}, false);
  Pathfinder finder(grid, {.moves = moves});
  const auto waiting = [&](Tick ticks) {
    const Busy shut{door, 0, Tick(finder.route(start, door).steps()) - 1 + ticks};
    return [=, table = Reservations({&shut, 1})]() mutable {
      return finder.route({.starts = {start}, .goals = {goal}, .busy = &table}).cost;
    };
  };
  return {waiting(1), waiting(1'000'000), 1, false};
}

/// Each unit holds its cell until its turn, and then reserves its route.
Rivals units_in_turn(const Grid& grid, int moves) {
  const Rules rules{.moves = moves};
  const std::vector<Query> queries = Course{}.queries(grid, rules, 200);
  Pathfinder finder(grid, rules);
  return {answering(finder, queries),
          [=]() mutable {
            Reservations table;
            std::vector<Reservations::Ticket> tickets;
            tickets.reserve(queries.size());
            for (const Query& query : queries) tickets.push_back(table.add(query.starts, 0));
            double total = 0;
            for (std::size_t unit = 0; unit < queries.size(); ++unit) {
              Query query = queries[unit];
              query.busy = &table;
              table.remove(tickets[unit]);
              const Route route = finder.route(query);
              tickets[unit] = route ? table.add(route) : table.add(query.starts, 0);
              total += route ? route.cost : 0;
            }
            return total;
          },
          queries.size(), false};
}

/// A hundred doors on timers, which few routes meet.
Rivals few_busy_cells(const Grid& grid) {
  std::mt19937 random{7};
  const auto table = std::make_shared<Reservations>(std::span<const Busy>(), 20);
  for (int door = 0; door < 100; ++door) {
    const auto side = unsigned(grid.width());
    table->add({{int(random() % side), int(random() % side)}, 0, 9});
  }
  const std::vector<Query> plain = Course{}.queries(grid, {}, 100);
  std::vector<Query> timed = plain;
  for (Query& query : timed) query.busy = table.get();
  const Pathfinder finder(grid);
  return {answering(finder, plain), [table, run = answering(finder, timed)] { return run(); },
          plain.size(), false};
}

const Programme kTime([] {
  const Event waits{"a wait of a million ticks at a door", "a wait of one"};
  enter(waits, "open, 4 moves", [] { return door_waits(Grid(256, 256), 4); });
  enter(waits, "open", [] { return door_waits(Grid(256, 256), 8); });
  enter(waits, "noise", [] { return door_waits(noise_map(256, 0.1), 8); });
  enter(waits, "patches", [] { return door_waits(cost_patches_map(256), 8); });
  const Event units{"200 units planned one at a time", "routes that collide"};
  enter(units, "rooms, 4 moves", [] { return units_in_turn(rooms_map(256, 16), 4); });
  enter(units, "city", [] { return units_in_turn(city_map(256), 8); });
  enter(units, "patches", [] { return units_in_turn(cost_patches_map(256), 8); });
  const Event few{"routes among 100 doors on timers", "with no doors"};
  enter(few, "city", [] { return few_busy_cells(city_map(1024)); });
  enter(few, "patches", [] { return few_busy_cells(cost_patches_map(1024)); });
});

}  // namespace
}  // namespace wayfield::bench
