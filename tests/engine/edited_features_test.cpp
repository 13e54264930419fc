// What a pathfinder keeps between calls for any angle, vehicles, visits and busy cells must
// follow every kind of edit. Other tests hold a new pathfinder's answers to the references.

#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Calls `compare(old, fresh, cells)` before and between edits. `old` has seen all of them, `fresh`
/// has a grid that has seen none, and `cells` are four in which the agent can mostly stand.
template <class Compare>
void compare_across_edits(Random& random, World& world, unsigned edited, const Compare& compare) {
  Pathfinder old(world.grid, world.rules);
  for (int round = 0; round < 4 && !::testing::Test::HasFailure(); ++round) {
    for (int edits = round == 0 ? 0 : random.between(1, 3); edits > 0; --edits) {
      random_edit(random, world.grid, edited);
    }
    const Grid copy = rebuilt(world.grid);
    std::vector<Cell> cells(4);
    for (Cell& cell : cells) cell = random.cell(copy);
    if (Pathfinder::refusal(copy, world.rules)) {  // An edit brought in what the rules refuse.
      EXPECT_EQ(old.route(cells[0], cells[1]).status, Status::unsupported);
      return;
    }
    Pathfinder fresh(copy, world.rules);
    for (Cell& cell : cells) {
      for (int tries = 0; tries < 5 && !fresh.can_stand(cell); ++tries) cell = random.cell(copy);
    }
    compare(old, fresh, cells);
  }
}

void expect_same_answer(Pathfinder& old, Pathfinder& fresh, const Query& query) {
  const Route route = old.route(query);
  const Route expected = fresh.route(query);
  EXPECT_EQ(route.status, expected.status);
  EXPECT_PRED2(same_cost, route.cost, expected.cost);
  EXPECT_EQ(route.exact, expected.exact);
  if (route) {
    EXPECT_EQ(fresh.first_blocked(route), std::nullopt);
  }
}

/// A world with these features, whose rules `change` has made into some that it accepts.
template <class Change>
World world_with(Random& random, unsigned features, const Change& change) {
  for (;;) {
    World world = random_world(random, features);
    change(world.rules, world.grid.cell_size(0).x);
    if (!Pathfinder::refusal(world.grid, world.rules)) return world;
  }
}

TEST(EditedFeatures, AnyAngle) {
  for_each_seed(60, [](Random& random) {
    const unsigned features = random.pick({kWalls, kCosts}) | kWrapping | kFences | kLinks;
    World world =
        world_with(random, features | kOrNoShape | kSmall, [&](Rules& rules, double size) {
          rules = {.moves = kAnyAngle, .radius = size * random.pick({0.0, 0.0, 0.3, 0.7})};
        });
    compare_across_edits(random, world, features, [](auto& old, auto& fresh, const auto& cells) {
      expect_same_answer(old, fresh, {.starts = {cells[0]}, .goals = {cells[1]}});
    });
  });
}

TEST(EditedFeatures, Vehicles) {
  for_each_seed(20, [](Random& random) {
    constexpr unsigned kFeatures = kCosts | kFences | kOneWay;
    World world =
        world_with(random, kFeatures | kOrNoShape | kSmall, [&](Rules& rules, double size) {
          rules = {.radius = size * random.pick({0.0, 0.4}),
                   .turn_radius = size * random.pick({0.0, 0.5, 1.0}),
                   .reverse_cost = 2};
        });
    compare_across_edits(
        random, world, kFeatures | kAnalysis | (random.chance(0.1) ? kLinks : kWalls),
        [](auto& old, auto& fresh, const auto& cells) {
          expect_same_answer(old, fresh, {.starts = {cells[0]}, .goals = {cells[1]}});
        });
  });
}

TEST(EditedFeatures, VisitsAndBusyCells) {
  for_each_seed(100, [](Random& random) {
    World world = random_world(random, kAnywhere | kSmall);
    compare_across_edits(random, world, kAnywhere, [](auto& old, auto& fresh, const auto& cells) {
      expect_same_answer(old, fresh,
                         {.starts = {cells[0]}, .visit = {cells[1], cells[2], cells[3]}});
      const std::vector<Busy> rows = {{cells[1], 0, 12}, {cells[2], 2, 9}};
      const Reservations busy(rows);
      expect_same_answer(old, fresh, {.starts = {cells[0]}, .goals = {cells[1]}, .busy = &busy});
    });
  });
}

}  // namespace
}  // namespace wayfield::test
