// A `radius` at any angle on costs and heights.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/verify.hpp"
#include "engine/walked_legs.hpp"

namespace wayfield::test {
namespace {

/// From a point to the nearest wall or two-way fence, in the map's units.
double clearance(const Reference& walls, Point at, int reach) {
  const Grid& grid = walls.grid();
  const CellSize size = grid.cell_size(0);
  double least = kInfinity;
  const auto measure = [&](Point middle, Point half) {
    least = std::min(least, std::hypot(std::max(0.0, std::abs(at.x - middle.x) - half.x) * size.x,
                                       std::max(0.0, std::abs(at.y - middle.y) - half.y) * size.y));
  };
  const auto on_map = [&](Cell cell) {
    return Rect{0, 0, grid.width(), grid.height()}.contains(cell);
  };
  for (int y = int(at.y) - reach; y <= int(at.y) + reach; ++y) {
    for (int x = int(at.x) - reach; x <= int(at.x) + reach; ++x) {
      const Cell cell = walls.geometry().wrapped({x, y});
      if (!on_map(cell)) continue;
      if (!walls.stands(cell)) measure({double(x), double(y)}, {0.5, 0.5});
      for (const Cell by : {Cell{1, 0}, Cell{0, 1}}) {
        const Cell next = walls.geometry().wrapped(plus(cell, by));
        if (!on_map(next) || !grid.fenced(cell, next) || !grid.fenced(next, cell)) continue;
        measure({x + by.x / 2.0, y + by.y / 2.0}, {by.y / 2.0, by.x / 2.0});
      }
    }
  }
  return least;
}

void verify_disc(const Grid& grid, const Rules& rules, const Route& route,
                 const std::vector<Cell>& blocked = {}) {
  Rules point = in_steps(rules, 8);
  const Reference centres(grid, point, blocked);
  point.radius = 0;
  const Reference walls(grid, point, blocked);
  // A wide disc may pass cells in which it has no room at the centre.
  verify_walk(centres.path_cost(route) < kInfinity ? centres : walls, rules, route);
  const int reach = int(rules.radius / std::min(grid.cell_size(0).x, grid.cell_size(0).y)) + 2;
  for (std::size_t leg = 0; leg + 1 < route.points.size(); ++leg) {
    if (std::ranges::count(route.breaks, leg) != 0) continue;
    const Point from = route.points[leg];
    const Point to = route.points[leg + 1];
    const int samples = 1 + int(16 * std::hypot(to.x - from.x, to.y - from.y));
    for (int i = 0; i <= samples; ++i) {
      const double share = 1.0 * i / samples;
      const Point at{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
      ASSERT_GE(clearance(walls, at, reach), rules.radius * (1 - 1e-8)) << at.x << "," << at.y;
    }
  }
}

/// Scattered walls and fences on costs, and perhaps on a hillside.
World world_for_disc(Random& random) {
  const CellSize size = random.pick<CellSize>({{1, 1}, {1, 1}, {2, 3}});
  Grid grid({.width = random.between(6, 16),
             .height = random.between(6, 14),
             .cell_sizes = {size},
             .wrap = random.pick({Wrap::none, Wrap::none, Wrap::xy})});
  Rules rules{.moves = kAnyAngle,
              .cut_corners = random.pick({CutCorners::never, CutCorners::always}),
              .radius = random.pick({0.05, 0.3, 0.5, 0.5, 0.6, 0.8, 1.0, 1.5}) * size.x};
  for (int i = 0; i < 8; ++i) grid.set_cost(random.cell(grid), 2 + i);
  for (int i = random.between(1, rules.radius > size.x / 2 ? 4 : 24); i > 0; --i)
    grid.set_blocked(random.cell(grid), true);
  for (int i = random.pick({0, 0, 3}); i > 0; --i) {
    const Cell cell{random.between(0, 4), random.between(0, 4)};
    grid.add_fence({cell, plus(cell, random.pick<Cell>({{1, 0}, {0, 1}})), random.chance(0.2)});
  }
  if (random.chance(0.6)) return {std::move(grid), rules};
  rules.walk = random.pick({Walk::distance, Walk::tobler, Walk::naismith});
  rules.max_uphill = random.pick({kInfinity, 20.0});
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x)
      grid.set_height({x, y}, size.x * (std::sin(x / 3.0) + std::cos(y / 4.0)));
  }
  return {std::move(grid), rules};
}

TEST(DiscsOnCosts, NeverOverlapAWallOrAFence) {
  for_each_seed(60, [](Random& random) {
    const auto [grid, rules] = world_for_disc(random);
    std::vector<Cell> blocked(random.pick<std::size_t>({0, 0, 2}));
    for (Cell& cell : blocked) cell = random.cell(grid);
    const Reference steps(grid, in_steps(rules, 8), blocked);
    if (steps.standing_cells().empty()) return;
    const Cell start = random.pick(steps.standing_cells());
    const Cell goal = random.pick(steps.standing_cells());
    Pathfinder finder(grid, rules);
    const Route route = finder.route({.starts = {start}, .goals = {goal}, .blocked = blocked});
    const Field field = finder.field_to({.places = {goal}, .blocked = blocked});
    ASSERT_TRUE(route || field.cost(start) == kInfinity);
    if (!grid.has_fences() && rules.max_uphill == kInfinity) {
      const double stepped = steps.field(std::vector{start})[steps.index(goal)];
      ASSERT_EQ(field.cost(start) < kInfinity, stepped < kInfinity);
      EXPECT_TRUE(grid.has_heights() || route.cost <= stepped * (1 + 1e-9));
    }
    if (!route) return;
    verify_disc(grid, rules, route, blocked);
    if (field.cost(start) == kInfinity) return;
    verify_disc(grid, rules, field.route(start), blocked);
    EXPECT_GE(field.cost(start), route.cost * (grid.has_heights() ? 0.8 : 0.98));
  });
}

TEST(DiscsOnCosts, PassWhereTheyDoOnWalls) {
  for_each_seed(100, [](Random& random) {
    Grid grid({.width = 12, .height = 10, .wrap = random.pick({Wrap::none, Wrap::xy})});
    for (int i = 0; i < 7; ++i) grid.set_blocked(random.cell(grid), true);
    if (random.chance(0.3)) grid.add_fence({{5, 5}, {5, 6}});
    if (random.chance(0.3)) grid.add_link({{1, 1}, {10, 8}, 2});
    const Rules rules{.moves = kAnyAngle, .radius = random.pick({0.6, 0.9, 1.0, 1.1})};
    const Query query{.starts = {random.cell(grid)},
                      .goals = {random.cell(grid)},
                      .blocked = {random.cell(grid)}};
    const Route on_walls = Pathfinder(grid, rules).route(query);
    if (const Cell dear = random.cell(grid); !grid.blocked(dear)) grid.set_cost(dear, 1.001);
    const Route route = Pathfinder(grid, rules).route(query);
    ASSERT_EQ(route.status, on_walls.status);
    if (!route) return;
    verify_disc(grid, rules, route, query.blocked);
    EXPECT_NEAR(route.cost, on_walls.cost, on_walls.cost * 0.003);
  });
}

TEST(DiscsOnCosts, PassACorridorInWhichNoCentreHasRoom) {
  Grid grid({.width = 60, .height = 40});
  grid.set_blocked({25, 0, 10, 40}, true);
  grid.set_blocked({25, 4, 10, 2}, false);
  const Rules rules{.moves = kAnyAngle, .radius = 0.9, .keep_away = {2, 1}};
  Pathfinder finder(grid, rules);
  const Route route = finder.route({20, 4}, {40, 5});
  ASSERT_EQ(route.status, Status::found);
  verify_disc(grid, rules, route);
  EXPECT_EQ(finder.matrix({{{20, 4}}, {{40, 5}}}).costs[0], route.cost);

  // A wide way far round does not hide it.
  grid.set_blocked({25, 34, 10, 6}, false);
  EXPECT_NEAR(finder.route({20, 4}, {40, 5}).cost, route.cost, 1e-9);

  grid.set_blocked({30, 0, 1, 40}, true);
  EXPECT_EQ(finder.route({20, 4}, {40, 5}).status, Status::unreachable);
  EXPECT_FALSE(finder.route({20, 4}, {40, 5}).exact);
}

TEST(DiscsOnCosts, FollowTheArcRoundTheEndOfAWall) {
  Grid grid({.width = 41, .height = 41});
  grid.set_cost({0, 40}, 1.5);
  grid.set_blocked({20, 0, 1, 21}, true);
  for (const double radius : {0.25, 0.5, 1.5}) {
    const Rules rules{.moves = kAnyAngle, .radius = radius};
    const double gap = std::hypot(9.5, 15.5);
    const double turn = std::atan2(15.5, 9.5) + std::asin(radius / gap);
    const double taut = 1 + 2 * (std::sqrt(gap * gap - radius * radius) + radius * turn);
    Pathfinder finder(grid, rules);
    const Route route = finder.route({10, 5}, {30, 5});
    verify_disc(grid, rules, route);
    EXPECT_NEAR(route.cost, taut * 1.001, taut * 0.001) << radius;
    // A field goes round by the centres where the disc fits.
    const double by_centres = radius < 1 ? 2 + 2 * std::hypot(9, 16) : 4 + 2 * std::hypot(8, 17);
    const double field = finder.field_from({.places = {{10, 5}}}).cost({30, 5});
    EXPECT_GE(field, taut);
    EXPECT_LE(field, by_centres * 1.001) << radius;
  }
}

TEST(DiscsOnCosts, StartAndEndOnlyWhereTheyFit) {
  const Grid grid = grid_of({"#######", "...2...", "......."});
  const Rules rules{.moves = kAnyAngle, .radius = 0.25};
  Pathfinder finder(grid, rules);
  const Point cramped{0, -0.375};
  const Point roomy{0, -0.25};
  EXPECT_FALSE(finder.route({.starts = {{0, 1}}, .goals = {{6, 1}}, .start_offsets = {cramped}}));
  EXPECT_FALSE(finder.route({.starts = {{0, 1}}, .goals = {{6, 1}}, .goal_offsets = {cramped}}));
  EXPECT_FALSE(finder.field_to({.places = {{6, 1}}, .offsets = {cramped}}));
  const Route route = finder.route({.starts = {{0, 1}, {1, 1}},
                                    .goals = {{5, 1}, {6, 1}},
                                    .start_offsets = {roomy, cramped},
                                    .goal_offsets = {cramped, roomy}});
  verify_disc(grid, rules, route);
  EXPECT_EQ(route.points.front(), (Point{0, 0.75}));
  EXPECT_EQ(route.points.back(), (Point{6, 0.75}));
  const Field field = finder.field_to(
      {.places = {{5, 1}, {6, 1}}, .start_costs = {0, 2}, .offsets = {cramped, roomy}});
  EXPECT_EQ(field.cost({6, 1}), 2.25);
  EXPECT_EQ(field.nearest()[7], 1);
}

TEST(DiscsOnCosts, KeepTheirWallsInAFieldAfterEdits) {
  Grid grid({.width = 30, .height = 30});
  grid.set_cost({29, 29}, 2);
  grid.set_blocked({8, 0, 1, 8}, true);
  const Rules rules{.moves = kAnyAngle, .radius = 1.5};
  const Field field = Pathfinder(grid, rules).field_to({.places = {{3, 3}}, .max_cost = 25});
  const Route route = field.route({13, 3});
  verify_disc(grid, rules, route);
  grid.set_blocked({8, 0, 1, 8}, false);
  EXPECT_EQ(field.route({13, 3}).points, route.points);
}

TEST(DiscsOnCosts, NeedRoomForSwitchbacks) {
  Grid grid = grid_of({"########", "........", "########"});
  for (int id = 0; id < 24; ++id) grid.set_height({id % 8, id / 8}, id % 8 * 0.4);
  const Rules loose{.moves = kAnyAngle, .max_uphill = 20, .radius = 0.25};
  const Route zigzag = Pathfinder(grid, loose).route({0, 1}, {7, 1});
  verify_disc(grid, loose, zigzag);
  EXPECT_NEAR(zigzag.cost, 14, 0.1);

  Pathfinder tight(grid, {.moves = kAnyAngle, .max_uphill = 20, .radius = 0.5});
  EXPECT_EQ(tight.route({0, 1}, {7, 1}).status, Status::unreachable);
  EXPECT_EQ(tight.field_from({.places = {{0, 1}}}).cost({7, 1}), kInfinity);
  EXPECT_NEAR(tight.route({7, 1}, {0, 1}).cost, 7, 1e-9);

  const Rules walking{.moves = kAnyAngle, .walk = Walk::tobler, .radius = 0.5};
  EXPECT_NEAR(Pathfinder(grid, walking).route({0, 1}, {7, 1}).cost, 4.2 * std::exp(3.5 * 0.45),
              1e-3);
}

}  // namespace
}  // namespace wayfield::test
