// Busy cells and fleets through wayfield.h.

#include "c/calls.hpp"
#include "wayfield/fleet.hpp"

namespace wayfield::test {
namespace {

using ::testing::HasSubstr;

TEST_F(CInterface, ARouteWaitsForBusyCellsEvenAfterTheirTableIsClosed) {
  wayfield_grid* grid = open_grid(5, 1);
  wayfield_pathfinder* finder = finder_on(grid);
  wayfield_reservations* table = made(wayfield_reservations_new, grid, 0);
  const wayfield_cell start{0, 0, 0}, door{2, 0, 0}, goal{4, 0, 0};
  double ticket = 0;
  ok(wayfield_reserve_cell(table, &door, 0, kInfinity, &ticket));
  wayfield_query* query = made(wayfield_query_new);
  ok(wayfield_set_busy(query, table));
  EXPECT_EQ(text_of(route_of(finder, start, goal, query), "status"), "unreachable");
  ok(wayfield_reservations_remove(table, ticket, nullptr));
  ok(wayfield_reserve_cell(table, &door, 0, 4, nullptr));

  wayfield_planner* planner = made(wayfield_planner_new, finder);
  ok(wayfield_planner_request(planner, &start, &goal, query, 0, nullptr));
  wayfield_route* none = nullptr;
  EXPECT_THAT(refused(wayfield_find_route(finder_on(open_grid(5, 2)), &start, &goal, query, &none)),
              HasSubstr("size 5,1,1"));
  for (void* handle : std::initializer_list<void*>{table, query, finder, grid}) {
    ok(wayfield_close(handle));
  }
  ok(wayfield_advance(planner, kInfinity, nullptr));
  const wayfield_route* route = made(wayfield_planner_collect, planner, nullptr);
  EXPECT_EQ(number_of(route, "cost"), 7);
  EXPECT_EQ(cells_of(route, "path")[5], door);
}

TEST_F(CInterface, APlanIsThatOfCppAndCanBeWrittenAgainFromItsPaths) {
  wayfield_pathfinder* finder = finder_on(open_grid(6, 6), moving(4));
  wayfield_fleet_query* query = made(wayfield_agents_scatter, finder, 12, 5);
  ok(wayfield_set_number(query, "work_limit", 2));
  ok(wayfield_set_number(query, "seed", 7));
  FleetQuery same{.work_limit = 2, .seed = 7};
  for (const auto [x, y, z] : cells_of(query, "starts")) same.starts.push_back({x, y});
  for (const auto [x, y, z] : cells_of(query, "goals")) same.goals.push_back({x, y});
  const Grid grid(6, 6);
  const FleetPlan expected = Pathfinder(grid, {.moves = 4}).fleet(same);
  ASSERT_EQ(expected.paths.size(), 12);

  const wayfield_plan* plan = made(wayfield_find_plan, finder, query);
  std::vector<Cell> all;
  std::vector<int> lengths;
  for (const auto& path : expected.paths) {
    all.insert(all.end(), path.begin(), path.end());
    lengths.push_back(int(path.size()));
  }
  const CCells cells = cells_of(plan, "paths");
  EXPECT_EQ(cells, c_cells(grid, all));
  EXPECT_EQ(numbers_of(plan, "path_lengths"), Numbers(lengths.begin(), lengths.end()));
  auto* again =
      made(wayfield_plan_from_paths, finder, cells.data(), int(cells.size()), lengths.data(), 12);
  EXPECT_EQ(number_of(again, "cost"), expected.cost);
  EXPECT_EQ(number_of(again, "makespan"), expected.makespan);
  EXPECT_EQ(filled<char>(wayfield_encode, again, "csv"),
            filled<char>(wayfield_encode, plan, "a.csv"));
}

TEST_F(CInterface, AgentsFromAFileAreNamedByTheirLinesAndAMissingPlanIsExplained) {
  wayfield_pathfinder* finder = finder_on(open_grid(3, 1), moving(4));
  std::string table = "from_x,from_y,to_x,to_y\n0,0,2,0\n2,0,0,0\n";
  auto* query = made(wayfield_agents_parse, finder, table.data(), int(table.size()), "a.csv");
  const wayfield_plan* plan = made(wayfield_find_plan, finder, query);
  EXPECT_EQ(number_of(plan, "status"), WAYFIELD_UNREACHABLE);
  EXPECT_THAT(text_from(wayfield_why_no_plan, plan, query), HasSubstr("agent"));
  set_cells(query, "starts", {});
  refused(wayfield_why_no_plan(plan, query, nullptr, 0, nullptr));
  table += "0,0,1,0\n";
  EXPECT_THAT(
      refused(wayfield_agents_parse(finder, table.data(), int(table.size()), "a.csv", &query)),
      HasSubstr("line"));
}

TEST_F(CInterface, AnEndlessFleetMovesAsThatOfCpp) {
  const Grid grid(5, 5);
  const std::vector<Cell> starts{{0, 0}, {4, 4}, {0, 4}, {2, 2}};
  Fleet expected(Pathfinder(grid, {.moves = 4}), starts, 3);
  const CCells cells = c_cells(grid, starts);
  auto* fleet = made(wayfield_fleet_new, finder_on(open_grid(5, 5), moving(4)), cells.data(), 4, 3);
  for (int agent = 0; agent < 3; ++agent) {
    expected.set_goal(agent, starts[(agent + 1) % 3]);
    ok(wayfield_fleet_set_goals(fleet, agent, &cells[(agent + 1) % 3], 1));
  }
  EXPECT_EQ(filled<wayfield_cell>(wayfield_fleet_get_goals, fleet, 0), CCells{cells[1]});
  expected.hold(3);
  ok(wayfield_fleet_hold(fleet, 3, 1));
  std::size_t arrivals = 0;
  for (int tick = 0; tick < 15; ++tick) {
    ok(wayfield_fleet_tick(fleet, kInfinity, kInfinity));
    EXPECT_EQ(cells_of(fleet, "cells"), c_cells(grid, expected.tick()));
    arrivals += numbers_of(fleet, "arrived").size();
  }
  EXPECT_EQ(arrivals, 3);
  ok(wayfield_fleet_remove_agent(fleet, 1));
  EXPECT_EQ(cells_of(fleet, "cells")[1], (wayfield_cell{-1, -1, -1}));
}

}  // namespace
}  // namespace wayfield::test
