// Fleets that are planned one agent at a time: from an earlier plan, and among busy cells.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/verify.hpp"
#include "engine/verify_fleet.hpp"

namespace wayfield::test {
namespace {

/// Doors and patrols that leave the starts alone at the first tick.
Traffic traffic_for(Random& random, const Reference& reference, const FleetQuery& query) {
  Traffic traffic;
  if (random.chance(0.4)) traffic.period = random.between(4, 40);
  const auto spared = [&](Cell cell) {
    return std::ranges::count(query.starts, cell) != 0 ||
           (traffic.period && std::ranges::count(query.goals, cell) != 0);
  };
  for (int doors = random.between(0, 12); doors > 0; --doors) {
    const Cell cell = random.pick(reference.standing_cells());
    const int time = random.between(0, traffic.period ? 1 : 30);
    const int ticks = random.between(0, traffic.period ? int(*traffic.period) - 3 : 100);
    if (!spared(cell)) traffic.busy.push_back({cell, time, time + ticks});
  }
  for (int patrols = random.between(0, 5); patrols > 0; --patrols) {
    std::vector<Cell> cells{random.pick(reference.standing_cells())};
    for (int ticks = random.between(1, 30); ticks > 0; --ticks) {
      const std::vector<Arc>& arcs = reference.arcs_from(cells.back());
      cells.push_back(arcs.empty() ? cells.back() : random.pick(arcs).to);
    }
    traffic.paths.push_back({cells, query.start_time + random.between(1, 5),
                             random.chance(0.1) ? AtGoal::stay : AtGoal::leave});
  }
  return traffic;
}

/// By the search for one agent, which shares no table with a fleet's.
Route lone_route(Pathfinder& finder, const FleetQuery& fleet, std::size_t agent) {
  Query query{{fleet.starts[agent]}, {fleet.goals[agent]}};
  query.step_rule.price = [](const Step& step) { return step.cost < kInfinity ? 1 : kInfinity; };
  query.busy = fleet.busy;
  query.start_time = fleet.start_time;
  query.at_goal = AtGoal::stay;
  return finder.route(query);
}

TEST(FleetAmongBusyCells, KeepsClearOfThemOnAnyLattice) {
  int planned = 0;
  int unplanned = 0;
  for_each_seed(60, [&](Random& random) {
    const World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const Reference reference(world.grid, world.rules);
    const int room = int(reference.standing_cells().size());
    FleetQuery query =
        solvable_fleet(random, reference, random.between(1, std::min(room / 6 + 1, 9)));
    query.start_time = random.pick<Tick>({0, 3, 1'000'000'007});
    const Traffic traffic = traffic_for(random, reference, query);
    const Reservations table = traffic.table();
    query.busy = &table;
    query.work_limit = 1;
    Pathfinder finder(world.grid, world.rules);
    int reports = 0;
    const FleetPlan plan = finder.fleet(query, {1, [&](double) { return ++reports < 30; }});

    Tick alone = 0;
    std::vector<std::size_t> stuck;
    for (std::size_t agent = 0; agent < query.starts.size(); ++agent) {
      const Route route = lone_route(finder, query, agent);
      alone += Tick(route.steps());
      if (!route) stuck.push_back(agent);
    }
    if (stuck.empty() && !plan.stuck.empty()) {
      // Each has a route alone, so these must have no plan together.
      FleetQuery group{.busy = &table, .start_time = query.start_time};
      for (const std::size_t agent : plan.stuck) {
        group.starts.push_back(query.starts[agent]);
        group.goals.push_back(query.goals[agent]);
      }
      group.blocked = query.blocked;
      EXPECT_EQ(cheapest_fleet(reference, group, traffic), std::nullopt);
      stuck = plan.stuck;
    }
    EXPECT_EQ(plan.stuck, stuck);
    EXPECT_EQ(plan.status == Status::unreachable, !stuck.empty());
    if (!stuck.empty()) return;
    EXPECT_GE(plan.lower_bound, alone);
    EXPECT_TRUE(plan.cost == alone || query.starts.size() > 1);
    ++(plan ? planned : unplanned);
    if (plan) verify_fleet(reference, query, plan, traffic);
    verify_no_excursions(query, plan, traffic);
  });
  // A patrol can leave room for each agent alone and not for all, but that is rare.
  EXPECT_LE(unplanned, 1 + planned / 20);
}

TEST(FleetAmongBusyCells, QueuesAtADoorThatIsSeldomOpen) {
  const Grid grid = grid_of({"..#..", ".....", "..#.."});
  const Traffic traffic{.busy = {{{2, 1}, 0, 498}}, .period = 500};
  const Reservations table = traffic.table();
  FleetQuery query{.starts = {{0, 0}, {0, 1}, {0, 2}}, .goals = {{4, 0}, {4, 1}, {4, 2}}};
  query.work_limit = 1;
  query.busy = &table;
  Pathfinder finder(grid, {.moves = 4});
  const FleetPlan plan = finder.fleet(query);
  verify_fleet(Reference(grid, finder.rules()), query, plan, traffic);
  EXPECT_EQ(plan.cost, 499 + 999 + 1499 + 3 + 2 + 3);

  query.goals[1] = {2, 1};
  EXPECT_EQ(finder.fleet(query).status, Status::unreachable);
  EXPECT_THAT(finder.fleet(query).stuck, testing::ElementsAre(1));
  FleetQuery choosing = query;
  choosing.goals.push_back({3, 0});
  choosing.any_goal = true;
  verify_fleet(Reference(grid, finder.rules()), choosing, finder.fleet(choosing), traffic);
  query.starts[2] = {2, 1};
  EXPECT_EQ(finder.fleet(query).status, Status::start_blocked);
  EXPECT_THAT(finder.fleet_refusal(query).value_or(""), testing::HasSubstr("`busy` at tick 0"));
}

TEST(FleetAmongBusyCells, SortsOutAJamOrProvesADeadlock) {
  const Traffic traffic{.busy = {{{3, 0}, 0, 6}}};
  const Reservations table = traffic.table();
  FleetQuery query{.starts = {{4, 0}, {5, 0}}, .goals = {{5, 0}, {4, 0}}, .work_limit = 0};
  query.busy = &table;
  const Grid siding = grid_of({"......", "#.####"});
  verify_fleet(Reference(siding, {}), query, Pathfinder(siding).fleet(query), traffic);
  EXPECT_EQ(Pathfinder(Grid(6, 1)).fleet(query).status, Status::unreachable);
}

TEST(FleetAmongBusyCells, WaitsWithoutWandering) {
  const Reservations table(std::vector<Busy>{{{9, 0}, 0, 500}});
  FleetQuery query{.starts = {{0, 0}}, .goals = {{9, 0}}, .work_limit = 0};
  query.busy = &table;
  FleetPlan plan = Pathfinder(Grid(10, 12), {.moves = 4}).fleet(query);
  ASSERT_EQ(plan.cost, 501);
  std::vector<Cell>& path = plan.paths[0];
  path.erase(std::unique(path.begin(), path.end()), path.end());
  EXPECT_LE(path.size(), 12U);
}

TEST(FleetAmongBusyCells, HasNoRoomForAWaitOfYears) {
  const Reservations table(std::vector<Busy>{{{1, 0}, 0, 4'000'000'000}});
  FleetQuery query{.starts = {{0, 0}}, .goals = {{2, 0}}, .work_limit = 0};
  query.busy = &table;
  const FleetPlan plan = Pathfinder(Grid(3, 1)).fleet(query);
  EXPECT_EQ(plan.status, Status::unsupported);
  EXPECT_THAT(plan.stuck, testing::ElementsAre(0));
}

TEST(FleetMending, KeepsALegalPlanAndMendsABrokenOne) {
  for_each_seed(30, [](Random& random) {
    const World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const Reference open(world.grid, world.rules);
    const std::vector<Cell> wall{random.pick(open.standing_cells())};
    const Reference reference(world.grid, world.rules, wall);
    const int room = int(reference.standing_cells().size());
    FleetQuery query = solvable_fleet(random, reference, std::min(room / 6 + 1, 8));
    if (query.starts.empty()) return;
    query.work_limit = 0;
    Pathfinder finder(world.grid, world.rules);
    query.blocked = wall;
    query.previous = finder.fleet(query).paths;
    query.seed = 1;
    const FleetPlan plan = finder.fleet(query);
    EXPECT_EQ(plan.paths, query.previous);

    // The agents have moved on, and keep what is left of their paths.
    FleetQuery later = query;
    const auto drawn = std::size_t(random.between(0, int(plan.makespan)));
    // If all were in the same places before, the paths are taken up from there.
    std::size_t now = 0;
    const auto is_there = [&](const std::vector<Cell>& path) {
      return path[std::min(now, path.size() - 1)] == path[std::min(drawn, path.size() - 1)];
    };
    while (!std::ranges::all_of(plan.paths, is_there)) ++now;
    Tick left = 0;
    for (std::size_t agent = 0; agent < plan.paths.size(); ++agent) {
      const std::vector<Cell>& path = plan.paths[agent];
      later.starts[agent] = path[std::min(now, path.size() - 1)];
      left += Tick(path.size() - 1 - std::min(now, path.size() - 1));
    }
    const FleetPlan rest = finder.fleet(later);
    verify_fleet(reference, later, rest);
    EXPECT_EQ(rest.cost, left);

    // Guesses that pass through the wall, leave the grid, jump, collide or end with a wait.
    FleetQuery unwalled{query.starts, query.goals};
    unwalled.work_limit = 0;
    if (const FleetPlan old = finder.fleet(unwalled)) query.previous = old.paths;
    for (std::vector<Cell>& path : query.previous) {
      const auto place = path.begin() + random.between(0, int(path.size()));
      const Cell other =
          random.pick<Cell>({{-1, 0}, random.cell(world.grid), path.back(), path[0]});
      if (random.chance(0.5)) path.insert(place, other);
      if (random.chance(0.1)) path.clear();
    }
    verify_fleet(reference, query, finder.fleet(query));
  });
}

TEST(FleetMending, LeavesAloneThePathsThatAWallDoesNotTouch) {
  Grid grid(9, 5);
  Pathfinder finder(grid, {.moves = 4});
  FleetQuery query{.starts = {{0, 0}, {0, 4}}, .goals = {{8, 0}, {2, 4}}, .work_limit = 0};
  const std::vector<Cell> detour{{0, 4}, {0, 3}, {1, 3}, {1, 3}, {2, 3}, {2, 4}};
  query.previous = {finder.route(query.starts[0], query.goals[0]).path, detour};
  grid.set_blocked(Cell{4, 0}, true);
  const FleetPlan plan = finder.fleet(query);
  verify_fleet(Reference(grid, finder.rules()), query, plan);
  EXPECT_EQ(plan.paths[1], detour);
  FleetQuery later = query;
  later.starts = {{3, 0}, {1, 3}};  // Agent 1 is there at ticks 2 and 3, and has done its wait.
  later.blocked = {{0, 3}};
  EXPECT_EQ(finder.fleet(later).paths[1], std::vector(detour.begin() + 3, detour.end()));
  later.starts[1] = {0, 4};  // It never set out.
  later.blocked = {};
  EXPECT_EQ(finder.fleet(later).paths[1], detour);
  query.work_limit = 1;
  EXPECT_EQ(finder.fleet(query).cost, 10 + 2);
  query.previous.pop_back();
  EXPECT_THAT(finder.fleet_refusal(query).value_or(""), testing::HasSubstr("`previous` is 1"));
}

}  // namespace
}  // namespace wayfield::test
