// Where routes at any angle begin and end, when that is not simply where they were asked to.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/tangent_graph.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// As a caller would give a point: a border goes to the later cell, if there is one.
End end_at(const Grid& grid, Point point) {
  const Cell cell{std::clamp(int(std::floor(point.x + 0.5)), 0, grid.width() - 1),
                  std::clamp(int(std::floor(point.y + 0.5)), 0, grid.height() - 1)};
  return {cell, {std::clamp(point.x - cell.x, -0.5, 0.5), std::clamp(point.y - cell.y, -0.5, 0.5)}};
}

/// Plans again from the ends of a route's legs and from points along them, and back to those.
void check_replanning(Random& random, const World& world, bool on_walls) {
  const Grid& grid = world.grid;
  Pathfinder finder(grid, world.rules);
  std::vector<Cell> cells = open_cells_of(grid);
  std::erase_if(cells, [&](Cell cell) { return !finder.can_stand(cell); });
  if (cells.empty()) return;
  const Cell goal = random.pick(cells);
  const Route route = finder.route(random.pick(cells), goal);
  const auto [wide, tall] = grid.cell_size();
  const double charge = grid.cost_at({0, 0});
  const bool disc = world.rules.radius > 0;
  double rest = 0;
  for (std::size_t i = route.points.size(); i-- > 1;) {
    if (std::ranges::binary_search(route.breaks, i - 1)) continue;
    const Point from = route.points[i - 1];
    const Point to = route.points[i];
    const double leg = charge * std::hypot((to.x - from.x) * wide, (to.y - from.y) * tall);
    const double share = random.pick({0.0, 0.5, random.fraction()});
    const Point point{from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
    const auto [cell, offset] = end_at(grid, point);
    const double cost = rest + (1 - share) * leg;
    rest += leg;
    if (!random.chance(8.0 / double(route.points.size()))) continue;
    SCOPED_TRACE(testing::Message() << "from " << point.x << "," << point.y);

    const Route again =
        finder.route({.starts = {cell}, .goals = {goal}, .start_offsets = {offset}});
    const Route back = finder.route({.starts = {goal}, .goals = {cell}, .goal_offsets = {offset}});
    const Field field = finder.field_to({.places = {cell}, .offsets = {offset}});
    const Matrix matrix = finder.matrix({.starts = {cell, goal},
                                         .goals = {goal, cell},
                                         .start_offsets = {offset, {}},
                                         .goal_offsets = {{}, offset}});
    ASSERT_EQ(again.status, Status::found);
    ASSERT_EQ(back.status, Status::found);
    if (disc && !on_walls) {
      // A field needs the centre of its place's cell.
      EXPECT_LT(std::max(matrix.costs[0], matrix.costs[3]), kInfinity);
      for (const Route* each : {&again, &back}) {
        EXPECT_LE(each->cost, 1.1 * route.cost + 0.01 * std::max(wide, tall));
        const Point end = each == &again ? each->points.front() : each->points.back();
        EXPECT_LE(std::abs(std::remainder(end.x - point.x, grid.width())), 0.063);
        EXPECT_LE(std::abs(std::remainder(end.y - point.y, grid.height())), 0.063);
        TangentGraph(world).verify_room(*each);
      }
      continue;
    }
    const Route by_field = field.route(goal);
    ASSERT_EQ(by_field.status, Status::found);
    for (const double found : {again.cost, back.cost, field.cost(goal), by_field.cost,
                               matrix.costs[0], matrix.costs[3]}) {
      ASSERT_LT(found, kInfinity);
      if (!on_walls) continue;
      EXPECT_NEAR(found, cost, 0.004 * charge * std::max(wide, tall) + (disc ? 0.001 * cost : 0));
    }
    // Round so small a disc, the legs' own rounding is more than the graph allows for.
    if (world.rules.radius < 1e-3 * wide || !on_walls) continue;
    const TangentGraph graph(world);
    for (const Route* each : {&again, &back, &by_field}) graph.verify(*each);
    Cell last = goal;
    for (std::size_t steps = 0; field.next(last); last = field.next(last).value_or(last))
      ASSERT_LE(++steps, field.costs().size());
    EXPECT_LE(grid.distance(last, cell), std::hypot(wide, tall) * 1.001);
  }
}

TEST(EndsOfLegs, AnyPointOfARouteServesAsAnEnd) {
  for_each_seed(300, [](Random& random) {
    World world = random_walls(random, random.pick<unsigned>({kWalls, kWalls, kWrapping}));
    const bool on_walls = random.chance(0.8);
    if (!on_walls) world.grid.set_cost(random.cell(world.grid), 3);
    check_replanning(random, world, on_walls);
  });
}

TEST(EndsOfLegs, AnyPointOfADiscsRouteServesAsAnEnd) {
  for_each_seed(300, [](Random& random) {
    World world = random_walls(random, random.pick<unsigned>({kWalls, kFences, kWrapping}));
    for (const Fence& fence : world.grid.fences()) world.grid.add_fence({fence.from, fence.to});
    const auto [x, y] = world.grid.cell_size();
    world.rules.radius = random.pick({1e-4 * x, 0.3 * y, 0.5 * x, 0.6 * y, 0.9 * y, y, 1.3 * y,
                                      std::hypot(x, y) / 2, std::hypot(2 * x, y) / 2});
    const bool on_walls = random.chance(0.7);
    if (!on_walls) world.grid.set_cost(random.cell(world.grid), 1.05);
    if (!on_walls) world.rules.radius = std::max(world.rules.radius, 0.3 * y);
    check_replanning(random, world, on_walls);
  });
}

TEST(EndsOfLegs, ADiscNeedsRoomAtItsOwnPointAlone) {
  const Grid corridor = grid_of({"#####", ".....", ".....", "#####"});
  for (const double radius : {0.9, 1.0}) {
    const Route route = Pathfinder(corridor, {.moves = kAnyAngle, .radius = radius})
                            .route({.starts = {{0, 2}},
                                    .goals = {{4, 1}},
                                    .start_offsets = {{0, -0.5}},
                                    .goal_offsets = {{0.5, 0.5}}});
    EXPECT_EQ(route.points, (std::vector<Point>{{0, 1.5}, {4.5, 1.5}}));
  }
}

TEST(EndsOfLegs, ADiscThatOverlapsAWallIsBlockedOrSnapped) {
  for (const double cost : {1, 2}) {
    Grid grid(7, 5);
    grid.set_blocked({3, 2}, true);
    grid.set_cost({0, 0}, cost);
    Pathfinder finder(grid, {.moves = kAnyAngle, .radius = 0.4});
    Query from{.starts = {{2, 2}}, .goals = {{6, 2}}, .start_offsets = {{0.3, 0}}};
    Query to{.starts = {{6, 2}}, .goals = {{2, 2}}, .goal_offsets = {{0.3, 0}}};
    EXPECT_EQ(finder.route(from).status, Status::start_blocked);
    EXPECT_EQ(finder.route(to).status, Status::goal_blocked);
    const FieldQuery place{.places = {{2, 2}}, .offsets = {{0.3, 0}}};
    EXPECT_EQ(finder.field_from(place).status(), Status::start_blocked);
    EXPECT_EQ(finder.field_to(place).status(), Status::goal_blocked);

    from.snap = 1;
    to.closest = true;
    EXPECT_EQ(finder.route(from).points.at(0), (Point{2, 2}));
    EXPECT_EQ(finder.route(to).status, Status::closest);

    // It touches the wall, and would be rounded to 103 parts.
    from = {.starts = {{2, 2}}, .goals = {{6, 2}}, .start_offsets = {{0.1002, 0}}};
    EXPECT_EQ(finder.route(from).points.at(0), (Point{2 + 102.0 / 1024, 2}));
  }
}

TEST(EndsOfLegs, SnapAndClosestMeasureFromTheEndsOwnPoint) {
  for_each_seed(200, [](Random& random) {
    Grid grid(9, 7);
    for (int walls = 0; walls < 25; ++walls) grid.set_blocked(random.cell(grid), true);
    if (random.chance(0.3)) grid.set_cost({0, 0}, 2);
    const Cell wall = random.cell(grid);
    const Cell open = random.cell(grid);
    grid.set_blocked(open, false);
    grid.set_blocked(wall, true);
    if (wall == open) return;
    const Point offset{random.between(-7, 7) / 16.0, random.between(-7, 7) / 16.0};
    const auto gap = [&](Cell cell) {
      return std::hypot(wall.x + offset.x - cell.x, wall.y + offset.y - cell.y);
    };
    const Reference steps(grid, {});
    const auto costs = steps.field({&open, 1});
    double nearest = kInfinity;
    double nearest_in_reach = kInfinity;
    for (const Cell cell : steps.standing_cells()) {
      nearest = std::min(nearest, gap(cell));
      if (costs[steps.index(cell)] == kInfinity) continue;
      nearest_in_reach = std::min(nearest_in_reach, gap(cell));
    }

    Pathfinder finder(grid, {.moves = kAnyAngle});
    const Route closest = finder.route({.starts = {open},
                                        .goals = {wall},
                                        .max_cost = random.pick({kInfinity, 1e3}),
                                        .closest = true,
                                        .goal_offsets = {offset}});
    ASSERT_EQ(closest.status, Status::closest);
    EXPECT_DOUBLE_EQ(gap(closest.path.back()), nearest_in_reach);

    Query query{.starts = {wall}, .goals = {open}, .start_offsets = {offset}};
    query.snap = nearest + 1e-6;
    EXPECT_EQ(finder.route(query).status,
              nearest == nearest_in_reach ? Status::found : Status::unreachable);
    query.snap = nearest - 1e-3;
    EXPECT_EQ(finder.route(query).status, Status::start_blocked);
  });
}

TEST(EndsOfLegs, ClosestAlwaysFindsACellWithinTheLimit) {
  Grid grid(24, 24);
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      grid.set_height({x, y}, 2 * std::sin(x / 5.0) * std::cos(y / 7.0));
    }
  }
  Pathfinder finder(grid, {.moves = kAnyAngle, .walk = Walk::tobler});
  for (int step = 0; step < 20; ++step) {
    const double limit = 0.63 + step;
    const Route route =
        finder.route({.starts = {{1, 1}}, .goals = {{23, 22}}, .max_cost = limit, .closest = true});
    ASSERT_EQ(route.status, Status::closest) << limit;
    EXPECT_LE(route.cost, limit);
    EXPECT_GT(route.cost, limit - 2.5);
  }
}

TEST(EndsOfLegs, ClosestStopsADiscOnCostsAtAGapInAFence) {
  Grid grid(12, 9);
  grid.set_cost({0, 0}, 2);
  for (int y = 0; y < grid.height(); ++y) {
    if (y != 4) grid.add_fence({{5, y}, {6, y}});
  }
  Pathfinder finder(grid, {.moves = kAnyAngle, .radius = 0.6});
  const Route route = finder.route({.starts = {{2, 4}}, .goals = {{10, 4}}, .closest = true});
  ASSERT_EQ(route.status, Status::closest);
  EXPECT_EQ(route.path.back(), (Cell{5, 4}));
}

TEST(EndsOfLegs, SightIsRefusedOffACentre) {
  Pathfinder finder(Grid(9, 9), {.moves = kAnyAngle});
  Query query{.starts = {{0, 0}}, .goals = {{4, 4}}, .within = 2, .in_sight = true};
  query.goal_offsets = {{0, 0}};
  EXPECT_EQ(finder.route(query).status, Status::found);
  query.goal_offsets = {{0.25, 0}};
  EXPECT_EQ(finder.route(query).status, Status::unsupported);
  EXPECT_EQ(
      finder.field_to({.places = {{4, 4}}, .in_sight = true, .offsets = {{0, 0.25}}}).status(),
      Status::unsupported);
}

}  // namespace
}  // namespace wayfield::test
