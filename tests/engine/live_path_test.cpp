#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

void check_live_paths(int seeds, unsigned features, unsigned edited) {
  for_each_seed(seeds, [&](Random& random) {
    auto [grid, rules] = random_world(random, features);
    Pathfinder finder(grid, rules);
    const unsigned options = random.pick({kSmooth, kVia});
    const Route route = finder.route(random_query(random, Reference(grid, rules), options));
    LivePath path(finder, route.waypoints.empty() ? route.path : route.waypoints);
    std::size_t from = 0;
    for (int frame = 0; frame < 30; ++frame) {
      if (random.chance(0.7)) random_edit(random, grid, edited);
      from =
          random.chance(0.05) ? 0 : std::min(from + random.pick({0U, 1U, 5U}), path.cells().size());
      auto expected = finder.first_blocked(path.cells().subspan(from));
      if (expected) *expected += from;
      ASSERT_EQ(path.first_blocked(from), expected) << "in frame " << frame;
    }
  });
}

TEST(LivePath, AgreesWithAFullCheckOnWalls) { check_live_paths(100, kLarge | kBodies, kWalls); }
TEST(LivePath, AgreesWithAFullCheckOnAnything) { check_live_paths(500, kAnywhere, kAnywhere); }

TEST(LivePath, ChecksTheLegsOfASmoothedRoute) {
  Grid grid(200, 41);
  Pathfinder finder(grid);
  Route route = finder.route({.starts = {{0, 0}}, .goals = {{199, 40}}, .smooth = true});
  ASSERT_EQ(route.waypoints.size(), 2U);
  // The steps are fixed here, so that they keep far from the middle of the leg.
  for (int x = 0; x < 200; ++x) route.path[x] = {x, std::min(x, 40)};
  LivePath path(finder, route);
  EXPECT_EQ(path.first_blocked(), std::nullopt);
  EXPECT_EQ(finder.first_blocked(route, std::array{Cell{100, 20}}), 1U);
  grid.set_blocked(Cell{100, 20}, true);
  EXPECT_EQ(finder.first_blocked(route.path), std::nullopt);
  EXPECT_EQ(finder.first_blocked(route), 1U);
  EXPECT_EQ(path.first_blocked(70), 71U);
  EXPECT_EQ(path.first_blocked(199), std::nullopt);
}

TEST(LivePath, ASmoothedRouteIsOpenOnlyWhileItsStepsAndItsLegsAre) {
  for_each_seed(150, [&](Random& random) {
    auto [grid, rules] = random_world(random, random.pick<unsigned>({kLarge | kBodies, kAnywhere}));
    Pathfinder finder(grid, rules);
    Query query = random_query(random, Reference(grid, rules), random.pick({kSmooth, kVia}));
    query.smooth = true;
    const Route route = finder.route(query);
    LivePath path(finder, route);
    ASSERT_EQ(path.first_blocked(), std::nullopt);
    std::size_t from = 0;
    for (int frame = 0; route && frame < 20; ++frame) {
      random_edit(random, grid, kWalls);
      ASSERT_EQ(finder.first_blocked(route).has_value(),
                finder.first_blocked(route.path) || finder.first_blocked(route.waypoints));
      from = std::min(from + random.pick({0U, 1U, 5U}), route.steps());
      ASSERT_EQ(path.first_blocked(from), LivePath(finder, route).first_blocked(from));
    }
  });
}

TEST(LivePath, ForgetsATurnThatTheUnitHasLeftBehind) {
  const Pathfinder finder(grid_of({"111", "111"}), {.max_turn = 45});
  LivePath path(finder, {{0, 0}, {1, 0}, {2, 0}, {2, 1}});
  EXPECT_EQ(path.first_blocked(), 3U);
  EXPECT_EQ(path.first_blocked(1), 3U);
  EXPECT_EQ(path.first_blocked(2), std::nullopt);
}

TEST(LivePath, SeesWhatWasBlockedBeforeItWasMadeAndCellsOutsideTheGrid) {
  const Pathfinder finder(grid_of({"11#1"}));
  LivePath path(finder, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {2'000'000'000, -2'000'000'000}});
  EXPECT_EQ(path.first_blocked(), 2U);
  EXPECT_EQ(path.first_blocked(3), 4U);
  EXPECT_EQ(path.first_blocked(5), std::nullopt);
  EXPECT_EQ(LivePath(finder, {}).first_blocked(), std::nullopt);
}

}  // namespace
}  // namespace wayfield::test
