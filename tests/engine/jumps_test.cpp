// Jump point search on ground that is only mostly alike, and among cells that a query blocks.

#include <gtest/gtest.h>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// A world of walls, with a few patches of other costs.
World patched_world(Random& random, unsigned features, const std::vector<double>& costs) {
  World world = random_world(random, features);
  world.rules.diagonal_cost.reset();
  world.rules.charge = random.pick({Charge::entered, Charge::mean});
  const int side = std::max(1, std::min(world.grid.width(), world.grid.height()) / 6);
  for (int left = random.pick({1, 2, 6}); left > 0; --left) {
    const Cell corner = random.cell(world.grid);
    world.grid.set_cost({corner.x, corner.y, random.between(1, side), random.between(1, side)},
                        random.pick(costs));
  }
  return world;
}

/// Returns how many of the routes were found by jumps.
int check_jumps(Random& random, const Grid& grid, const Rules& rules, int most_blocked) {
  const auto standing = Reference(grid, rules).standing_cells();
  Pathfinder finder(grid, rules);
  std::vector<Cell> blocked =
      most_blocked == 0 ? std::vector<Cell>() : random.some(standing, most_blocked);
  const Cell start = random.pick(standing);
  // One of them is in the way.
  if (const Route free = finder.route(start, random.pick(standing)); free && most_blocked != 0) {
    blocked.push_back(random.pick(free.path));
  }
  const Reference reference(grid, rules, blocked);
  const auto bests = reference.search({&start, 1});
  int jumped = 0;
  for (int round = 0; round < 25; ++round) {
    const Query query{.starts = {start},
                      .goals = random.some(standing, round % 5 == 0 ? 2 : 1),
                      .blocked = blocked};
    Reference::Best best{kInfinity, 0};
    for (const Cell goal : query.goals) best = std::min(best, bests[reference.index(goal)]);
    const Route route = finder.route(query);
    EXPECT_PRED2(same_cost, route.cost, best.first) << start << " to " << query.goals[0];
    if (route) {
      EXPECT_PRED2(same_cost, reference.path_cost(route), best.first);
    }
    jumped += route && route.algorithm == Algorithm::jps ? 1 : 0;
  }
  return jumped;
}

unsigned any_walls(Random& random) {
  return random.pick<unsigned>({kWalls, kLarge, kFastShapes, kFastShapes | kLarge});
}

TEST(Jumps, CrossPatchesOfOtherCosts) {
  int jumped = 0;
  for_each_seed(150, [&](Random& random) {
    const auto [grid, rules] = patched_world(
        random, any_walls(random),
        random.pick<std::vector<double>>({{2}, {1.1, 3, 50}, {0.5, 0.9, 2}, {0, 1e-9, 2}}));
    jumped += check_jumps(random, grid, rules, random.pick({0, 0, 2}));
  });
  EXPECT_GT(jumped, 0);
}

TEST(Jumps, CrossOblongCells) {
  int jumped = 0;
  for_each_seed(100, [&](Random& random) {
    auto [grid, rules] =
        patched_world(random, any_walls(random), random.pick<std::vector<double>>({{1}, {0.5, 3}}));
    if (grid.hex() != Hex::none) return;
    Layers layers = std::move(grid).layers();
    layers.cell_sizes = {random.pick<CellSize>({{1, 1.5}, {30, 20}, {1, 30}, {1, 1.0001}})};
    jumped += check_jumps(random, Grid(std::move(layers)), rules, 0);
  });
  EXPECT_GT(jumped, 0);
}

TEST(Jumps, GoRoundBlockedCells) {
  int jumped = 0;
  for_each_seed(150, [&](Random& random) {
    const auto [grid, rules] = random_world(random, any_walls(random));
    jumped += check_jumps(random, grid, rules, random.pick({1, 3, 100}));
  });
  EXPECT_GT(jumped, 0);
}

TEST(Jumps, FollowEditsOfCosts) {
  for_each_seed(40, [&](Random& random) {
    auto [grid, rules] = patched_world(random, any_walls(random), {0.5, 2});
    if (random.chance(0.3)) rules.keep_away = {1.5, 1};
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 6; ++round) {
      const Cell corner = random.cell(grid);
      const Rect area{corner.x, corner.y, random.pick({1, 3, 500}), random.pick({1, 3, 500})};
      random.chance(0.2) ? grid.set_blocked(corner, true)
                         : grid.set_cost(area, random.pick({0.0, 0.5, 1.0, 1.0, 4.0}));
      const Reference reference(grid, rules);
      if (reference.standing_cells().empty()) return;
      const Query query{random.some(reference.standing_cells(), 1),
                        random.some(reference.standing_cells(), 1)};
      verify_route(reference, query, finder.route(query));
    }
  });
}

TEST(Jumps, TakeTheShorterOfTwoWaysThatAFreeCellMakesEqual) {
  // Straight on costs 40, and so does a bend of two more steps through the free cells.
  Grid grid(41, 30);
  grid.set_cost({20, 1, 2, 1}, 0);
  const Route route = Pathfinder(grid, {.moves = 4}).route({0, 0}, {40, 0});
  EXPECT_EQ(route.algorithm, Algorithm::jps);
  EXPECT_EQ(route.cost, 40);
  EXPECT_EQ(route.steps(), 40U);
}

}  // namespace
}  // namespace wayfield::test
