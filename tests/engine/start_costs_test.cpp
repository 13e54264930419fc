#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;

FieldQuery with_start_costs(Random& random, Pathfinder& finder, const Reference& plain) {
  FieldQuery query{random.some(plain.standing_cells(), 12)};
  if (random.chance(0.25)) return finder.field_to(query).as_places(random.pick({-1.2, -1.0, 0.5}));
  query.places.push_back(query.places.front());
  query.places.push_back(random.cell(plain.grid()));
  const double unit = plain.grid().cell_size(0).x * random.pick({1.0, 0.3, 40.0});
  const int least = random.pick({0, 5, -20});
  for (std::size_t i = 0; i < query.places.size(); ++i) {
    query.start_costs.push_back(random.chance(0.05) ? kInfinity : unit * random.between(least, 20));
  }
  if (random.chance(0.4)) query.max_cost = unit * random.pick({-4.01, 4.01, 30.01, 300.01});
  return query;
}

/// Each cell has the cheapest cost, and a way to the place that it names which adds up to that.
void verify_starts(const Reference& reference, const FieldQuery& query, bool backward,
                   const Field& field) {
  const auto best = reference.search(query.places, backward, {}, query.start_costs);
  const double lowest = std::min(0.0, std::ranges::min(query.start_costs));
  const auto agree = [&](double got, double expected) {
    return got == expected || same_cost(got - 2 * lowest, expected - 2 * lowest);
  };
  const std::vector<std::int32_t> nearest = field.nearest();
  const Rect bounds = field.bounds();
  const auto place_of = [&](Cell cell) {
    return std::size_t(
        nearest.at(std::size_t((cell.y - bounds.y) * bounds.width + cell.x - bounds.x)));
  };
  std::vector<double> costs;
  for (const Cell cell : reference.cells()) {
    const double cost = best[reference.index(cell)].first;
    ASSERT_PRED2(agree, field.cost(cell), cost > query.max_cost ? kInfinity : cost)
        << "at " << cell;
    if (field.cost(cell) == kInfinity) continue;
    costs.push_back(field.cost(cell));
    if (nearest.empty()) continue;
    if (const auto next = field.next(cell)) {
      const auto arc = arc_of(reference, field, backward, cell);
      ASSERT_TRUE(arc) << "at " << cell;
      ASSERT_PRED2(agree, arc->cost + field.cost(*next), cost) << "at " << cell;
      ASSERT_EQ(place_of(cell), place_of(*next));
    } else {
      ASSERT_EQ(query.places.at(place_of(cell)), cell);
      ASSERT_PRED2(agree, query.start_costs[place_of(cell)], cost) << "at " << cell;
    }
  }
  ASSERT_EQ(bool(field), !costs.empty());
  if (!field) return;
  EXPECT_EQ(field.min_cost(), std::ranges::min(costs));
  EXPECT_EQ(field.max_cost(), std::ranges::max(costs));
}

void check_starts(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    for (const bool backward : {false, true}) {
      FieldQuery query = with_start_costs(random, finder, plain);
      if (random.chance(0.15)) query.blocked = random.some(plain.cells(), 6);
      if (random.chance(0.1)) query.step_rule = random_step_rule(random);
      const Field field = field_of(finder, query, backward);
      verify_starts(reference_for(grid, rules, query), query, backward, field);
      expect_identical(field, field_of(finder, query, backward, {.threads = 3}));
    }
  });
}

TEST(StartCosts, OnWalls) { check_starts(80, kWalls); }
TEST(StartCosts, UnderAnyRules) { check_starts(200, kAnywhere); }
TEST(StartCosts, ByBricks) { check_starts(4, kBricks); }
TEST(StartCosts, ByTiles) {
  check_starts(12, kTiled | kCosts | kHeights | kFastShapes | kOrNoShape);
}

TEST(StartCosts, LetOnePlaceUndercutAnother) {
  const Field field = Pathfinder(Grid(6, 1))
                          .field_to({.places = {{1, 0}, {0, 0}, {5, 0}, {5, 0}, {5, 0}},
                                     .start_costs = {9, -2, 7, 0.1, 0.1}});
  EXPECT_THAT(field.costs_in({0, 0, 4, 1}), ElementsAre(-2, -1, 0, 1));
  EXPECT_EQ(field.cost({5, 0}), 0.1);
  EXPECT_THAT(field.nearest(), ElementsAre(1, 1, 1, 1, 3, 3));
}

TEST(StartCosts, LeaveAPlaceThatTiesAsItsOwnNearest) {
  const FieldQuery query{.places = {{0, 0}, {2, 0}}, .start_costs = {0, 2}};
  for (const Rules& rules : {Rules{}, Rules{.diagonal_cost = 1}}) {
    EXPECT_THAT(Pathfinder(Grid(4, 1), rules).field_to(query).nearest(), ElementsAre(0, 0, 1, 1));
  }
}

TEST(StartCosts, GiveAFleeMapThatLeavesADeadEnd) {
  Pathfinder finder(Grid(40, 1));
  const Field flee = finder.field_to(finder.field_to({2, 0}).as_places(-1.2));
  EXPECT_EQ(flee.route({1, 0}).path.back(), (Cell{39, 0}));
  EXPECT_EQ(flee.cost({39, 0}), 37 * -1.2);
}

TEST(StartCosts, AreChecked) {
  Pathfinder finder(Grid(3, 1));
  const auto status = [&](std::vector<double> costs, double max_cost = kInfinity) {
    return finder
        .field_to({.places = {{0, 0}}, .max_cost = max_cost, .start_costs = std::move(costs)})
        .status();
  };
  EXPECT_EQ(status({1, 2}), Status::invalid_query);
  EXPECT_EQ(status({std::nan("")}), Status::invalid_query);
  EXPECT_EQ(status({-kInfinity}), Status::invalid_query);
  EXPECT_EQ(status({}, -1), Status::invalid_query);
  EXPECT_EQ(status({-1}, -1), Status::found);
  EXPECT_EQ(status({2}, 1), Status::beyond_max_cost);
  EXPECT_EQ(status({kInfinity}), Status::unreachable);
}

}  // namespace
}  // namespace wayfield::test
