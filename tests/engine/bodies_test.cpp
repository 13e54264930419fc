// What a disc and a square may do, on maps small enough to work out by eye.

#include <gtest/gtest.h>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

TEST(Bodies, ADiscPassesADoorOnlyIfItIsNoWider) {
  Layers layers{7, 7};
  layers.cell_sizes = {{0.1, 0.1}};
  Grid grid(std::move(layers));
  grid.set_blocked({3, 0, 1, 2}, true);
  grid.set_blocked({3, 5, 1, 2}, true);  // The door is 0.3 wide.
  EXPECT_EQ(Pathfinder(grid, {.radius = 0.15}).route({0, 3}, {6, 3}).steps(), 6U);
  EXPECT_EQ(Pathfinder(grid, {.radius = 0.151}).route({0, 3}, {6, 3}).status, Status::unreachable);
}

TEST(Bodies, ASquarePaysForTheDearestCellUnderIt) {
  const Grid grid = grid_of({"1111", "1191"});
  EXPECT_EQ(Pathfinder(grid, {.agent_size = 2}).route({0, 0}, {2, 0}).cost, 18);
}

TEST(Bodies, EachCellOfASquareObeysTheHeightLimits) {
  const Grid grid({.width = 4, .height = 2, .heights = std::vector<float>{0, 0, 0, 0, 0, 0, 0, 5}});
  Pathfinder finder(grid, {.max_climb = 1, .agent_size = 2});
  EXPECT_EQ(finder.route({0, 0}, {2, 0}).status, Status::unreachable);
  EXPECT_EQ(finder.route({2, 0}, {0, 0}).cost, 2);
}

TEST(Bodies, ASquareThatCoversTheGoalHasArrived) {
  const Grid grid(8, 3);
  Pathfinder finder(grid, {.agent_size = 3});
  const Route covering = finder.route({.starts = {{0, 0}}, .goals = {{7, 2}}, .closest = true});
  EXPECT_EQ(covering.status, Status::found);
  EXPECT_EQ(covering.path.back(), (Cell{5, 0}));
  EXPECT_EQ(finder.route({.starts = {{0, 0}}, .goals = {{7, 2}}, .within = 2}).cost, 3);
}

TEST(Bodies, KeepTheGridsOwnClassCostsUnlessTheRulesHaveSome) {
  const Grid grid({.width = 3, .height = 1, .classes = {0, 1, 1}, .class_costs = {1, 4}});
  EXPECT_EQ(Pathfinder(grid, {.moves = 4}).route({0, 0}, {2, 0}).cost, 8);
  EXPECT_EQ(Pathfinder(grid, {.class_costs = {1, 2}}).route({0, 0}, {2, 0}).cost, 4);
}

}  // namespace
}  // namespace wayfield::test
