// The search by waves, on hills large enough for `auto` to choose it.

#include <gtest/gtest.h>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

TEST(Waves, AgreeWithAFieldBetweenEditsAndInSlices) {
  for_each_isa([] {
    for_each_seed(12, [](Random& random) {
      auto [grid, rules] = random_world(random, kHills);
      Pathfinder finder(grid, rules);
      for (int round = 0; round < 2; ++round) {
        const Reference reference(grid, rules);
        const auto& standing = reference.standing_cells();
        const Cell start = random.pick(standing);
        const auto costs = reference.field({&start, 1});
        for (int trip = 0; trip < 40; ++trip) {
          Query query{{start}, {trip == 0 ? start : random.pick(standing)}};
          query.max_cost = random.pick({kInfinity, kInfinity, 100.0});
          const double cost = costs[reference.index(query.goals[0])];
          const Route route = finder.route(query);
          ASSERT_EQ(route.cost, cost <= query.max_cost ? cost : kInfinity)
              << start << " to " << query.goals[0];
          if (!route) continue;
          ASSERT_EQ(route.path.front(), start);
          ASSERT_EQ(route.path.back(), query.goals[0]);
          ASSERT_EQ(reference.path_cost(route), cost);
          if (trip % 8 != 1) continue;
          Search search(finder, query);
          while (!search.advance(100)) {
          }
          ASSERT_EQ(search.route().path, route.path);
        }
        const Cell corner = random.cell(grid);
        grid.set_height({corner.x, corner.y, 70, 3}, 5);
        grid.set_blocked({corner.x, 0, 2, corner.y}, true);
      }
    });
  });
}

}  // namespace
}  // namespace wayfield::test
