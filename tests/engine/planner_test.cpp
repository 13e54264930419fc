#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using Tickets = std::vector<Ticket>;

Query along(int steps) { return {{{0, 0}}, {{steps, 0}}, Algorithm::dijkstra}; }

Tickets tickets_of(const std::vector<Plan>& plans) {
  Tickets tickets;
  for (const Plan& plan : plans) tickets.push_back(plan.ticket);
  return tickets;
}

TEST(Planner, AnswersEachRequestOnceAndExactlyUnderEdits) {
  for_each_seed(100, [](Random& random) {
    auto [grid, rules] = random_world(random, walls_or_anything(random) | kOrVolume);
    const Pathfinder finder(grid, rules);
    Planner planner(finder);
    std::map<Ticket, Query> asked;
    for (int frame = 0; frame < 12 || !asked.empty(); ++frame) {
      if (frame < 12) {
        Query query = random_query(random, Reference(grid, rules), kAnyOptions & ~kSmooth);
        query.algorithm = Algorithm::automatic;
        asked[planner.request(query, random.between(0, 3))] = query;
        const auto ticket = Ticket(random.between(0, frame + 2));
        ASSERT_EQ(planner.set_priority(ticket, random.between(0, 3)), asked.contains(ticket));
        if (random.chance(0.2)) {
          ASSERT_EQ(planner.cancel(ticket), asked.erase(ticket) == 1);
        }
      }
      if (random.chance(0.5)) random_edit(random, grid, kWalls);
      const bool idle = planner.advance(150);
      for (const auto& [ticket, route] : planner.collect()) {
        ASSERT_TRUE(asked.contains(ticket));
        const Query query = asked.extract(ticket).mapped();
        verify_route(reference_for(grid, rules, query), query, route);
      }
      ASSERT_EQ(planner.pending(), asked.size());
      ASSERT_EQ(idle, asked.empty());
    }
  });
}

TEST(Planner, GoesByPriorityAndThenByAge) {
  Planner planner{Pathfinder(Grid(9, 1))};
  for (const double priority : {std::nan(""), 0.0, 2.0, 0.0, -1.0})
    planner.request(along(5), priority);
  EXPECT_TRUE(planner.set_priority(5, 1));
  EXPECT_FALSE(planner.run(std::chrono::seconds(0)));
  EXPECT_TRUE(planner.run(std::chrono::hours(1)));
  EXPECT_EQ(tickets_of(planner.collect()), (Tickets{3, 5, 2, 4, 1}));
  EXPECT_TRUE(planner.collect().empty());
}

TEST(Planner, InterruptsOneSearchWithoutLosingItsWork) {
  Pathfinder finder(Grid(100, 1));
  Planner planner(finder);
  for (const double priority : {0, 1}) {
    planner.request(along(99), priority);
    EXPECT_FALSE(planner.advance(20));
  }
  EXPECT_TRUE(planner.advance(2 * (finder.route(along(99)).expanded + 1) - 40));
  EXPECT_EQ(tickets_of(planner.collect()), (Tickets{2, 1}));
}

TEST(Planner, NeverKeepsTheHighestPriorityWaiting) {
  Planner planner{Pathfinder(Grid(100, 1))};
  for (const double priority : {0, 1, 2, 3}) {
    planner.request(along(99), priority);
    EXPECT_FALSE(planner.advance(20));
  }
  EXPECT_TRUE(planner.advance(1000));
  const std::vector<Plan> plans = planner.collect();
  EXPECT_EQ(tickets_of(plans), (Tickets{4, 3, 2, 1}));
  for (const Plan& plan : plans) EXPECT_EQ(plan.route.cost, 99);
}

TEST(Planner, CancelsWhatWaitsOrRunsOrIsReady) {
  Planner planner{Pathfinder(Grid(100, 1))};
  for (const int steps : {2, 99, 99, 100}) planner.request(along(steps));
  EXPECT_FALSE(planner.advance(20));
  for (const Ticket ticket : {1U, 2U, 3U}) EXPECT_TRUE(planner.cancel(ticket));
  for (const Ticket ticket : {0U, 1U, 5U}) EXPECT_FALSE(planner.cancel(ticket));
  EXPECT_TRUE(planner.advance(1));
  const std::vector<Plan> plans = planner.collect();
  ASSERT_EQ(tickets_of(plans), Tickets{4});
  EXPECT_EQ(plans[0].route.status, Status::out_of_bounds);
}

}  // namespace
}  // namespace wayfield::test
