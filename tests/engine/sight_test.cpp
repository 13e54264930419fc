#include <gtest/gtest.h>

#include <array>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

void check_sight(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const auto standing = Reference(grid, rules).standing_cells();
    const auto blocked = random.chance(0.3) ? random.some(standing, 3) : std::vector<Cell>{};
    const Reference reference(grid, rules, blocked);
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 30; ++round) {
      const Cell from = random.pick(standing);
      const Cell near = plus(from, {random.between(-4, 4), random.between(-4, 4)});
      const Cell to =
          reference.stands(near) ? reference.geometry().wrapped(near) : random.cell(grid);
      const auto [least, most] = leg_cost(reference, from, to);
      const bool seen = finder.line_of_sight(from, to, blocked);
      ASSERT_EQ(seen, (seen ? least : most) < kInfinity) << from << " to " << to;
      const std::array leg{from, to};
      verify_first_blocked(reference, {.path = {from, to}}, finder.first_blocked(leg, blocked));
    }
  });
}

TEST(Sight, AgreesWithGeometry) { check_sight(200, kBodies); }
TEST(Sight, AgreesWithGeometryOnAnyShape) { check_sight(300, kShapes & ~kLeaps); }
TEST(Sight, AgreesWithGeometryForBodiesOnAnyShape) {
  check_sight(200, kBodies | (kShapes & ~kLeaps));
}

TEST(Sight, AgreesWithGeometryInVolumes) {
  check_sight(100, kVolume | kBodies | kHeights | kFences | kOneWay | kOrNoShape);
}

void check_smoothing(int seeds, unsigned shapes) {
  int routes = 0;
  int shortened = 0;
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, shapes | random.pick({kWalls, kCosts}));
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    Pathfinder finder(grid, rules);
    const Query query{
        .starts = {random.pick(standing)}, .goals = {random.pick(standing)}, .smooth = true};
    const Route route = finder.route(query);
    if (!route) return;
    EXPECT_EQ(route.path, finder.route(route.path.front(), route.path.back()).path);
    verify_waypoints(reference, query, route);
    EXPECT_EQ(finder.first_blocked(route.waypoints), std::nullopt);
    ++routes;
    shortened += int(int(route.waypoints.size()) < turns(route.path) + 2);
  });
  EXPECT_GT(shortened, routes / 6);
}

TEST(Sight, SmoothingLeavesNoLegDearerAndNoWaypointToDrop) { check_smoothing(400, kWalls); }
TEST(Sight, SmoothingKeepsToFencesLeapsAndLinksOnAnyLattice) { check_smoothing(600, kShapes); }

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
