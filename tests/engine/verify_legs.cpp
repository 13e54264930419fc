// Waypoints, and paths that edits may have broken.

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

bool takes_link(const Route& route, std::size_t step) {
  return std::ranges::count(route.links, step, &LinkTaken::step) != 0;
}

/// What the steps between two positions in a path cost as straight legs. The most is infinite if
/// one of them may be no move, and so is the least if one cannot be.
Range steps_as_legs(const Reference& reference, const Route& route, std::size_t first,
                    std::size_t last) {
  Range total{0, 0};
  for (std::size_t step = first; step < last; ++step) {
    if (takes_link(route, step)) return {};
    Range range{kInfinity, 0};
    for (const Arc& arc : reference.arcs_between(route.path[step], route.path[step + 1])) {
      if (arc.link) continue;
      const Range one = arc.leap ? Range{} : line_cost(reference, arc.from, arc.offset);
      range = {std::min(range.least, one.least), std::max(range.most, one.most)};
    }
    total = {total.least + range.least, total.most + range.most};
  }
  return total;
}

}  // namespace

void verify_waypoints(const Reference& reference, const Query& query, const Route& route) {
  const std::vector<Cell>& points = route.waypoints;
  const std::vector<Cell>& path = route.path;
  ASSERT_FALSE(points.empty());
  ASSERT_EQ(points.front(), path.front());
  ASSERT_EQ(points.back(), path.back());
  for (const Cell via : query.via) EXPECT_NE(std::ranges::count(points, via), 0) << via;
  for (std::size_t i = 1; i < points.size(); ++i) {
    ASSERT_TRUE(leg_cost(reference, points[i - 1], points[i]).least < kInfinity ||
                !reference.arcs_between(points[i - 1], points[i]).empty())
        << "to " << points[i];
  }
  std::vector<std::size_t> positions;
  for (const Cell point : points) {
    positions.push_back(std::size_t(std::ranges::find(path, point) - path.begin()));
    ASSERT_LT(positions.back(), path.size()) << point << " is not on the path";
    // By way of other places, or to save a turn, a path may pass a cell twice. Then a leg's steps
    // are not known.
    if (!query.via.empty() || std::ranges::count(path, point) > 1) return;
  }
  for (std::size_t i = 1; i < points.size(); ++i) {
    ASSERT_LT(positions[i - 1], positions[i]);
    if (positions[i] - positions[i - 1] > 1) {
      const Range steps = steps_as_legs(reference, route, positions[i - 1], positions[i]);
      EXPECT_LT(steps.least, kInfinity) << "a leap or link is lost before " << points[i];
      EXPECT_LE(leg_cost(reference, points[i - 1], points[i]).least, steps.most * (1 + 1e-8))
          << "to " << points[i];
    }
    // Geometry knows nothing of the cliffs that may call for a waypoint.
    if (i < 2 || reference.grid().has_heights()) continue;
    const Range steps = steps_as_legs(reference, route, positions[i - 2], positions[i]);
    if (steps.most == kInfinity) continue;
    EXPECT_GT(leg_cost(reference, points[i - 2], points[i]).most, steps.least * (1 + 1e-10))
        << points[i - 1] << " is needless";
  }
}

void verify_first_blocked(const Reference& reference, const Route& route,
                          std::optional<std::size_t> first_blocked) {
  const std::vector<Cell>& path = route.path;
  ASSERT_EQ(first_blocked == 0U, !reference.stands(path[0]));
  for (std::size_t i = 1; i < path.size() && i <= first_blocked.value_or(i); ++i) {
    const bool step = !reference.arcs_between(path[i - 1], path[i]).empty();
    const Range leg =
        takes_link(route, i - 1) ? Range{} : leg_cost(reference, path[i - 1], path[i]);
    if (first_blocked != i) {
      ASSERT_TRUE(step || leg.least < kInfinity) << path[i - 1] << " to " << path[i];
    } else {
      ASSERT_FALSE(step) << path[i - 1] << " to " << path[i];
      const bool walks = reference.rules().moves != 0 && !reference.grid().has_heights();
      ASSERT_FALSE(walks && leg.most < kInfinity) << path[i - 1] << " to " << path[i];
    }
  }
}

}  // namespace wayfield::test
