// Of equally cheap routes, the shortest in true length.

#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Every sum that a tie rests on is exact here, so the plain Dijkstra can compare costs as they
/// are: either diagonals cost 1 or are never taken, or every cell is free.
World tied_world(Random& random, unsigned features) {
  World world = random_world(random, features & ~kAnalysis);
  Rules& rules = world.rules;
  if (world.grid.is_volume()) {
    const auto palette = rules.moves == 6 ? std::vector{0.0, 0.0, 1.0, 2.0} : std::vector{0.0};
    for (int y = 0; y < world.grid.rows(); ++y) {
      for (int x = 0; x < world.grid.width(); ++x)
        world.grid.set_cost({x, y}, random.pick(palette));
    }
    world.grid.set_cost({0, 0}, 0);
    return world;
  }
  rules.moves = random.pick({4, 8, 8, 8, 16, 32});
  if (world.grid.hex() != Hex::none) rules.moves = 6;
  rules.diagonal_cost = rules.moves == 8 ? std::optional(1.0) : std::nullopt;
  auto palette = random.pick<std::vector<double>>({{0, 1}, {0, 0, 0, 2}, {0, 1, 2, 3}, {0}});
  if (rules.moves == 8 && random.chance(0.6))
    palette = random.pick<std::vector<double>>({{1}, {1, 1, 2}});
  if (rules.moves >= 16) palette = {0};
  if (palette == std::vector{0.0} && rules.moves == 8) {
    rules.diagonal_cost = random.pick<std::optional<double>>({std::nullopt, 1.0, 1.125, 2.0});
  }
  rules.keep_away = {};
  if (rules.moves >= 16 || !rules.leaps.empty()) rules.angle_cost = 0;
  for (Leap& leap : rules.leaps) leap.length.reset();
  if (palette != std::vector{0.0}) rules.leaps.clear();
  for (int y = 0; y < world.grid.height(); ++y) {
    for (int x = 0; x < world.grid.width(); ++x) world.grid.set_cost({x, y}, random.pick(palette));
  }
  if (palette.front() == 0) world.grid.set_cost({0, 0}, 0);
  return world;
}

void check_tied_routes(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = tied_world(random, features);
    const auto standing = Reference(grid, rules).standing_cells();
    const bool indexed = !Index::refusal(grid, rules) && random.chance(0.3);
    Pathfinder finder = indexed ? Pathfinder(Index(grid, rules)) : Pathfinder(grid, rules);
    for (int round = 0; round < 2; ++round) {
      Query query{random.some(standing, 2), random.some(standing, 2)};
      if (random.chance(0.3)) query.via = random.some(standing, 2);
      if (random.chance(0.2)) query.blocked = random.some(standing, 3);
      if ((features & kTurns) != 0 && standing.size() < 150 && random.chance(0.5)) {
        const auto [start, goal] = random_headings(random, Reference(grid, rules));
        query.start_heading = start;
        query.goal_heading = goal;
      }
      const Reference reference = reference_for(grid, rules, query);
      const auto bests = reference.search(query.starts, false, query.via);
      Reference::Best best{kInfinity, 0};
      for (const Cell goal : query.goals) best = std::min(best, bests[reference.index(goal)]);
      for (const Algorithm algorithm : kAlgorithms) {
        query.algorithm = algorithm;
        if (finder.refusal(query)) continue;
        const Route route = finder.route(query);
        ASSERT_PRED2(same_cost, route.cost, best.first) << name(algorithm);
        if (!route) continue;
        const auto [cost, length] = reference.retrace(route);
        ASSERT_PRED2(same_cost, cost, best.first) << name(algorithm);
        ASSERT_PRED2(same_cost, length, best.second) << name(algorithm);
      }
    }
  });
}

TEST(Ties, GoToTheShortestRoute) { check_tied_routes(300, kWalls); }
TEST(Ties, GoToTheShortestRouteUnderHeightLimits) { check_tied_routes(100, kHeights); }
TEST(Ties, GoToTheShortestRouteOfABody) { check_tied_routes(60, kBodies); }
TEST(Ties, GoToTheShortestRouteWithTurnCosts) { check_tied_routes(150, kTurns); }
TEST(Ties, GoToTheShortestRouteAcrossTiles) { check_tied_routes(12, kTiled); }
TEST(Ties, GoToTheShortestRouteInAVolume) {
  check_tied_routes(60, kVolume | kHeights | kLinks | kOrNoShape);
}
TEST(Ties, GoToTheShortestRouteOnAnyShape) { check_tied_routes(300, kShapes); }
TEST(Ties, GoToTheShortestRouteWithTurnCostsOnAnyShape) {
  check_tied_routes(100, kShapes | kTurns | kSmall);
}

TEST(Ties, GoToTheShortestWayFromEachCellOfAField) {
  for_each_seed(200, [](Random& random) {
    const unsigned features = random.chance(0.05)  ? kTiled
                              : random.chance(0.2) ? kVolume
                                                   : kHeights;
    const auto [grid, rules] =
        tied_world(random, features | (features == kVolume ? kLinks : kShapes) | kOrNoShape);
    const Reference reference(grid, rules);
    const FieldQuery query{random.some(reference.standing_cells(), 3)};
    const bool backward = random.chance(0.5);
    Pathfinder finder(grid, rules);
    const Field field = field_of(finder, query, backward);
    ASSERT_NO_FATAL_FAILURE(verify_field(reference, query, backward, field));
    const auto bests = reference.search(query.places, backward);
    for (const Cell cell : reference.cells()) {
      const auto next = field.next(cell);
      if (!next) continue;
      const double length = bests[reference.index(*next)].second +
                            arc_of(reference, field, backward, cell)->true_length;
      ASSERT_PRED2(same_cost, length, bests[reference.index(cell)].second) << "at " << cell;
    }
  });
}

// Sums are inexact here, so this checks that no step which ties would shorten a way.
TEST(Ties, GoToTheShortestWayWhereFewCellsOfAVolumeHaveAChoice) {
  for_each_seed(100, [](Random& random) {
    const unsigned size = random.chance(0.03) ? unsigned{kTiled} : 0U;
    World world = tied_world(random, size | kVolume | kLinks | kOrNoShape);
    for (int y = 0; y < world.grid.rows(); ++y) {
      for (int x = 0; x < world.grid.width(); ++x)
        world.grid.set_cost({x, y}, random.chance(0.04) ? 0 : random.between(1, 12));
    }
    world.grid.set_cost({0, 0}, 0);
    const Reference reference(world.grid, world.rules);
    const FieldQuery query{random.some(reference.standing_cells(), 3)};
    const bool backward = random.chance(0.5);
    Pathfinder finder(world.grid, world.rules);
    const Field field = field_of(finder, query, backward);
    ASSERT_NO_FATAL_FAILURE(verify_field(reference, query, backward, field));
    std::vector<double> lengths(reference.cells().size());
    for (const Cell cell : reference.cells()) {
      for (Cell at = cell; field.next(at); at = *field.next(at))
        lengths[reference.index(cell)] += arc_of(reference, field, backward, at)->true_length;
    }
    for (const Cell cell : reference.standing_cells()) {
      for (const Arc& arc : reference.arcs_from(cell)) {
        const Cell from = backward ? arc.to : arc.from;
        const Cell to = backward ? arc.from : arc.to;
        const double cost = field.cost(from) + arc.cost;
        if (cost == kInfinity || cost > field.cost(to) * (1 + 1e-14)) continue;
        ASSERT_LE(lengths[reference.index(to)],
                  lengths[reference.index(from)] + arc.true_length + 1e-7)
            << "at " << to;
      }
    }
  });
}

TEST(Ties, AreFoundDespiteRounding) {
  // The two ways round the wall cost 0.1 + 0.2 and 0.3, which differ in their last bit.
  Grid grid = grid_of({"00000", "0###0", "0###0", "00000"});
  grid.set_cost({1, 0}, 0.1);
  grid.set_cost({2, 0}, 0.2);
  grid.set_cost({2, 3}, 0.3);
  EXPECT_EQ(Pathfinder(grid).route({0, 0}, {4, 0}).steps(), 4U);
}

TEST(Ties, AreLeftAloneInAFieldWithoutDirections) {
  const Field field =
      Pathfinder(grid_of({"0012"})).field_from({.places = {{0, 0}}, .directions = false});
  EXPECT_EQ(field.cost({3, 0}), 3);
  EXPECT_TRUE(field.directions().empty());
}

}  // namespace
}  // namespace wayfield::test
