// PIBT, LaCAM and local guidance on their own, with no other solver to cover for them.

#include <gtest/gtest.h>

#include <numeric>

#include "base/access.hpp"
#include "engine/verify_fleet.hpp"
#include "fleet/lacam.hpp"

namespace wayfield::test {
namespace {

namespace fleet = detail::fleet;
using fleet::Lacam;
using fleet::Vertex;

/// A query as the solvers see it.
class Floor {
 public:
  Floor(const Grid& grid, const Rules& rules, FleetQuery query)
      : model_(detail::Access::inside(grid), rules), graph_(model_, {}), query_(std::move(query)) {
    for (const Cell start : query_.starts) problem.starts.push_back(graph_.vertex(start));
    for (const Cell goal : query_.goals) {
      problem.goals.push_back(graph_.vertex(goal));
      problem.distances.emplace_back(graph_, std::span(&problem.goals.back(), 1));
    }
  }

  [[nodiscard]] std::vector<Cell> cells(const std::vector<Vertex>& vertices) const {
    std::vector<Cell> found(vertices.size());
    std::ranges::transform(vertices, found.begin(), [&](Vertex at) { return graph_.cell(at); });
    return found;
  }

  /// Agents past the last goal are idle.
  bool step(fleet::Pibt& pibt, const std::vector<Vertex>& now, std::vector<Vertex>& next,
            std::span<const Vertex> preferred = {}) const {
    std::vector<const fleet::Distances*> distances(now.size());
    for (std::size_t i = 0; i < problem.goals.size(); ++i) distances[i] = &problem.distances[i];
    std::vector<fleet::Agent> order(now.size());
    std::iota(order.begin(), order.end(), 0);
    return pibt.step({now, distances, order, preferred}, next);
  }

  /// Returns the cost.
  Tick verify(const Reference& reference, const Lacam& lacam) const {
    FleetPlan plan{.status = Status::found};
    for (const fleet::Track& track : lacam.tracks()) {
      plan.paths.push_back(cells(track));
      plan.cost += Tick(track.size()) - 1;
      plan.makespan = std::max(plan.makespan, Tick(track.size()) - 1);
    }
    plan.lower_bound = plan.cost;
    plan.exact = true;
    verify_fleet(reference, query_, plan);
    return plan.cost;
  }

 private:
  detail::Model model_;
  fleet::FleetGraph graph_;
  FleetQuery query_;

 public:
  fleet::Problem problem{graph_, {}, {}, {}};
};

/// Runs it in slices of so much effort.
Lacam::Outcome finish(Lacam& lacam, std::uint64_t slice = 1'000'000, std::uint64_t work = 500) {
  fleet::Budget budget([&](std::uint64_t done) { return done < work; });
  Lacam::Outcome outcome = Lacam::Outcome::not_yet;
  while (outcome == Lacam::Outcome::not_yet && !budget.ended()) outcome = lacam.run(budget, slice);
  return outcome;
}

TEST(Pibt, NeverCollidesWhateverIsPreferredOrDictated) {
  for_each_seed(40, [](Random& random) {
    const World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const Reference reference(world.grid, world.rules);
    FleetQuery query = random_fleet(random, reference, random.between(1, 40));
    query.goals.resize(query.goals.size() * std::size_t(random.between(1, 3)) / 3);
    const Floor floor(world.grid, world.rules, query);
    const auto any_step = [&](Vertex from) {
      const auto steps = floor.problem.graph.successors(from);
      const auto way = std::size_t(random.between(0, int(steps.size())));
      return way < steps.size() ? steps[way] : from;
    };
    fleet::Pibt pibt(floor.problem.graph, 1);
    std::vector<Vertex> now = floor.problem.starts;
    for (int tick = 0; tick < 8; ++tick) {
      std::vector<Vertex> given(now.size(), fleet::kNoVertex);
      std::vector<Vertex> preferred = given;
      for (std::size_t i = 0; i < now.size(); ++i) {
        if (tick >= 4 && random.chance(0.1)) given[i] = any_step(now[i]);
        if (random.chance(0.5)) preferred[i] = any_step(now[i]);
      }
      std::vector<Vertex> next = given;
      if (!floor.step(pibt, now, next, preferred)) {
        ASSERT_GE(tick, 4);
        continue;
      }
      verify_tick(reference, floor.cells(now), floor.cells(next));
      for (std::size_t i = 0; i < now.size(); ++i) {
        EXPECT_TRUE(given[i] == fleet::kNoVertex || given[i] == next[i]);
      }
      now = next;
    }
  });
}

TEST(Pibt, PushesAChainOfAHundredThousand) {
  // One corridor that winds to and fro, and is full but for its far end.
  constexpr int kWidth = 1000;
  Grid grid(kWidth, 199);
  FleetQuery query;
  for (int y = 0; y < grid.height(); y += 2) {
    const bool east = y % 4 == 0;
    for (int x = 0; x < kWidth; ++x) query.starts.push_back({east ? x : kWidth - 1 - x, y});
    if (y + 1 == grid.height()) break;
    grid.set_blocked(Rect{east ? 0 : 1, y + 1, kWidth - 1, 1}, true);
    query.starts.push_back({east ? kWidth - 1 : 0, y + 1});
  }
  const std::vector<Cell> shifted(query.starts.begin() + 1, query.starts.end());
  query.goals = {query.starts[1]};
  query.starts.pop_back();
  const Floor floor(grid, {.moves = 4}, query);
  fleet::Pibt pibt(floor.problem.graph, 1);
  std::vector<Vertex> next(shifted.size(), fleet::kNoVertex);
  ASSERT_TRUE(floor.step(pibt, floor.problem.starts, next));
  EXPECT_TRUE(floor.cells(next) == shifted);
}

TEST(Pibt, BacksOutOfADeadEndToLetAnotherAgentOut) {
  const Grid grid = grid_of({"..####", "......", "..####"});
  for (const std::vector<Cell>& goals : {std::vector<Cell>{{5, 1}}, {{5, 1}, {4, 1}}}) {
    const Floor floor(grid, {.moves = 4}, {.starts = {{4, 1}, {5, 1}}, .goals = goals});
    fleet::Pibt pibt(floor.problem.graph, 1);
    std::vector<Vertex> now = floor.problem.starts;
    for (int tick = 0; tick < 12; ++tick) {
      std::vector<Vertex> next(2, fleet::kNoVertex);
      ASSERT_TRUE(floor.step(pibt, now, next));
      now = next;
    }
    EXPECT_EQ(now[0], floor.problem.goals[0]) << goals.size();
  }
}

TEST(Lacam, FindsAPlanJustWhereThereIsOne) {
  for_each_seed(300, [](Random& random) {
    const World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const Reference reference(world.grid, world.rules);
    const std::size_t room = reference.standing_cells().size();
    if (room > 24) return;
    const FleetQuery query = random_fleet(random, reference, room > 9 ? 2 : room > 5 ? 3 : 4);
    const Floor floor(world.grid, world.rules, query);
    Lacam lacam(floor.problem, 1);
    if (random.chance(0.3)) lacam.follow_guide();
    const bool possible = cheapest_fleet(reference, query).has_value();
    ASSERT_EQ(finish(lacam), possible ? Lacam::Outcome::found : Lacam::Outcome::impossible);
    if (possible) floor.verify(reference, lacam);
  });
}

TEST(Lacam, FollowsItsGuideOnAnyLatticeAndInAnySlices) {
  for_each_seed(60, [](Random& random) {
    const World world = random_fleet_world(random, kFleetFeatures | kSmall);
    const Reference reference(world.grid, world.rules);
    const int agents = std::min(int(reference.standing_cells().size()) / 6 + 1, 12);
    const Floor floor(world.grid, world.rules, solvable_fleet(random, reference, agents));
    Lacam whole(floor.problem, 7);
    Lacam sliced(floor.problem, 7);
    whole.follow_guide();
    sliced.follow_guide();
    const Lacam::Outcome outcome = finish(whole, 1'000'000, 5);
    ASSERT_NE(outcome, Lacam::Outcome::impossible);
    ASSERT_EQ(finish(sliced, 1, 5), outcome);
    if (outcome != Lacam::Outcome::found) return;
    floor.verify(reference, whole);
    EXPECT_EQ(sliced.tracks(), whole.tracks());
  });
}

TEST(Lacam, ProvesNothingFromWhatItHadNoMemoryFor) {
  const Floor floor(Grid(9, 1), {}, {.starts = {{0, 0}, {8, 0}}, .goals = {{8, 0}, {0, 0}}});
  Lacam roomy(floor.problem, 1);
  EXPECT_EQ(finish(roomy), Lacam::Outcome::impossible);
  Lacam cramped(floor.problem, 1, 2000);
  EXPECT_EQ(finish(cramped, 1000, 3), Lacam::Outcome::not_yet);
}

TEST(Lacam, PlansACrowdMoreCheaplyWithAGuide) {
  const Grid grid(14, 14);
  const Reference reference(grid, {.moves = 4});
  Random random(1);
  const Floor floor(grid, {.moves = 4}, random_fleet(random, reference, 80));
  Lacam plain(floor.problem, 1);
  Lacam guided(floor.problem, 1);
  guided.follow_guide();
  ASSERT_EQ(finish(plain), Lacam::Outcome::found);
  ASSERT_EQ(finish(guided), Lacam::Outcome::found);
  EXPECT_LT(floor.verify(reference, guided), floor.verify(reference, plain) * 9 / 10);
}

TEST(Lacam, FinishesThePartThatAnotherHasDone) {
  const Grid grid(10, 10);
  const Reference reference(grid, {});
  Random random(2);
  const Floor floor(grid, {}, random_fleet(random, reference, 40));
  fleet::Budget budget([](std::uint64_t) { return true; });
  Lacam trunk(floor.problem, 1);
  trunk.follow_guide();
  std::vector<fleet::Tracks> plans;
  while (trunk.run(budget, 1) == Lacam::Outcome::not_yet) {
    Lacam branch(floor.problem, 2);
    branch.branch_from(trunk);
    ASSERT_EQ(finish(branch), Lacam::Outcome::found);
    floor.verify(reference, branch);
    plans.push_back(branch.tracks());
  }
  ASSERT_GT(plans.size(), 4U);
  const auto at = [](const fleet::Track& track, std::size_t tick) {
    return track[std::min(tick, track.size() - 1)];
  };
  const fleet::Tracks whole = trunk.tracks();
  for (std::size_t agent = 0; agent < whole.size(); ++agent) {
    EXPECT_EQ(at(plans[3][agent], 4), at(whole[agent], 4));
  }
}

TEST(Crowds, ParkInOneWayAislesWhereLacamStalls) {
  Grid grid(34, 23);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 1; x < grid.width(); x += 11) {
      const Rect aisle{x, y, 10, 1};
      if (y % 2 == 1) grid.set_blocked(aisle, true);
      if (y % 2 == 0) grid.set_one_way(aisle, y % 4 == 0 ? OneWay::east : OneWay::west);
    }
  }
  const Reference reference(grid, {.moves = 4});
  Random random(3);
  FleetQuery query = random_fleet(random, reference, 65);
  query.work_limit = 0;
  const FleetPlan plan = Pathfinder(grid, {.moves = 4}).fleet(query);
  verify_fleet(reference, query, plan);
  EXPECT_LT(plan.cost, 3 * plan.lower_bound);
}

}  // namespace
}  // namespace wayfield::test
