// Calls from several threads, and from inside a step rule.

#include <atomic>
#include <cmath>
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

TEST_F(CInterface, AStepRuleThatThrowsOrSearchesWithItselfIsAnError) {
  wayfield_grid* grid = open_grid(4, 1);
  wayfield_field_query* places = made(wayfield_field_query_new);
  set_cells(places, "places", {{0, 0, 0}});
  ok(wayfield_set_step_rule(places, [](const wayfield_step*, void*) -> double { throw 1; }, {}));
  wayfield_field* field = nullptr;
  EXPECT_THAT(refused(wayfield_find_field(finder_on(grid), places, &field)),
              ::testing::HasSubstr("the step rule threw"));

  struct Nested {
    wayfield_grid* grid;
    wayfield_query* query;
    std::string first_error{};
  } nested{grid, made(wayfield_query_new)};
  const wayfield_step_rule rule = [](const wayfield_step* step, void* context) {
    Nested& own = *static_cast<Nested*>(context);
    wayfield_pathfinder* finder = nullptr;
    wayfield_path path{};
    const bool failed =
        wayfield_pathfinder_new(own.grid, nullptr, &finder) != WAYFIELD_OK ||
        wayfield_find_path(finder, &step->from, &step->to, own.query, nullptr, 0, &path) != 0;
    if (failed && own.first_error.empty()) own.first_error = wayfield_error_message();
    wayfield_close(finder);
    return failed ? std::nan("") : path.cost;
  };
  ok(wayfield_set_step_rule(nested.query, rule, &nested));
  const wayfield_cell start{0, 0, 0}, goal{3, 0, 0};
  wayfield_path path{};
  refused(wayfield_find_path(finder_on(grid), &start, &goal, nested.query, nullptr, 0, &path));
  EXPECT_THAT(nested.first_error, ::testing::HasSubstr("inside each other"));
  EXPECT_EQ(wayfield_grid_set(grid, "walls", &goal, 1), WAYFIELD_OK);
}

TEST_F(CInterface, AnEditThatSpoilsWorkInSlicesGivesTheRefusalOfItsQuery) {
  wayfield_grid* grid = open_grid(200, 200);
  const wayfield_cell cell{3, 3, 0};
  wayfield_pathfinder* finder = finder_on(grid, moving(4));
  wayfield_query* query = made(wayfield_query_new);
  set_cells(query, "starts", {{0, 0, 0}});
  set_cells(query, "goals", {{199, 199, 0}});
  ok(wayfield_set_text(query, "algorithm", "bfs"));
  wayfield_search* search = made(wayfield_search_new, finder, query, 0);
  wayfield_pathfinder* flier = finder_on(grid, moving(kAnyAngle));
  wayfield_field_query* places = made(wayfield_field_query_new);
  set_cells(places, "places", {{0, 0, 0}});
  wayfield_field* field = made(wayfield_live_field_new, flier, places);
  ok(wayfield_grid_set(grid, "costs", &cell, 5));
  ok(wayfield_grid_set(grid, "one_way", &cell, 1));

  wayfield_route* route = nullptr;
  ok(wayfield_advance(search, kInfinity, nullptr));
  EXPECT_EQ(refused(wayfield_search_route(search, &route)),
            refused(wayfield_check_query(finder, query)));
  const std::string reason = refused(wayfield_advance(field, kInfinity, nullptr));
  EXPECT_THAT(reason, ::testing::HasSubstr("one-way"));
  EXPECT_EQ(refused(wayfield_field_route(field, &cell, &route)), reason);
}

}  // namespace
}  // namespace wayfield::test
