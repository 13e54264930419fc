#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// The part of a leg that lies on a cell's square, as shares of its length; empty if low > high.
std::pair<double, double> contact(Cell from, Cell to, Cell cell) {
  double low = 0;
  double high = 1;
  for (const auto& [start, end, centre] :
       {std::array{from.x, to.x, cell.x}, {from.y, to.y, cell.y}}) {
    if (start == end && start != centre) return {1, 0};
    if (start == end) continue;
    const double one = (centre - start - 0.5) / (end - start);
    const double other = (centre - start + 0.5) / (end - start);
    low = std::max(low, std::min(one, other));
    high = std::min(high, std::max(one, other));
  }
  return {low, high};
}

/// Its length in each cell times that cell's charge; infinite where walls forbid it.
double leg_cost(const Reference& reference, const Rules& rules, Cell from, Cell to) {
  double cost = 0;
  std::vector<double> corners;
  for (const Cell cell : reference.cells()) {
    const auto [low, high] = contact(from, to, cell);
    if (low < high && !reference.stands(cell)) return kInfinity;
    if (low < high) cost += (high - low) * reference.charge(cell) * reference.distance(from, to);
    if (low == high && !reference.stands(cell)) corners.push_back(low);
  }
  for (const double corner : corners) {
    if (std::ranges::count(corners, corner) > int(rules.cut_corners)) return kInfinity;
  }
  return cost;
}

TEST(Sight, AgreesWithGeometry) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, kBodies);
    const Reference reference(grid, rules);
    const auto standing = reference.standing_cells();
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 20; ++round) {
      const Cell from = random.pick(standing);
      const Cell to = random.cell(grid);
      ASSERT_EQ(finder.line_of_sight(from, to), leg_cost(reference, rules, from, to) < kInfinity)
          << from << " to " << to;
    }
  });
}

TEST(Sight, SmoothingLeavesNoLegDearerAndNoWaypointToDrop) {
  int shortened = 0;
  for_each_seed(400, [&](Random& random) {
    const auto [grid, rules] = random_world(random, random.chance(0.5) ? kWalls : kCosts);
    const Reference reference(grid, rules);
    const auto standing = reference.standing_cells();
    Pathfinder finder(grid, rules);
    const Route route = finder.route(
        {.starts = {random.pick(standing)}, .goals = {random.pick(standing)}, .smooth = true});
    if (!route) return;
    EXPECT_EQ(route.path, finder.route(route.path.front(), route.path.back()).path);

    const auto excess = [&](Cell from, Cell to) {
      double steps = 0;
      for (auto at = std::ranges::find(route.path, from); *at != to; ++at) {
        steps += leg_cost(reference, rules, at[0], at[1]);
      }
      return leg_cost(reference, rules, from, to) - steps * (1 + 1e-10);
    };
    const auto& points = route.waypoints;
    ASSERT_EQ(points.front(), route.path.front());
    ASSERT_EQ(points.back(), route.path.back());
    for (std::size_t i = 1; i < points.size(); ++i) {
      EXPECT_LE(excess(points[i - 1], points[i]), 1e-8 * route.cost);
      EXPECT_TRUE(i < 2 || excess(points[i - 2], points[i]) > 0) << points[i - 1] << " is needless";
    }
    shortened += int(int(points.size()) < turns(route.path) + 2);
  });
  EXPECT_GT(shortened, 50);
}

TEST(Sight, KeepsPlacesToPassAndRespectsCliffs) {
  Grid grid(9, 3);
  Pathfinder finder(grid, {.max_climb = 1});
  const Query query{.starts = {{0, 0}}, .goals = {{8, 0}}, .via = {{4, 1}}, .smooth = true};
  EXPECT_EQ(finder.route(query).waypoints, (std::vector<Cell>{{0, 0}, {4, 1}, {8, 0}}));
  grid.set_height({5, 0, 4, 3}, 3);
  EXPECT_FALSE(finder.line_of_sight({0, 0}, {8, 2}));
  EXPECT_TRUE(finder.line_of_sight({8, 2}, {0, 0}));
  EXPECT_EQ(Pathfinder(grid, {.walk = Walk::tobler}).route(query).status, Status::unsupported);
}

}  // namespace
}  // namespace wayfield::test
