#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

Slack random_slack(Random& random) {
  return random.pick<Slack>({{}, {1.3}, {0, 7}, {0, 40}, {2, 1}, {kInfinity}});
}

/// A cell is in the corridor, at that cost, just if the cheapest route by way of it is cheap
/// enough.
void expect_by_way_of(const Corridor& corridor, Cell cell, double cost) {
  const double got = corridor.costs.cost(cell);
  if (cost > corridor.limit * (1 + 1e-6)) {
    ASSERT_EQ(got, kInfinity) << "at " << cell;
  } else if (cost <= corridor.limit * (1 + 1e-12)) {
    ASSERT_PRED2(same_cost, got, cost) << "at " << cell;
  }
}

void verify_corridor_route(const Reference& reference, const Query& query, Slack slack,
                           const Corridor& corridor) {
  verify_route(reference, query, corridor.route);
  ASSERT_EQ(corridor.status, corridor.route.status);
  ASSERT_EQ(bool(corridor.costs), bool(corridor));
  if (!corridor) return;
  EXPECT_TRUE(corridor.exact);
  EXPECT_PRED2(same_cost, corridor.limit,
               std::min(slack.limit(corridor.route.cost), query.max_cost));
  EXPECT_EQ(corridor.costs.min_cost(), corridor.route.cost);
  for (const Cell cell : corridor.route.path) {
    ASSERT_PRED2(same_cost, corridor.costs.cost(cell), corridor.route.cost);
  }
}

void check_corridors(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 2; ++round) {
      Query query = random_query(random, plain, kMaxCost | kBlocked | kStepRule);
      query.algorithm = Algorithm::automatic;
      const Slack slack = random_slack(random);
      const Corridor corridor = finder.corridor(query, slack, {.threads = random.pick({1U, 2U})});
      const Reference reference = reference_for(grid, rules, query);
      verify_corridor_route(reference, query, slack, corridor);
      if (!corridor) continue;
      const std::vector<double> out = reference.field(query.starts);
      const std::vector<double> back = reference.field(query.goals, true);
      for (const Cell cell : reference.cells()) {
        expect_by_way_of(corridor, cell, out[reference.index(cell)] + back[reference.index(cell)]);
        if (testing::Test::HasFailure()) return;
      }
    }
  });
}

TEST(Corridors, OnWalls) { check_corridors(40, kWalls); }
TEST(Corridors, OnTerrain) { check_corridors(60, kCosts | kHeights | kTerrain); }
TEST(Corridors, WhereTurnsAreFree) { check_corridors(100, kAnywhere & ~unsigned{kTurns}); }
TEST(Corridors, AcrossBricks) { check_corridors(3, kBricks); }
TEST(Corridors, AcrossTiles) {
  check_corridors(4, kTiled | kCosts | kHeights | kFastShapes | kOrNoShape);
}

TEST(Corridors, CountTheTurnInTheCellAndKeepToEachVia) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnywhere | kSmall);
    const Reference plain(grid, rules);
    Query query = random_query(random, plain, kVia | kBlocked | kMaxCost | kHeadings);
    query.algorithm = Algorithm::automatic;
    const Slack slack = random_slack(random);
    const Corridor corridor = Pathfinder(grid, rules).corridor(query, slack);
    const Reference reference = reference_for(grid, rules, query);
    verify_corridor_route(reference, query, slack, corridor);
    if (!corridor) return;
    for (const Cell cell : random.some(plain.cells(), 12)) {
      expect_by_way_of(corridor, cell, cheapest_by_way_of(reference, query, cell));
    }
  });
}

TEST(Corridors, HaveTheEndsThatARouteHas) {
  for_each_seed(150, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnywhere | kSmall);
    const Reference reference(grid, rules);
    Pathfinder finder(grid, rules);
    Query query = random_query(random, reference, kWithin | kSnap | kClosest | kSmooth);
    query.algorithm = Algorithm::automatic;
    const Slack slack = random_slack(random);
    const Corridor corridor = finder.corridor(query, slack);
    verify_corridor_route(reference, query, slack, corridor);
    if (!corridor) return;
    if (corridor.status == Status::closest) {
      query = {.starts = query.starts, .goals = {corridor.route.path.back()}, .snap = query.snap};
    }
    for (const Cell cell : random.some(reference.cells(), 12)) {
      query.via = {cell};
      const Route route = finder.route(query);
      expect_by_way_of(corridor, cell, route.status == Status::found ? route.cost : kInfinity);
    }
  });
}

TEST(Corridors, AtAnyAngleHoldTheirRoute) {
  for_each_seed(60, [](Random& random) {
    const Grid grid = random_world(random, random.pick<unsigned>({kWalls, kCosts}) | kSmall).grid;
    const Rules rules{.moves = kAnyAngle, .radius = random.pick({0.0, 0.0, 0.3})};
    Pathfinder finder(grid, rules);
    const Query query{{random.cell(grid)}, {random.cell(grid), random.cell(grid)}};
    const Corridor corridor = finder.corridor(query, random_slack(random));
    const Route route = finder.route(query);
    ASSERT_EQ(corridor.status, route.status);
    if (!route) return;
    EXPECT_EQ(corridor.route.points, route.points);
    EXPECT_LE(corridor.costs.max_cost(), corridor.limit);
    for (const Cell cell : route.path) EXPECT_EQ(corridor.costs.cost(cell), route.cost);
    if (!corridor.exact) return;
    for (int tries = 0; tries < 8; ++tries) {
      const Cell cell = random.cell(grid);
      if (std::ranges::count(route.path, cell) != 0) continue;
      expect_by_way_of(
          corridor, cell,
          finder.route({query.starts, query.goals, {}, kInfinity, {}, false, 0, {cell}}).cost);
    }
  });
}

TEST(Corridors, OnEvenCostsAtAnyAngleAreEllipses) {
  Grid grid(90, 60);
  grid.set_cost(Rect(0, 0, 90, 60), 2);
  grid.set_cost(Rect(0, 0, 1, 1), 3);
  const Corridor corridor =
      Pathfinder(grid, {.moves = kAnyAngle}).corridor({{{20, 25}}, {{70, 35}}}, {.percent = 10});
  EXPECT_FALSE(corridor.exact);
  for (int y = 0; y < 60; ++y) {
    for (int x = 0; x < 90; ++x) {
      const double cost = 2 * (std::hypot(x - 20, y - 25) + std::hypot(x - 70, y - 35));
      if (std::abs(cost / corridor.limit - 1) < 0.005) continue;
      ASSERT_EQ(corridor.costs.cost({x, y}) < kInfinity, cost < corridor.limit) << x << ',' << y;
    }
  }
}

TEST(Corridors, AreSmallOnAVastMapWhenTheirEndsAreNear) {
  const Corridor corridor =
      Pathfinder(Grid(3000, 3000), {.moves = 4}).corridor({{{1500, 9}}, {{1503, 9}}}, {2});
  EXPECT_EQ(corridor.costs.bounds(), Rect(1499, 8, 6, 3));
  EXPECT_THAT(corridor.costs.costs_in({1498, 9, 8, 1}),
              testing::ElementsAre(kInfinity, 5, 3, 3, 3, 3, 5, kInfinity));
}

TEST(Corridors, AreRefusedByName) {
  Pathfinder finder(Grid(3, 3), {.turn_cost = 1});
  Query query{{{0, 0}}, {{2, 2}}};
  EXPECT_EQ(finder.corridor(query, {-1}).status, Status::invalid_query);
  EXPECT_THAT(finder.corridor_refusal(query, {0, kInfinity}).value(),
              testing::HasSubstr("`slack`"));
  query.via = {{1, 0}, {0, 1}};
  query.via_zones = {0, 0};
  EXPECT_EQ(finder.corridor(query).status, Status::unsupported);
  EXPECT_THAT(finder.corridor_refusal(query, {}).value(), testing::HasSubstr("`via`"));
}

TEST(Corridors, CanBeCancelled) {
  Pathfinder finder(Grid(500, 500));
  const Query query{{{0, 0}}, {{499, 0}}};
  EXPECT_EQ(finder.corridor(query, {}, {.progress = [](double) { return false; }}).status,
            Status::cancelled);
  EXPECT_EQ(finder.corridor(query).costs.reached(), 500U);
}

}  // namespace
}  // namespace wayfield::test
