// `Fleet`: dead ends, shared goals and held agents jam nobody.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "engine/random_query.hpp"
#include "engine/run_fleet.hpp"
#include "engine/verify.hpp"
#include "engine/verify_fleet.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Corridors and dead ends of so many cells, at times with a loop.
Grid burrow(Random& random, std::size_t size, Cells& open) {
  Grid grid(9, 9);
  grid.set_blocked({0, 0, 9, 9}, true);
  for (Cell cell{4, 4}; open.size() < size;
       cell = random.pick(grid.neighbours(random.pick(open)))) {
    const auto joins = std::ranges::count_if(grid.neighbours(cell),
                                             [&](Cell near) { return !grid.blocked(near); });
    if (!grid.blocked(cell) || (joins > 1 && !random.chance(0.03))) continue;
    grid.set_blocked(cell, false);
    open.push_back(cell);
  }
  return grid;
}

/// Whether moves of one agent at a time can bring one of those that are `taken` to a cell.
bool can_shuffle(const Grid& grid, const Cells& open, unsigned taken, unsigned from, unsigned to) {
  std::vector<std::pair<unsigned, unsigned>> steps;
  for (unsigned one = 0; one < open.size(); ++one) {
    for (unsigned other = 0; other < open.size(); ++other) {
      if (grid.distance(open[one], open[other]) == 1) steps.emplace_back(one, other);
    }
  }
  std::vector<bool> seen(open.size() << open.size());
  for (std::vector<std::pair<unsigned, unsigned>> stack{{taken, from}}; !stack.empty();) {
    const auto [mask, at] = stack.back();
    stack.pop_back();
    if (at == to) return true;
    for (const auto& [one, other] : steps) {
      if ((mask >> one & 1) == 0 || (mask >> other & 1) != 0) continue;
      const std::pair next{mask ^ 1U << one ^ 1U << other, at == one ? other : at};
      const std::size_t state = next.second << open.size() | next.first;
      if (!seen[state]) stack.push_back(next);
      seen[state] = true;
    }
  }
  return false;
}

/// Whether some agents each took the cell of the next, and the last that of the first.
bool has_rotated(const Cells& before, const Cells& after) {
  for (std::size_t first = 0; first < before.size(); ++first) {
    std::size_t agent = first;
    while (agent < before.size() && after[agent] != before[agent]) {
      agent = std::size_t(std::ranges::find(before, after[agent]) - before.begin());
      if (agent == first) return true;
    }
  }
  return false;
}

TEST(EndlessFleet, BringsEveryAgentThatCanBeBroughtThroughDeadEnds) {
  for_each_seed(50, [](Random& random) {
    Cells open;
    const Grid grid = burrow(random, std::size_t(random.between(5, 12)), open);
    const int size = int(open.size());
    const auto agents = unsigned(random.between(size / 2, size - 1));
    Fleet fleet = fleet_on(grid, {open.begin(), open.begin() + agents}, random.between(0, 99));
    std::set<std::size_t> due;
    for (unsigned agent = 0; agent < agents; ++agent) {
      if (random.chance(0.3)) continue;
      const auto goal = unsigned(random.between(0, size - 1));
      fleet.set_goal(agent, open[goal]);
      if (can_shuffle(grid, open, (1U << agents) - 1, agent, goal)) due.insert(agent);
    }
    const Reference reference(grid, {.moves = 4});
    while (!due.empty() && fleet.time() < 2000 && !HasFailure()) {
      const Cells before = cells_now(fleet);
      verify_tick(reference, before, fleet.tick());
      // Single moves may not undo that, so they no longer tell who can be brought.
      if (has_rotated(before, cells_now(fleet))) return;
      for (const std::size_t agent : fleet.arrived()) due.erase(agent);
    }
    EXPECT_THAT(due, IsEmpty());
  });
}

TEST(EndlessFleet, EmptiesADeepDeadEndOfIdleAgents) {
  Grid grid(60, 9);
  grid.set_blocked({9, 0, 51, 8}, true);
  Cells starts{{0, 0}};
  for (int x = 30; x < 60; ++x) starts.push_back({x, 8});
  Fleet fleet = fleet_on(grid, starts);
  fleet.set_goal(0, {59, 8});
  EXPECT_GT(ticks_until(fleet, 1, 1000), 0);
}

TEST(EndlessFleet, EmptiesADeadEndBesideAOneWayRing) {
  Grid grid = grid_of({".....", ".###.", ".....", "##.##", "##.##", "##.##"});
  grid.set_one_way({1, 2, 3, 1}, OneWay::east);
  Fleet fleet = fleet_on(grid, {{0, 0}, {2, 3}, {2, 4}, {2, 5}});
  fleet.set_goal(0, {2, 5});
  EXPECT_GT(ticks_until(fleet, 1, 1000), 0);
  EXPECT_THAT(arrivals(fleet), ElementsAre(0));
}

TEST(EndlessFleet, SendsAgentsWithOneGoalThereInTurn) {
  const Grid grid = grid_of({"...###", "......", "...###"});
  Fleet fleet = fleet_on(grid, {{0, 0}, {0, 1}, {0, 2}, {5, 1}});
  for (std::size_t agent = 0; agent < 4; ++agent) fleet.set_goal(agent, {5, 1});
  fleet.tick();
  EXPECT_THAT(arrivals(fleet), ElementsAre(3));
  EXPECT_GT(ticks_until(fleet, 3, 200), 0);
}

TEST(EndlessFleet, GoesRoundAnAgentThatStaysHeld) {
  Grid grid(40, 3);
  grid.set_blocked({1, 1, 38, 1}, true);
  Fleet fleet = fleet_on(grid, {{18, 0}, {20, 0}});
  fleet.hold(1);
  fleet.set_goal(0, {22, 0});
  EXPECT_GT(ticks_until(fleet, 1, 400), 70);
  EXPECT_EQ(fleet.cells()[1], (Cell{20, 0}));
}

/// A floor of 21 x 8 cells with a station at the end of each of three bays below it.
struct Packing {
  int depth;
  int width = 1;
  bool broken = false;  ///< An agent is held on the middle station.

  /// How often agents that fetch from the top row reach any station, in 300 ticks.
  [[nodiscard]] int deliveries(int agents) const {
    Grid grid(21, 8 + depth);
    grid.set_blocked({0, 8, 21, depth}, true);
    const Cells stations{{3, 7 + depth}, {10, 7 + depth}, {17, 7 + depth}};
    for (const Cell station : stations) grid.set_blocked({station.x, 8, width, depth}, false);
    Fleet fleet = fleet_on(grid, {});
    for (int i = 0; i < agents; ++i) fleet.set_goals(fleet.add_agent({i % 21, i / 21}), stations);
    if (broken) fleet.hold(fleet.add_agent(stations[1]));
    int delivered = 0;
    for (int fetched = 0; fleet.time() < 300;) {
      fleet.tick();
      for (const std::size_t agent : arrivals(fleet)) {
        const bool drops = fleet.cells()[agent].y != 0;
        delivered += int{drops};
        fleet.set_goals(agent, drops ? Cells{{8 * fetched++ % 21, 0}} : stations);
      }
    }
    return delivered;
  }
};

TEST(EndlessFleet, KeepsStationsInDeadEndsBusyInACrowd) {
  // A bay can take an agent in each 7 ticks, which makes 128 in all.
  EXPECT_GT(Packing{3}.deliveries(30), 95);
  EXPECT_GT((Packing{3, 1, true}.deliveries(30)), 62);
  // Here agents with one goal must not make way for each other in the corner.
  EXPECT_GT((Packing{5, 2}.deliveries(10)), 75);
}

TEST(EndlessFleet, TakesAnotherGoalThanOneUnderAHeldAgent) {
  Fleet fleet = fleet_on(Grid(14, 1), {{1, 0}, {0, 0}});
  fleet.hold(1);
  fleet.set_goals(0, Cells{{0, 0}, {13, 0}});
  EXPECT_EQ(ticks_until(fleet, 1, 100), 16 + 12);
}

TEST(EndlessFleet, TellsWhoIsShutInOrStalledAndLetsOthersPassThem) {
  const Grid grid = grid_of({"##.###", "......", "##.###", "##.##."});
  Fleet fleet = fleet_on(grid, {{2, 2}, {2, 1}, {0, 1}, {5, 3}});
  fleet.hold(0);
  for (const std::size_t agent : {0, 1, 3}) fleet.set_goal(agent, {2, 3});
  EXPECT_THAT(fleet.shut_in(), ElementsAre(1));
  EXPECT_THAT(fleet.unreachable(), ElementsAre(3));
  EXPECT_EQ(ticks_until(fleet, 1, 8), -1);
  EXPECT_THAT(fleet.stalled(8), ElementsAre(1, 3));
  EXPECT_THAT(fleet.stalled(9), IsEmpty());
  fleet.set_goal(2, {3, 1});
  EXPECT_EQ(ticks_until(fleet, 1, 100), 3);
  EXPECT_THAT(fleet.stalled(2), ElementsAre(1, 3));
  fleet.remove_agent(0);
  EXPECT_THAT(fleet.shut_in(), IsEmpty());
  EXPECT_GT(ticks_until(fleet, 1, 100), 0);
  EXPECT_THAT(fleet.stalled(2), ElementsAre(3));
  EXPECT_THROW(std::ignore = fleet.stalled(0), Error);
}

}  // namespace
}  // namespace wayfield::test
