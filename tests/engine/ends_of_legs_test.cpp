// Where routes at any angle begin and end, when that is not simply where they were asked to.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

TEST(EndsOfLegs, SnapAndClosestMeasureFromTheEndsOwnPoint) {
  for_each_seed(200, [](Random& random) {
    Grid grid(9, 7);
    for (int walls = 0; walls < 25; ++walls) grid.set_blocked(random.cell(grid), true);
    if (random.chance(0.3)) grid.set_cost({0, 0}, 2);
    const Cell wall = random.cell(grid);
    const Cell open = random.cell(grid);
    grid.set_blocked(open, false);
    grid.set_blocked(wall, true);
    if (wall == open) return;
    const Point offset{random.between(-7, 7) / 16.0, random.between(-7, 7) / 16.0};
    const auto gap = [&](Cell cell) {
      return std::hypot(wall.x + offset.x - cell.x, wall.y + offset.y - cell.y);
    };
    const Reference steps(grid, {});
    const auto costs = steps.field({&open, 1});
    double nearest = kInfinity;
    double nearest_in_reach = kInfinity;
    for (const Cell cell : steps.standing_cells()) {
      nearest = std::min(nearest, gap(cell));
      if (costs[steps.index(cell)] == kInfinity) continue;
      nearest_in_reach = std::min(nearest_in_reach, gap(cell));
    }

    Pathfinder finder(grid, {.moves = kAnyAngle});
    const Route closest = finder.route({.starts = {open},
                                        .goals = {wall},
                                        .max_cost = random.pick({kInfinity, 1e3}),
                                        .closest = true,
                                        .goal_offsets = {offset}});
    ASSERT_EQ(closest.status, Status::closest);
    EXPECT_DOUBLE_EQ(gap(closest.path.back()), nearest_in_reach);

    Query query{.starts = {wall}, .goals = {open}, .start_offsets = {offset}};
    query.snap = nearest + 1e-6;
    EXPECT_EQ(finder.route(query).status,
              nearest == nearest_in_reach ? Status::found : Status::unreachable);
    query.snap = nearest - 1e-3;
    EXPECT_EQ(finder.route(query).status, Status::start_blocked);
  });
}

TEST(EndsOfLegs, ClosestAlwaysFindsACellWithinTheLimit) {
  Grid grid(24, 24);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      grid.set_height({x, y}, 2 * std::sin(x / 5.0) * std::cos(y / 7.0));
    }
  }
  Pathfinder finder(grid, {.moves = kAnyAngle, .walk = Walk::tobler});
  for (int step = 0; step < 20; ++step) {
    const double limit = 0.63 + step;
    const Route route =
        finder.route({.starts = {{1, 1}}, .goals = {{23, 22}}, .max_cost = limit, .closest = true});
    ASSERT_EQ(route.status, Status::closest) << limit;
    EXPECT_LE(route.cost, limit);
    EXPECT_GT(route.cost, limit - 2.5);
  }
}

TEST(EndsOfLegs, ClosestStopsADiscOnCostsAtAGapInAFence) {
  Grid grid(12, 9);
  grid.set_cost({0, 0}, 2);
  for (int y = 0; y < grid.height(); ++y) {
    if (y != 4) grid.add_fence({{5, y}, {6, y}});
  }
  Pathfinder finder(grid, {.moves = kAnyAngle, .radius = 0.6});
  const Route route = finder.route({.starts = {{2, 4}}, .goals = {{10, 4}}, .closest = true});
  ASSERT_EQ(route.status, Status::closest);
  EXPECT_EQ(route.path.back(), (Cell{5, 4}));
}

TEST(EndsOfLegs, SightIsRefusedOffACentre) {
  Pathfinder finder(Grid(9, 9), {.moves = kAnyAngle});
  Query query{.starts = {{0, 0}}, .goals = {{4, 4}}, .within = 2, .in_sight = true};
  query.goal_offsets = {{0, 0}};
  EXPECT_EQ(finder.route(query).status, Status::found);
  query.goal_offsets = {{0.25, 0}};
  EXPECT_EQ(finder.route(query).status, Status::unsupported);
  EXPECT_EQ(
      finder.field_to({.places = {{4, 4}}, .in_sight = true, .offsets = {{0, 0.25}}}).status(),
      Status::unsupported);
}

}  // namespace
}  // namespace wayfield::test
