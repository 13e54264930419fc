// The graph and the distance tables that the solvers for fleets share.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"
#include "engine/verify_fleet.hpp"
#include "finder/finder.hpp"
#include "fleet/goal_tables.hpp"

namespace wayfield::test {
namespace {

using detail::fleet::Distances;
using detail::fleet::FleetGraph;
using detail::fleet::GoalTables;
using detail::fleet::Sweeps;
using detail::fleet::Vertex;

detail::Model& model_behind(const Pathfinder& finder) {
  return detail::Access::inside(finder)->model();
}

std::vector<Distances> swept(Sweeps& sweeps, std::vector<std::vector<Vertex>> goals) {
  sweeps.begin(std::move(goals));
  while (sweeps.busy()) sweeps.advance();
  return sweeps.take();
}

TEST(FleetGraph, HasTheLegalStepsAfterEachEdit) {
  for_each_seed(40, [](Random& random) {
    World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const Pathfinder finder(world.grid, world.rules);
    FleetGraph graph(model_behind(finder), {});
    for (int round = 0; round < 4; ++round) {
      const Reference reference(world.grid, world.rules);
      std::set<std::pair<Vertex, Vertex>> legal;
      for (const Cell cell : reference.standing_cells()) {
        ASSERT_EQ(graph.cell(graph.vertex(cell)), cell);
        for (const Arc& arc : reference.arcs_from(cell)) {
          if (arc.to != cell) legal.emplace(graph.vertex(cell), graph.vertex(arc.to));
        }
      }
      std::size_t steps = 0;
      bool symmetric = true;
      for (Vertex from = 0; from < graph.size(); ++from) {
        for (const Vertex to : graph.successors(from)) {
          ASSERT_TRUE(legal.contains({from, to})) << graph.cell(from) << " to " << graph.cell(to);
          ASSERT_TRUE(std::ranges::binary_search(graph.predecessors(to), from));
          symmetric = symmetric && legal.contains({to, from});
          ++steps;
        }
      }
      ASSERT_EQ(steps, legal.size());
      ASSERT_EQ(graph.is_symmetric(), symmetric);
      for (int edits = random.between(1, 2); edits > 0; --edits) {
        random_edit(random, world.grid, kFleetFeatures);
      }
      graph.follow_edits(model_behind(finder));
    }
  });
}

/// Only the true distances are the tolls at the goals and elsewhere those of the best step.
void expect_true_distances(const FleetGraph& graph, const Distances& table,
                           const std::vector<Vertex>& goals, const Sweeps::Price& price,
                           const Sweeps::Toll& toll) {
  for (Vertex from = 0; from < graph.size(); ++from) {
    int best = goals.size() > 1 ? toll(from) : 0;
    if (std::ranges::count(goals, from) == 0) best = Distances::kFar;
    for (const Vertex to : graph.successors(from))
      best = std::min(best, table[to] + price(from, to) + toll(from));
    if (table[from] != best)
      FAIL() << graph.cell(from) << " has " << table[from] << ", not " << best;
  }
}

TEST(FleetTables, AreTrueOnAnyLatticeAndAtAnyPrices) {
  for_each_seed(25, [](Random& random) {
    const World world =
        random_fleet_world(random, kFleetFeatures | (random.chance(0.7) ? kSmall : 0U));
    const Pathfinder finder(world.grid, world.rules);
    const FleetGraph graph(model_behind(finder), {});
    const Vertex spread = random.pick({1U, 5U});
    const Sweeps::Price price = [=](Vertex from, Vertex to) {
      return int(1 + (from + 2 * to) % spread);
    };
    const int dearest = random.pick({0, 16});
    const Sweeps::Toll toll = [=](Vertex vertex) { return vertex % 3 == 0 ? dearest : 0; };
    Sweeps sweeps(graph, price, toll);
    for (int round = 0; round < 2; ++round) {
      std::vector<std::vector<Vertex>> goals(random.pick<std::size_t>({1, 3, 9, 16}));
      for (std::vector<Vertex>& set : goals) {
        set.resize(random.pick<std::size_t>({0, 1, 1, 1, 4}));
        for (Vertex& goal : set) goal = Vertex(random.between(0, int(graph.size()) - 1));
      }
      const std::vector<Distances> tables = swept(sweeps, goals);
      ASSERT_EQ(tables.size(), goals.size());
      for (std::size_t i = 0; i < goals.size(); ++i) {
        expect_true_distances(graph, tables[i], goals[i], price, toll);
      }
      expect_true_distances(
          graph, Distances(graph, goals[0], dearest == 0 ? nullptr : toll), goals[0],
          [](Vertex, Vertex) { return 1; }, toll);
    }
  });
}

TEST(FleetTables, HoldDistancesThatDoNotFitSixteenBits) {
  for (const int length : {32'767, 32'768, 65'534, 65'537}) {
    Grid grid(length + 2, 1);
    grid.set_blocked(Cell{length, 0}, true);
    const Pathfinder finder = Pathfinder::unprepared(grid, {.moves = 4});
    const FleetGraph graph(model_behind(finder), {});
    Sweeps sweeps(graph);
    const Distances table = swept(sweeps, {{0}})[0];
    EXPECT_EQ(table[Vertex(length - 1)], length - 1);
    EXPECT_EQ(table[Vertex(length)], Distances::kFar);
    EXPECT_EQ(table.bytes() > 3 * graph.size(), length > 65'534);
  }
}

TEST(FleetTables, AreSharedAndOnlySoManyAreKeptUnused) {
  const Grid grid(4, 1);
  const Pathfinder finder(grid, {.moves = 4});
  const FleetGraph graph(model_behind(finder), {});
  GoalTables tables(graph, {}, {}, 3 * sizeof(GoalTables::Table));
  GoalTables::Table* const table = tables.acquire({3});
  EXPECT_EQ(tables.acquire({3}), table);
  tables.ask_for(*table, GoalTables::Need::urgent);
  tables.work([](std::uint64_t) { return true; });
  EXPECT_EQ(table->distances[0], 3);
  tables.release(table);
  tables.release(table);
  EXPECT_EQ(tables.in_use(), 0);
  EXPECT_TRUE(tables.is_current(*tables.acquire({3})));
  tables.release(table);
  tables.release(tables.acquire({2}));
  EXPECT_FALSE(tables.is_current(*tables.acquire({3})));
}

TEST(FleetGraph, IsRefusedForVastMapsAndForAWalkersDiagonals) {
  const auto refusal = [](const Grid& grid, const Rules& rules) {
    return Fleet::refusal(Pathfinder::unprepared(grid, rules), {}).value_or("");
  };
  EXPECT_THAT(refusal(Grid(4097, 4096), {.moves = 4}),
              testing::HasSubstr("at most 16777216 cells"));
  const Grid blocks(Layers{.width = 3, .height = 3, .depth = 3});
  EXPECT_THAT(refusal(blocks, {.moves = 8, .max_climb = 1, .headroom = 2}),
              testing::HasSubstr("`headroom`"));
  EXPECT_EQ(refusal(blocks, {.moves = 4, .max_climb = 1, .headroom = 2}), "");
}

}  // namespace
}  // namespace wayfield::test
