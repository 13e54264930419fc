// Calls from several threads, and from inside a step rule.

#include <atomic>
#include <thread>

#include "c/calls.hpp"

namespace wayfield::test {
namespace {

TEST_F(CInterface, ThreadsShareHandlesWhileOneEditsAndCloses) {
  wayfield_grid* grid = open_grid(30, 3);
  wayfield_pathfinder* common = finder_on(grid, moving(4));
  wayfield_reservations* table = made(wayfield_reservations_new, grid, 0);
  wayfield_query* query = made(wayfield_query_new);
  ok(wayfield_set_busy(query, table));
  const wayfield_cell start{0, 0, 0}, goal{29, 0, 0}, aside{5, 2, 0};
  std::atomic<int> answers = 0;
  std::vector<std::thread> threads;
  for (auto* finder : {common, common, made(wayfield_pathfinder_clone, common)}) {
    threads.emplace_back([&, finder] {
      wayfield_path path{};
      wayfield_code code = WAYFIELD_OK;
      while ((code = wayfield_find_path(finder, &start, &goal, query, nullptr, 0, &path)) == 0) {
        // A wall that was only half built would cost 31.
        EXPECT_TRUE(path.cost == 29 || path.cost == 33) << path.cost;
        ++answers;
      }
      EXPECT_THAT(refused(code, WAYFIELD_ERROR_HANDLE), ::testing::HasSubstr("a query is closed"));
    });
  }
  const wayfield_box wall{15, 0, 0, 1, 2, 1};
  for (int round = 0; (round < 300 || answers < 300) && !HasFailure(); ++round) {
    double ticket = 0;
    EXPECT_EQ(wayfield_grid_fill(grid, "walls", &wall, round % 2), WAYFIELD_OK);
    EXPECT_EQ(wayfield_reserve_cell(table, &aside, 0, 1, &ticket), WAYFIELD_OK);
    EXPECT_EQ(wayfield_reservations_remove(table, ticket, nullptr), WAYFIELD_OK);
    EXPECT_EQ(wayfield_set_number(query, "max_cost", 100 + round), WAYFIELD_OK);
  }
  const std::string own = refused(wayfield_set_number(query, "mine", 0));
  EXPECT_EQ(wayfield_close(query), WAYFIELD_OK);
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(wayfield_error_message(), own);
}

TEST_F(CInterface, AStepRuleMayReadTheGridButNeverWaitsForItsOwnThread) {
  struct Held {
    wayfield_grid* grid;
    wayfield_pathfinder* finder;
  } held{open_grid(4, 1), nullptr};
  held.finder = finder_on(held.grid);
  const wayfield_cell start{0, 0, 0}, goal{3, 0, 0};
  ok(wayfield_grid_set(held.grid, "classes", &goal, 5));
  const wayfield_step_rule rule = [](const wayfield_step* step, void* context) {
    const auto [grid, finder] = *static_cast<Held*>(context);
    refused(wayfield_grid_set(grid, "walls", &step->to, 1), WAYFIELD_ERROR_IN_USE);
    refused(wayfield_can_stand(finder, &step->to, nullptr), WAYFIELD_ERROR_IN_USE);
    double toll = 0;
    EXPECT_EQ(wayfield_grid_get(grid, "classes", &step->to, &toll), WAYFIELD_OK);
    return step->cost + toll;
  };
  wayfield_query* query = made(wayfield_query_new);
  ok(wayfield_set_step_rule(query, rule, &held));
  EXPECT_EQ(number_of(route_of(held.finder, start, goal, query), "cost"), 8);
  ok(wayfield_set_number(query, "least_cost", 2));
  wayfield_path path{};
  EXPECT_THAT(refused(wayfield_find_path(held.finder, &start, &goal, query, nullptr, 0, &path)),
              ::testing::HasSubstr("`least_cost`"));
}

}  // namespace
}  // namespace wayfield::test
