#include <gtest/gtest.h>

#include <cmath>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

void check_edits(int seeds, unsigned features, unsigned edited) {
  for_each_seed(seeds, [&](Random& random) {
    auto [grid, rules] = random_world(random, features);
    Pathfinder finder(grid, rules);
    Route old;
    for (int round = 0; round < 8; ++round) {
      for (int edits = random.pick({1, 1, 1, 3, 300}); edits > 0; --edits) {
        random_edit(random, grid, edited);
      }
      const Reference reference(grid, rules);
      if (old) verify_first_blocked(reference, old, finder.first_blocked(old.path));
      const auto& standing = reference.standing_cells();
      if (standing.empty()) continue;
      const Query query{{random.pick(standing)}, {random.pick(standing)}};
      const Route route = finder.route(query);
      verify_route(reference, query, route);
      old = route;
      // A new pathfinder has fresh regions and pockets, which must not change the path.
      EXPECT_EQ(Pathfinder(rebuilt(grid), rules).route(query).path, route.path);
      if (random.chance(0.3)) {
        verify_field(reference, {query.goals}, true, finder.field_to(query.goals[0]));
      }
    }
  });
}

TEST(Edits, OfWalls) { check_edits(300, kWalls, kWalls); }
TEST(Edits, OfLargeWalls) { check_edits(20, kLarge, kWalls); }
TEST(Edits, AroundBodies) { check_edits(100, kBodies, kWalls); }
TEST(Edits, AroundBalls) { check_edits(40, kVolume | kBodies, kWalls); }
TEST(Edits, OfAnyLayer) { check_edits(150, kAnywhere, kCosts); }
TEST(Edits, ThatGiveAPlainMapShapes) { check_edits(100, kWalls, kShapes); }
TEST(Edits, OfWallsFencesAndLinks) { check_edits(150, kFastShapes, kFastShapes); }
TEST(Edits, OfLargeWallsFencesAndLinks) { check_edits(10, kLarge | kFastShapes, kFastShapes); }
TEST(Edits, OfShapesAroundBodies) { check_edits(100, kBodies | kShapes, kShapes); }
TEST(Edits, OfAnyLayerOrShape) { check_edits(100, kAnywhere, kAnywhere); }

TEST(Edits, AreFollowedByAgentsThatShareTheirClearance) {
  Grid grid(40, 9);
  Pathfinder wide(grid, {.radius = 3});
  Pathfinder narrow(grid, {.radius = 1});
  EXPECT_TRUE(wide.can_stand({20, 2}));
  grid.set_blocked({20, 4}, true);
  EXPECT_TRUE(narrow.can_stand({20, 2}));
  EXPECT_FALSE(wide.can_stand({20, 2}));
  grid.set_blocked({20, 4}, false);
  EXPECT_TRUE(wide.can_stand({20, 2}));
  EXPECT_TRUE(narrow.can_stand({20, 4}));
}

TEST(Edits, LeaveRegionsToBeFoundAgainOnceSearchesHavePaidForIt) {
  Grid grid(60, 60);
  Pathfinder finder(grid);
  grid.set_blocked({30, 0, 1, 60}, true);
  const Query query{{{0, 0}}, {{59, 59}}, Algorithm::astar};
  const Route first = finder.route(query);
  const Route second = finder.route(query);
  EXPECT_EQ(first.status, Status::unreachable);
  EXPECT_GT(first.expanded, 0U);
  EXPECT_EQ(second.status, Status::unreachable);
  EXPECT_EQ(second.expanded, 0U);
  grid.set_blocked({30, 59}, false);
  EXPECT_EQ(finder.route(query).status, Status::found);
}

TEST(Edits, ThatMakeEveryCellFreeLeaveNoWaypointWhereRowsDiffer) {
  // Along a wide row, a straight leg is longer than a way round by narrow ones, and still free.
  Grid grid({.width = 30, .height = 3, .cell_sizes = {{1, 1}, {50, 1}, {1, 1}}});
  grid.set_cost({0, 0, 30, 3}, 0);
  const Query query{.starts = {{0, 0}}, .goals = {{29, 2}}, .smooth = true};
  EXPECT_EQ(Pathfinder(grid).route(query).waypoints.size(), 2U);
}

TEST(Edits, ShowWhereAnOldRouteFirstFails) {
  Grid grid(6, 6);
  Pathfinder finder(grid, {.max_climb = 1});
  const Route route = finder.route({0, 0}, {5, 5});
  EXPECT_EQ(finder.first_blocked(route.path), std::nullopt);
  grid.set_height({4, 4}, 2);
  EXPECT_EQ(finder.first_blocked(route.path), 4U);
  grid.set_blocked({2, 1}, true);  // Beside the path, at a corner that may not be cut.
  EXPECT_EQ(finder.first_blocked(route.path), 2U);
  grid.set_blocked({0, 0}, true);
  EXPECT_EQ(finder.first_blocked(route.path), 0U);
}

TEST(Edits, ShowWhichLegOfASmoothedRouteFails) {
  Grid grid(10, 10);
  Pathfinder finder(grid);
  const Route route = finder.route({.starts = {{0, 0}}, .goals = {{9, 4}}, .smooth = true});
  const std::vector<Cell> unit{{3, 1}};
  EXPECT_EQ(finder.first_blocked(route.waypoints), std::nullopt);
  EXPECT_EQ(finder.first_blocked(route.waypoints, unit), 1U);
  EXPECT_FALSE(finder.line_of_sight({0, 0}, {9, 4}, unit));
  grid.set_blocked(unit[0], true);
  EXPECT_EQ(finder.first_blocked(route.waypoints), 1U);
  EXPECT_EQ(finder.first_blocked(route.path), std::nullopt);
}

TEST(Edits, ThatAreUndoneLeaveWallsAloneAgain) {
  Grid grid(3000, 3);
  Pathfinder finder(grid, {.moves = 4, .class_costs = {1, 5}});
  const auto walls_alone = [&] { return !finder.refusal({{{0, 0}}, {{9, 2}}, Algorithm::jps}); };
  for (const Cell cell : {Cell{0, 0}, Cell{1500, 1}, Cell{2999, 2}}) {
    for (const double cost : {0.5, 7.0}) {
      grid.set_cost(cell, cost);
      EXPECT_FALSE(walls_alone()) << cell;
      grid.set_cost(cell, 1);
      EXPECT_TRUE(walls_alone()) << cell;
    }
    grid.set_class(cell, 1);
    EXPECT_FALSE(walls_alone()) << cell;
    grid.set_class(cell, 0);
    EXPECT_TRUE(walls_alone()) << cell;
  }
}

TEST(Edits, OfALongRowAreSeenToItsEnd) {
  Grid grid({.width = 3000, .height = 3, .costs = std::vector<float>(9000, 1)});
  Pathfinder finder(grid, {.moves = 4});
  grid.set_cost({0, 0, 3000, 1}, 7);
  grid.set_cost({0, 0, 2990, 1}, 1);
  EXPECT_EQ(finder.route({2989, 0}, {2990, 0}).cost, 7);
}

TEST(Edits, LeaveTheClearanceOfFartherWallsAsItWas) {
  Grid grid(40, 1);
  grid.set_blocked({30, 0}, true);
  Pathfinder finder(grid, {.radius = 8});
  grid.set_blocked({15, 0}, true);
  grid.set_blocked({15, 0}, false);
  EXPECT_TRUE(finder.can_stand({21, 0}));
  EXPECT_FALSE(finder.can_stand({22, 0}));
}

TEST(Edits, ThatSetWhatALayerHoldsAlreadyDoNotCount) {
  const std::vector<float> values{0.1F, std::nanf("")};
  Grid grid({.width = 2, .height = 1, .costs = values, .heights = values});
  for (const auto& [x, value] : {std::pair{0, 0.1}, std::pair{1, std::nan("")}}) {
    grid.set_cost({x, 0}, value);
    grid.set_height({x, 0}, value);
  }
  EXPECT_EQ(grid.revision(), 0U);
}

TEST(Edits, ThatChangeNothingDoNotCount) {
  Grid grid = grid_of({"1#3"});
  grid.set_blocked({0, 0}, false);
  grid.set_blocked({1, 0}, true);
  grid.set_cost({2, 0}, 3);
  grid.set_height({0, 0, 3, 1}, 0);
  grid.set_class({0, 0}, 0);
  EXPECT_EQ(grid.revision(), 0U);
  grid.set_blocked({0, 0, 2, 1}, true);
  EXPECT_EQ(grid.revision(), 1U);
}

}  // namespace
}  // namespace wayfield::test
