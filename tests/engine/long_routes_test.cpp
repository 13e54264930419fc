// Routes so long that a quadratic step would never end, and recursion would overflow the stack.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// The whole size takes minutes, so it is left to `make soak`, which asks for 50 times the work.
double affordable(double size) { return size * std::min(1.0, work_share() / 50); }

/// A corridor one cell wide, from 0,0 to the middle.
struct Spiral {
  explicit Spiral(double least_steps)
      : side(int(std::sqrt(2 * affordable(least_steps))) + 2), grid(side, side) {
    grid.set_blocked({0, 0, side, side}, true);
    Cell way{1, 0};
    for (int length = side - 1; length >= 2; way = {-way.y, way.x}) {
      const Cell from = corners.back();
      const Cell to{from.x + way.x * length, from.y + way.y * length};
      grid.set_blocked({std::min(from.x, to.x), std::min(from.y, to.y), std::abs(to.x - from.x) + 1,
                        std::abs(to.y - from.y) + 1},
                       false);
      corners.push_back(to);
      steps += length;
      if (corners.size() >= 4 && corners.size() % 2 == 0) length -= 2;
    }
    EXPECT_GE(steps, affordable(least_steps));
  }

  void expect(const Rules& rules, double cost) const {
    expect_cost(grid, rules, corners.front(), corners.back(), cost);
    const Query query{.starts = {corners.front()}, .goals = {corners.back()}, .smooth = true};
    EXPECT_TRUE(Pathfinder(grid, rules).route(query).waypoints == corners);
  }

  int side;
  Grid grid;
  std::vector<Cell> corners{{0, 0}};
  double steps = 0;
};

class LongRoutes : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(WithMoves, LongRoutes, testing::Values(4, 8));

TEST_P(LongRoutes, WindTenMillionStepsBetweenWalls) {
  const Spiral spiral(1e7);
  spiral.expect({.moves = GetParam()}, spiral.steps);
}

TEST_P(LongRoutes, WindTenMillionStepsOfCostsPast32Bits) {
  Spiral spiral(1e7);
  spiral.grid.set_cost({0, 0, spiral.side, spiral.side}, 100'001);
  spiral.grid.set_cost({1, 0}, 3);
  spiral.expect({.moves = GetParam()}, (spiral.steps - 1) * 100'001 + 3);
}

TEST(LongestRoutes, CrossAWholeRowOrColumn) {
  expect_cost(Grid(kMaxSide, 1), {}, {0, 0}, {kMaxSide - 1, 0}, kMaxSide - 1);
  expect_cost(Grid(1, kMaxSide), {.moves = 4}, {0, kMaxSide - 1}, {0, 0}, kMaxSide - 1);
}

TEST_P(LongRoutes, CrossMapsOfOneRowOrColumn) {
  const int cells = int(affordable(kMaxSide));
  const int moves = GetParam();
  for (const Cell end : {Cell{cells - 1, 0}, Cell{0, cells - 1}}) {
    Grid grid(end.x + 1, end.y + 1);
    const Query smoothed{.starts = {end}, .goals = {{0, 0}}, .smooth = true};
    expect_cost(grid, {.moves = moves}, {0, 0}, end, cells - 1);
    expect_cost(grid, {.moves = 2 * moves, .radius = 2, .turn_cost = 1}, end, {0, 0}, cells - 1);
    grid.set_height(end, 1);
    expect_cost(grid, {.moves = moves, .max_climb = 1}, {0, 0}, end, cells - 1);
    grid.set_cost(grid.width() == 1 ? Rect{0, 1, 1, cells} : Rect{1, 0, cells, 1}, 0);
    expect_cost(grid, {.moves = 2 * moves}, end, {0, 0}, 1);
    EXPECT_EQ(Pathfinder(grid, {.moves = moves}).route(smoothed).waypoints.size(), 2U);
  }
}

}  // namespace
}  // namespace wayfield::test
