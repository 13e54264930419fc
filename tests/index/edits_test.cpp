// Routes with an index on a grid that has been edited since, against the plain Dijkstra.

#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Returns the share of the searches that used the index.
double check_edited_routes(int seeds, unsigned features, unsigned edited) {
  int searched = 0;
  int indexed = 0;
  for_each_seed(seeds, [&](Random& random) {
    auto [grid, rules] = random_world(random, features);
    Pathfinder finder(Index(grid, rules));
    for (int round = 0; round < 4; ++round) {
      for (int edits = random.pick({1, 1, 2, 5}); edits > 0; --edits) {
        random_edit(random, grid, edited);
      }
      const Reference reference(grid, rules);
      const auto& standing = reference.standing_cells();
      if (standing.empty()) return;
      const Cell start = random.pick(standing);
      const auto costs = reference.field({&start, 1});
      for (int tries = 0; tries < 20; ++tries) {
        const Cell goal = random.pick(standing);
        const Route route = finder.route(start, goal);
        searched += route.expanded != 0 ? 1 : 0;
        indexed += route.algorithm == Algorithm::index ? 1 : 0;
        ASSERT_PRED2(same_cost, route.cost, costs[reference.index(goal)]) << start << goal;
        if (!route) continue;
        ASSERT_PRED2(same_cost, reference.path_cost(route), route.cost);
      }
      const Query query{random.some(standing, 3), random.some(standing, 3)};
      verify_route(reference, query, finder.route(query));
    }
  });
  return double(indexed) / searched;
}

TEST(EditedIndex, OnWalls) { EXPECT_GT(check_edited_routes(300, kWalls, kWalls), 0.3); }
TEST(EditedIndex, OnCosts) { EXPECT_GT(check_edited_routes(80, kCosts, kCosts), 0.3); }
TEST(EditedIndex, OnLargeCosts) { EXPECT_GT(check_edited_routes(3, kLarge | kCosts, kCosts), 0.1); }
TEST(EditedIndex, UnderAnyRulesAndEdits) {
  EXPECT_GT(check_edited_routes(150, kEverything & ~kTurns, kEverything), 0.2);
}

/// A wall parts it down to the last rows.
Grid parted_grid(bool costs) {
  Random random(3);
  std::vector<double> layer(std::size_t{160} * 120, 2);
  for (double& cost : layer) cost += costs ? random.between(0, 4) : 0;
  Grid grid({.width = 160, .height = 120, .costs = layer});
  grid.set_blocked({80, 0, 1, 100}, true);
  grid.set_blocked({10, 2, 2, 2}, true);
  return grid;
}

TEST(EditedIndex, GoesOnHelpingWhereEditsAreOutOfTheWay) {
  for (const bool costs : {false, true}) {
    Grid grid = parted_grid(costs);
    const Index index(grid);
    Pathfinder finder(index);
    const Query query{{{70, 60}}, {{90, 60}}};
    const Route before = finder.route(query);
    EXPECT_FALSE(index.outdated());

    grid.set_blocked({140, 10, 6, 6}, true);
    grid.set_blocked(Cell{10, 2}, false);
    EXPECT_TRUE(index.outdated());
    EXPECT_EQ(finder.route(query).algorithm, Algorithm::index);
    const Route after = finder.route(query);
    EXPECT_PRED2(same_cost, after.cost, before.cost);
    EXPECT_LT(after.expanded, costs ? Pathfinder(grid).route(query).expanded / 2 : 20);
  }
}

TEST(EditedIndex, FindsAnOpenedDoorAndForgetsItOnceItIsShut) {
  for (const bool costs : {false, true}) {
    Grid grid = parted_grid(costs);
    Pathfinder finder{Index(grid)};
    const Query query{{{70, 20}}, {{90, 60}}};
    const Route before = finder.route(query);

    grid.set_blocked(Cell{80, 10}, false);
    verify_route(Reference(grid, {}), query, finder.route(query));
    grid.set_blocked(Cell{80, 10}, true);
    EXPECT_EQ(finder.route(query).path, before.path);
    EXPECT_EQ(finder.route(query).expanded, before.expanded);
  }
}

TEST(EditedIndex, LooksAtMoreEditsThanTheGridRemembersInSlices) {
  Grid grid = parted_grid(true);
  const Pathfinder finder{Index(grid)};
  grid.set_blocked(Cell{80, 10}, false);
  for (int edit = 0; edit < 1000; ++edit) grid.set_blocked(Cell{0, 119}, edit % 2 == 0);
  const Query query{{{70, 20}}, {{90, 20}}};
  Search search(finder, query);
  int slices = 0;
  while (!search.advance(1000)) ++slices;
  EXPECT_GE(slices, 160 * 120 / 1100);
  verify_route(Reference(grid, {}), query, search.route());
}

TEST(EditedIndex, IsSharedByThreads) {
  Grid grid = parted_grid(true);
  Pathfinder finder{Index(grid)};
  grid.set_cost({20, 20, 50, 50}, 1);
  const Query query{{{5, 20}}, {{90, 20}}};
  const Route alone = Pathfinder(grid).route(query);
  for (const Route& route : finder.routes(std::vector(6, query), {.threads = 3})) {
    EXPECT_PRED2(same_cost, route.cost, alone.cost);
  }
}

}  // namespace
}  // namespace wayfield::test
