// `Pathfinder::fleet`: its plans, its limits and its refusals.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "engine/verify.hpp"
#include "engine/verify_fleet.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr int kFourMoves = 4;

/// Agents that cross a square to the opposite places, and so crowd its middle.
FleetQuery crossing_crowd(int side, int rows) {
  FleetQuery query;
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < side; ++x) {
      query.starts.push_back({x, y});
      query.goals.push_back({side - 1 - x, side - 1 - y});
    }
  }
  return query;
}

TEST(FleetPlans, NeverCollideOnAnyLattice) {
  for_each_seed(40, [](Random& random) {
    const World world =
        random_fleet_world(random, kFleetFeatures | (random.chance(0.5) ? kSmall : 0U));
    const std::vector<Cell> blocked(std::size_t(random.between(0, 1)), random.cell(world.grid));
    const Reference reference(world.grid, world.rules, blocked);
    const int room = int(reference.standing_cells().size());
    FleetQuery query = solvable_fleet(random, reference, std::min(room / 4 + 1, 24), 60);
    query.blocked = blocked;
    query.work_limit = std::uint64_t(random.between(0, 1));
    query.seed = std::uint64_t(random.between(0, 99));
    const FleetPlan plan = Pathfinder(world.grid, world.rules).fleet(query);
    verify_fleet(reference, query, plan);
    verify_no_excursions(query, plan);
  });
}

TEST(FleetPlans, OfACrowdComeCloseToTheBound) {
  const Grid grid(12, 12);
  Pathfinder finder(grid, {.moves = kFourMoves});
  const Reference reference(grid, finder.rules());
  Random random(2);
  FleetQuery query = random_fleet(random, reference, 60);
  query.work_limit = 0;
  const FleetPlan first = finder.fleet(query);
  verify_no_excursions(query, first);
  query.previous = first.paths;
  // A plan to mend goes to the neighbourhood search before any other solver, and this is long
  // enough for it to anneal.
  query.work_limit = 150;
  const FleetPlan plan = finder.fleet(query);
  verify_fleet(reference, query, plan);
  verify_no_excursions(query, plan);
  EXPECT_LT(plan.cost, plan.lower_bound * 5 / 4);
}

TEST(FleetPlans, OfNoAgentsAreEmpty) {
  const FleetPlan plan = Pathfinder(Grid(3, 3)).fleet({});
  EXPECT_EQ(plan.status, Status::found);
  EXPECT_TRUE(plan.paths.empty());
  EXPECT_TRUE(plan.exact);
  EXPECT_EQ(plan.cost, 0);
}

TEST(FleetPlans, ComeAgainFromTheWorkOfACancelledCall) {
  const Grid grid(12, 12);
  Pathfinder finder(grid, {.moves = kFourMoves});
  FleetQuery query = crossing_crowd(12, 3);
  query.time_limit = kInfinity;
  std::vector<Tick> costs;
  query.improved = [&](const FleetProgress& progress) { costs.push_back(progress.cost); };
  int calls = 0;
  const FleetPlan cancelled =
      finder.fleet(query, {.progress = [&](double) { return costs.empty() || ++calls < 4; }});
  verify_fleet(Reference(grid, finder.rules()), query, cancelled);
  EXPECT_TRUE(std::ranges::is_sorted(costs, std::greater()));
  EXPECT_EQ(costs.back(), cancelled.cost);
  const Tick first_cost = costs.front();

  query.time_limit.reset();
  query.work_limit = cancelled.work;
  EXPECT_EQ(finder.fleet(query, {.threads = 3}).paths, cancelled.paths);
  query.work_limit = 0;
  const FleetPlan first = finder.fleet(query);
  EXPECT_LE(first.cost, first_cost);
  EXPECT_GT(first.cost, cancelled.cost);
  query.work_limit.reset();
  query.time_limit = 0;
  EXPECT_EQ(finder.fleet(query).paths, first.paths);
}

TEST(FleetPlans, SayWhyThereIsNone) {
  const Grid grid = grid_of({"..#.", "..#."});
  Pathfinder finder(grid);
  FleetQuery query{.starts = {{0, 0}, {1, 1}}, .goals = {{1, 0}, {3, 0}}};
  EXPECT_EQ(finder.fleet(query).status, Status::unreachable);
  EXPECT_THAT(finder.fleet(query).stuck, ElementsAre(1));
  query.goals[1] = {0, 0};
  EXPECT_EQ(finder.fleet(query, {.progress = [](double) { return false; }}).status,
            Status::cancelled);
  query.time_limit = 1e-12;
  EXPECT_EQ(finder.fleet(query).status, Status::timed_out);
}

TEST(FleetPlans, NameTheAgentsOfABadQuery) {
  const Grid grid = grid_of({"..#.", "...."});
  Pathfinder finder(grid);
  const auto expect = [&](const FleetQuery& query, Status status, const char* words,
                          const std::vector<std::size_t>& agents) {
    const FleetPlan plan = finder.fleet(query);
    EXPECT_EQ(plan.status, status) << words;
    EXPECT_EQ(plan.stuck, agents) << words;
    EXPECT_THAT(finder.fleet_refusal(query).value_or(""), HasSubstr(words));
  };
  const std::vector<Cell> good{{0, 0}, {1, 0}, {3, 0}};
  const std::vector<Cell> twice{{0, 1}, {1, 1}, {0, 1}};
  const std::vector<Cell> walled{{0, 1}, {2, 0}, {1, 1}};
  const std::vector<Cell> outside{{0, 1}, {1, 1}, {-9, 7}};
  expect({twice, good}, Status::invalid_query, "agents 0 and 2 have the same start, 0,1", {0, 2});
  expect({good, twice}, Status::invalid_query, "agents 0 and 2 have the same goal", {0, 2});
  expect({walled, good}, Status::start_blocked, "the start of agent 1, 2,0, is blocked", {1});
  expect({good, walled}, Status::goal_blocked, "the goal of agent 1", {1});
  expect({good, outside}, Status::out_of_bounds, "agent 2, -9,7, is outside", {2});
  expect({.starts = good, .goals = good, .blocked = {{3, 0}}}, Status::start_blocked, "3,0", {2});
  expect({.starts = good, .goals = good, .blocked = {{4, 0}}}, Status::out_of_bounds, "`blocked`",
         {});
  expect({good, {{0, 0}}}, Status::invalid_query, "`goals` is 1", {});
  expect({.starts = good, .goals = good, .time_limit = -1}, Status::invalid_query, "`time_limit`",
         {});
  expect({.starts = good, .goals = good, .start_time = 3}, Status::invalid_query, "`start_time`",
         {});
}

TEST(FleetPlans, RefuseRulesThatDoNotFitTicks) {
  const Grid grid(9, 9);
  const std::pair<Rules, const char*> cases[] = {
      {{.moves = 16}, "`moves`"},
      {{.moves = kAnyAngle}, "`moves`"},
      {{.diagonal_cost = 1.5}, "`diagonal_cost`"},
      {{.walk = Walk::tobler}, "`walk`"},
      {{.agent_size = 2}, "`agent_size`"},
      {{.radius = 0.6}, "`radius`"},
      {{.keep_away = {2, 1}}, "`keep_away`"},
      {{.turn_cost = 1}, "`turn_cost`"},
      {{.max_turn = 90}, "`max_turn`"},
      {{.turn_radius = 2}, "`turn_radius`"},
      {{.climb_cost = 1}, "`climb_cost`"},
  };
  const FleetQuery query{.starts = {{3, 3}}, .goals = {{5, 5}}};
  for (const auto& [rules, name] : cases) {
    Pathfinder finder = Pathfinder::unprepared(grid, rules);
    EXPECT_EQ(finder.fleet(query).status, Status::unsupported) << name;
    EXPECT_THAT(finder.fleet_refusal(query).value_or(""), HasSubstr(name));
  }
}

TEST(FleetPlans, RefuseAtOnceWhatHasNoRoom) {
  const Grid grid(2048, 2048);
  Pathfinder finder = Pathfinder::unprepared(grid);
  const FleetQuery query = crossing_crowd(2048, 1);
  EXPECT_EQ(finder.fleet(query).status, Status::unsupported);
  EXPECT_THAT(finder.fleet_refusal(query).value_or(""), HasSubstr("but there are 2048"));
}

}  // namespace
}  // namespace wayfield::test
