// What else a query may ask at any angle on costs: matrices, limits, slices and edits.

#include <gtest/gtest.h>

#include <cmath>

#include "engine/formula_grids.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

TEST(TrueQueries, MatricesAgreeHoweverTheyAreFound) {
  const Grid grid = cost_grid([](double x, double y) { return 1 + (x + y) / 300; });
  Pathfinder finder(grid, kTrue);
  const std::vector<Cell> close{{20, 20}, {40, 22}, {25, 41}, {39, 38}};
  const std::vector<Cell> apart{{0, 0}, {60, 5}, {3, 58}, {50, 50}};
  for (const MatrixQuery& query :
       {MatrixQuery{close, close}, MatrixQuery{apart, close}, MatrixQuery{close, {{0, 0}}},
        MatrixQuery{.starts = close, .goals = {{0, 0}}, .goal_offsets = {{0.25, 0.25}}}}) {
    const Matrix matrix = finder.matrix(query);
    EXPECT_FALSE(matrix.exact);
    for (std::size_t at = 0; at < matrix.costs.size(); ++at) {
      const Route route = finder.route({.starts = {query.starts[at / matrix.columns]},
                                        .goals = {query.goals[at % matrix.columns]},
                                        .goal_offsets = query.goal_offsets});
      EXPECT_NEAR(matrix.costs[at], route.cost, route.cost * 1e-3);
    }
  }
}

TEST(TrueQueries, AnEntryOfAMatrixDoesNotDependOnTheOthers) {
  for_each_seed(8, [](Random& random) {
    Grid grid({.width = 24, .height = 24});
    for (int id = 0; id < 24 * 24; ++id) grid.set_cost({id % 24, id / 24}, random.between(1, 10));
    Pathfinder finder(grid, kTrue);
    const Point offset = random.pick<Point>({{}, {0.25, -0.375}});
    MatrixQuery query{{random.cell(grid)}, {random.cell(grid)}};
    query.start_offsets = query.goal_offsets = {offset};
    const double alone = finder.matrix(query).costs[0];
    for (int more = 0; more < 9; ++more) {
      (more < 5 ? query.starts : query.goals).push_back(random.cell(grid));
      (more < 5 ? query.start_offsets : query.goal_offsets).push_back({0.125, 0});
      EXPECT_NEAR(finder.matrix(query).costs[0], alone, alone * 1e-9);
    }
  });
}

TEST(TrueQueries, AMatrixGoesFromSpotToSpot) {
  Grid grid({.width = 20, .height = 20});
  grid.set_cost({19, 19}, 2);
  MatrixQuery query{.starts = {{4, 4}, {4, 4}, {5, 5}, {15, 9}, {0, 12}}};
  query.goals = query.starts;
  query.start_offsets =
      query.goal_offsets = {{0.25, 0.375}, {-0.375, 0}, {}, {0.125, -0.25}, {-0.25, 0.25}};
  query.max_cost = 14;
  const Matrix matrix = Pathfinder(grid, kTrue).matrix(query);
  for (std::size_t at = 0; at < 25; ++at) {
    const auto [from, to] = std::pair{query.starts[at / 5], query.goals[at % 5]};
    const auto [near, far] = std::pair{query.start_offsets[at / 5], query.goal_offsets[at % 5]};
    const double line = std::hypot(to.x + far.x - from.x - near.x, to.y + far.y - from.y - near.y);
    EXPECT_NEAR(std::min(matrix.costs[at], 99.0), line > 14 ? 99 : line, 1e-3) << at;
  }
}

TEST(TrueQueries, APlaceNeedsNoWayToItsOwnCentre) {
  Grid grid({.width = 9, .height = 5});
  for (int id = 0; id < 45; ++id) grid.set_height({id % 9, id / 9}, 10 - id % 9);
  Pathfinder finder(grid, {.moves = kAnyAngle, .max_uphill = 0});
  const Field from = finder.field_from({.places = {{2, 2}}, .offsets = {{0.25, 0}}});
  EXPECT_NEAR(from.cost({8, 2}), 5.75, 1e-9);
  EXPECT_EQ(from.cost({2, 2}), kInfinity);
  EXPECT_EQ(from.route({8, 2}).points, (std::vector<Point>{{2.25, 2}, {8, 2}}));
  const Field bare =
      finder.field_from({.places = {{2, 2}}, .directions = false, .offsets = {{0.25, 0}}});
  EXPECT_EQ(bare.cost({8, 2}), from.cost({8, 2}));
  const Field to = finder.field_to({.places = {{8, 2}}, .offsets = {{-0.25, 0}}});
  EXPECT_NEAR(to.cost({2, 2}), 5.75, 1e-9);
  EXPECT_EQ(to.next({7, 2}), (Cell{8, 2}));
  EXPECT_EQ(to.corner({2, 2}), (Point{7.75, 2}));

  MatrixQuery query{.starts = {{2, 2}}, .goals = {{8, 2}, {2, 2}, {2, 2}}};
  query.start_offsets = {{0.25, 0}};
  query.goal_offsets = {{-0.25, 0}, {0.375, 0}, {0.125, 0}};
  EXPECT_EQ(finder.matrix(query).costs, (std::vector{5.5, 0.125, kInfinity}));

  grid.set_blocked({3, 0, 1, 5}, true);
  EXPECT_EQ(finder.field_from({.places = {{2, 2}}, .offsets = {{0.25, 0}}}).status(),
            Status::unreachable);
}

TEST(TrueQueries, EveryPlaceInACellCounts) {
  Grid grid({.width = 12, .height = 9});
  grid.set_cost({0, 8}, 2);
  Pathfinder finder(grid, kTrue);
  for (const double first : {-0.375, 0.375}) {
    const Field field =
        finder.field_from({.places = {{5, 4}, {5, 4}}, .offsets = {{first, 0}, {-first, 0}}});
    EXPECT_NEAR(field.cost({11, 4}), 5.625, 1e-6);
    EXPECT_NEAR(field.cost({0, 1}), std::hypot(4.625, 3), 1e-3);
    EXPECT_EQ(field.route({11, 4}).points.front(), (Point{5.375, 4}));
    EXPECT_EQ(field.route({0, 1}).points.front(), (Point{4.625, 4}));
    EXPECT_EQ(field.nearest()[4 * 12 + 11], first < 0 ? 1 : 0);
    EXPECT_EQ(field.nearest()[4 * 12], first < 0 ? 0 : 1);
  }
}

TEST(TrueQueries, APlaceLeavesADearCellByItsNearestSide) {
  Grid grid({.width = 9, .height = 9});
  grid.set_cost({4, 4}, 100);
  const Field field =
      Pathfinder(grid, kTrue).field_to({.places = {{4, 4}}, .offsets = {{0.4375, 0.4375}}});
  EXPECT_NEAR(field.cost({5, 5}), (6.25 + 0.5) * std::sqrt(2), 1e-9);
  EXPECT_EQ(field.next({5, 5}), (Cell{4, 4}));
  EXPECT_EQ(field.next({4, 4}), std::nullopt);
}

TEST(TrueQueries, AFieldKeepsItsRoutesAfterEdits) {
  Grid grid = cost_grid([](double, double y) { return y <= 30 ? 1 : 3; });
  Pathfinder finder(grid, kTrue);
  const Field field = finder.field_to({.places = {{5, 10}}, .max_cost = 90});
  const Route before = field.route({40, 40});
  EXPECT_NEAR(before.cost, finder.route({40, 40}, {5, 10}).cost, 1e-3);
  grid.set_cost({0, 20, kSquare, 20}, kInfinity);
  EXPECT_EQ(field.route({40, 40}).points, before.points);
}

TEST(TrueQueries, QueriesKeepTheirOtherOptions) {
  const Grid grid = cost_grid([](double x, double y) {
    return x == 50 || (x == 35 && y == 30) ? kInfinity : 2 * nearly_even(x, y);
  });
  Pathfinder finder(grid, kTrue);
  EXPECT_NEAR(finder.route({.starts = {{0, 5}}, .goals = {{20, 20}}, .within = 5}).cost, 40, 1e-9);
  const Route closest = finder.route({.starts = {kMiddle}, .goals = {{58, 7}}, .closest = true});
  EXPECT_EQ(closest.status, Status::closest);
  EXPECT_NEAR(closest.cost, 2 * std::hypot(19, 23), 1e-9);

  const Field seen = finder.field_from({.places = {kMiddle}, .in_sight = true});
  EXPECT_EQ(seen.cost({40, 30}), kInfinity);
  EXPECT_NEAR(seen.cost({34, 33}), 10, 1e-3);
  EXPECT_EQ(seen.route({34, 33}).points.size(), 2U);
  EXPECT_EQ(
      finder.field_from({.places = {kMiddle}, .max_cost = 0.1, .offsets = {{0.25, 0}}}).status(),
      Status::beyond_max_cost);

  Pathfinder large(cost_grid(nearly_even, 300), kTrue);
  EXPECT_EQ(large.field_from({{kMiddle}}, {1, [](double) { return false; }}).status(),
            Status::cancelled);
  EXPECT_NEAR(large.field_from({.places = {kMiddle}, .max_cost = 6}).cost({33, 34}), 5, 1e-4);
}

TEST(TrueQueries, ASearchStartsAgainAfterAnEdit) {
  Grid grid = cost_grid([](double, double y) { return y <= 30 ? 1 : 3; });
  Pathfinder finder(grid, kTrue);
  Search search(finder, {.starts = {{5, 10}}, .goals = {{55, 50}}});
  for (int x = 10; x < 20; ++x) {
    ASSERT_FALSE(search.advance(20));
    grid.set_cost({x, 20, 1, 5}, 9);
  }
  while (!search.advance(100)) {
  }
  EXPECT_EQ(search.route().points, finder.route({5, 10}, {55, 50}).points);
}

TEST(TrueQueries, APlannerAnswersForTheGridAsItIsAtTheEnd) {
  Grid grid = cost_grid([](double, double y) { return y <= 30 ? 1 : 3; });
  Pathfinder finder(grid, {.moves = kAnyAngle, .walk = Walk::tobler, .max_uphill = 20});
  Planner planner(finder);
  const std::vector<Query> queries{{.starts = {{5, 10}}, .goals = {{25, 40}}},
                                   {.starts = {{30, 35}}, .goals = {{2, 20}}}};
  planner.request(queries[0]);
  ASSERT_FALSE(planner.advance(50));
  planner.request(queries[1], 1);
  ASSERT_FALSE(planner.advance(50));
  // The first heights bring in a layer that the searches under way knew nothing of.
  for (int x = 0; x < 40; ++x) grid.set_height({x, 25}, 0.5);
  while (!planner.advance(100)) {
  }
  const std::vector<Plan> plans = planner.collect();
  ASSERT_EQ(plans.size(), 2U);
  EXPECT_EQ(plans[0].route.points, finder.route(queries[1]).points);
  EXPECT_EQ(plans[1].route.points, finder.route(queries[0]).points);
}

TEST(TrueQueries, AShortRouteStaysShortOnALargeMap) {
  const Grid grid = cost_grid([](double x, double y) { return 2 + std::sin(x * y); }, 400);
  EXPECT_LT(Pathfinder(grid, kTrue).route({200, 200}, {210, 204}).expanded, 10'000U);
}

}  // namespace
}  // namespace wayfield::test
