#include <gtest/gtest.h>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

TEST(Search, GivesTheWholeSearchsPathInSlicesOfAnySize) {
  for_each_seed(300, [](Random& random) {
    const auto [grid, rules] = random_world(random, walls_or_anything(random) | kOrVolume);
    const auto standing = Reference(grid, rules).standing_cells();
    Pathfinder finder(grid, rules);
    Query query{random.some(standing, 2), {random.cell(grid)}};
    query.closest = random.chance(0.5);
    if (random.chance(0.3)) query.via = random.some(standing, 2);
    const Route whole = finder.route(query);

    Search search(finder, query);
    const auto slice = random.pick<std::uint64_t>({1, 3, 50});
    for (std::uint64_t allowed = slice; !search.advance(slice); allowed += slice) {
      ASSERT_EQ(search.route().expanded, allowed);
      if (allowed == slice)
        std::ignore = finder.route(random.pick(standing), random.pick(standing));
    }
    EXPECT_EQ(search.route().status, whole.status);
    EXPECT_EQ(search.route().path, whole.path);
    EXPECT_EQ(search.route().links, whole.links);
    EXPECT_EQ(search.route().expanded, whole.expanded);
  });
}

TEST(Search, TellsAWatcherOfEachCellWithItsCostSoFarAndAnEstimateThatIsNeverTooHigh) {
  for_each_seed(300, [](Random& random) {
    auto [grid, rules] = random_world(random, walls_or_anything(random) | kOrVolume);
    rules.min_run = 1;  // Under one, a route may pass a cell for less than it can end there.
    const Reference reference(grid, rules);
    const auto& standing = reference.standing_cells();
    Pathfinder finder(grid, rules);
    Query query{
        {random.pick(standing)},
        {random.pick(standing)},
        random.pick({Algorithm::bfs, Algorithm::dijkstra, Algorithm::astar, Algorithm::jps})};
    if (finder.refusal(query)) query.algorithm = Algorithm::automatic;
    const auto so_far = reference.field(query.starts);
    const auto to_come = reference.field(query.goals, true);

    std::vector<bool> reached(so_far.size());
    std::uint64_t expanded = 0;
    double at_goal = kInfinity;
    Search search(finder, query, [&](const SearchEvent& event) {
      const std::size_t at = reference.index(event.cell);
      EXPECT_GE(event.cost, so_far[at] * (1 - 1e-7));
      EXPECT_LE(event.estimate, to_come[at] * (1 + 1e-7));
      reached[at] = reached[at] || event.kind == SearchEvent::Kind::reached;
      EXPECT_TRUE(reached[at]);
      if (event.kind != SearchEvent::Kind::expanded) return;
      ++expanded;
      if (event.cell == query.goals[0]) at_goal = event.cost;
    });
    ASSERT_TRUE(search.advance(1'000'000));
    verify_route(reference, query, search.route());
    EXPECT_EQ(expanded, search.route().expanded);
    EXPECT_PRED2(same_cost, at_goal, search.route().cost);
  });
}

TEST(Search, EndsAsStaleIfWatchedOrAsCancelledAndCanBeRestarted) {
  Grid grid(50, 50);
  const Query query{{{0, 0}}, {{49, 0}}, Algorithm::dijkstra};
  Search search(Pathfinder(grid), query, [](const SearchEvent&) {});
  EXPECT_FALSE(search.advance(10));
  grid.set_blocked({9, 9}, true);
  EXPECT_TRUE(search.advance(10));
  EXPECT_EQ(search.route().status, Status::stale);

  search.restart(query);
  EXPECT_FALSE(search.advance(10));
  search.cancel();
  EXPECT_TRUE(search.done());
  EXPECT_EQ(search.route().status, Status::cancelled);

  search.restart(query);
  EXPECT_TRUE(search.advance(10'000));
  search.cancel();
  EXPECT_EQ(search.route().cost, 49);
}

}  // namespace
}  // namespace wayfield::test
