// Sums and shapes at the edges of what a grid can hold.

#include <gtest/gtest.h>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Every algorithm that applies, and a field, find just this cost.
void expect_cost(const Grid& grid, const Rules& rules, Cell start, Cell goal, double cost) {
  Pathfinder finder(grid, rules);
  for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::bfs, Algorithm::dijkstra,
                                    Algorithm::astar, Algorithm::jps}) {
    const Query query{{start}, {goal}, algorithm};
    if (finder.refusal(query)) continue;
    const Route route = finder.route(query);
    EXPECT_EQ(route.cost, cost) << name(algorithm);
    EXPECT_EQ(finder.first_blocked(route.path), std::nullopt) << name(algorithm);
  }
  EXPECT_EQ(finder.field_from(start).cost(goal), cost);
}

TEST(HardNumbers, MapsOfOneRowOrColumn) {
  expect_cost(Grid(kMaxSide, 1), {}, {0, 0}, {kMaxSide - 1, 0}, kMaxSide - 1);
  expect_cost(Grid(1, kMaxSide), {.moves = 4}, {0, kMaxSide - 1}, {0, 0}, kMaxSide - 1);
}

TEST(HardNumbers, WholeSumsPast32BitsStayWhole) {
  Grid grid({.width = 1000, .height = 100, .costs = std::vector<float>(100'000, 16'777'215)});
  grid.set_cost({999, 0}, 1);
  expect_cost(grid, {.moves = 4}, {0, 99}, {999, 0}, 1097 * 16'777'215.0 + 1);
}

TEST(HardNumbers, CheapStepsStillCountAfterADearOne) {
  Grid grid({.width = 200, .height = 200, .costs = std::vector<double>(40'000, 2)});
  grid.set_cost({1, 0, 1, 200}, 1e12);
  grid.set_cost({2, 0, 198, 1}, 1);
  grid.set_cost({199, 0, 1, 200}, 1);
  expect_cost(grid, {.moves = 4}, {0, 0}, {199, 199}, 1e12 + 198 + 199);
}

TEST(HardNumbers, AFreeLakeIsCrossedOnceFromAShoreOfManyPrices) {
  constexpr int kSide = 300;
  Grid grid({.width = kSide, .height = kSide, .costs = std::vector<double>(kSide * kSide, 0)});
  Query query{.goals = {{kSide - 1, kSide - 1}}, .algorithm = Algorithm::dijkstra};
  for (int y = 0; y < kSide; ++y) {
    query.starts.push_back({0, y});
    grid.set_cost({1, y}, 1 + y * 1e-6);
  }
  grid.set_cost(query.goals[0], 1);
  const Route route = Pathfinder(grid).route(query);
  EXPECT_EQ(route.cost, 2);
  EXPECT_LT(route.expanded, 2U * kSide * kSide);
}

TEST(HardNumbers, ACorridorThatWindsThroughTheWholeMap) {
  constexpr int kSide = 801;
  Grid grid(kSide, kSide);
  for (int x = 1; x < kSide; x += 2) grid.set_blocked({x, x % 4 == 1 ? 0 : 1, 1, kSide - 1}, true);
  const double steps = (kSide - 1.0) * (kSide + 1) / 2 + (kSide - 1);
  expect_cost(grid, {}, {0, 0}, {kSide - 1, kSide - 1}, steps);
  grid.set_cost({0, 1}, 3);
  expect_cost(grid, {}, {0, 0}, {kSide - 1, kSide - 1}, steps + 2);
}

TEST(HardNumbers, ManyPlacesDeepInRock) {
  Grid grid(400, 300);
  grid.set_blocked({100, 0, 300, 300}, true);
  std::vector<Cell> buried(3000);
  for (int i = 0; i < 3000; ++i) buried[std::size_t(i)] = {390 + i % 10, i / 10};
  Pathfinder finder(grid);
  EXPECT_EQ(finder.route({.starts = buried, .goals = {{0, 7}}, .snap = 1000}).cost, 99);
  EXPECT_EQ(finder.route({.starts = {{0, 7}}, .goals = buried, .closest = true}).cost, 99);
}

TEST(HardNumbers, LandmarksStillGuideWhereSomeCellsAreNearlyFree) {
  Random random(1);
  std::vector<double> costs(std::size_t{60} * 400);
  for (double& cost : costs) cost = random.chance(0.3) ? 1e-6 : random.between(1, 9);
  const Grid grid({.width = 400, .height = 60, .costs = costs});
  const Route plain = Pathfinder(grid).route({0, 0}, {399, 59});
  const Route guided = Pathfinder(Index(grid)).route({0, 0}, {399, 59});
  EXPECT_PRED2(same_cost, guided.cost, plain.cost);
  EXPECT_LT(guided.expanded, plain.expanded / 4);
}

TEST(HardNumbers, AHundredThousandGoalsWithAWideReach) {
  Query query{.starts = {{0, 0}}, .within = 300};
  for (int i = 0; i < 100'000; ++i) query.goals.push_back({800 + i % 200, i / 200});
  EXPECT_EQ(Pathfinder(Grid(1000, 500)).route(query).cost, 500);
}

}  // namespace
}  // namespace wayfield::test
