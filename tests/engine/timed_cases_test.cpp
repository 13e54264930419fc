// Routes among busy cells whose answers are known, and the limits of time.

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

Query among(const Reservations& table, Cell start, Cell goal, double wait_cost = 1) {
  return {.starts = {start}, .goals = {goal}, .busy = &table, .wait_cost = wait_cost};
}

std::size_t waits_in(const Route& route) {
  std::size_t waits = 0;
  for (std::size_t i = 0; i < route.steps(); ++i)
    waits += route.path[i] == route.path[i + 1] ? 1 : 0;
  return waits;
}

/// Two rooms, with a door between them at 24,20.
Grid two_rooms() {
  Grid grid(40, 30);
  grid.set_blocked({24, 0, 1, 30}, true);
  grid.set_blocked({24, 20}, false);
  return grid;
}

Reservations door_shut_until(Tick until, std::optional<Tick> period = {}) {
  return Reservations(std::vector<Busy>{{{24, 20}, 0, until}}, period);
}

TEST(TimedCases, AUnitWalksUpToADoorAndWaitsThere) {
  const Reservations table = door_shut_until(99);
  Grid free_ground = two_rooms();
  free_ground.set_cost({0, 0, 40, 30}, 0);
  for (const auto& [grid, wait_cost] :
       {std::pair{two_rooms(), 1.0}, {two_rooms(), 0.0}, {free_ground.clone(), 0.0}}) {
    const Route route =
        Pathfinder(grid, {.moves = 4}).route(among(table, {0, 0}, {39, 0}, wait_cost));
    ASSERT_EQ(route.steps(), 135U);
    EXPECT_EQ(waits_in(route), 56U);
    EXPECT_EQ(std::ranges::count(route.path, Cell{23, 20}), 57);
  }
}

TEST(TimedCases, ALongerWaitTakesNoMoreWork) {
  const Reservations brief = door_shut_until(1000);
  const Reservations lengthy = door_shut_until(200'000);
  for (const int moves : {4, 8}) {
    Pathfinder finder(two_rooms(), {.moves = moves});
    for (const double wait_cost : {0.0, 1.0, 5.0}) {
      const Route one = finder.route(among(brief, {0, 0}, {39, 0}, wait_cost));
      const Route other = finder.route(among(lengthy, {0, 0}, {39, 0}, wait_cost));
      EXPECT_NEAR(other.cost - one.cost, 199'000 * std::min(wait_cost, 1.0), 1e-6);
      EXPECT_LE(other.expanded, one.expanded * 5 / 4);
      EXPECT_LT(other.expanded, 20'000U);
    }
  }
}

/// A field, a flood of ticks and one search for the bound each visit a cell about once.
TEST(TimedCases, ALongWaitCostsAFewVisitsToEachCell) {
  Grid grid(120, 120);
  grid.set_blocked({60, 0, 1, 120}, true);
  grid.set_blocked({60, 90}, false);
  const Reservations table(std::vector<Busy>{{{60, 90}, 5, 9999}});
  const Route route = Pathfinder(grid).route(among(table, {0, 0}, {119, 90}));
  EXPECT_EQ(route.cost, 10'059);
  EXPECT_EQ(waits_in(route), 9850U);
  EXPECT_LT(route.expanded, 3U * 120 * 120);
}

TEST(TimedCases, ItPacesWhereAWaitIsDearer) {
  const Reservations table(std::vector<Busy>{{{2, 0}, 0, 6}});
  const Route route = Pathfinder(grid_of({"..."})).route(among(table, {0, 0}, {2, 0}, 10));
  EXPECT_EQ(route.cost, 8);
  EXPECT_EQ(waits_in(route), 0U);
}

TEST(TimedCases, ReservedPathsBarSwapsAndCrossings) {
  Reservations table;
  const auto ticket = table.add(std::vector<Cell>{{1, 0}, {0, 0}}, 0, AtGoal::leave);
  EXPECT_EQ(Pathfinder(grid_of({".."})).route(among(table, {0, 0}, {1, 0})).status,
            Status::unreachable);
  EXPECT_TRUE(table.remove(ticket));
  EXPECT_FALSE(table.remove(ticket));
  table.add(std::vector<Cell>{{1, 0}, {0, 1}}, 0);
  Pathfinder square(grid_of({"..", ".."}));
  EXPECT_EQ(square.route(among(table, {0, 0}, {1, 1})).cost, 2);
  EXPECT_FALSE(table.is_free({0, 1}, kMaxTick));
  // Busy cells bar neither.
  const Reservations rows(std::vector<Busy>{{{1, 0}, 0, kForever}, {{0, 1}, 0, kForever}});
  EXPECT_EQ(square.route(among(rows, {0, 0}, {1, 1})).steps(), 1U);
}

TEST(TimedCases, ARouteEndsOnlyWhereNoReservedPathIsStillToCome) {
  Pathfinder finder(grid_of({"...", "..."}), {.moves = 4});
  Reservations table(std::vector<Busy>{{{1, 0}, 8}});
  Query query = among(table, {0, 0}, {1, 0});
  EXPECT_EQ(finder.route(query).cost, 1);
  table.add(std::vector<Cell>{{2, 0}, {1, 0}, {1, 1}}, 3);
  EXPECT_EQ(finder.route(query).cost, 5);
  query.at_goal = AtGoal::leave;
  EXPECT_EQ(finder.route(query).cost, 1);
  query.at_goal = AtGoal::stay;
  EXPECT_EQ(finder.route(query).cost, 9);
}

TEST(TimedCases, AGoalAmongParkedUnitsTakesLittleWork) {
  Reservations table;
  for (const Cell cell : {Cell{299, 300}, {301, 300}, {300, 299}, {300, 301}})
    table.add({&cell, 1}, 0);
  Pathfinder finder(Grid(400, 400), {.moves = 4});
  Query query = among(table, {270, 280}, {300, 300});
  EXPECT_EQ(finder.route(query).status, Status::unreachable);
  EXPECT_LT(finder.route(query).expanded, 1000U);
  query.closest = true;
  EXPECT_EQ(finder.route(query).path.back(), (Cell{299, 299}));
  EXPECT_LT(finder.route(query).expanded, 1000U);
}

TEST(TimedCases, HugePeriodsAndTicksEndAtOnce) {
  Pathfinder finder(two_rooms());
  const Reservations never = door_shut_until(kMaxTick - 1, kMaxTick);
  EXPECT_EQ(finder.route(among(never, {0, 0}, {39, 0}, 5)).status, Status::unreachable);
  const Reservations seldom = door_shut_until(kMaxTick - 2, kMaxTick);
  for (const double wait_cost : {0.0, 1.0, 5.0}) {
    Query query = among(seldom, {0, 0}, {39, 0}, wait_cost);
    EXPECT_EQ(finder.route(query).status, Status::unsupported);
    EXPECT_EQ(finder.refusal(query), std::nullopt);
    query.start_time = kMaxTick - 101;
    EXPECT_EQ(finder.route(query).path.at(100), (Cell{24, 20}));
  }
}

TEST(TimedCases, ASearchFollowsTheTableBetweenSlices) {
  const Pathfinder finder(two_rooms(), {.moves = 4});
  Reservations table = door_shut_until(99);
  const Query query = among(table, {0, 0}, {39, 0});
  Search search(finder, query);
  std::size_t events = 0;
  Search watched(finder, query, [&](const SearchEvent&) { ++events; });
  Search stale(finder, query, [](const SearchEvent&) {});
  while (!watched.advance(100)) {
  }
  EXPECT_EQ(watched.route().cost, 135);
  EXPECT_GT(events, 79U);
  ASSERT_FALSE(search.advance(300));
  table.add({{24, 20}, 100, 109});
  while (!search.advance(100)) {
  }
  EXPECT_EQ(search.route().cost, 145);
  EXPECT_TRUE(stale.advance(1));
  EXPECT_EQ(stale.route().status, Status::stale);
}

TEST(TimedCases, ThreadsAndAnIndexChangeNothing) {
  const Grid grid = two_rooms();
  const Reservations table = door_shut_until(30, 50);
  std::vector<Query> queries;
  queries.reserve(12);
  for (int y = 0; y < 12; ++y) queries.push_back(among(table, {2 * y, y}, {39, y}));
  Pathfinder finder(grid);
  const std::vector<Route> routes = finder.routes(queries, {.threads = 3});
  Pathfinder indexed{Index(grid)};
  for (std::size_t i = 0; i < queries.size(); ++i) {
    EXPECT_EQ(routes[i].path, finder.route(queries[i]).path);
    EXPECT_PRED2(same_cost, indexed.route(queries[i]).cost, routes[i].cost);
  }
}

TEST(TimedCases, WhatHasNoTicksIsRefusedByName) {
  const Grid grid = two_rooms();
  Reservations table({}, 5);
  const auto expect_refusal = [&](const Rules& rules, const auto& change, const char* word) {
    Query query = among(table, {5, 5}, {9, 9});
    change(query);
    Pathfinder finder(grid, rules);
    EXPECT_NE(finder.refusal(query).value_or("").find(word), std::string::npos) << word;
    EXPECT_FALSE(finder.route(query));
  };
  expect_refusal({.moves = kAnyAngle}, [](Query&) {}, "`moves`");
  expect_refusal({.turn_radius = 2}, [](Query&) {}, "`turn_radius`");
  expect_refusal({}, [](Query& query) { query.smooth = true; }, "`smooth`");
  expect_refusal({}, [](Query& query) { query.algorithm = Algorithm::jps; }, "jps");
  expect_refusal({}, [](Query& query) { query.visit = {{1, 1}}; }, "`visit`");
  expect_refusal({}, [](Query& query) { query.start_time = -1; }, "`start_time`");
  expect_refusal({}, [](Query& query) { query.wait_cost = -1; }, "`wait_cost`");
  expect_refusal({}, [](Query& query) { query.busy = nullptr, query.start_time = 3; }, "`busy`");
  EXPECT_EQ(Pathfinder(grid).corridor(among(table, {5, 5}, {9, 9})).status, Status::unsupported);
  table.add(std::vector<Cell>{{0, 0}}, kMaxTick);
  expect_refusal({}, [](Query&) {}, "`period`");

  EXPECT_THROW(Reservations({}, 0), Error);
  EXPECT_THROW(table.add({{0, 0}, -1}), Error);
  EXPECT_THROW(table.add({{0, 0}, 7, 2}), Error);
  EXPECT_THROW(table.add(Pathfinder(grid, {.moves = kAnyAngle}).route(Cell{0, 0}, Cell{3, 1})),
               Error);
}

}  // namespace
}  // namespace wayfield::test
