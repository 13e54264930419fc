// Every algorithm against the plain Dijkstra.

#include <gtest/gtest.h>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// One pathfinder takes all the queries, so that what one left behind would spoil the next.
void check_routes(int seeds, unsigned features, int most_places) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 3; ++round) {
      Query query{random.some(standing, most_places), random.some(standing, most_places)};
      for (const Algorithm algorithm : kAlgorithms) {
        query.algorithm = algorithm;
        query.shortcuts = random.chance(0.8);
        if (!finder.refusal(query)) verify_route(reference, query, finder.route(query));
      }
    }
  });
}

TEST(Routes, OnWalls) { check_routes(600, kWalls, 1); }
TEST(Routes, OnLargeWalls) { check_routes(40, kLarge, 1); }
TEST(Routes, OnCosts) { check_routes(200, kCosts, 1); }
TEST(Routes, OnHeights) { check_routes(200, kHeights, 1); }
TEST(Routes, OnClasses) { check_routes(100, kClasses, 1); }
TEST(Routes, OnTerrain) { check_routes(300, kTerrain | kHeights | kCosts | kAnalysis, 1); }
TEST(Routes, WithBodies) { check_routes(150, kBodies, 1); }
TEST(Routes, WithTurnCosts) { check_routes(60, kTurns, 1); }
TEST(Routes, UnderAnyRules) { check_routes(150, kAnywhere, 1); }
TEST(Routes, BetweenSeveralPlacesOnWalls) { check_routes(300, kWalls, 3); }
TEST(Routes, BetweenSeveralPlacesUnderAnyRules) { check_routes(150, kAnywhere, 3); }
TEST(Routes, OnHexagons) { check_routes(200, kHexagons, 1); }
TEST(Routes, AcrossWrappedEdges) { check_routes(200, kWrapping, 1); }
TEST(Routes, WithLeaps) { check_routes(100, kLeaps, 1); }
TEST(Routes, AroundFences) { check_routes(200, kFences, 1); }
TEST(Routes, ThroughLinks) { check_routes(200, kLinks, 1); }
TEST(Routes, AlongOneWayCells) { check_routes(100, kOneWay, 1); }
TEST(Routes, OnWallsOfAnyShape) { check_routes(300, kShapes, 3); }
TEST(Routes, OnTerrainOfAnyShape) {
  check_routes(200, kShapes | kTerrain | kHeights | kCosts | kAnalysis, 1);
}
TEST(Routes, WithBodiesOnAnyShape) { check_routes(200, kShapes | kBodies, 1); }
TEST(Routes, WithTurnCostsOnAnyShape) { check_routes(200, kShapes | kTurns | kSmall, 2); }
TEST(Routes, ThroughVolumes) { check_routes(100, kVolume | kEverything, 2); }
TEST(Routes, OnEachInstructionSet) {
  for_each_isa([] { check_routes(80, kCosts | kHeights | kTerrain, 2); });
}

TEST(Routes, JumpsAgreeWithAFieldToEveryCell) {
  for_each_seed(30, [](Random& random) {
    const auto [grid, rules] = random_world(random, kLarge);
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    const Cell start = random.pick(standing);
    const auto costs = reference.field({&start, 1});
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 300; ++round) {
      const Cell goal = random.pick(standing);
      const Route route = finder.route({{start}, {goal}, Algorithm::jps});
      ASSERT_PRED2(same_cost, route.cost, costs[reference.index(goal)]) << start << " to " << goal;
    }
  });
}

/// One plain field vouches for many routes, so that large worlds are affordable.
void check_long_routes(int seeds, unsigned features, int goals) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    const Cell start = random.pick(standing);
    const auto costs = reference.field({&start, 1});
    Pathfinder finder(grid, rules);
    for (int round = 0; round < goals; ++round) {
      const Cell goal = random.pick(standing);
      const Route route = finder.route(start, goal);
      ASSERT_PRED2(same_cost, route.cost, costs[reference.index(goal)]) << start << " to " << goal;
      if (!route) continue;
      ASSERT_EQ(route.path.front(), start);
      ASSERT_EQ(route.path.back(), goal);
      ASSERT_PRED2(same_cost, reference.path_cost(route), route.cost) << start << " to " << goal;
    }
  });
}

TEST(Routes, OnWideWallsOfHexagons) { check_long_routes(10, kWide | kHexagons, 150); }
TEST(Routes, OnWideWallsThatWrap) { check_long_routes(10, kWide | kWrapping, 150); }
TEST(Routes, OnWideWallsWithFencesAndLinks) {
  check_long_routes(16, kWide | kFences | kLinks, 100);
}
TEST(Routes, OnWideWallsOfSeveralShapes) { check_long_routes(16, kWide | kFastShapes, 100); }
TEST(Routes, OnWideCostsOfSeveralShapes) {
  check_long_routes(20, kWide | kFastShapes | kCosts, 20);
}

TEST(Routes, AreTheSameWhateverWasAskedBeforeAndOnAnyProcessor) {
  for_each_seed(60, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnywhere);
    const auto standing = Reference(grid, rules).standing_cells();
    const Query query{random.some(standing, 2), random.some(standing, 2)};
    const auto path = Pathfinder(grid, rules).route(query).path;
    for_each_isa([&] {
      Pathfinder used(grid, rules);
      std::ignore = used.route(random.pick(standing), random.pick(standing));
      std::ignore = used.field_to(random.pick(standing));
      EXPECT_EQ(used.route(query).path, path);
    });
  });
}

TEST(Routes, CrossOpenGroundWithAtMostOneTurn) {
  for_each_seed(300, [](Random& random) {
    Layers layers{40, 30};
    layers.cell_sizes = {random.pick<CellSize>({{1, 1}, {7, 12}})};
    if (random.chance(0.5)) layers.costs = std::vector<float>(1200, random.pick({0.0F, 3.0F}));
    const Grid grid(std::move(layers));
    const Rules rules{.moves = random.pick({4, 8, 16})};
    const Reference reference(grid, rules);
    const Query query{random.some(reference.cells(), 2), random.some(reference.cells(), 2)};
    const Route route = Pathfinder(grid, rules).route(query);
    verify_route(reference, query, route);
    EXPECT_LE(turns(route.path), 1);
  });
}

TEST(Routes, JoinAHundredThousandStartsToAsManyGoals) {
  Grid grid(1000, 400);
  grid.set_blocked({500, 1, 1, 399}, true);
  Query query;
  for (int y = 0; y < 400; ++y) {
    for (int x = 0; x < 250; ++x) {
      query.starts.push_back({x, y});
      query.goals.push_back({999 - x, y});
    }
  }
  const Route route = Pathfinder(grid).route(query);
  EXPECT_EQ(route.cost, 501);
  EXPECT_EQ(route.path.front(), (Cell{249, 0}));
  EXPECT_LT(route.expanded, 110'000U);
}

TEST(Routes, AStarExpandsFewerCellsThanDijkstra) {
  const Grid grid = grid_of({"........", "..####..", "........", "........"});
  Pathfinder finder(grid, {.moves = 4});
  const Route astar = finder.route({{{3, 0}}, {{4, 2}}, Algorithm::astar});
  const Route dijkstra = finder.route({{{3, 0}}, {{4, 2}}, Algorithm::dijkstra});
  EXPECT_EQ(astar.cost, 7);
  EXPECT_EQ(dijkstra.cost, 7);
  EXPECT_LT(astar.expanded, dijkstra.expanded);
}

TEST(Routes, LimitsSurviveRoundingInEitherPrecision) {
  for (Values heights : {Values(std::vector{0.1, 0.3, 0.5, 0.7001}),
                         Values(std::vector{1000.1F, 1000.3F, 1000.5F, 1000.701F})}) {
    const Grid grid({.width = 4, .height = 1, .heights = std::move(heights)});
    Pathfinder finder(grid, {.max_climb = 0.2});
    EXPECT_EQ(finder.route({0, 0}, {2, 0}).cost, 2);
    EXPECT_EQ(finder.route({0, 0}, {3, 0}).status, Status::unreachable);
    EXPECT_EQ(finder.route({3, 0}, {0, 0}).cost, 3);
  }
}

}  // namespace
}  // namespace wayfield::test
