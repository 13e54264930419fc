// Loose goals, places to pass, limits on cost and cells blocked for one query.

#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

void check_options(int seeds, unsigned features, unsigned options) {
  for_each_seed(seeds, [&](Random& random) {
    const World world = random_world(random, random.chance(0.4) ? features & ~kAnyRules : features);
    const Reference plain(world.grid, world.rules);
    Pathfinder finder(world.grid, world.rules);
    for (int round = 0; round < 4; ++round) {
      Query query = random_query(random, plain, options);
      if (finder.refusal(query)) query.algorithm = Algorithm::automatic;
      verify_route(reference_for(world.grid, world.rules, query), query, finder.route(query));
    }
  });
}

TEST(Goals, Within) { check_options(150, kAnywhere, kWithin); }
TEST(Goals, Closest) { check_options(300, kAnywhere, kClosest); }
TEST(Goals, Snap) { check_options(150, kAnywhere, kSnap); }
TEST(Goals, Via) { check_options(150, kAnywhere, kVia); }
TEST(Goals, ViaWithTurnCosts) { check_options(150, kTurns, kVia); }
TEST(Goals, ViaWithTurnCostsOnAnyShape) { check_options(200, kTurns | kShapes | kSmall, kVia); }
TEST(Goals, MaxCost) { check_options(300, kAnywhere, kMaxCost); }
TEST(Goals, BlockedForOneQuery) { check_options(300, kAnywhere, kBlocked); }
TEST(Goals, UnderAStepRule) { check_options(300, kAnywhere, kStepRule); }
TEST(Goals, AllTogether) { check_options(500, kAnywhere, kAnyOptions); }
TEST(Goals, AllTogetherOnLargeShapes) {
  check_options(10, kLarge | kFastShapes | kCosts, kAnyOptions);
}

TEST(Goals, MaxCostIsInclusive) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnywhere);
    const auto standing = Reference(grid, rules).standing_cells();
    Pathfinder finder(grid, rules);
    Query query{{random.pick(standing)}, {random.pick(standing)}};
    const Route free = finder.route(query);
    if (!free || free.cost == 0) return;
    query.max_cost = free.cost;
    EXPECT_EQ(finder.route(query).status, Status::found);
    query.max_cost = free.cost * (1 - 1e-9);
    EXPECT_EQ(finder.route(query).status, Status::beyond_max_cost);
  });
}

TEST(Goals, ClosestOnWallsSearchesOnlyForTheRouteThatItGives) {
  Grid grid(300, 300);
  grid.set_blocked({140, 140, 21, 21}, true);
  grid.set_blocked({145, 145, 11, 11}, false);
  const Route route =
      Pathfinder(grid).route({.starts = {{0, 150}}, .goals = {{150, 150}}, .closest = true});
  EXPECT_EQ(route.status, Status::closest);
  EXPECT_EQ(route.path.back(), (Cell{139, 150}));
  EXPECT_LT(route.expanded, 50U);
}

}  // namespace
}  // namespace wayfield::test
