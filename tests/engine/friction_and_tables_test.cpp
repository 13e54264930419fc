// Friction, paces, tables of grades and 32 moves, where the answer is known. The random worlds of
// the other tests have them too.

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

TEST(Friction, IsOneMoreCostToStraightLegsWhereNoSlopeCounts) {
  for (const Walk walk : {Walk::distance, Walk::naismith}) {
    Grid grid(9, 7);
    Grid priced(9, 7);
    Pathfinder legs(grid, {.moves = kAnyAngle, .walk = walk});
    const Query query{.starts = {{0, 1}}, .goals = {{8, 4}}};
    for (const Rect mud : {Rect{2, 0, 3, 5}, Rect{6, 3, 1, 4}}) {
      grid.set_friction(mud, 3);
      priced.set_cost(mud, walk == Walk::distance ? 4 : 1 + 3 / 0.72);
      EXPECT_NEAR(legs.route(query).cost,
                  Pathfinder(priced, {.moves = kAnyAngle, .walk = walk}).route(query).cost, 1e-9);
    }
  }
}

TEST(Friction, IsRefusedForStraightLegsOnSlopes) {
  Grid grid = grid_rising_by(1);
  Pathfinder legs(grid, {.moves = kAnyAngle, .walk = Walk::tobler});
  grid.set_friction({1, 0}, 1);
  EXPECT_THAT(legs.refusal({.starts = {{0, 0}}, .goals = {{3, 0}}}),
              Optional(HasSubstr("`friction`")));
}

/// Two rows that rise by 20% to the east.
Grid paced_slope(std::array<double, 2> paces, std::array<std::uint8_t, 2> driven) {
  Layers layers = grid_rising_by(2, 5, 2).layers();
  layers.timed = true;
  for (const std::uint8_t mark : driven) layers.driven.insert(layers.driven.end(), 5, mark);
  Grid grid(std::move(layers));
  for (const int y : {0, 1}) grid.set_cost({0, y, 5, 1}, paces[std::size_t(y)]);
  return grid;
}

/// From 0,0 to a column of the same row.
void expect_time(const Grid& grid, const Rules& rules, int x, double seconds) {
  Pathfinder finder(grid, rules);
  EXPECT_NEAR(finder.route({0, 0}, {x, 0}).cost, seconds, 1e-9);
  EXPECT_NEAR(finder.field_to({x, 0}).cost({0, 0}), seconds, 1e-9);
}

TEST(Paces, AreThoseOfLevelGroundUnderEveryWalk) {
  const Grid grid = paced_slope({2, kInfinity}, {0, 0});
  expect_time(grid, {}, 4, 80);
  expect_time(grid, {.walk = Walk::tobler}, 4, 80 * std::exp(0.7));
  expect_time(grid, {.walk = Walk::naismith}, 4, 80 * (1 + 1.2 / 0.72));
  expect_time(grid, {.class_costs = {3}, .walk_table = {{0, 5}, {40, 15}}}, 4, 480);
  EXPECT_THROW(Pathfinder(grid, {.walk_table = {{0, 0}, {40, 15}}}), Error);
}

TEST(Paces, OfVehiclesFollowEveryRuleButTheWalk) {
  Grid grid = paced_slope({0.1, kInfinity}, {1, 0});
  expect_time(grid, {.walk = Walk::tobler}, 4, 4);
  expect_time(grid, {.walk = Walk::tobler, .keep_away = {20, 4}}, 4, 12);
  expect_time(grid, {.walk_table = {{0, 1}, {40, 5}}}, 4, 12);
  grid.set_cost({4, 0}, 1);
  expect_time(grid, {.walk = Walk::tobler}, 4, 13);
}

TEST(Paces, UnderABodyAreTheSlowestAndAreDrivenOnlyIfAllAre) {
  const Rules body{.walk = Walk::tobler, .agent_size = 2};
  expect_time(paced_slope({0.4, 0.3}, {0, 1}), body, 3, 12 * std::exp(0.7));
  expect_time(paced_slope({0.2, 0.3}, {1, 1}), body, 3, 9);
}

TEST(Paces, SuitStraightLegsUnlessSlopesChangeOnlySome) {
  const Rules legs{.moves = kAnyAngle, .walk = Walk::tobler, .max_uphill = 50};
  const Query query{.starts = {{0, 0}}, .goals = {{4, 0}}};
  EXPECT_NEAR(Pathfinder(paced_slope({0.1, 0.2}, {1, 1}), legs).route(query).cost, 4, 1e-6);
  EXPECT_NEAR(Pathfinder(paced_slope({1, 9}, {0, 0}), legs).route(query).cost, 40 * std::exp(0.7),
              1e-6);
  const Grid mixed = paced_slope({0.1, 1}, {1, 0});
  EXPECT_THROW(Pathfinder(mixed, legs), Error);
  EXPECT_NEAR(Pathfinder(mixed, {.moves = kAnyAngle}).route(query).cost, 4, 1e-6);
}

TEST(Grades, UnderABodyAreThoseOfEachCellsOwnRow) {
  // Every step east rises by 1, which is 10% in one row and 20% in the other.
  for (const double narrow_row : {0, 1}) {
    Grid grid(Layers{.width = 4,
                     .height = 2,
                     .cell_sizes = {{5 + 5 * narrow_row, 10}, {10 - 5 * narrow_row, 10}}});
    for (int x = 0; x < 4; ++x) grid.set_height({x, 0, 1, 2}, x);
    for (Rules rules : {Rules{.moves = 4}, Rules{.moves = 0, .leaps = {{2, 0}}}}) {
      rules.agent_size = 2;
      for (const double limit : {15, 20}) {
        rules.max_uphill = limit;
        Pathfinder finder(grid, rules);
        EXPECT_EQ(finder.route({0, 0}, {2, 0}).cost < kInfinity, limit == 20);
        EXPECT_EQ(finder.field_to({2, 0}).cost({0, 0}) < kInfinity, limit == 20);
      }
    }
  }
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
