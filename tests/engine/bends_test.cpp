// Jump point search with 16 moves, and with a turn cost.

#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Posts and short walls at all angles, with enough room between them for long runs.
Grid yard(Random& random, int width, int height) {
  Grid grid(width, height);
  const int walls = random.between(1, 1 + width * height / random.pick({6, 20, 60}));
  const int longest = random.pick({1, 4, 12});
  for (int wall = 0; wall < walls; ++wall) {
    const Cell step{random.between(-1, 1), random.between(-1, 1)};
    Cell cell = random.cell(grid);
    for (int left = random.between(1, longest); left > 0 && grid.contains(cell); --left) {
      grid.set_blocked(cell, true);
      cell = {cell.x + step.x, cell.y + step.y};
    }
  }
  grid.set_blocked({0, 0, 2, 2}, false);
  return grid;
}

Rules bending_rules(Random& random) {
  Rules rules{.moves = random.pick({4, 8, 8, 8, 16, 16})};
  if (rules.moves != 4) {
    rules.cut_corners = random.pick({CutCorners::never, CutCorners::one, CutCorners::always});
  }
  if (rules.moves == 8 && random.chance(0.2)) rules.diagonal_cost = random.pick({1.1, 1.5, 2.0});
  if (rules.moves != 16) rules.turn_cost = random.pick({0.01, 0.5, 1.0, 2.0, 5.0, 1000.0});
  if (random.chance(0.1)) rules.agent_size = 2;
  return rules;
}

TEST(Bends, AgreeWithAFieldBetweenEditsAndInSlices) {
  int jumped = 0;
  int handed_over = 0;
  for_each_seed(60, [&](Random& random) {
    const int longer = random.pick({12, 24, 70, 140});
    const int shorter = random.between(2, 20);
    Grid grid = random.chance(0.5) ? yard(random, longer, shorter) : yard(random, shorter, longer);
    const Rules rules = bending_rules(random);
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 2; ++round) {
      const Reference reference(grid, rules);
      const auto& standing = reference.standing_cells();
      if (standing.empty()) return;
      const Cell start = random.pick(standing);
      const auto costs = reference.field({&start, 1});
      for (int trip = 0; trip < 60; ++trip) {
        const Query query{{start}, {random.pick(standing)}};
        const Route route = finder.route(query);
        ASSERT_PRED2(same_cost, route.cost, costs[reference.index(query.goals[0])])
            << start << " to " << query.goals[0];
        if (!route || trip % 8 != 0) continue;
        ++(route.algorithm == Algorithm::jps ? jumped : handed_over);
        ASSERT_PRED2(same_cost, reference.path_cost(route), route.cost);
        Search search(finder, query);
        while (!search.advance(3)) {
        }
        ASSERT_EQ(search.route().path, route.path);
      }
      for (int edit = 0; edit < 4; ++edit) {
        const Cell cell = random.cell(grid);
        grid.set_blocked(cell, !grid.blocked(cell));
      }
    }
  });
  EXPECT_GT(jumped, handed_over);
}

TEST(Bends, ServeEveryKindOfQuery) {
  for_each_seed(150, [](Random& random) {
    const Grid grid = yard(random, random.between(2, 16), random.between(2, 16));
    const Rules rules = bending_rules(random);
    const Reference reference(grid, rules);
    Pathfinder finder(grid, rules);
    for (const unsigned options : {unsigned{kVia}, unsigned{kAnyOptions}}) {
      Query query = random_query(random, reference, options);
      query.algorithm = Algorithm::automatic;
      verify_route(reference_for(grid, rules, query), query, finder.route(query));
    }
  });
}

TEST(Bends, MayTakeOneStraightStepBesideAVia) {
  const Grid grid(8, 8);
  const Rules rules{.turn_cost = 12};
  const Reference reference(grid, rules);
  Pathfinder finder(grid, rules);
  for (const Query& query :
       {Query{.starts = {{3, 6}}, .goals = {{5, 6}}, .via = {{4, 5}, {3, 1}}},
        Query{.starts = {{0, 2}}, .goals = {{1, 1}}, .via = {{1, 1}, {5, 4}}},
        Query{.starts = {{0, 0}}, .goals = {{3, 0}}, .via = {{3, 3}, {2, 1}}}}) {
    verify_route(reference, query, finder.route(query));
    const Query back{
        .starts = query.goals, .goals = query.starts, .via = {query.via[1], query.via[0]}};
    verify_route(reference, back, finder.route(back));
  }
}

TEST(Bends, GoRoundCellsThatAreBlockedForOneQuery) {
  for_each_seed(25, [](Random& random) {
    Grid grid = yard(random, 70, 20);
    const Rules rules = bending_rules(random);
    Pathfinder finder(grid, rules);
    for (int trip = 0; trip < 12; ++trip) {
      Query query{{random.cell(grid)}, {random.cell(grid)}};
      const Route free = finder.route(query);
      if (!free) continue;
      query.blocked = random.some(free.path, 2);
      const Route route = finder.route(query);
      query.algorithm = Algorithm::dijkstra;
      ASSERT_PRED2(same_cost, route.cost, finder.route(query).cost);
      if (trip == 6) verify_route(reference_for(grid, rules, query), query, route);
      if (random.chance(0.3)) grid.set_blocked(random.pick(free.path), true);
    }
  });
}

TEST(Bends, ExpandFewCellsRoundOneWall) {
  Grid grid(300, 300);
  grid.set_blocked({150, 20, 5, 260}, true);
  for (const Rules& rules : {Rules{.moves = 16}, Rules{.turn_cost = 2}}) {
    Pathfinder finder(grid, rules);
    const Route jumped = finder.route({10, 140}, {290, 170});
    const Route stepped = finder.route({{{10, 140}}, {{290, 170}}, Algorithm::astar});
    EXPECT_PRED2(same_cost, jumped.cost, stepped.cost);
    EXPECT_LT(jumped.expanded * 50, stepped.expanded);
    const Route hindered =
        finder.route({.starts = {{10, 140}}, .goals = {{290, 170}}, .blocked = {jumped.path[20]}});
    EXPECT_LT(hindered.expanded * 25, stepped.expanded);
  }
}

TEST(Bends, LeaveScatteredWallsAndVastTurnCostsToTheGeneralSearch) {
  for_each_seed(4, [](Random& random) {
    Grid grid(70, 70);
    for (int post = 0; post < 900; ++post) grid.set_blocked(random.cell(grid), true);
    grid.set_blocked({0, 0, 3, 3}, false);
    grid.set_blocked({67, 67, 3, 3}, false);
    for (const double turn_cost : {3.0, 4e8, 1e15}) {
      const Rules rules{.turn_cost = turn_cost};
      const Query query{{{0, 0}}, {{69, 69}, {68, 69}}};
      verify_route(Reference(grid, rules), query, Pathfinder(grid, rules).route(query));
    }
  });
}

}  // namespace
}  // namespace wayfield::test
