// `Fleet`: safe moves whatever happens between ticks.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "engine/random_query.hpp"
#include "engine/run_fleet.hpp"
#include "engine/verify.hpp"
#include "engine/verify_fleet.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A program that does all it may between ticks, and keeps its own account of the agents.
class Dispatcher {
 public:
  explicit Dispatcher(Random random)
      : random_(random), world_(random_fleet_world(random_, kFleetFeatures | kSmall)) {
    reference_.emplace(world_.grid, world_.rules);
    for (int count = random_.between(1, 25); count > 0; --count) add();
  }

  Cells round() {
    if (random_.chance(0.15)) {
      random_edit(random_, world_.grid, kFleetFeatures);
      reference_.emplace(world_.grid, world_.rules);
    }
    if (random_.chance(0.1)) add();
    for (auto& [agent, account] : agents_) {
      if (random_.chance(account.held ? 0.15 : 0.02)) fleet_.hold(agent, account.held ^= true);
      if (!random_.chance(account.goals.empty() ? 0.4 : 0.02)) continue;
      account.goals.resize(random_.pick<std::size_t>({0, 1, 1, 1, 3}));
      for (Cell& goal : account.goals) goal = random_.cell(world_.grid);
      fleet_.set_goals(agent, account.goals);
    }
    if (!agents_.empty() && random_.chance(0.1)) {
      const std::size_t agent = any_agent();
      fleet_.remove_agent(agent);
      agents_.erase(agent);
      EXPECT_EQ(fleet_.cells()[agent], Fleet::kRemoved);
    }
    if (random_.chance(0.05)) check_unreachable();
    tick();
    return cells_now(fleet_);
  }

 private:
  struct Account {
    Cells goals;
    bool held = false;
  };

  std::size_t any_agent() {
    return std::next(agents_.begin(), random_.between(0, int(agents_.size()) - 1))->first;
  }
  Cells live_cells() const {
    Cells cells = cells_now(fleet_);
    std::erase(cells, Fleet::kRemoved);
    return cells;
  }

  void add() {
    const Cell start = random_.cell(world_.grid);
    if (!reference_->stands(start) || std::ranges::count(fleet_.cells(), start) != 0) return;
    std::size_t lowest = 0;
    while (agents_.contains(lowest)) ++lowest;
    EXPECT_EQ(fleet_.add_agent(start), lowest);
    agents_[lowest] = {};
  }

  void tick() {
    const Cells before = cells_now(fleet_);
    const Cells live = live_cells();
    fleet_.tick(random_.chance(0.3) ? TickBudget{.work_limit = 0} : TickBudget{});
    verify_tick(*reference_, live, live_cells());
    Numbers undone;
    if (!agents_.empty() && random_.chance(0.2)) {
      undone = fleet_.undo_move(any_agent());
      for (const std::size_t agent : undone) EXPECT_EQ(fleet_.cells()[agent], before[agent]);
      verify_tick(*reference_, live, live_cells());
    }
    Numbers arrived;
    for (auto& [agent, account] : agents_) {
      const Cell cell = fleet_.cells()[agent];
      EXPECT_TRUE(cell == before[agent] || (!account.held && reference_->stands(before[agent])));
      if (std::ranges::count(account.goals, cell) != 0 && reference_->stands(cell) &&
          std::ranges::count(undone, agent) == 0) {
        arrived.push_back(agent);
        account.goals.clear();
      }
      EXPECT_EQ(fleet_.goals(agent).empty(), account.goals.empty());
    }
    EXPECT_EQ(arrivals(fleet_), arrived);
  }

  void check_unreachable() {
    Numbers expected;
    for (const auto& [agent, account] : agents_) {
      if (account.goals.empty()) continue;
      const Cell cell = fleet_.cells()[agent];
      std::vector<double> costs;
      if (reference_->stands(cell)) costs = reference_->field(Cells{cell});
      const auto reaches = [&](Cell goal) { return costs[reference_->index(goal)] < kInfinity; };
      if (costs.empty() || std::ranges::none_of(account.goals, reaches)) expected.push_back(agent);
    }
    EXPECT_EQ(fleet_.unreachable(), expected);

    Numbers shut_in;
    for (const auto& [agent, account] : agents_) {
      if (account.goals.empty() || account.held || std::ranges::count(expected, agent) != 0)
        continue;
      std::vector<bool> seen(reference_->field(Cells{fleet_.cells()[agent]}).size());
      for (const auto& [other, its] : agents_)
        seen[reference_->index(fleet_.cells()[other])] = its.held;
      Cells flood{fleet_.cells()[agent]};
      for (std::size_t next = 0; next < flood.size(); ++next) {
        for (const Arc& arc : reference_->arcs_from(flood[next])) {
          if (!seen[reference_->index(arc.to)]) flood.push_back(arc.to);
          seen[reference_->index(arc.to)] = true;
        }
      }
      if (std::ranges::find_first_of(flood, account.goals) == flood.end()) shut_in.push_back(agent);
    }
    EXPECT_EQ(fleet_.shut_in(), shut_in);
  }

  Random random_;
  World world_;
  std::optional<Reference> reference_;
  Fleet fleet_{Pathfinder(world_.grid, world_.rules), {}, 7};
  std::map<std::size_t, Account> agents_;
};

TEST(EndlessFleet, MovesSafelyAndRepeatablyWhateverHappensBetweenTicks) {
  for_each_seed(25, [](Random& random) {
    Dispatcher one(random);
    Dispatcher same(random);
    for (int tick = 0; tick < 40 && !HasFailure(); ++tick) {
      const Cells cells = one.round();
      if (tick >= 12) continue;
      EXPECT_EQ(same.round(), cells);
    }
  });
}

TEST(EndlessFleet, TakesALoneAgentByTheFewestSteps) {
  for_each_seed(25, [](Random& random) {
    World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const Reference reference(world.grid, world.rules, {},
                              {.price = [](const Step&) { return 1.0; }, .least_cost = 0});
    const Cell start = random.pick(reference.standing_cells());
    const Cells goals = random.some(reference.standing_cells(), 3);
    const double steps = reference.field(goals, true)[reference.index(start)];
    Fleet fleet(Pathfinder(world.grid, world.rules), Cells{start});
    fleet.set_goals(0, goals);
    EXPECT_EQ(ticks_until(fleet, 1, 200), steps == kInfinity ? -1 : std::max(1, int(steps)));
  });
}

TEST(EndlessFleet, WaitsOutWallsOnAgentsAndOnGoals) {
  Grid grid = grid_of({"....#"});
  Fleet fleet = fleet_on(grid, {{0, 0}});
  fleet.set_goal(0, {4, 0});
  EXPECT_THAT(fleet.unreachable(), ElementsAre(0));
  EXPECT_EQ(fleet.tick()[0], (Cell{0, 0}));
  grid.set_blocked(Cell{4, 0}, false);
  EXPECT_EQ(fleet.tick()[0], (Cell{1, 0}));
  grid.set_blocked(Cell{1, 0}, true);
  EXPECT_EQ(fleet.tick()[0], (Cell{1, 0}));
  EXPECT_THAT(fleet.unreachable(), ElementsAre(0));
  grid.set_blocked(Cell{1, 0}, false);
  EXPECT_THAT(fleet.unreachable(), IsEmpty());
  EXPECT_EQ(ticks_until(fleet, 1, 10), 3);
}

TEST(EndlessFleet, PutsBackALateAgentAndThoseBehindIt) {
  const Grid grid(5, 1);
  Fleet fleet = fleet_on(grid, {{2, 0}, {1, 0}, {0, 0}});
  for (int agent = 0; agent < 3; ++agent) fleet.set_goal(agent, {3 - agent, 0});
  fleet.tick();
  const std::size_t added = fleet.add_agent({0, 0});
  EXPECT_THROW(fleet.undo_move(1), Error);
  fleet.remove_agent(added);
  EXPECT_THAT(fleet.undo_move(1), ElementsAre(1, 2));
  EXPECT_THAT(fleet.undo_move(1), IsEmpty());
  EXPECT_THAT(fleet.stalled(1), ElementsAre(1, 2));
  EXPECT_THAT(arrivals(fleet), ElementsAre(0));
  fleet.tick();
  EXPECT_THAT(arrivals(fleet), ElementsAre(1, 2));
}

TEST(EndlessFleet, SpreadsManyNewGoalsOverTicksAndStillDeliversUnderEdits) {
  Grid grid(24, 24);
  Cells starts;
  starts.reserve(48);
  for (int i = 0; i < 48; ++i) starts.push_back({i % 24, i / 24 * 3});
  Fleet fleet = fleet_on(grid, starts);
  for (int i = 0; i < 48; ++i) fleet.set_goal(i, {23 - i % 24, 20 + i / 24 * 3});
  EXPECT_TRUE(std::ranges::equal(fleet.tick({.time_limit = 0}), starts));
  std::size_t arrived = 0;
  while (arrived < starts.size() && fleet.time() < 600) {
    grid.set_blocked({4, 10, 16, 1}, fleet.time() % 8 != 0);
    grid.set_blocked(Cell{12, 14}, fleet.time() % 2 != 0);
    fleet.tick({.work_limit = 0});
    arrived += fleet.arrived().size();
  }
  EXPECT_EQ(arrived, starts.size());
}

TEST(EndlessFleet, NamesBadInputAndChangesNothing) {
  const Grid grid = grid_of({"..#."});
  const auto fails = [](const char* text) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(text));
  };
  EXPECT_THAT([&] { fleet_on(grid, {{0, 0}, {0, 0}}); },
              fails("agents 0 and 1 have the same start"));
  EXPECT_THAT([&] { Fleet(Pathfinder(grid, {.turn_cost = 1}), {}); }, fails("`turn_cost`"));
  Fleet fleet = fleet_on(grid, {{0, 0}, {3, 0}});
  fleet.set_goal(0, {1, 0});
  fleet.remove_agent(1);
  EXPECT_THAT([&] { fleet.set_goal(0, {4, 0}); }, fails("a goal of agent 0, 4,0, is outside"));
  EXPECT_THAT([&] { fleet.hold(1); }, fails("agent 1 was removed"));
  EXPECT_THAT([&] { fleet.undo_move(2); }, fails("there is no agent 2"));
  EXPECT_THAT([&] { fleet.add_agent({2, 0}); }, fails("2,0, is blocked"));
  EXPECT_THAT([&] { fleet.add_agent({0, 0}); }, fails("taken by agent 0"));
  EXPECT_THAT([&] { fleet.tick({.time_limit = -1}); }, fails("`time_limit` is -1"));
  EXPECT_EQ(fleet.time(), 0);
  EXPECT_EQ(ticks_until(fleet, 1, 1), 1);
}

}  // namespace
}  // namespace wayfield::test
