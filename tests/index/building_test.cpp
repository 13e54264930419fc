#include <gtest/gtest.h>

#include <algorithm>

#include "engine/verify.hpp"
#include "wayfield/io.hpp"

namespace wayfield::test {
namespace {

/// With a hierarchy if `costs` is false, and with landmarks otherwise.
Grid noisy_grid(bool costs) {
  Random random(5);
  Grid grid(60, 50);
  for (int i = 0; i < 400; ++i) grid.set_blocked(random.cell(grid), true);
  if (costs) grid.set_cost({10, 10, 20, 20}, 3);
  return grid;
}

TEST(BuildingAnIndex, ReportsProgressThatNeverFalls) {
  for (const bool costs : {false, true}) {
    std::vector<double> shares;
    const auto note = [&](double share) {
      shares.push_back(share);
      return true;
    };
    ASSERT_TRUE(Index::build(noisy_grid(costs), {}, {.progress = note}));
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.front(), 0);
    EXPECT_GT(shares.back(), 0.9);
    EXPECT_LE(shares.back(), 1);
  }
}

TEST(BuildingAnIndex, IsCancelledAtAnyStageAndOnAnyThreads) {
  for (const bool costs : {false, true}) {
    for (const double limit : {0.0, 0.02, 0.2, 0.5, 0.75, 0.9}) {
      int refusals = 0;
      const auto until_limit = [&](double share) { return share < limit || ++refusals == 0; };
      EXPECT_FALSE(
          Index::build(noisy_grid(costs), {}, {limit < 0.3 && !costs ? 3U : 1U, until_limit}));
      EXPECT_EQ(refusals, 1) << limit;
    }
  }
}

TEST(BuildingAnIndex, RefusesATurnCostAndBadRules) {
  const Grid grid(3, 3);
  EXPECT_EQ(Index::refusal(grid, {}), std::nullopt);
  EXPECT_NE(Index::refusal(grid, {.turn_cost = 1}).value().find("`turn_cost`"), std::string::npos);
  EXPECT_THROW(Index(grid, {.turn_cost = 1}), Error);
  EXPECT_THROW(Index(grid, {.moves = 5}), Error);
}

TEST(BuildingAnIndex, CopesWithNoGroundAndWithOneCell) {
  for (const int moves : {8, 16}) {
    EXPECT_EQ(Pathfinder(Index(grid_of({"##"}), {.moves = moves})).route({0, 0}, {1, 0}).status,
              Status::start_blocked);
    EXPECT_EQ(Pathfinder(Index(Grid(1, 1), {.moves = moves})).route({0, 0}, {0, 0}).cost, 0);
  }
}

TEST(BuildingAnIndex, SavesMostOfTheSearch) {
  for (const bool costs : {false, true}) {
    Grid grid = noisy_grid(costs);
    // Where most cells cost the same, the search jumps and leaves little to save.
    if (costs) grid.set_cost({0, 30, 60, 20}, 2);
    grid.set_blocked({30, 0, 1, 45}, true);
    const Query query{{{24, 2}}, {{36, 2}}};
    const Route indexed = Pathfinder(Index(grid)).route(query);
    ASSERT_TRUE(indexed);
    EXPECT_LT(indexed.expanded * 2, Pathfinder(grid).route(query).expanded);
  }
}

TEST(BuildingAnIndex, KeepsLandmarksOnWallsOnlyWhereTheySaveMostOfTheSearch) {
  // Hexagons have no hierarchy.
  Grid grid({.width = 150, .height = 120, .hex = Hex::odd_r});
  const Index needless = parse_index(encode_index(Index(grid)), grid, {}).index;
  EXPECT_EQ(needless.bytes(), 0U);
  grid.set_blocked({70, 0, 1, 100}, true);
  const Query query{{{60, 2}}, {{80, 2}}};
  const Route route = Pathfinder(needless).route(query);
  EXPECT_NE(route.algorithm, Algorithm::index);
  verify_route(Reference(grid, {}), query, route);

  Random random(2);
  for (int i = 0; i < 4000; ++i) grid.set_blocked(random.cell(grid), true);
  EXPECT_GT(Index(grid).bytes(), 0U);
}

}  // namespace
}  // namespace wayfield::test
