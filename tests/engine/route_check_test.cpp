// Testing a leg or a route at any angle, against short strides along it.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/random_query.hpp"
#include "engine/visibility_graph.hpp"
#include "engine/walked_legs.hpp"

namespace wayfield::test {
namespace {

/// Walls and shapes. Some have a disc, some have costs, and some have hills under limits.
World world_of_legs(Random& random) {
  World world = random_walls(random, any_shapes(random));
  auto& [grid, rules] = world;
  const auto [x, y] = grid.cell_size();
  const bool costs = random.chance(0.25);
  for (int i = 0; costs && i < 8; ++i) grid.set_cost(random.cell(grid), 2 + i);
  if (random.chance(0.5)) {
    rules.radius = random.pick({0.01 * x, 0.3 * y, 0.5 * x, 0.6 * y, y, std::hypot(x, y) / 2});
    for (const Fence& fence : grid.fences()) grid.add_fence({fence.from, fence.to});
  }
  if (random.chance(0.7)) return world;
  rules.walk = random.pick({Walk::distance, Walk::tobler});
  rules.max_uphill = random.pick({0.0, 15.0, 40.0});
  rules.max_downhill = random.pick({kInfinity, 25.0});
  for (int row = 0; row < grid.height(); ++row) {
    for (int column = 0; column < grid.width(); ++column) {
      grid.set_height({column, row},
                      std::min(x, y) * (std::sin(column / 3.0) + std::cos(row / 4.0)));
    }
  }
  return world;
}

Query query_of_legs(Random& random, const Grid& grid) {
  Query query{.starts = {random.cell(grid)}, .goals = {random.cell(grid)}, .closest = true};
  if (random.chance(0.2)) query.via = {random.cell(grid)};
  if (random.chance(0.2)) query.blocked = {random.cell(grid)};
  if (random.chance(0.3)) query.start_offsets = some_offsets(random, 1);
  if (random.chance(0.3)) query.goal_offsets = some_offsets(random, 1);
  return query;
}

/// Calls `visit(from, to)` for strides of at most 1/64 of a cell.
void for_each_stride(const Route& route, const auto& visit) {
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    if (std::ranges::binary_search(route.breaks, i - 1)) continue;
    const Point from = route.points[i - 1];
    const Point to = route.points[i];
    const int strides = 1 + int(64 * std::hypot(to.x - from.x, to.y - from.y));
    const auto after = [&](double done) {
      return Point{std::lerp(from.x, to.x, done / strides),
                   std::lerp(from.y, to.y, done / strides)};
    };
    for (int done = 0; done < strides; ++done) visit(after(done), after(done + 1));
  }
}

/// How near the legs come to a box, in the map's units. Inside it, that is below 0.
double gap_to(const Grid& grid, const Route& route, Point middle, Point half) {
  const bool columns_wrap = grid.wrap() == Wrap::x || grid.wrap() == Wrap::xy;
  const bool rows_wrap = grid.wrap() == Wrap::y || grid.wrap() == Wrap::xy;
  const auto apart = [](double gap, bool wraps, int period) {
    return std::abs(wraps ? std::remainder(gap, period) : gap);
  };
  double least = kInfinity;
  const auto measure = [&](Point at, Point /*next*/) {
    const double x = (apart(at.x - middle.x, columns_wrap, grid.width()) - half.x);
    const double y = (apart(at.y - middle.y, rows_wrap, grid.height()) - half.y);
    least = std::min(least, x < 0 && y < 0 ? std::max(x, y)
                                           : std::hypot(std::max(x, 0.0) * grid.cell_size().x,
                                                        std::max(y, 0.0) * grid.cell_size().y));
  };
  for_each_stride(route, measure);
  for (const Point point : route.points) measure(point, point);
  return least;
}

/// By how many percent the steepest stride is beyond a limit.
double excess_grade(const World& world, const Route& route) {
  const Reference steps(world.grid, in_steps(world.rules, 8));
  const CellSize size = world.grid.cell_size();
  double most = -kInfinity;
  for_each_stride(route, [&](Point from, Point to) {
    if (std::hypot(to.x - from.x, to.y - from.y) < 1e-6) return;
    const double grade = 100 * (surface_at(steps, to) - surface_at(steps, from)) /
                         std::hypot((to.x - from.x) * size.x, (to.y - from.y) * size.y);
    most = std::max({most, grade - world.rules.max_uphill, -grade - world.rules.max_downhill});
  });
  return most;
}

TEST(RouteCheck, AFreshRouteIsOpen) {
  for_each_seed(150, [](Random& random) {
    const auto [grid, rules] = world_of_legs(random);
    Pathfinder finder(grid, rules);
    const Query query = query_of_legs(random, grid);
    const Route route = finder.route(query);
    EXPECT_EQ(finder.first_blocked(route, query.blocked), std::nullopt);
    LivePath live(finder, route);
    for (std::size_t from = route.path.size(); from-- != 0;)
      ASSERT_EQ(live.first_blocked(from), std::nullopt);
    EXPECT_EQ(finder.first_blocked(finder.field_to(query.goals[0]).route(query.starts[0])),
              std::nullopt);
    EXPECT_EQ(finder.first_blocked(finder.field_from(query.starts[0]).route(query.goals[0])),
              std::nullopt);
  });
}

TEST(RouteCheck, AWallBlocksARouteJustWhereItIsInTheWay) {
  for_each_seed(150, [](Random& random) {
    auto [grid, rules] = world_of_legs(random);
    Pathfinder finder(grid, rules);
    const Route route = finder.route(query_of_legs(random, grid));
    const double doubt = std::max(grid.cell_size().x, grid.cell_size().y) / 64;
    for (int i = 0; route && i < 8; ++i) {
      const Cell wall = random.chance(0.3) ? random.pick(route.path) : random.cell(grid);
      if (grid.blocked(wall)) continue;
      LivePath live(finder, route);
      ASSERT_EQ(live.first_blocked(), std::nullopt);
      const auto first = finder.first_blocked(route, {&wall, 1});
      const double gap = gap_to(grid, route, {double(wall.x), double(wall.y)}, {0.5, 0.5});
      if (gap < rules.radius - 1e-4 * doubt || gap > rules.radius + doubt) {
        EXPECT_EQ(first.has_value(), gap < rules.radius) << wall.x << "," << wall.y;
      }
      grid.set_blocked(wall, true);
      EXPECT_EQ(live.first_blocked(), first);
      grid.set_blocked(wall, false);
    }
  });
}

TEST(RouteCheck, AFenceOrALostLinkBlocksARoute) {
  for_each_seed(150, [](Random& random) {
    auto [grid, rules] = world_of_legs(random);
    Pathfinder finder(grid, rules);
    const Route route = finder.route(query_of_legs(random, grid));
    if (route.steps() == 0) return;
    if (!route.links.empty()) {
      for (std::size_t link = 0; link < grid.links().size(); ++link) grid.remove_link(link);
      EXPECT_EQ(finder.first_blocked(route), route.links[0].step + 1);
      return;
    }
    const auto step = std::size_t(random.between(1, int(route.steps())));
    const Cell from = route.path[step - 1];
    const Cell by = grid.offset(from, route.path[step]);
    const bool crossed = std::abs(by.x) + std::abs(by.y) == 1 && random.chance(0.5);
    if (crossed) {
      grid.add_fence({from, route.path[step], true});
      EXPECT_LE(finder.first_blocked(route).value_or(step + 1), step);
    } else if (from.x + 1 < grid.width() && grid.width() > 2) {
      grid.add_fence({from, {from.x + 1, from.y}});
      const double gap = gap_to(grid, route, {from.x + 0.5, double(from.y)}, {0, 0.5});
      const double doubt = std::max(grid.cell_size().x, grid.cell_size().y) / 64;
      if (gap < rules.radius - 1e-4 * doubt || gap > rules.radius + doubt) {
        EXPECT_EQ(finder.first_blocked(route).has_value(), gap < rules.radius);
      }
    }
  });
}

TEST(RouteCheck, SightKeepsADiscClearAndKeepsToGrades) {
  for_each_seed(100, [](Random& random) {
    const World world = world_of_legs(random);
    const auto& [grid, rules] = world;
    Pathfinder finder(grid, rules);
    for (int i = 0; i < 12; ++i) {
      const Cell from = random.cell(grid);
      const Cell to = random.cell(grid);
      const Point by{double(grid.offset(from, to).x), double(grid.offset(from, to).y)};
      const Route leg{.points = {{double(from.x), double(from.y)}, {from.x + by.x, from.y + by.y}}};
      if (!finder.line_of_sight(from, to)) continue;
      EXPECT_EQ(finder.first_blocked(std::vector{from, to}), std::nullopt);
      EXPECT_LE(grid.has_heights() ? excess_grade(world, leg) : 0, 1e-3);
      for (int id = 0; id < grid.width() * grid.height(); ++id) {
        const Cell cell{id % grid.width(), id / grid.width()};
        if (!grid.blocked(cell)) continue;
        ASSERT_GE(gap_to(grid, leg, {double(cell.x), double(cell.y)}, {0.5, 0.5}),
                  rules.radius * (1 - 1e-5) - 1e-9);
      }
    }
  });
}

TEST(RouteCheck, ARouteOfOneLegIsALineOfSight) {
  for_each_seed(100, [](Random& random) {
    const auto [grid, rules] = world_of_legs(random);
    Pathfinder finder(grid, rules);
    for (int i = 0; i < 4; ++i) {
      const Route route = finder.route(random.cell(grid), random.cell(grid));
      if (route.points.size() != 2 || !route.breaks.empty() || grid.wrap() != Wrap::none) continue;
      EXPECT_TRUE(finder.line_of_sight(route.path.front(), route.path.back()));
    }
  });
}

TEST(RouteCheck, ALivePathFollowsTheHeights) {
  for_each_seed(150, [](Random& random) {
    World world = world_of_legs(random);
    Grid& grid = world.grid;
    if (!grid.has_heights()) return;
    Pathfinder finder(grid, world.rules);
    const Route route = finder.route(query_of_legs(random, grid));
    LivePath live(finder, route);
    for (int i = 0; route && i < 6; ++i) {
      const Cell cell = random.cell(grid);
      const double height = grid.height_at(cell);
      grid.set_height(cell, height + random.pick({-3.0, 0.1, 3.0}) * grid.cell_size().x);
      const auto first = live.first_blocked();
      EXPECT_EQ(first, finder.first_blocked(route));
      // Strides fall a little short of the steepest point, so only a distant edit is surely
      // harmless.
      const bool distant = gap_to(grid, route, {double(cell.x), double(cell.y)}, {1.1, 1.1}) > 0;
      if (distant || excess_grade(world, route) > 0.01) {
        EXPECT_EQ(first.has_value(), !distant);
      }
      grid.set_height(cell, height);
    }
  });
}

TEST(RouteCheck, ACliffHidesWhatIsAboveIt) {
  Grid grid(9, 5);
  grid.set_height({0, 0}, 0);
  Pathfinder finder(grid, {.moves = kAnyAngle, .max_uphill = 0});
  LivePath live(finder, finder.route({0, 2}, {8, 2}));
  EXPECT_EQ(live.first_blocked(), std::nullopt);
  for (int id = 0; id < 20; ++id) grid.set_height({5 + id % 4, id / 4}, 100);
  EXPECT_EQ(live.first_blocked(), 4U);
  EXPECT_EQ(live.first_blocked(6), std::nullopt);
  EXPECT_FALSE(finder.line_of_sight({0, 2}, {8, 2}));
  EXPECT_TRUE(finder.line_of_sight({8, 2}, {0, 2}));
  EXPECT_EQ(finder.first_blocked(live.cells()), 5U);
  EXPECT_FALSE(
      finder.route({.starts = {{0, 2}}, .goals = {{8, 2}}, .within = 8, .in_sight = true}));
}

TEST(RouteCheck, ADiscSeesNoWayPastACornerButSeesTheWallItself) {
  Pathfinder finder(grid_of({"....", "..#.", "...."}), {.moves = kAnyAngle, .radius = 0.4});
  EXPECT_FALSE(finder.line_of_sight({1, 1}, {2, 2}));
  EXPECT_TRUE(finder.line_of_sight({0, 2}, {3, 2}));
  EXPECT_EQ(
      finder.route({.starts = {{0, 1}}, .goals = {{2, 1}}, .within = 2, .in_sight = true}).cost, 0);
}

TEST(RouteCheck, ADiscPassesACorridorInWhichNoCentreHasRoom) {
  Grid grid(14, 6);
  for (const int y : {0, 4}) grid.set_blocked({4, y, 6, 2}, true);
  Pathfinder finder(grid, {.moves = kAnyAngle, .radius = 0.9});
  const Route route = finder.route({1, 2}, {12, 2});
  ASSERT_TRUE(route);
  EXPECT_EQ(finder.first_blocked(route), std::nullopt);
  grid.set_blocked({7, 2, 1, 2}, true);
  EXPECT_EQ(route.path.at(LivePath(finder, route).first_blocked().value()).x, 6);
}

TEST(RouteCheck, LegsThatLeaveThePathAreBlocked) {
  Pathfinder finder(Grid(4, 4), {.moves = kAnyAngle, .radius = 0.4});
  EXPECT_EQ(finder.first_blocked({}), std::nullopt);
  EXPECT_EQ(finder.first_blocked(Route()), std::nullopt);
  for (const double x : {3.0, 1e300, std::nan("")}) {
    EXPECT_TRUE(finder.first_blocked(Route{.path = {{0, 0}, {1, 0}}, .points = {{0, 0}, {x, 0}}}));
  }
}

}  // namespace
}  // namespace wayfield::test
