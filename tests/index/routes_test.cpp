// Routes found with an index, against the plain Dijkstra.

#include <gtest/gtest.h>

#include "base/access.hpp"
#include "engine/verify.hpp"
#include "index/index_data.hpp"

namespace wayfield::test {
namespace {

/// Only small maps are quick to check, and on those every node has a label unless some are removed.
Index with_few_labels(const Index& index, Random& random) {
  const detail::IndexData& whole = *detail::Access::inside(index);
  if (!whole.hierarchy) return index;
  detail::HierarchyPlan plan = whole.hierarchy->plan;
  plan.first_hub.resize(std::size_t(random.between(1, int(plan.first_hub.size()))));
  plan.onward.resize(2 * std::size_t{plan.first_hub.back()});
  const auto data = std::make_shared<detail::IndexData>(whole.model);
  data->hierarchy = detail::Hierarchy::restore(*data->model, std::move(plan));
  return detail::Access::wrap<Index>(data);
}

/// Breadth-first search, where it is the quickest, has no use for an estimate; nor has a route
/// that needs no search, or one that jumps across the cheapest ground of a map of costs.
bool used_any_index_that_helps(const Route& route, const Grid& grid) {
  return route.algorithm == Algorithm::index || route.algorithm == Algorithm::bfs ||
         route.expanded == 0 || (route.algorithm == Algorithm::jps && grid.has_costs());
}

void check_routes(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    const Index index(grid, rules);
    Pathfinder finder(random.chance(0.5) ? index : with_few_labels(index, random));

    const Cell start = random.pick(standing);
    const auto costs = reference.field({&start, 1});
    for (int round = 0; round < 100; ++round) {
      const Cell goal = random.pick(standing);
      const Route route = finder.route(start, goal);
      ASSERT_TRUE(index.bytes() == 0 || used_any_index_that_helps(route, grid));
      ASSERT_PRED2(same_cost, route.cost, costs[reference.index(goal)]) << start << " to " << goal;
      if (!route) continue;
      ASSERT_PRED2(same_cost, reference.path_cost(route), route.cost);
      ASSERT_EQ(route.path.back(), goal);
    }
    for (int round = 0; round < 3; ++round) {
      const Query query{random.some(standing, 3), random.some(standing, 3)};
      verify_route(reference, query, finder.route(query));
    }
  });
}

constexpr unsigned kAllButTurns = kEverything & ~kTurns;

TEST(IndexedRoutes, OnWalls) { check_routes(600, kWalls); }
TEST(IndexedRoutes, OnLargeWalls) { check_routes(8, kLarge); }
TEST(IndexedRoutes, OnWallsWithLandmarks) {
  for_each_seed(150, [](Random& random) {
    const auto [grid, rules] = random_world(random, kWalls);
    const auto data = std::make_shared<detail::IndexData>(
        std::make_shared<detail::Model>(detail::Access::inside(grid), rules));
    const Work work;
    detail::Effort effort(work);
    data->landmarks = detail::Landmarks::build(*data->model, effort);
    Pathfinder finder(detail::Access::wrap<Index>(data));
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    for (int round = 0; round < 6; ++round) {
      const Query query{random.some(standing, 2), random.some(standing, 2)};
      verify_route(reference, query, finder.route(query));
    }
  });
}
TEST(IndexedRoutes, OnCosts) { check_routes(80, kCosts); }
TEST(IndexedRoutes, OnLargeTerrain) { check_routes(10, kLarge | kCosts | kHeights | kTerrain); }
TEST(IndexedRoutes, OnHeights) { check_routes(80, kHeights); }
TEST(IndexedRoutes, OnTerrain) { check_routes(120, kTerrain | kHeights | kCosts | kAnalysis); }
TEST(IndexedRoutes, WithBodies) { check_routes(80, kBodies); }
TEST(IndexedRoutes, UnderAnyRules) { check_routes(120, kAllButTurns); }
TEST(IndexedRoutes, OnWallsOfAnyShape) { check_routes(200, kShapes); }
TEST(IndexedRoutes, OnLargeWallsOfSeveralShapes) { check_routes(6, kLarge | kFastShapes); }
TEST(IndexedRoutes, OnTerrainOfAnyShape) {
  check_routes(100, kShapes | kTerrain | kHeights | kCosts | kAnalysis);
}
TEST(IndexedRoutes, OnEachInstructionSet) {
  for_each_isa([] { check_routes(40, kCosts | kHeights); });
}

TEST(IndexedRoutes, MeetEveryKindOfGoal) {
  for_each_seed(300, [](Random& random) {
    const auto [grid, rules] = random_world(random, random.chance(0.5) ? 0 : kAllButTurns);
    Query query{{random.cell(grid)}, {random.cell(grid)}};
    const double unit = grid.cell_size().x;
    query.closest = random.chance(0.4);
    if (random.chance(0.3)) query.within = 2.5 * unit;
    if (random.chance(0.5)) query.snap = 2.5 * unit;
    if (random.chance(0.3)) query.max_cost = 17.77 * unit;
    if (random.chance(0.3)) query.via = {random.cell(grid)};
    if (random.chance(0.3)) query.blocked = {random.cell(grid), random.cell(grid)};
    verify_route(Reference(grid, rules, query.blocked), query,
                 Pathfinder(Index(grid, rules)).route(query));
  });
}

TEST(IndexedRoutes, AreTheSameInCopiesBatchesAndSlicesWhateverWasAskedBefore) {
  for_each_seed(60, [](Random& random) {
    const auto [grid, rules] = random_world(random, random.chance(0.5) ? 0 : kAllButTurns);
    const auto standing = Reference(grid, rules).standing_cells();
    const Index index = with_few_labels(Index(grid, rules), random);
    std::vector<Query> queries(12);
    for (Query& query : queries) query = {random.some(standing, 2), random.some(standing, 2)};
    const Pathfinder original(index);
    const auto routes = Pathfinder(original).routes(queries, {.threads = 3});
    for (std::size_t i = 0; i < queries.size(); ++i) {
      Search search(original, queries[i]);
      while (!search.advance(1)) {
      }
      EXPECT_TRUE(used_any_index_that_helps(routes[i], grid));
      EXPECT_EQ(search.route().path, routes[i].path);
      EXPECT_EQ(search.route().expanded, routes[i].expanded);
    }
  });
}

TEST(IndexedRoutes, CrossOpenGroundWithAtMostOneTurn) {
  Grid grid(40, 31);
  for (int x = 0; x < 40; x += 3) grid.set_blocked(Cell{x, 30}, true);
  for_each_seed(100, [&](Random& random) {
    const auto anywhere = [&] { return Cell{random.between(0, 39), random.between(0, 29)}; };
    Pathfinder finder(Index(grid, {.moves = random.pick({4, 8, 16})}));
    Query query{{anywhere()}, {anywhere()}};
    if (random.chance(0.5)) query.goals.push_back(anywhere());
    const Route route = finder.route(query);
    ASSERT_TRUE(route);
    EXPECT_LE(turns(route.path), 1);
  });
}

TEST(IndexedRoutes, StayRightWhenTheHierarchysStampsRunOut) {
  // They last for 2^31 queries divided by the number of cells.
  Grid grid(2048, 2048);
  grid.set_blocked({10, 0, 1, 20}, true);
  Pathfinder finder(Index(grid, {.moves = 4}));
  for (int round = 0; round < 1100; ++round) {
    const int y = round % 19;
    ASSERT_EQ(finder.route({9, y}, {11, 0}).cost, 42 - y) << round;
  }
}

TEST(IndexedRoutes, LeaveNamedAlgorithmsAsTheyAre) {
  const Grid grid = grid_of({".2#..", "..#..", "....."});
  Pathfinder finder{Index(grid)};
  const Query query{{{0, 0}}, {{4, 0}}, Algorithm::astar};
  EXPECT_EQ(finder.route(query).algorithm, Algorithm::astar);
  EXPECT_EQ(finder.route(query).expanded, Pathfinder(grid).route(query).expanded);
  EXPECT_EQ(finder.route({{{0, 0}}, {{4, 0}}, Algorithm::index}).status, Status::invalid_query);
}

TEST(IndexedRoutes, NameTheIndexOnlyIfTheyUsedIt) {
  for (const int moves : {8, 16}) {
    Pathfinder finder(Index(grid_of({"..#..", "....."}), {.moves = moves}));
    EXPECT_EQ(finder.route({0, 0}, {4, 0}).algorithm, Algorithm::index);
    EXPECT_NE(finder.route({0, 1}, {4, 1}).algorithm, Algorithm::index) << "open ground";
    EXPECT_NE(finder.route({0, 0}, {2, 0}).algorithm, Algorithm::index) << "a blocked goal";
  }
}

}  // namespace
}  // namespace wayfield::test
