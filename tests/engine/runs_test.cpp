// The search by whole runs, which `auto` chooses for a route where runs are limited.

#include <gtest/gtest.h>

#include <algorithm>

#include "base/access.hpp"
#include "engine/random_query.hpp"
#include "engine/verify.hpp"
#include "finder/finder.hpp"
#include "kernels/kernels.hpp"

namespace wayfield::test {
namespace {

constexpr unsigned kGroundOfRuns =
    kCosts | kHeights | kClasses | kTerrain | kBodies | kAnalysis | kFences | kOneWay | kOrNoShape;

/// Some runs are longer than a block or a tile, and some limits are beyond the map.
World world_with_runs(Random& random, unsigned features) {
  World world = random_world(random, kGroundOfRuns | features);
  Rules& rules = world.rules;
  rules.moves = std::min(rules.moves, 8);
  rules.min_run = random.pick({1, 1, 1, 2, 2, 3, 4, 18});
  if (rules.min_run == 1 || random.chance(0.6))
    rules.max_run = rules.min_run + random.pick({0, 1, 2, 2, 6, 6, 35, 200});
  rules.max_turn = rules.moves == 8 && random.chance(0.3) ? 45 : random.pick({90.0, 180.0});
  rules.turn_cost = random.pick({0.0, 0.0, 0.5, 100.0});
  rules.angle_cost = random.pick({0.0, 0.0, 3.0});
  return world;
}

Query query_with_runs(Random& random, const Reference& reference, unsigned options) {
  Query query = random_query(random, reference, options | kMaxCost | kBlocked);
  query.algorithm = Algorithm::automatic;
  query.shortcuts = true;
  if (random.chance(0.5)) return query;
  const auto [start, goal] = random_headings(random, reference);
  query.start_heading = start;
  query.goal_heading = goal;
  return query;
}

/// The kernel alone, since on a small map the general search often ends within its trial. Nothing
/// if it does not serve the query, or gives up.
std::optional<Route> route_by_runs(Pathfinder& finder, const Query& query) {
  detail::Workspace& space = detail::Access::inside(finder)->space;
  space.assign(query);
  detail::Places starts(space.model->shape());
  detail::Places goals(space.model->shape());
  for (const Cell cell : query.starts) {
    if (space.obstacles.can_stand(cell)) starts.add(cell);
  }
  for (const Cell cell : query.goals) {
    if (space.obstacles.can_stand(cell)) goals.add(cell);
  }
  if (starts.empty() || goals.empty() ||
      !detail::only(space.field_request().features, detail::kRunSearch.handles)) {
    return std::nullopt;
  }
  detail::Kernel& kernel = space.relay.kernel(detail::kRunSearch);
  kernel.begin({.starts = starts.cells(),
                .goals = &goals,
                .max_cost = detail::inclusive(query.max_cost),
                .obstacles = space.active_obstacles(),
                .start_heading = query.start_heading,
                .goal_heading = query.goal_heading});
  detail::Budget budget = 1 << 30;
  if (kernel.advance(budget) != detail::Progress::ended) return std::nullopt;
  if (kernel.arrivals() == 0) return Route{};
  detail::Way way;
  kernel.trace(0, way);
  EXPECT_TRUE(starts.contains(way.path.front()) && goals.contains(way.path.back()));
  return Route{.status = Status::found, .cost = way.arrival.cost, .path = way.path};
}

TEST(Runs, AgreeWithTheReferenceBetweenEdits) {
  int found = 0;
  for_each_seed(120, [&](Random& random) {
    auto [grid, rules] = world_with_runs(random, 0);
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 2; ++round) {
      const Reference plain(grid, rules);
      if (plain.standing_cells().empty()) return;
      const Query query = query_with_runs(random, plain, 0);
      const Reference reference = reference_for(grid, rules, query);
      const Route route = finder.route(query);
      verify_route(reference, query, route);
      if (const std::optional<Route> own = route_by_runs(finder, query)) {
        ASSERT_PRED2(same_cost, own->cost, route.cost);
        ASSERT_PRED2(same_cost, *own ? reference.path_cost(*own) : kInfinity, route.cost);
        found += *own ? 1 : 0;
      }
      random_edit(random, grid, kCosts);
    }
  });
  EXPECT_GE(found, int(20 * work_share()));
}

// The reference is too slow to search so many tiles, but it still prices each path.
TEST(Runs, AgreeWithTheGeneralSearchOnLargeMapsAndInSlices) {
  for_each_seed(12, [](Random& random) {
    const World world = world_with_runs(random, kLarge);
    const Reference plain(world.grid, world.rules);
    Pathfinder finder(world.grid, world.rules);
    for (int trip = 0; trip < 2; ++trip) {
      const Query query = query_with_runs(random, plain, kWithin | kClosest);
      const Route route = finder.route(query);
      Query by_states = query;
      by_states.algorithm = Algorithm::astar;
      const Route general = finder.route(by_states);
      ASSERT_EQ(route.status, general.status);
      ASSERT_PRED2(same_cost, route.cost, general.cost);
      if (!route) continue;
      ASSERT_PRED2(same_cost, reference_for(world.grid, world.rules, query).path_cost(route),
                   route.cost);
      for_each_isa([&] {
        Search search(Pathfinder(world.grid, world.rules), query);
        while (!search.advance(100)) {
        }
        ASSERT_EQ(search.route().path, route.path);
      });
    }
  });
}

TEST(Runs, TakeFarFewerExpansionsThanStatesThatCountSteps) {
  Random random(1);
  std::vector<float> digits(std::size_t{70} * 70);
  for (float& digit : digits) digit = float(random.between(1, 9));
  const Grid grid({.width = 70, .height = 70, .costs = digits});
  Pathfinder finder(grid, {.moves = 4, .max_turn = 90, .min_run = 4, .max_run = 10});
  const Route route = finder.route(Cell{0, 0}, Cell{69, 69});
  const Route general =
      finder.route({.starts = {{0, 0}}, .goals = {{69, 69}}, .algorithm = Algorithm::astar});
  EXPECT_EQ(route.cost, general.cost);
  EXPECT_LT(route.expanded * 5, general.expanded);
}

TEST(Runs, AreLeftToTheGeneralSearchWhereTheyAreTooCheapToShowInTheSum) {
  std::vector<double> costs(std::size_t{40} * 4, 1e-9);
  costs[1] = costs[40] = 1e12;
  const Grid grid({.width = 40, .height = 4, .costs = costs});
  const Rules rules{.moves = 4, .max_run = 2};
  const Query query{{{0, 0}}, {{39, 3}}};
  Pathfinder finder(grid, rules);
  EXPECT_FALSE(route_by_runs(finder, query).has_value());
  verify_route(Reference(grid, rules), query, finder.route(query));
}

}  // namespace
}  // namespace wayfield::test
