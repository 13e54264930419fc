// Sums and counts at the edges of what a grid can hold.

#include <gtest/gtest.h>

#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// On a map that is large enough for tiles.
void check_costs(const std::function<double(Random&)>& cost) {
  for_each_seed(4, [&](Random& random) {
    std::vector<double> costs(std::size_t{80} * 70);
    for (double& one : costs) one = random.chance(0.1) ? kInfinity : cost(random);
    const Grid grid({.width = 80, .height = 70, .costs = costs});
    const Rules rules{.moves = random.pick({4, 8, 16}),
                      .charge = random.pick({Charge::entered, Charge::mean})};
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    Query query{.starts = {standing.front()}, .goals = {standing.back()}, .smooth = true};
    Pathfinder finder(grid, rules);
    verify_route(reference, query, Pathfinder(Index(grid, rules)).route(query));
    for (const Algorithm algorithm : kAlgorithms) {
      query.algorithm = algorithm;
      if (!finder.refusal(query)) verify_route(reference, query, finder.route(query));
    }
    for (const bool backward : {false, true}) {
      verify_field(reference, {query.goals}, backward, field_of(finder, {query.goals}, backward));
    }
  });
}

TEST(HardNumbers, CostsThatAreAllZero) {
  check_costs([](Random&) { return 0; });
}

TEST(HardNumbers, CostsThatAreNearlyAllZero) {
  check_costs([](Random& random) { return random.chance(0.9) ? 0 : 1; });
}

TEST(HardNumbers, CostsTwelveOrdersApart) {
  check_costs([](Random& random) { return random.chance(0.4) ? 1e-6 : 1e6; });
}

TEST(HardNumbers, CostsOfEveryOrderBetween) {
  check_costs([](Random& random) { return std::pow(10, 12 * random.fraction() - 6); });
}

TEST(HardNumbers, CheapLegsAreStillStraightenedAfterADearStep) {
  Grid grid({.width = 200, .height = 2, .costs = std::vector<double>(400, 1e-6)});
  grid.set_blocked({1, 0, 199, 1}, true);
  for (const double dear : {1e6, 3e6, 7e7, 1e12}) {
    grid.set_cost({0, 0}, dear);
    const Query query{.starts = {{0, 0}}, .goals = {{199, 1}}, .smooth = true};
    EXPECT_EQ(Pathfinder(grid).route(query).waypoints,
              (std::vector<Cell>{{0, 0}, {0, 1}, {199, 1}}));
  }
}

TEST(HardNumbers, WholeSumsPast32BitsStayWhole) {
  Grid grid({.width = 1000, .height = 100, .costs = std::vector<float>(100'000, 16'777'215)});
  expect_cost(grid, {.moves = 4}, {0, 99}, {999, 0}, 1098 * 16'777'215.0);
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

TEST(HardNumbers, DistancesStayInclusiveFarDownAMap) {
  constexpr int kRows = 20'000;
  for (const double size : {0.05, 0.1, 0.3}) {
    Grid grid({.width = 1, .height = kRows, .cell_sizes = {{size, size}}});
    Query query{.starts = {{0, kRows - 3}}, .within = size};
    for (int y = 0; y < kRows; y += 4) {
      grid.set_blocked(Cell{0, y}, true);
      query.goals.insert(query.goals.end(), 8, {0, y});
    }
    const Pathfinder round(grid, {.radius = size});
    for (int y = 0; y < kRows - 1; ++y) ASSERT_EQ(round.can_stand({0, y}), y % 4 == 2) << y;
    EXPECT_EQ(Pathfinder(grid).route(query).cost, 0);
  }
}

TEST(HardNumbers, AnEditTooLargeForFloatsIsNoWall) {
  const std::vector<float> ones{1, float(kInfinity)};
  Grid grid({.width = 2, .height = 1, .costs = ones, .heights = ones});
  Pathfinder finder(grid);
  grid.set_cost(Cell{1, 0}, 1e40);
  grid.set_height(Cell{1, 0}, -1e40);
  EXPECT_EQ(grid.height_at({1, 0}), -1e40);
  EXPECT_EQ(finder.route({0, 0}, {1, 0}).cost, 1e40);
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
