#include <gtest/gtest.h>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

TEST(Sight, AgreesWithGeometry) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, kBodies);
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 20; ++round) {
      const Cell from = random.pick(standing);
      const Cell to = random.cell(grid);
      ASSERT_EQ(finder.line_of_sight(from, to), leg_cost(reference, from, to) < kInfinity)
          << from << " to " << to;
    }
  });
}

TEST(Sight, SmoothingLeavesNoLegDearerAndNoWaypointToDrop) {
  int routes = 0;
  int shortened = 0;
  for_each_seed(400, [&](Random& random) {
    const auto [grid, rules] = random_world(random, random.chance(0.5) ? kWalls : kCosts);
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    Pathfinder finder(grid, rules);
    const Query query{
        .starts = {random.pick(standing)}, .goals = {random.pick(standing)}, .smooth = true};
    const Route route = finder.route(query);
    if (!route) return;
    EXPECT_EQ(route.path, finder.route(route.path.front(), route.path.back()).path);
    verify_waypoints(reference, query, route);
    ++routes;
    shortened += int(int(route.waypoints.size()) < turns(route.path) + 2);
  });
  EXPECT_GT(shortened, routes / 6);
}

TEST(Sight, StraightensADiagonalWhereRowsDiffer) {
  for (const double growth : {0.01, -0.01}) {
    Layers layers{30, 30};
    for (int y = 0; y < 30; ++y) layers.cell_sizes.push_back({71 + growth * y, 92});
    const Route route =
        Pathfinder(Grid(layers)).route({.starts = {{0, 0}}, .goals = {{29, 29}}, .smooth = true});
    EXPECT_EQ(route.waypoints, (std::vector<Cell>{{0, 0}, {29, 29}}));
  }
}

TEST(Sight, KeepsPlacesToPassAndRespectsCliffs) {
  Grid grid(9, 3);
  Pathfinder finder(grid, {.max_climb = 1});
  const Query query{.starts = {{0, 0}}, .goals = {{8, 0}}, .via = {{4, 1}}, .smooth = true};
  EXPECT_EQ(finder.route(query).waypoints, (std::vector<Cell>{{0, 0}, {4, 1}, {8, 0}}));
  grid.set_height({5, 0, 4, 3}, 3);
  EXPECT_FALSE(finder.line_of_sight({0, 0}, {8, 2}));
  EXPECT_TRUE(finder.line_of_sight({8, 2}, {0, 0}));
  EXPECT_EQ(Pathfinder(grid, {.walk = Walk::tobler}).route(query).status, Status::unsupported);
}

}  // namespace
}  // namespace wayfield::test
