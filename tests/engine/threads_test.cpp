#include <gtest/gtest.h>

#include <thread>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

TEST(Threads, BatchesGiveEachQuerysOwnAnswerInOrderBetweenEdits) {
  for_each_seed(40, [](Random& random) {
    auto [grid, rules] =
        random_world(random, random.chance(0.5) ? kLarge | kFastShapes | kOrNoShape : kAnywhere);
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 2; ++round) {
      std::vector<Query> queries(60);
      for (Query& query : queries) query = {{random.cell(grid)}, {random.cell(grid)}};
      const std::vector<Route> routes = finder.routes(queries, {.threads = 4});
      Pathfinder alone(grid, rules);
      for (std::size_t i = 0; i < queries.size(); ++i) {
        const Route expected = alone.route(queries[i]);
        ASSERT_EQ(routes[i].status, expected.status);
        ASSERT_EQ(routes[i].path, expected.path);
      }
      grid.set_blocked(random.cell(grid), true);
      if (random.chance(0.5)) random_edit(random, grid, kFastShapes);
    }
  });
}

TEST(Threads, PathfindersOfSeveralSizesShareOneGrid) {
  Grid grid(200, 200);
  grid.set_blocked({100, 20, 1, 180}, true);
  std::vector<double> costs(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(costs.size());
    for (std::size_t i = 0; i < costs.size(); ++i) {
      threads.emplace_back([&, i] {
        costs[i] =
            Pathfinder(grid, {.moves = 4, .radius = double(i)}).route({0, 20}, {199, 20}).cost;
      });
    }
  }
  EXPECT_EQ(costs, (std::vector<double>{201, 203, 205, 207}));
}

TEST(Threads, ACancelledBatchMarksWhatItLeftOut) {
  const std::vector<Query> queries(50, {{{0, 0}}, {{3, 0}}});
  const auto routes =
      Pathfinder(Grid(4, 4)).routes(queries, {1, [](double done) { return done < 0.5; }});
  EXPECT_EQ(routes.front().cost, 3);
  EXPECT_EQ(routes.back().status, Status::cancelled);
}

TEST(Threads, MatricesHoldTheCostOfEachPair) {
  for_each_seed(60, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnywhere);
    const Reference reference(grid, rules);
    const auto starts = random.some(reference.cells(), 5);
    const auto goals = random.some(reference.cells(), random.pick({3, 150}));
    const Matrix matrix = Pathfinder(grid, rules).matrix({starts, goals}, {.threads = 2});
    ASSERT_EQ(matrix.costs.size(), starts.size() * goals.size());
    EXPECT_EQ(matrix.cost(matrix.rows - 1, matrix.columns - 1), matrix.costs.back());
    auto cost = matrix.costs.begin();
    for (const Cell start : starts) {
      const auto field = reference.field({&start, 1});
      for (const Cell goal : goals) ASSERT_PRED2(same_cost, *cost++, field[reference.index(goal)]);
    }
  });
}

}  // namespace
}  // namespace wayfield::test
