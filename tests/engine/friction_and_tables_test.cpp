// Friction, tables of grades and 32 moves, where the answer is known. The random worlds of the
// other tests have them too.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/random_world.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

/// Cells of 10, each so much higher than the one to its west.
Grid grid_rising_by(double rise, int width = 5, int height = 1) {
  Grid grid(Layers{.width = width, .height = height, .cell_sizes = {{10, 10}}});
  for (int x = 0; x < width; ++x) grid.set_height({x, 0, 1, height}, x * rise);
  return grid;
}

TEST(Friction, IsAddedAndIsNotMultipliedByCosts) {
  Grid grid = grid_rising_by(1);
  grid.set_cost({0, 0, 5, 1}, 2);
  grid.set_friction({4, 0}, 3);
  expect_cost(grid, {}, {0, 0}, {4, 0}, 80 + 30);
  expect_cost(grid, {}, {4, 0}, {0, 0}, 80);
  expect_cost(grid, {.charge = Charge::mean}, {4, 0}, {0, 0}, 80 + 15);
  expect_cost(grid, {.moves = 0, .leaps = {{4, 0, 7}}}, {0, 0}, {4, 0}, 14 + 21);
  grid.set_friction({2, 0}, kInfinity);
  EXPECT_TRUE(grid.blocked({2, 0}));
  EXPECT_THROW(grid.set_friction({2, 0}, -1), Error);
}

TEST(Friction, IsRefusedForStraightLegs) {
  Grid grid(4, 4);
  Pathfinder legs(grid, {.moves = kAnyAngle});
  grid.set_friction({1, 1}, 1);
  const Query query{.starts = {{0, 0}}, .goals = {{3, 3}}};
  EXPECT_THAT(legs.refusal(query), Optional(HasSubstr("`friction`")));
  EXPECT_THAT(Pathfinder(grid).refusal({.starts = {{0, 0}}, .goals = {{3, 3}}, .smooth = true}),
              Optional(HasSubstr("`friction`")));
}

TEST(WalkTables, AreLinearBetweenTheirRowsAndBarTheRest) {
  const Rules rules{.walk_table = {{50, 5}, {-5, 1}, {0, 1}}};
  expect_cost(grid_rising_by(2.5), rules, {0, 0}, {4, 0}, 120);
  expect_cost(grid_rising_by(5), rules, {0, 0}, {4, 0}, 200);
  EXPECT_FALSE(Pathfinder(grid_rising_by(5.01), rules).route({0, 0}, {4, 0}));
  EXPECT_FALSE(Pathfinder(grid_rising_by(1), rules).route({4, 0}, {0, 0}));
  expect_cost(Grid(5, 1), {.walk_table = {{-50, 1}, {50, 5}}}, {0, 0}, {4, 0}, 12);
}

TEST(WalkTables, AreRefusedWhereTheyMeanNothing) {
  const auto refused = [](const Rules& rules, const char* words) {
    EXPECT_THAT(Pathfinder::refusal(Grid(2, 2), rules), Optional(HasSubstr(words)));
  };
  refused({.walk_table = {{0, 1}}}, "two grades");
  refused({.walk_table = {{0, 1}, {5, 1}, {0, 2}}}, "two costs at the grade 0");
  refused({.walk_table = {{0, 1}, {5, -1}}}, "the cost -1");
  refused({.walk_table = {{0, 1}, {std::nan(""), 1}}}, "at the grade");
  refused({.walk_table = {{1, 1}, {5, 1}}}, "level ground");
  refused({.walk = Walk::tobler, .walk_table = {{0, 1}, {5, 1}}}, "`walk_table`");
  refused({.moves = kAnyAngle, .walk_table = {{0, 1}, {5, 1}}}, "a table for `walk`");
}

TEST(LongMoves, KeepToAGradeThatNoShorterMoveDoes) {
  const Grid grid = grid_rising_by(3, 5, 9);
  EXPECT_FALSE(Pathfinder(grid, {.moves = 16, .max_uphill = 10}).route({0, 4}, {4, 4}));
  EXPECT_PRED2(same_cost,
               Pathfinder(grid, {.moves = 32, .max_uphill = 10}).route({0, 4}, {4, 4}).cost,
               40 * std::sqrt(10));
}

TEST(LongMoves, MeetALimitExactlyDespiteRounding) {
  for (const float level : {0.1F, 1000.1F, 2731.7F, 5461.4F}) {
    const Grid grid(Layers{.width = 4, .height = 3, .heights = std::vector(12, level)});
    EXPECT_EQ(Pathfinder(grid, {.moves = 32, .max_climb = 0}).route({0, 0}, {3, 2}).steps(), 1U);
  }
}

TEST(LongMoves, CutNoCorner) {
  const Rules rules{.moves = 32, .cut_corners = CutCorners::always};
  EXPECT_EQ(Pathfinder(grid_of({"..#.", "...."}), rules).route({0, 0}, {3, 1}).steps(), 2U);
  EXPECT_EQ(Pathfinder(grid_of({"...#", "#..."}), rules).route({0, 0}, {3, 1}).steps(), 1U);
}

TEST(LongMoves, HaveDirectionsAfterThoseOfTheLeaps) {
  Grid grid(9, 3);
  grid.set_blocked({4, 0, 4, 3}, true);
  const Field field = Pathfinder(grid, {.moves = 32, .leaps = {{1, 0}, {-8, 0}}}).field_to({0, 0});
  EXPECT_EQ(field.directions()[8], kFirstLeap + 2);
  EXPECT_EQ(kLongMoves.at(field.directions()[9 + 3] - kFirstLongMove), (Cell{-3, -1}));
  EXPECT_EQ(kLongMoves.at(field.directions()[18 + 3] - kFirstLongMove), (Cell{-3, -2}));
}

}  // namespace
}  // namespace wayfield::test
