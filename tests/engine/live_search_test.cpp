#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

void check_edited_searches(int seeds, unsigned features, unsigned edited, unsigned options) {
  for_each_seed(seeds, [&](Random& random) {
    auto [grid, rules] = random_world(random, features);
    Pathfinder finder(grid, rules);
    Query query = random_query(random, Reference(grid, rules), options);
    if (finder.refusal(query) || random.chance(0.6)) query.algorithm = Algorithm::automatic;
    const std::uint64_t whole = finder.route(query).expanded;
    const std::uint64_t slice = 1 + whole / random.pick({2U, 5U, 20U});
    const double busy = random.pick({0.2, 1.0});

    Search search(finder, query);
    while (!search.advance(slice)) {
      for (int edits = random.chance(busy) ? random.pick({1, 1, 3}) : 0; edits > 0; --edits) {
        random_edit(random, grid, edited);
      }
    }
    // An edit may have brought costs, which some algorithms refuse.
    if (finder.refusal(query)) return;
    verify_route(reference_for(grid, rules, query), query, search.route());
  });
}

TEST(LiveSearch, OnWalls) { check_edited_searches(300, kWalls, kWalls, 0); }
TEST(LiveSearch, OnCosts) { check_edited_searches(500, kCosts | kHeights | kClasses, kCosts, 0); }
TEST(LiveSearch, OnShapes) { check_edited_searches(500, kCosts | kShapes, kShapes, 0); }
TEST(LiveSearch, WithAnyRulesAndOptions) {
  check_edited_searches(600, kAnywhere, kAnywhere, kAnyOptions);
}
TEST(LiveSearch, ToTheClosestCell) { check_edited_searches(500, kCosts, kWalls, kClosest); }
TEST(LiveSearch, AmongBlockedCells) {
  check_edited_searches(15, kTiled | kCosts, kWalls, kBlocked);
  check_edited_searches(3, kBricks, kWalls, kBlocked);
}
TEST(LiveSearch, ByTiles) {
  check_edited_searches(40, kWide | kCosts | kHeights | kFastShapes | kOrNoShape, kCosts, 0);
}

Grid patchy_ground(int side) {
  Grid grid(side, side);
  Random random(1);
  for (int patch = 0; patch < side * side / 60; ++patch) {
    const Cell corner = random.cell(grid);
    grid.set_cost({corner.x, corner.y, 9, 9}, random.between(1, 5));
  }
  return grid;
}

TEST(LiveSearch, KeepsItsWorkAndItsSlicesWhileBuildingsGoUp) {
  Grid grid = patchy_ground(256);
  Pathfinder finder(grid);
  for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::astar}) {
    const Query query{{{0, 0}}, {{255, 255}}, algorithm};
    const std::uint64_t still = finder.route(query).expanded;
    Random random(2);
    Search search(finder, query);
    for (std::uint64_t allowed = 4000; !search.advance(4000); allowed += 4000) {
      ASSERT_EQ(search.route().expanded, allowed);
      grid.set_blocked({random.between(20, 230), random.between(20, 230), 3, 3}, true);
    }
    verify_route(Reference(grid, {}), query, search.route());
    EXPECT_LT(search.route().expanded, 2 * still);
  }
}

TEST(LiveSearch, SeesARoadThatIsBuiltThroughTheSwampAroundItsGoal) {
  for (std::uint64_t before = 1; before < 40; ++before) {
    Grid grid(60, 60);
    grid.set_cost({20, 20, 21, 21}, 9);
    const Query query{{{2, 30}}, {{30, 30}}, Algorithm::astar};
    Search search(Pathfinder(grid), query);
    if (search.advance(before)) break;
    grid.set_cost({30, 30, 11, 1}, 1);
    search.advance(1'000'000);
    verify_route(Reference(grid, {}), query, search.route());
  }
}

TEST(LiveSearch, ToTheClosestCellOutlivesAnEditThatAddsGoalsOutOfReach) {
  Grid grid(200, 200);
  grid.set_cost({0, 199, 1, 1}, 2);
  grid.set_blocked({100, 100, 21, 21}, true);
  const Query query{.starts = {{0, 0}},
                    .goals = {{110, 110}},
                    .algorithm = Algorithm::astar,
                    .within = 2,
                    .closest = true};
  Search search(Pathfinder(grid), query);
  ASSERT_FALSE(search.advance(10));
  grid.set_blocked({108, 108, 5, 5}, false);
  ASSERT_TRUE(search.advance(1'000'000));
  verify_route(Reference(grid, {}), query, search.route());
}

TEST(LiveSearch, ToWhatIsInSightFollowsEditsNearAndFar) {
  for_each_seed(150, [](Random& random) {
    Grid grid(60, 16);
    Pathfinder finder(grid);
    const Query query{.starts = {{0, 8}},
                      .goals = {{50, 8}},
                      .algorithm = Algorithm::dijkstra,
                      .within = 7,
                      .in_sight = true};
    Search search(finder, query);
    while (!search.advance(15)) grid.set_blocked(random.cell(grid), random.chance(0.9));
    ASSERT_PRED2(same_cost, search.route().cost, finder.route(query).cost);
  });
}

TEST(LiveSearch, EndsThoughEverySliceIsUndone) {
  for (const double turn_cost : {0.0, 1.0}) {
    // The only two ways out of the start take turns to be shut.
    Grid grid = patchy_ground(40);
    grid.set_blocked({1, 1}, true);
    const Query query{{{0, 0}}, {{39, 39}}};
    Search search(Pathfinder(grid, {.turn_cost = turn_cost}), query);
    for (int frame = 0; !search.advance(10); ++frame) {
      ASSERT_LT(frame, 1000);
      grid.set_blocked({1, 0}, frame % 2 == 0);
      grid.set_blocked({0, 1}, frame % 2 != 0);
    }
    verify_route(Reference(grid, {.turn_cost = turn_cost}), query, search.route());
  }
}

TEST(LiveSearch, NeverWaitsForTheRegions) {
  Grid grid(60, 60);
  Pathfinder finder(grid);
  grid.set_blocked({30, 0, 1, 60}, true);
  for (int round = 0; round < 3; ++round) {
    Search search(finder, {{{0, 0}}, {{59, 59}}, Algorithm::astar});
    EXPECT_FALSE(search.done());
    EXPECT_TRUE(search.advance(100'000));
    EXPECT_EQ(search.route().status, Status::unreachable);
  }
}

}  // namespace
}  // namespace wayfield::test
