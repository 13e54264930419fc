#include <gtest/gtest.h>

#include <algorithm>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Its costs are the reference's, and some of its routes are legal and cost just that.
void verify_live_field(Random& random, const Reference& reference, const FieldQuery& query,
                       bool backward, const LiveField& field) {
  std::vector<double> costs(reference.cells().size(), kInfinity);
  for (std::size_t i = 0; i < query.places.size(); ++i) {
    const auto own = reference.field(std::span(query.places).subspan(i, 1), backward);
    for (std::size_t at = 0; at < costs.size(); ++at) {
      costs[at] =
          std::min(costs[at], own[at] + (query.start_costs.empty() ? 0 : query.start_costs[i]));
    }
  }
  constexpr double kAboveZero = 10;
  for (const Cell cell : reference.cells()) {
    const double cost = costs[reference.index(cell)];
    ASSERT_PRED2(same_cost, field.cost(cell) + kAboveZero,
                 cost > query.max_cost ? kInfinity : cost + kAboveZero)
        << "at " << cell;
  }
  for (const Cell cell : random.some(reference.cells(), 20)) {
    const Route route = field.route(cell);
    ASSERT_EQ(bool(route), field.cost(cell) < kInfinity);
    if (!route) continue;
    EXPECT_TRUE(route.exact);
    EXPECT_PRED2(same_cost, reference.path_cost(route) + 1, route.cost + 1);
    EXPECT_EQ(backward ? route.path.front() : route.path.back(), cell);
    EXPECT_NE(std::ranges::count(query.places, backward ? route.path.back() : route.path.front()),
              0);
    ASSERT_EQ(field.next(cell).has_value(), route.steps() != 0);
    if (route.steps() == 0) continue;
    EXPECT_EQ(field.next(cell), route.path[backward ? 1 : route.steps() - 1]);
  }
}

void check_live_fields(int seeds, unsigned features, unsigned edited) {
  for_each_seed(seeds, [&](Random& random) {
    auto [grid, rules] = random_world(random, features & ~kTurns);
    Pathfinder finder(grid, rules);
    const auto cells = Reference(grid, rules).cells();
    FieldQuery query{random.some(cells, 3)};
    if (random.chance(0.3)) query.max_cost = grid.cell_size().x * 25.123;
    if (random.chance(0.3)) query.blocked = random.some(cells, 8);
    if (random.chance(0.1)) query.step_rule = random_step_rule(random);
    if (random.chance(0.4)) query.start_costs.resize(query.places.size());
    for (double& cost : query.start_costs) cost = random.pick({-3.0, 0.0, 2.5, 20.0});
    const bool backward = random.chance(0.5);
    LiveField field = (backward ? LiveField::to : LiveField::from)(finder, query);

    for (int round = 0; round < 3 && !testing::Test::HasFailure(); ++round) {
      // Some edits fall in the middle of building or of mending.
      for (int edits = random.pick({1, 1, 4, 12}); edits > 0; --edits) {
        field.advance(random.pick<std::uint64_t>({0, 5, 40, cells.size() / 2}));
        random_edit(random, grid, edited);
        std::ignore = field.route(random.pick(cells));
      }
      if (const Cell place = random.pick(query.places); random.chance(0.2)) {
        grid.set_blocked(place, !grid.blocked(place));
      }
      field.finish();
      ASSERT_TRUE(field.done());
      verify_live_field(random, Reference(grid, rules, query.blocked, query.step_rule), query,
                        backward, field);
    }
  });
}

TEST(LiveField, OnWalls) { check_live_fields(80, kWalls, kWalls); }
TEST(LiveField, OnShapes) { check_live_fields(150, kCosts | kShapes, kShapes); }
TEST(LiveField, UnderAnyRulesAndEdits) { check_live_fields(250, kAnywhere, kAnywhere); }
TEST(LiveField, ByBricks) { check_live_fields(3, kBricks, kCosts | kLinks); }
TEST(LiveField, ByTiles) {
  check_live_fields(10, kTiled | kCosts | kHeights | kFastShapes | kOrNoShape, kCosts | kLinks);
}

TEST(LiveField, MendsASmallEditWithLittleWork) {
  Grid grid(300, 300);
  Pathfinder finder(grid);
  LiveField field = LiveField::to(finder, {{{0, 0}}});
  for (std::uint64_t allowed = 1000; !field.advance(1000); allowed += 1000) {
    ASSERT_EQ(field.expanded(), allowed);
  }
  const std::uint64_t built = field.expanded();
  grid.set_blocked({250, 200, 6, 6}, true);
  EXPECT_FALSE(field.done());
  EXPECT_FALSE(field.route({299, 299}).exact);
  EXPECT_TRUE(field.run(std::chrono::hours(1)));
  EXPECT_LT(field.expanded() - built, built / 20);
  EXPECT_PRED2(same_cost, field.cost({299, 249}), finder.route({299, 249}, {0, 0}).cost);
}

TEST(LiveField, KeepsAFleeMapWhosePlacesComeAndGo) {
  for_each_seed(60, [](Random& random) {
    auto [grid, rules] = random_world(random, kAnywhere & ~kTurns);
    Pathfinder finder(grid, rules);
    FieldQuery query{Reference(grid, rules).cells()};
    for (std::size_t i = 0; i < query.places.size(); ++i) {
      query.start_costs.push_back(i == 0 ? -100 : random.between(-99, 99) / 2.0);
    }
    LiveField field = LiveField::to(finder, query);
    for (int edit = 0; edit < 8; ++edit) {
      field.advance(random.pick<std::uint64_t>({0, 20, 1 << 20}));
      const Cell place = random.pick(query.places);
      grid.set_blocked(place, !grid.blocked(place));
      random_edit(random, grid, kAnywhere);
    }
    field.finish();
    const Field fresh = finder.field_to(query);
    for (const Cell cell : query.places) {
      ASSERT_PRED2(same_cost, field.cost(cell) + 200, fresh.cost(cell) + 200) << "at " << cell;
    }
  });
}

TEST(LiveField, SteersAsAFieldDoes) {
  for_each_seed(150, [](Random& random) {
    const auto [grid, rules] = random_world(random, (kEverything & ~kTurns) | kSmall);
    Pathfinder finder(grid, rules);

    const Reference reference(grid, rules);
    const FieldQuery query{{random.pick(reference.standing_cells())}};
    const Field still = finder.field_to(query);
    LiveField live = LiveField::to(finder, query);
    live.finish();
    const auto alike = [&](Cell cell) {
      const std::optional<Cell> next = still.next(cell);
      // A link may tie with a step to the same cell.
      const bool one_arc = !next || reference.arcs_between(cell, *next).size() == 1;
      return live.next(cell) == next && live.cost(cell) == still.cost(cell) &&
             (one_arc || live.link(cell) == still.link(cell));
    };
    // They may break ties in different ways.
    if (!std::ranges::all_of(reference.cells(), alike)) return;
    for (const Cell cell : reference.cells()) {
      EXPECT_EQ(live.link(cell), still.link(cell));
      EXPECT_EQ(live.steer(cell, {0.2, -0.1}), still.steer(cell, {0.2, -0.1})) << cell;
    }
  });
}

TEST(LiveField, TellsWhyItIsEmptyAndRecoversWhenItsPlaceOpens) {
  Grid grid = grid_of({"#11"});
  const Pathfinder finder(grid);
  LiveField field = LiveField::to(finder, {{{0, 0}}});
  EXPECT_TRUE(field.done());
  EXPECT_EQ(field.status(), Status::goal_blocked);
  grid.set_blocked({0, 0}, false);
  field.finish();
  EXPECT_EQ(field.costs_in({1, 0, 3, 1}), (std::vector{1.0, 2.0, kInfinity}));

  field.restart({.places = {{0, 0}}, .in_sight = true});
  EXPECT_EQ(field.status(), Status::unsupported);
  EXPECT_EQ(field.cost({1, 0}), kInfinity);
  field.restart({.places = {{0, 0}}, .step_rule = {[](const Step&) { return -1.0; }}});
  field.finish();
  EXPECT_EQ(field.status(), Status::invalid_query);
  EXPECT_TRUE(LiveField::refusal(Pathfinder(grid, {.turn_cost = 1}), {{{0, 0}}}));
}

}  // namespace
}  // namespace wayfield::test
