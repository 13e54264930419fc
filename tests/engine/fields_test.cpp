#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;

void check_fields(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    for (const bool backward : {false, true, false}) {
      FieldQuery query{random.some(plain.standing_cells(), 3)};
      if (random.chance(0.4)) query.max_cost = random.pick({0.0, 4.0, 30.5, 300.0});
      if (random.chance(0.2)) query.blocked = random.some(plain.cells(), 6);
      if (random.chance(0.1)) query.step_rule = random_step_rule(random);
      query.directions = random.chance(0.9);
      const Work work{.threads = random.pick({1U, 2U})};
      verify_field(reference_for(grid, rules, query), query, backward,
                   field_of(finder, query, backward, work));
    }
  });
}

TEST(Fields, OnWalls) { check_fields(150, kWalls); }
TEST(Fields, OnCosts) { check_fields(150, kCosts); }
TEST(Fields, OnHeights) { check_fields(150, kHeights); }
TEST(Fields, UnderAnyRules) { check_fields(200, kAnywhere); }
TEST(Fields, OnLargeGrids) { check_fields(12, kLarge | kCosts | kHeights | kTerrain); }
TEST(Fields, OnWallsOfAnyShape) { check_fields(300, kShapes); }
TEST(Fields, OnTerrainOfAnyShape) {
  check_fields(150, kShapes | kCosts | kHeights | kTerrain | kAnalysis);
}
TEST(Fields, ForBodiesOnAnyShape) { check_fields(150, kShapes | kBodies); }
TEST(Fields, OnLargeWallsOfSeveralShapes) { check_fields(10, kLarge | kFastShapes); }
TEST(Fields, OnEachInstructionSet) {
  for_each_isa([] { check_fields(50, kCosts | kHeights | kTerrain | kAnalysis); });
}

TEST(Fields, OfEqualStepsFromAWideFrontier) {
  for_each_seed(6, [](Random& random) {
    const Grid grid = random_world(random, kLarge).grid;
    const Rules rules = random.chance(0.5) ? Rules{.moves = 4} : Rules{.diagonal_cost = 1};
    const Reference plain(grid, rules);
    const std::vector<Cell>& open = plain.standing_cells();
    FieldQuery query{std::vector<Cell>(600)};
    for (Cell& place : query.places) place = random.pick(open);
    verify_field(plain, query, false, Pathfinder(grid, rules).field_from(query));
  });
}

TEST(Fields, NumberTheirDirectionsClockwiseFromEast) {
  const Field field = Pathfinder(Grid(3, 3)).field_to({1, 1});
  EXPECT_THAT(field.directions_in(field.bounds()), ElementsAre(2, 3, 4, 1, 0, 5, 8, 7, 6));
  EXPECT_EQ(Pathfinder(Grid(3, 2), {.moves = 16}).field_to({2, 1}).directions()[0], 9);
}

TEST(Fields, AreSmallOnAVastMapWhenTheirCostIsLimited) {
  const Grid grid(3000, 3000);
  const Field field = Pathfinder(grid, {.moves = 4}).field_from(FieldQuery{{{1500, 2}}, 10});
  EXPECT_EQ(field.bounds(), Rect(1490, 0, 21, 13));
  EXPECT_EQ(field.max_cost(), 10);
  EXPECT_EQ(field.cost({0, 0}), kInfinity);
  EXPECT_THAT(field.costs_in({1488, 2, 4, 1}), ElementsAre(kInfinity, kInfinity, 10, 9));
  EXPECT_THAT(field.directions_in({1500, -1, 1, 4}), ElementsAre(kNoDirection, 3, 3, 0));
}

TEST(Fields, NameTheNearestPlace) {
  const Grid grid = grid_of({"......#."});
  const Field field = Pathfinder(grid).field_to({{{5, 0}, {6, 0}, {0, 0}, {5, 0}}});
  EXPECT_THAT(field.nearest(), ElementsAre(2, 2, 2, 0, 0, 0, -1, -1));
}

TEST(Fields, CanBeCancelled) {
  const Grid grid(700, 700);
  Pathfinder finder(grid);
  const Field field = finder.field_to({{{0, 0}}}, {.progress = [](double) { return false; }});
  EXPECT_EQ(field.status(), Status::cancelled);
  EXPECT_EQ(field.reached(), 0U);
  EXPECT_EQ(finder.field_to({0, 0}).reached(), 490'000U);
}

}  // namespace
}  // namespace wayfield::test
