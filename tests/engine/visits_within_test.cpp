// Places to visit `within` a distance, against every choice of cells in every order.

#include <gtest/gtest.h>

#include "engine/every_order.hpp"
#include "engine/random_query.hpp"

namespace wayfield::test {
namespace {

/// The best order with every choice of a cell from the range of each place, from the one at `next`
/// on.
double cost_of_best_cells(const auto& reference, Query query,
                          const std::vector<std::vector<Cell>>& ranges, std::size_t next = 0) {
  if (next == ranges.size()) return cost_of_best_order(reference, query);
  double least = kInfinity;
  for (const Cell cell : ranges[next]) {
    query.visit[next] = cell;
    least = std::min(least, cost_of_best_cells(reference, query, ranges, next + 1));
  }
  return least;
}

TEST(Visits, WithinARangeTakeTheBestOfEveryCellAndOrder) {
  for_each_seed(100, [](Random& random) {
    const unsigned features =
        random.chance(0.3) ? kTurns | kCosts : walls_or_anything(random) | kOrVolume;
    const World world = random_world(random, features | kSmall);
    const Reference open(world.grid, world.rules);
    Query query = random_query(random, open, kMaxCost | kBlocked | kStepRule | kHeadings);
    query.algorithm = Algorithm::automatic;
    query.starts.resize(1);
    query.visit = random.some(open.cells(), 3);
    query.within = random.pick({0.0, 1.0, 1.0, 1.5}) * world.grid.cell_size(0).x;
    if (random.chance(0.6)) {
      query.goals.clear();
      query.round_trip = random.chance(0.5);
    }
    Pathfinder finder(world.grid, world.rules);
    const Reference reference = reference_for(world.grid, world.rules, query);
    const auto range = [&](const std::vector<Cell>& places) {
      std::vector<Cell> cells = reference.standing_cells();
      std::erase_if(cells, [&](Cell cell) {
        return std::ranges::all_of(places, [&](Cell place) {
          return reference.reach(cell, place) > *query.within + 1e-9;
        });
      });
      return cells;
    };
    std::vector<std::vector<Cell>> ranges(query.visit.size());
    std::size_t choices = 1;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
      ranges[i] = range({query.visit[i]});
      choices *= ranges[i].size();
    }
    Query plain = query;
    plain.within.reset();
    if (!query.goals.empty()) plain.goals = range(query.goals);
    if (choices > 100 || plain.goals.empty() != query.goals.empty()) return;
    const Route route = finder.route(query);
    ASSERT_LT(route.status, Status::out_of_bounds);
    ASSERT_PRED2(same_cost, route.cost, cost_of_best_cells(reference, plain, ranges));
    EXPECT_TRUE(route.exact);
    if (!route) return;
    ASSERT_TRUE(std::ranges::is_permutation(route.order, every_position(query)));
    const auto comes = [&](std::size_t position) {
      return std::ranges::find_first_of(route.path, ranges[position]);
    };
    EXPECT_TRUE(std::ranges::is_sorted(route.order, {}, comes));
    EXPECT_NE(comes(route.order.back()), route.path.end());
  });
}

TEST(Visits, ManyWithinARangeHaveTheBestCellsForTheirOrder) {
  Grid grid(75, 5);
  Query query{.starts = {{0, 2}}, .within = 2, .round_trip = true};
  for (int i = 1; i < 25; ++i) query.visit.push_back({3 * i, i % 2 * 4});
  for (const Cell shelf : query.visit) grid.set_blocked(shelf, true);
  Pathfinder finder(grid, {.moves = 4});
  const Route route = finder.route(query);
  EXPECT_EQ(route.cost, 144);
  EXPECT_EQ(route.order, every_position(query));
  EXPECT_LE(route.lower_bound.value_or(kInfinity), 144);
  query.within = 0.5;
  EXPECT_EQ(finder.route(query).unreached, every_position(query));
}

TEST(Visits, AVehicleWithinARangeTakesTheBestCells) {
  World world{Grid(14, 11), {.turn_radius = 2}};
  Query query{.starts = {{2, 5}}, .start_heading = 0, .visit = {{7, 8}, {9, 3}}};
  std::vector<std::vector<Cell>> ranges;
  for (const Cell shelf : query.visit) {
    world.grid.set_blocked(shelf, true);
    const auto [x, y] = shelf;
    ranges.push_back({{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
  }
  const double least = cost_of_best_cells(Yard(world), query, ranges);
  query.within = 1;
  const Route route = Pathfinder(world.grid, world.rules).route(query);
  EXPECT_NEAR(route.cost, least, 1e-6);
  EXPECT_TRUE(route.exact);
}

}  // namespace
}  // namespace wayfield::test
