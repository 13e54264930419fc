// Routes among busy cells, against a plain Dijkstra over every cell and tick.

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/random_query.hpp"
#include "engine/reference_time.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Most of it lies on the route that the query would take, from a few ticks before it sets out.
Traffic random_traffic(Random& random, const Reference& reference, std::span<const Cell> route,
                       Tick now) {
  Traffic traffic;
  if (random.chance(0.4)) traffic.period = random.pick({1, 2, 3, 7, 12});
  const auto soon = [&] {
    return std::max<Tick>(0, now + random.between(-2, random.pick({4, 12})));
  };
  const auto some_cell = [&] {
    if (route.empty() || random.chance(0.3)) return random.pick(reference.standing_cells());
    return route[std::size_t(random.between(0, int(route.size()) - 1))];
  };
  for (int rows = random.pick({0, 1, 3, 12}); rows > 0; --rows) {
    Busy row{random.chance(0.05) ? Cell{-1, 1 << 30} : some_cell(), soon()};
    if (random.chance(0.7))
      row.until = row.time + random.between(0, int(traffic.period.value_or(16)) - 1);
    if (random.chance(0.04)) row.until = kForever;
    if (traffic.period && row.until && random.chance(0.5)) {
      row = {row.cell, row.time % *traffic.period, *row.until % *traffic.period};
    }
    traffic.busy.push_back(row);
  }
  for (int paths = random.pick({0, 0, 1, 4}); paths > 0; --paths) {
    std::vector<Cell> path{some_cell()};
    if (route.size() > 1 && random.chance(0.3))
      path.assign(route.rbegin(),
                  route.rbegin() + std::min<std::ptrdiff_t>(12, std::ssize(route) - 1));
    for (int steps = random.between(0, 10); steps > 0; --steps) {
      const std::vector<Arc>& arcs = reference.arcs_from(path.back());
      path.push_back(arcs.empty() || random.chance(0.2) ? path.back() : random.pick(arcs).to);
    }
    traffic.paths.push_back(
        {path, random.chance(0.5) ? now : soon(), random.pick({AtGoal::stay, AtGoal::leave})});
  }
  return traffic;
}

/// It has also held, and given up, a copy of each part at another time.
Reservations table_of(Random& random, const Traffic& traffic) {
  const auto first = std::size_t(random.between(0, int(traffic.busy.size())));
  Reservations table(std::span(traffic.busy).first(first), traffic.period);
  std::vector<Reservations::Ticket> spare;
  for (const Busy& row : std::span(traffic.busy).subspan(first)) {
    spare.push_back(table.add({row.cell, row.time + 1, row.time + 30}));
    table.add(row);
  }
  for (const auto& [path, start_time, at_goal] : traffic.paths) {
    table.add(path, start_time, at_goal);
    spare.push_back(table.add(path, start_time + random.between(0, 2)));
  }
  for (const Reservations::Ticket ticket : spare) EXPECT_TRUE(table.remove(ticket));
  return table;
}

void check_timed(int seeds, unsigned features, unsigned options) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features | kSmall);
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 2; ++round) {
      Query query = random_query(random, plain, options);
      if (query.algorithm == Algorithm::bfs || query.algorithm == Algorithm::jps)
        query.algorithm = {};
      const Reference reference = reference_for(grid, rules, query);
      if (finder.refusal(query) || reference.standing_cells().empty()) continue;
      Route untimed = finder.route(query);
      query.start_time = random.pick<Tick>({0, 0, 5, kMaxTick - 100});
      const Traffic traffic = random_traffic(random, reference, untimed.path, query.start_time);
      const Reservations table = table_of(random, traffic);
      query.busy = &table;
      query.wait_cost = random.pick({0.0, 0.25, 1.0, 1.0, 1.25, 3.0, 100.0}) * grid.cell_size().x;
      query.at_goal = random.pick<std::optional<AtGoal>>({{}, {}, AtGoal::stay, AtGoal::leave});
      ASSERT_EQ(finder.refusal(query), std::nullopt);

      const TimedReference timed(reference, traffic, query);
      const Route route = finder.route(query);
      ASSERT_NO_FATAL_FAILURE(timed.verify(route));
      ASSERT_EQ(finder.first_blocked(route, query.blocked), std::nullopt);
      untimed.start_time = query.start_time;
      if (untimed) {
        ASSERT_EQ(finder.first_busy(untimed, table, query.at_goal), timed.first_busy(untimed.path));
      }
      if (random.chance(0.5)) continue;
      // A watched search has no trial, so it meets the sharper estimates even in a small world.
      const bool watched = random.chance(0.6);
      Search search(finder, query, watched ? [](const SearchEvent&) {} : Watcher());
      while (!search.advance(std::uint64_t(random.between(1, 50)))) {
      }
      if (watched) {
        ASSERT_NO_FATAL_FAILURE(timed.verify(search.route()));
      } else {
        ASSERT_EQ(search.route().path, route.path);
      }
    }
  });
}

constexpr unsigned kTimedOptions = kAnyOptions & ~unsigned{kSmooth};

TEST(Timed, OnWalls) { check_timed(150, kWalls, 0); }
TEST(Timed, OnCostsAndHeights) { check_timed(50, kCosts | kHeights | kTerrain | kAnalysis, 0); }
TEST(Timed, OnAnyShape) { check_timed(50, kShapes | kCosts, 0); }
TEST(Timed, WithBodies) { check_timed(30, kBodies | kShapes | kOrNoShape, 0); }
TEST(Timed, WithEveryOption) { check_timed(50, kCosts, kTimedOptions & ~unsigned{kHeadings}); }
TEST(Timed, Anywhere) { check_timed(50, kAnywhere, kTimedOptions); }

/// With waits a shade cheaper, the route that moves least is the one cheapest route.
void verify_none_moves_less(const Reference& reference, const Traffic& traffic, Query query,
                            Route route) {
  const double shade = query.wait_cost * 1e-4;
  query.wait_cost -= shade;
  for (std::size_t i = 0; i < route.steps(); ++i)
    route.cost -= route.path[i] == route.path[i + 1] ? shade : 0;
  TimedReference(reference, traffic, query).verify(route);
}

TEST(Timed, OfEqualRoutesNoneMovesLess) {
  for_each_seed(60, [](Random& random) {
    const Grid grid = random_world(random, kSmall).grid;
    const Rules rules{.moves = random.pick({4, 8})};
    const Reference reference(grid, rules);
    Pathfinder finder(grid, rules);
    Query query{{random.pick(reference.standing_cells())},
                {random.pick(reference.standing_cells())}};
    const Traffic traffic = random_traffic(random, reference, finder.route(query).path, 0);
    const Reservations table = table_of(random, traffic);
    query.busy = &table;
    query.wait_cost = grid.cell_size().x * random.pick({0.5, 1.0, 1.0, 2.0});
    verify_none_moves_less(reference, traffic, query, finder.route(query));
  });
}

/// The doors in a wall stay shut for so long that the search turns to each of its remedies.
TEST(Timed, BehindLongWaits) {
  for_each_seed(3, [](Random& random) {
    Grid grid(random.between(26, 34), random.between(22, 30));
    const int wall = grid.width() - 5;
    const bool has_costs = random.chance(0.5);
    if (has_costs) {
      for (int patch = 0; patch < 60; ++patch) {
        const Cell at = random.cell(grid);
        grid.set_cost({at.x, at.y, 2, 2}, 1 + random.fraction());
      }
    }
    grid.set_blocked({wall, 0, 1, grid.height()}, true);
    Traffic traffic;
    if (random.chance(0.3)) traffic.period = 90;
    for (int doors = random.between(1, 2); doors > 0; --doors) {
      const Cell door{wall, random.between(0, grid.height() - 1)};
      grid.set_blocked(door, false);
      traffic.busy.push_back({door, 3, random.chance(0.1) ? kForever : random.between(35, 80)});
    }
    const Reservations table(traffic.busy, traffic.period);
    Query query{.starts = {{0, 0}}, .goals = {{grid.width() - 1, random.between(0, 20)}}};
    if (random.chance(0.3)) query.via = {{random.between(0, 8), random.between(0, 8)}};
    query.busy = &table;
    query.wait_cost = random.pick({0.5, 1.0, 1.0, 1.2, 4.0});
    Rules rules{.moves = random.pick({8, 8, 4})};
    if (rules.moves == 4) rules.turn_cost = random.pick({0.0, 0.5});
    const Reference reference(grid, rules);
    const Route route = Pathfinder(grid, rules).route(query);
    // Among random costs, a shade may decide between routes that are not equal.
    if (!has_costs) return verify_none_moves_less(reference, traffic, query, route);
    TimedReference(reference, traffic, query).verify(route);
  });
}

/// Each unit first holds its own cell, as the manual advises. Bodies must not overlap either.
TEST(Timed, UnitsPlannedOneAtATimeNeverCollide) {
  for_each_seed(40, [](Random& random) {
    const auto [grid, rules] =
        random_world(random, kSmall | kBodies | kCosts | kShapes | kOrNoShape);
    const Reference reference(grid, rules);
    Pathfinder finder(grid, rules);
    Reservations table;
    std::vector<Route> routes;
    std::vector<Reservations::Ticket> tickets;
    for (const Cell cell : random.some(reference.standing_cells(), 12)) {
      const Route stays = finder.route({.starts = {cell}, .goals = {cell}, .busy = &table});
      if (!stays) continue;
      routes.push_back(stays);
      tickets.push_back(table.add(stays));
    }
    for (std::size_t unit = 0; unit < routes.size(); ++unit) {
      table.remove(tickets[unit]);
      const Route route = finder.route({.starts = {routes[unit].path[0]},
                                        .goals = {random.pick(reference.standing_cells())},
                                        .closest = true,
                                        .busy = &table});
      ASSERT_TRUE(route);
      table.add(routes[unit] = route);
    }
    for (std::size_t unit = 0; unit < routes.size(); ++unit) {
      Traffic others;
      for (std::size_t other = 0; other < routes.size(); ++other) {
        if (other == unit) continue;
        others.paths.push_back({routes[other].path});
        others.busy.insert(others.busy.end(), routes[other].covers.begin(),
                           routes[other].covers.end());
      }
      const Query query{.at_goal = AtGoal::stay};
      ASSERT_EQ(TimedReference(reference, others, query).first_busy(routes[unit].path),
                std::nullopt);
    }
  });
}

}  // namespace
}  // namespace wayfield::test
