// What `Pathfinder::fleet` proves: bounds, that there is no plan, and both for sets of goals.

#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "engine/verify.hpp"
#include "engine/verify_fleet.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::uint64_t kWorkToProve = 10'000;

/// The cells to block, so that a winding patch of at most `size` is left.
std::vector<Cell> all_but_a_patch(Random& random, const World& world, int size) {
  const Reference reference(world.grid, world.rules);
  std::vector<Cell> rest = reference.standing_cells();
  std::vector<Cell> patch{random.pick(rest)};
  std::erase(rest, patch[0]);
  for (int tries = 0; tries < 20 * size && int(patch.size()) < size; ++tries) {
    const auto& arcs = reference.arcs_from(random.chance(0.8) ? patch.back() : random.pick(patch));
    const Cell next = arcs.empty() ? patch[0] : random.pick(arcs).to;
    if (std::erase(rest, next) != 0) patch.push_back(next);
  }
  return rest;
}

/// Any goal will do, or each agent gets a few more, which may be blocked or another's.
void widen_goals(Random& random, const Reference& reference, FleetQuery& query) {
  query.any_goal = random.chance(0.4);
  query.goal_agents.resize(query.goals.size());
  std::iota(query.goal_agents.begin(), query.goal_agents.end(), 0U);
  const int agents = int(query.starts.size());
  for (int more = random.between(0, agents + 1); more > 0; --more) {
    query.goals.push_back(
        random.pick(random.chance(0.1) ? reference.cells() : reference.standing_cells()));
    query.goal_agents.push_back(std::uint32_t(random.between(0, agents - 1)));
  }
  // There may then be too few within reach.
  if (random.chance(0.3)) query.goals[0] = random.pick(reference.standing_cells());
  if (query.any_goal) query.goal_agents.clear();
}

/// A door or two and perhaps a patrol, none of which is at a start at the first tick.
Traffic traffic_among(Random& random, const Reference& reference, const FleetQuery& query) {
  Traffic traffic;
  if (random.chance(0.5)) traffic.period = random.between(2, 4);
  for (int doors = random.between(0, 2); doors > 0; --doors) {
    const Cell cell = random.pick(reference.standing_cells());
    const Tick time = query.start_time + random.between(1, 3);
    if (!traffic.period) {
      traffic.busy.push_back({cell, time, time + random.between(0, 2)});
    } else if (std::ranges::count(query.starts, cell) + std::ranges::count(query.goals, cell) ==
               0) {
      traffic.busy.push_back({cell, time});
    }
  }
  if (random.chance(0.4)) return traffic;
  std::vector<Cell> patrol{random.pick(reference.standing_cells())};
  for (int steps = random.between(1, 3); steps > 0; --steps) {
    const auto& arcs = reference.arcs_from(patrol.back());
    if (!arcs.empty()) patrol.push_back(random.pick(arcs).to);
  }
  traffic.paths.push_back({patrol, query.start_time + random.between(1, 2),
                           random.chance(0.2) ? AtGoal::stay : AtGoal::leave});
  return traffic;
}

FleetQuery with_only(const FleetQuery& query, std::span<const std::size_t> agents) {
  FleetQuery some{.goals = query.any_goal ? query.goals : std::vector<Cell>{},
                  .any_goal = query.any_goal};
  some.start_time = query.start_time;
  for (const std::size_t agent : agents) {
    for (std::size_t goal = 0; goal < query.goals.size() && !query.any_goal; ++goal) {
      if ((query.goal_agents.empty() ? goal : query.goal_agents[goal]) != agent) continue;
      some.goals.push_back(query.goals[goal]);
      some.goal_agents.push_back(std::uint32_t(some.starts.size()));
    }
    some.starts.push_back(query.starts[agent]);
  }
  return some;
}

void expect_tiny_fleet_solved(Random& random, bool sets, bool busy = false) {
  const World world = random_fleet_world(random, kFleetFeatures | kSmall);
  const int agents = busy ? random.between(2, 3) : random.pick({2, 3, 3, 4});
  const int most_cells = agents == 2 ? 14 : agents == 3 ? 7 : 5;
  const std::vector<Cell> blocked = all_but_a_patch(random, world, random.between(4, most_cells));
  const Reference reference(world.grid, world.rules, blocked);
  FleetQuery query = random_fleet(random, reference, agents);
  if (query.starts.empty()) return;
  if (sets) widen_goals(random, reference, query);
  query.blocked = blocked;
  query.work_limit = kWorkToProve;
  query.seed = std::uint64_t(random.between(0, 99));
  if (busy) query.start_time = random.between(0, 5);
  const Traffic traffic = busy ? traffic_among(random, reference, query) : Traffic{};
  const Reservations table = traffic.table();
  if (busy) query.busy = &table;
  const FleetPlan plan = Pathfinder(world.grid, world.rules).fleet(query);
  if (const std::optional<Tick> cheapest = cheapest_fleet(reference, query, traffic)) {
    verify_fleet(reference, query, plan, traffic);
    EXPECT_EQ(plan.cost, *cheapest);
    EXPECT_TRUE(plan.exact);
  } else {
    EXPECT_EQ(plan.status, Status::unreachable);
    EXPECT_TRUE(std::ranges::is_sorted(plan.stuck));
    EXPECT_EQ(cheapest_fleet(reference, with_only(query, plan.stuck), traffic), std::nullopt);
  }
}

/// Whether the verifier accepts paths that end at their goals, with figures that add up.
bool passes(const std::vector<std::vector<Cell>>& paths, const Traffic& traffic = {}) {
  const Grid grid = grid_of({"...", "..#"});
  const Reservations table = traffic.table();
  FleetQuery query{.busy = &table};
  FleetPlan plan{.status = Status::found, .paths = paths};
  for (const std::vector<Cell>& path : paths) {
    query.starts.push_back(path.front());
    query.goals.push_back(path.back());
    plan.cost += std::ssize(path) - 1;
    plan.makespan = std::max<Tick>(plan.makespan, std::ssize(path) - 1);
  }
  testing::TestPartResultArray faults;
  const testing::ScopedFakeTestPartResultReporter listener(&faults);
  verify_fleet(Reference(grid, {}), query, plan, traffic);
  return faults.size() == 0;
}

TEST(FleetVerifier, CatchesEachKindOfFault) {
  const std::vector<Cell> east{{0, 0}, {1, 0}};
  const std::vector<Cell> diagonal{{0, 0}, {1, 1}};
  EXPECT_TRUE(passes({east, {{1, 0}, {2, 0}}}));
  const std::vector<std::vector<Cell>> faulty[] = {
      {east, {{1, 0}, {0, 0}}},                          // A swap.
      {east, {{2, 0}, {2, 0}, {2, 0}, {1, 0}, {1, 1}}},  // Through one that has parked.
      {diagonal, {{1, 0}, {0, 1}}},                      // A crossing.
      {{{0, 0}, {2, 0}}},                                // A jump.
      {{{1, 1}, {2, 1}, {2, 0}}},                        // Through a wall.
      {{{0, 0}, {1, 0}, {1, 0}}},                        // A wait that is counted.
  };
  for (const auto& paths : faulty) EXPECT_FALSE(passes(paths));
  EXPECT_FALSE(passes({east}, {.busy = {{{1, 0}, 1}}}));
  EXPECT_FALSE(passes({east}, {.busy = {{{1, 0}, 9}}}));
  EXPECT_FALSE(passes({east}, {.paths = {{{{1, 0}, {0, 0}}}}}));
  EXPECT_FALSE(passes({diagonal}, {.paths = {{{{1, 0}, {0, 1}}}}}));
}

TEST(FleetProofs, SettleTinyCasesOnAnyLattice) {
  for_each_seed(100, [](Random& random) { expect_tiny_fleet_solved(random, false); });
}

TEST(FleetProofs, SettleTinyCasesOverEveryChoiceOfGoals) {
  for_each_seed(100, [](Random& random) { expect_tiny_fleet_solved(random, true); });
}

TEST(FleetProofs, SettleTinyCasesAmongBusyCells) {
  for_each_seed(50,
                [](Random& random) { expect_tiny_fleet_solved(random, random.chance(0.3), true); });
}

TEST(FleetProofs, CountTheLastArrivalOfAnAgentThatMustMakeWay) {
  const Grid grid = grid_of({".........", "######.##"});
  const FleetQuery query{
      .starts = {{5, 0}, {0, 0}}, .goals = {{5, 0}, {8, 0}}, .work_limit = kWorkToProve};
  const FleetPlan plan = Pathfinder(grid).fleet(query);
  verify_fleet(Reference(grid, {}), query, plan);
  EXPECT_EQ(plan.lower_bound, 8 + 8);
  EXPECT_TRUE(plan.exact);
}

// Each pair crosses in the open, where all of their many shortest paths collide.
TEST(FleetProofs, AddUpTheDelaysOfSeparateCrossings) {
  const Grid grid(60, 10);
  FleetQuery query{.work_limit = kWorkToProve};
  for (int x = 0; x < grid.width(); x += 10) {
    query.starts.insert(query.starts.end(), {{x, 1}, {x + 1, 0}});
    query.goals.insert(query.goals.end(), {{x + 9, 8}, {x + 8, 9}});
  }
  Pathfinder finder(grid, {.moves = 4});
  const FleetPlan plan = finder.fleet(query);
  verify_fleet(Reference(grid, finder.rules()), query, plan);
  EXPECT_EQ(plan.lower_bound, 6 * (16 + 17));
  EXPECT_TRUE(plan.exact);
}

TEST(FleetProofs, FindADeadlockInALargeFleet) {
  // The top row is cut off from the yard, or is a one-way aisle that leads round to it.
  for (const bool aisle : {false, true}) {
    Grid grid(24, 24);
    grid.set_blocked({aisle ? 1 : 0, 1, aisle ? 22 : 24, 1}, true);
    if (aisle) grid.set_one_way({1, 0, 22, 1}, OneWay::east);
    FleetQuery query{.work_limit = 0};
    for (int agent = 0; agent < 60; ++agent) {
      query.starts.push_back({agent % 20, 4 + agent / 20});
      query.goals.push_back({23 - agent % 20, 23 - agent / 20});
    }
    query.starts[7] = {9, 0};
    query.goals[7] = {12, 0};
    query.starts[40] = {3, 0};
    query.goals[40] = {15, 0};
    const FleetPlan plan = Pathfinder(grid, {.moves = 4}).fleet(query);
    if (aisle) {
      EXPECT_EQ(plan.status, Status::found) << "one can go round and come again";
      grid.set_blocked({0, 1, 1, 1}, true);
    }
    const FleetPlan none = Pathfinder(grid, {.moves = 4}).fleet(query);
    EXPECT_EQ(none.status, Status::unreachable);
    EXPECT_THAT(none.stuck, ElementsAre(7, 40));
  }
}

/// The least sum of steps to distinct goals, by trying every set of agents for each goal in turn.
std::optional<Tick> cheapest_matching(const Reference& reference, const FleetQuery& query) {
  const std::size_t agents = query.starts.size();
  constexpr Tick kNone = Tick{1} << 40;
  std::vector<Tick> sums(std::size_t{1} << agents, kNone);
  sums[0] = 0;
  for (const Cell cell : reference.standing_cells()) {
    const std::vector<Tick> before = sums;
    for (std::size_t goal = 0; goal < query.goals.size(); ++goal) {
      for (std::size_t agent = 0; agent < agents && query.goals[goal] == cell; ++agent) {
        if (!query.any_goal && query.goal_agents[goal] != agent) continue;
        const Tick steps =
            cheapest_fleet(reference, {{query.starts[agent]}, {cell}}).value_or(kNone);
        const std::size_t bit = std::size_t{1} << agent;
        for (std::size_t set = bit; set < sums.size(); set = (set + 1) | bit) {
          sums[set] = std::min(sums[set], before[set ^ bit] + steps);
        }
      }
    }
  }
  return sums.back() < kNone ? std::optional(sums.back()) : std::nullopt;
}

TEST(FleetGoals, AreBoundedByTheCheapestMatching) {
  for_each_seed(25, [](Random& random) {
    const World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const std::vector<Cell> blocked = all_but_a_patch(random, world, 30);
    const Reference reference(world.grid, world.rules, blocked);
    const int agents = std::min(7, 1 + int(reference.standing_cells().size()) / 4);
    FleetQuery query = solvable_fleet(random, reference, agents);
    widen_goals(random, reference, query);
    query.blocked = blocked;
    query.work_limit = 0;
    const FleetPlan plan = Pathfinder(world.grid, world.rules).fleet(query);
    const std::optional<Tick> matching = cheapest_matching(reference, query);
    EXPECT_TRUE(matching || plan.status == Status::unreachable);
    if (!matching || !plan) return;
    // Where the matching itself has no plan, the bound may have risen in the search for another.
    EXPECT_GE(plan.lower_bound, *matching);
    verify_fleet(reference, query, plan);
    EXPECT_TRUE(plan.lower_bound == *matching || plan.exact);
  });
}

TEST(FleetGoals, AreFilledFromTheFarEndOfACorridor) {
  const Grid grid(90, 1);
  FleetQuery query{.any_goal = true, .work_limit = 0};
  for (int agent = 0; agent < 40; ++agent) {
    query.starts.push_back({agent * 7 % 40, 0});
    query.goals.push_back({50 + agent, 0});
  }
  const FleetPlan plan = Pathfinder(grid).fleet(query);
  verify_fleet(Reference(grid, {}), query, plan);
  EXPECT_EQ(plan.lower_bound, 40 * 50);
}

TEST(FleetGoals, ThatAnyAgentMayTakeAlwaysHaveAPlan) {
  for_each_seed(30, [](Random& random) {
    const World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const Reference reference(world.grid, world.rules);
    const int room = std::min(60, int(reference.standing_cells().size()));
    FleetQuery query = random_fleet(random, reference, random.between(1, room));
    query.any_goal = true;
    query.work_limit = random.between(0, 1);
    verify_fleet(reference, query, Pathfinder(world.grid, world.rules).fleet(query));
  });
}

TEST(FleetGoals, ThatBusyCellsShutOffAreLeftAlone) {
  const Grid grid(9, 1);
  const Traffic traffic{.busy = {{{1, 0}, 0}}, .period = 1};
  const Reservations table = traffic.table();
  FleetQuery query{{{2, 0}, {3, 0}}, {{0, 0}, {7, 0}, {8, 0}}, {}, true};
  query.busy = &table;
  query.work_limit = kWorkToProve;
  const FleetPlan plan = Pathfinder(grid).fleet(query);
  verify_fleet(Reference(grid, {}), query, plan, traffic);
  EXPECT_TRUE(plan.exact);
  query.goals.pop_back();
  EXPECT_THAT(Pathfinder(grid).fleet(query).stuck, ElementsAre(0, 1));
}

TEST(FleetGoals, MayBeFartherWhereTheNearestHaveNoPlan) {
  const Grid grid(9, 1);
  const FleetQuery query{.starts = {{3, 0}, {4, 0}},
                         .goals = {{5, 0}, {0, 0}, {4, 0}},
                         .goal_agents = {0, 0, 1},
                         .work_limit = kWorkToProve};
  const FleetPlan plan = Pathfinder(grid).fleet(query);
  verify_fleet(Reference(grid, {}), query, plan);
  EXPECT_EQ(plan.lower_bound, 3);
  EXPECT_TRUE(plan.exact);
}

TEST(FleetGoals, ThatAreBadAreNamed) {
  const Grid grid = grid_of({"..#.", "...."});
  Pathfinder finder(grid);
  const auto expect = [&](const std::vector<Cell>& goals, const std::vector<std::uint32_t>& agents,
                          bool any_goal, Status status, const char* words) {
    const FleetQuery query{{{0, 0}, {1, 0}}, goals, agents, any_goal};
    EXPECT_EQ(finder.fleet(query).status, status) << words;
    EXPECT_THAT(finder.fleet_refusal(query).value_or(""), HasSubstr(words));
  };
  const std::vector<Cell> two{{0, 1}, {1, 1}};
  expect(two, {0, 1}, true, Status::invalid_query, "leave one out");
  expect({{0, 1}}, {}, true, Status::invalid_query, "give more goals");
  expect(two, {0}, false, Status::invalid_query, "`goal_agents` is 1");
  expect(two, {0, 2}, false, Status::invalid_query, "names agent 2");
  expect(two, {0, 0}, false, Status::invalid_query, "agent 1 has no goal");
  expect({{0, 1}, {9, 1}}, {0, 1}, false, Status::out_of_bounds, "a goal of agent 1, 9,1, is");
  expect({{0, 1}, {2, 0}}, {0, 1}, false, Status::goal_blocked, "every goal of agent 1 is blocked");
  expect({{2, 0}, {2, 0}}, {}, true, Status::goal_blocked, "every goal is blocked");
}

}  // namespace
}  // namespace wayfield::test
