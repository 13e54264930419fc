#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;

TEST(InSight, AFieldKeepsTheCellsThatAPlaceSees) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnywhere | kSmall);
    if (rules.headroom) return;  // A walker has no sight.
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    FieldQuery query{random.some(plain.standing_cells(), 3), random.pick({kInfinity, 6.0, 200.0})};
    if (random.chance(0.2)) query.blocked = random.some(plain.cells(), 3);
    const bool backward = random.chance(0.5);
    const Field whole = field_of(finder, query, backward);
    query.in_sight = true;
    const Field field = field_of(finder, query, backward);
    ASSERT_EQ(field.status(), whole.status());
    const std::vector<std::int32_t> nearest = field.nearest();
    if (!nearest.empty()) {
      EXPECT_EQ(nearest.size() - std::size_t(std::ranges::count(nearest, -1)), field.reached());
    }
    for (const Cell cell : plain.cells()) {
      const bool seen = std::ranges::any_of(query.places, [&](Cell place) {
        return finder.line_of_sight(backward ? cell : place, backward ? place : cell,
                                    query.blocked);
      });
      ASSERT_EQ(field.cost(cell), seen ? whole.cost(cell) : kInfinity) << "at " << cell;
      ASSERT_EQ(field.route(cell).path, seen ? whole.route(cell).path : std::vector<Cell>{});
    }
  });
}

TEST(InSight, AFieldIsNoLargerThanWhatItSees) {
  const Field field = Pathfinder(grid_of({"....", "###.", "...."}))
                          .field_from({.places = {{0, 0}}, .max_cost = 9, .in_sight = true});
  EXPECT_EQ(field.bounds(), Rect(0, 0, 4, 1));
  EXPECT_THAT(field.costs_in(field.bounds()), ElementsAre(0, 1, 2, 3));
}

TEST(InSight, ARouteEndsAtTheCheapestCellThatSeesItsGoal) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, (kAnywhere & ~kBodies) | kSmall);
    if (rules.headroom) return;  // A walker has no sight.
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    const Cell goal = random.pick(plain.standing_cells());
    const Query query{.starts = {random.pick(plain.standing_cells())},
                      .goals = {goal},
                      .within = grid.cell_size(0).x * random.pick({1.7, 3.3, 11.1}),
                      .in_sight = true};
    const std::vector<double> costs = plain.field(query.starts);
    double least = kInfinity;
    for (const Cell cell : plain.standing_cells()) {
      if (plain.reach(cell, goal) > *query.within || !finder.line_of_sight(cell, goal)) continue;
      least = std::min(least, costs[plain.index(cell)]);
    }
    EXPECT_PRED2(same_cost, finder.route(query).cost, least);
  });
}

TEST(InSight, ATargetMayBeAWallOrAUnit) {
  Pathfinder finder(grid_of({"..#..", "..#..", "....."}), {.moves = 4});
  Query query{.starts = {{0, 0}}, .goals = {{2, 0}}, .within = 4, .in_sight = true};
  EXPECT_EQ(finder.route(query).cost, 0);
  query.goals = query.blocked = {{3, 0}};
  EXPECT_EQ(finder.route(query).path.back(), (Cell{3, 2}));
  query.within.reset();
  EXPECT_EQ(finder.route(query).status, Status::invalid_query);
}

}  // namespace
}  // namespace wayfield::test
