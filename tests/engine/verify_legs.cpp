// Straight legs, by plain geometry.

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

std::vector<Cell> box_of(Cell one, Cell other) {
  std::vector<Cell> cells;
  for (int y = std::min(one.y, other.y); y <= std::max(one.y, other.y); ++y) {
    for (int x = std::min(one.x, other.x); x <= std::max(one.x, other.x); ++x)
      cells.push_back({x, y});
  }
  return cells;
}

}  // namespace

double leg_cost(const Reference& reference, Cell from, Cell to) {
  double cost = 0;
  std::vector<double> corners;
  for (const Cell cell : box_of(from, to)) {
    const auto [low, high] = contact(from, to, cell);
    if (low < high && !reference.stands(cell)) return kInfinity;
    const CellSize size = reference.grid().cell_size(cell.y);
    const double length = std::hypot((to.x - from.x) * size.x, (to.y - from.y) * size.y);
    if (low < high) cost += (high - low) * reference.charge(cell) * length;
    if (low == high && !reference.stands(cell)) corners.push_back(low);
  }
  for (const double corner : corners) {
    if (std::ranges::count(corners, corner) > int(reference.rules().cut_corners)) return kInfinity;
  }
  return cost;
}

void verify_waypoints(const Reference& reference, const Query& query, const Route& route) {
  const std::vector<Cell>& points = route.waypoints;
  ASSERT_FALSE(points.empty());
  ASSERT_EQ(points.front(), route.path.front());
  ASSERT_EQ(points.back(), route.path.back());
  for (const Cell via : query.via) EXPECT_NE(std::ranges::count(points, via), 0) << via;
  const auto steps_cost = [&](Cell from, Cell to) {
    double cost = 0;
    for (auto at = std::ranges::find(route.path, from); *at != to && at + 1 != route.path.end();
         ++at) {
      cost += leg_cost(reference, at[0], at[1]);
    }
    return cost;
  };
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double leg = leg_cost(reference, points[i - 1], points[i]);
    ASSERT_LT(leg, kInfinity) << "to " << points[i];
    // By way of other places a path may pass a cell twice, and so a leg's steps are not known.
    if (!query.via.empty()) continue;
    EXPECT_LE(leg, steps_cost(points[i - 1], points[i]) * (1 + 1e-8)) << "to " << points[i];
    // Geometry knows nothing of the cliffs that may call for a waypoint.
    if (i < 2 || reference.grid().has_heights()) continue;
    EXPECT_GT(leg_cost(reference, points[i - 2], points[i]),
              steps_cost(points[i - 2], points[i]) * (1 + 1e-10))
        << points[i - 1] << " is needless";
  }
}

}  // namespace wayfield::test
