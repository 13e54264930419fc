// The work follows the question, and not the map.

#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

Grid rough_ground(int side) {
  std::vector<float> costs(std::size_t(side) * std::size_t(side));
  for (std::size_t id = 0; id < costs.size(); ++id) costs[id] = float(1 + id * 7919 % 1009 % 4);
  return Grid({.width = side, .height = side, .costs = std::move(costs)});
}

TEST(LocalQuestions, AboutAGoalThatIsShutInNeedNoFlood) {
  Grid grid = rough_ground(400);
  grid.set_blocked({197, 197, 7, 7}, true);
  grid.set_blocked({198, 198, 5, 5}, false);
  grid.set_blocked({100, 100}, true);
  for (const Cell side : grid.neighbours({300, 300})) grid.add_fence({{300, 300}, side});
  Pathfinder finder(grid);
  const Reference reference(grid, {});
  for (const Cell goal : {Cell{200, 200}, Cell{100, 100}, Cell{300, 300}}) {
    for (const bool closest : {false, true}) {
      const Query query{.starts = {{goal.x - 15, goal.y + 4}}, .goals = {goal}, .closest = closest};
      const Route route = finder.route(query);
      verify_route(reference, query, route);
      EXPECT_LT(route.expanded, 3000U) << goal;
    }
  }
  const Route from_inside = finder.route({{{200, 200}}, {{0, 0}, {399, 399}}});
  EXPECT_EQ(from_inside.status, Status::unreachable);
  EXPECT_LT(from_inside.expanded, 3000U);
}

TEST(LocalQuestions, AboutAGoalInASwampDoNotFloodTheGroundAroundIt) {
  Grid grid(200, 200);
  grid.set_cost({88, 88, 25, 25}, 9);
  grid.set_cost({0, 0, 40, 40}, 2);
  const Query query{{{80, 100}}, {{100, 100}}, Algorithm::astar};
  const Route route = Pathfinder(grid).route(query);
  verify_route(Reference(grid, {}), query, route);
  EXPECT_LT(route.expanded, 500U);
}

TEST(LocalQuestions, AboutTheClosestCellAreExactOnLargerWorlds) {
  for_each_seed(40, [](Random& random) {
    const auto [grid, rules] =
        random_world(random, kTiled | kCosts | kHeights | kShapes | kOrNoShape);
    const Reference reference(grid, rules);
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 3; ++round) {
      const Query query{.starts = random.some(reference.standing_cells(), 2),
                        .goals = random.some(reference.cells(), 2),
                        .closest = true};
      verify_route(reference, query, finder.route(query));
    }
  });
}

TEST(LocalQuestions, InAMatrixOfNearbyPlacesAreExact) {
  for_each_seed(60, [](Random& random) {
    const auto [grid, rules] = random_world(
        random,
        random.chance(0.3) ? kTiled | kCosts | kHeights | kFastShapes | kOrNoShape : kEverything);
    const Cell corner = random.cell(grid);
    const auto near = [&](int count) {
      std::vector<Cell> cells;
      cells.reserve(std::size_t(count));
      for (int i = 0; i < count; ++i) {
        cells.push_back({std::max(0, corner.x - random.between(0, grid.width() / 3)),
                         std::max(0, corner.y - random.between(0, grid.height() / 3))});
      }
      return cells;
    };
    MatrixQuery query{near(random.pick({2, 5})), near(random.pick({4, 120}))};
    if (random.chance(0.5)) std::swap(query.starts, query.goals);
    if (random.chance(0.3)) query.max_cost = 20;
    if (random.chance(0.3)) query.blocked = near(3);
    if (random.chance(0.1)) query.step_rule = random_step_rule(random);
    verify_matrix(reference_for(grid, rules, query), query, Pathfinder(grid, rules).matrix(query));
  });
}

TEST(LocalQuestions, InAMatrixPriceOnlyStepsNearThePlaces) {
  std::size_t asked = 0;
  MatrixQuery query{.step_rule = {[&](const Step& step) { return ++asked, step.cost; }, 1}};
  for (int i = 0; i < 5; ++i) query.starts.push_back({200 + 3 * i, 200});
  query.goals = query.starts;
  EXPECT_TRUE(Pathfinder(rough_ground(400)).matrix(query));
  EXPECT_LT(asked, 40'000U);
}

void check_blocked_fields(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const auto standing = Reference(grid, rules).standing_cells();
    const FieldQuery query{.places = random.some(standing, 2),
                           .blocked = random.some(standing, random.pick({1, 300}))};
    const bool backward = random.chance(0.5);
    Pathfinder finder(grid, rules);
    verify_field(reference_for(grid, rules, query), query, backward,
                 field_of(finder, query, backward, {.threads = 2}));
  });
}

TEST(BlockedCells, AreWallsToTilesToo) {
  check_blocked_fields(20, kTiled | kCosts | kHeights | kFastShapes | kOrNoShape);
}
TEST(BlockedCells, AreWallsToBricksToo) { check_blocked_fields(5, kBricks); }

TEST(LocalQuestions, InAMatrixAcrossBricksAreExact) {
  for_each_seed(4, [](Random& random) {
    const auto [grid, rules] = random_world(random, kBricks);
    const Reference reference(grid, rules);
    // Places in one part of the volume are served by searches that stop at the last of them.
    std::vector<Cell> cells = reference.standing_cells();
    if (random.chance(0.7)) cells.resize(cells.size() / 5 + 1);
    const MatrixQuery query{random.some(cells, 2), random.some(cells, 40)};
    verify_matrix(reference, query, Pathfinder(grid, rules).matrix(query));
  });
}

}  // namespace
}  // namespace wayfield::test
