// A disc at any angle among walls, against a plain graph of tangents.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/tangent_graph.hpp"

namespace wayfield::test {
namespace {

/// Its fences bar both ways, and its disc often fits a gap exactly.
World disc_world(Random& random, unsigned features) {
  World world = random_walls(random, features);
  for (const Fence& fence : world.grid.fences()) world.grid.add_fence({fence.from, fence.to});
  const auto [x, y] = world.grid.cell_size();
  world.rules.radius =
      random.pick({0.01 * x, 0.3 * y, 0.5 * x, 0.5 * y, 0.6 * y, y, 1.3 * y, std::hypot(x, y) / 2,
                   std::hypot(2 * x, y) / 2, std::hypot(2 * x, y) / 2.001});
  return world;
}

std::vector<Cell> standing_cells_of(Pathfinder& finder, const Grid& grid,
                                    const std::vector<Cell>& blocked = {}) {
  std::vector<Cell> cells = open_cells_of(grid);
  std::erase_if(cells,
                [&](Cell cell) { return finder.first_blocked({&cell, 1}, blocked).has_value(); });
  return cells;
}

void expect_shortest(const TangentGraph& graph, const Route& route, double cost) {
  ASSERT_EQ(bool(route), cost < kInfinity) << name(route.status) << ", for " << cost;
  if (!route) return;
  EXPECT_GE(route.cost, cost * (1 - 1e-7));
  EXPECT_LE(route.cost, cost * 1.00081);
  graph.verify(route);
}

void expect_true_cost(const Field& field, Cell cell, double cost) {
  ASSERT_EQ(field.cost(cell) < kInfinity, cost < kInfinity) << cell.x << "," << cell.y;
  if (cost == kInfinity) return;
  EXPECT_NEAR(field.cost(cell), cost, 1e-7 * cost);
  for (std::size_t steps = 0; field.next(cell); cell = field.next(cell).value_or(cell))
    ASSERT_LE(++steps, field.costs().size());
  EXPECT_LT(field.cost(cell), cost + 1e-6);
}

void check_disc(Random& random, const World& world) {
  Pathfinder finder(world.grid, world.rules);
  Query query;
  if (random.chance(0.3)) query.blocked = random.some(open_cells_of(world.grid), 2);
  const std::vector<Cell> cells = standing_cells_of(finder, world.grid, query.blocked);
  if (cells.empty()) return;
  query.starts = {random.pick(cells)};
  const std::vector<Cell> goals = random.some(cells, 16);
  const bool off_centre = random.chance(0.2);
  if (off_centre) query.start_offsets = some_offsets(random, 1);
  const std::vector<End> ends =
      ends_at(goals, off_centre ? some_offsets(random, goals.size()) : std::vector<Point>());
  const TangentGraph graph(world, query.blocked);
  const std::vector<double> costs =
      graph.costs(ends_at(query.starts, query.start_offsets)[0], ends);
  const Field field = finder.field_from({.places = query.starts, .blocked = query.blocked});
  EXPECT_FALSE(field.exact());
  for (std::size_t i = 0; i < goals.size(); ++i) {
    query.goals = {goals[i]};
    if (off_centre) query.goal_offsets = {ends[i].offset};
    expect_shortest(graph, finder.route(query), costs[i]);
    if (off_centre) continue;
    expect_true_cost(field, goals[i], costs[i]);
    const Route route = field.route(goals[i]);
    expect_shortest(graph, route, costs[i]);
    if (route.points.size() > 1) {
      EXPECT_EQ(field.corner(goals[i]), route.points[route.points.size() - 2]);
    }
  }
}

TEST(DiscsOnWalls, TakeTheShortestWay) {
  for_each_seed(80, [](Random& random) { check_disc(random, disc_world(random, kWalls)); });
}

TEST(DiscsOnWalls, WithFencesAndLinks) {
  for_each_seed(50, [](Random& random) {
    check_disc(random,
               disc_world(random, random.pick<unsigned>({kFences, kLinks, kFences | kLinks})));
  });
}

TEST(DiscsOnWalls, ThatSpanManyCells) {
  for_each_seed(30, [](Random& random) {
    World world{Grid(random.between(15, 45), random.between(15, 45)),
                {.moves = kAnyAngle, .radius = random.pick({2.0, 2.5, 3.7, 6.5})}};
    for (int i = random.between(1, 8); i > 0; --i)
      world.grid.set_blocked(random.cell(world.grid), true);
    check_disc(random, world);
  });
}

TEST(DiscsOnWalls, FieldsAgreeWithRoutesOnLargeMaps) {
  for_each_seed(8, [](Random& random) {
    World world = disc_world(random, kLarge | any_shapes(random));
    for (int i = random.pick({0, 20, 100}); i > 0; --i)
      world.grid.set_blocked(random.cell(world.grid), true);
    Pathfinder finder(world.grid, world.rules);
    const std::vector<Cell> cells = standing_cells_of(finder, world.grid);
    if (cells.empty()) return;
    const std::vector<Cell> places = random.some(cells, 3);
    const Field field = finder.field_to({places});
    const TangentGraph graph(world);
    for (const Cell cell : random.some(cells, 20)) {
      expect_shortest(graph, finder.route({.starts = {cell}, .goals = places}), field.cost(cell));
      expect_shortest(graph, field.route(cell), field.cost(cell));
      expect_true_cost(field, cell, field.cost(cell));
    }
  });
}

TEST(DiscsOnWalls, GoRoundMapsThatWrap) {
  for_each_seed(40, [](Random& random) {
    const World world = disc_world(random, kWrapping);
    const Grid& grid = world.grid;
    Pathfinder finder(grid, world.rules);
    const std::vector<Cell> cells = standing_cells_of(finder, grid);
    if (cells.empty()) return;
    // The same map, repeated so often that no shortest route comes to an end of it.
    const Cell laps{wraps_x(grid.wrap()) ? 4 : 0, wraps_y(grid.wrap()) ? 4 : 0};
    Grid tiled({.width = (2 * laps.x + 1) * grid.width(),
                .height = (2 * laps.y + 1) * grid.height(),
                .cell_sizes = {grid.cell_size()}});
    tiled.set_cost({0, 0, tiled.width(), tiled.height()}, grid.cost_at({0, 0}));
    const auto original = [&](Cell cell) {
      return Cell{cell.x % grid.width(), cell.y % grid.height()};
    };
    for (const Cell cell : open_cells_of(tiled))
      tiled.set_blocked(cell, grid.blocked(original(cell)));
    if (open_cells_of(grid).size() < std::size_t(grid.width()) * std::size_t(grid.height())) {
      // The disc could get round a wall there, by hanging over the edge.
      tiled.set_blocked({0, 0, laps.x / 4, tiled.height()}, true);
      tiled.set_blocked({tiled.width() - 1, 0, laps.x / 4, tiled.height()}, true);
      tiled.set_blocked({0, 0, tiled.width(), laps.y / 4}, true);
      tiled.set_blocked({0, tiled.height() - 1, tiled.width(), laps.y / 4}, true);
    }
    const Cell start = random.pick(cells);
    const Cell goal = random.pick(cells);
    const Field unrolled =
        Pathfinder(tiled, world.rules)
            .field_from(Cell{start.x + laps.x * grid.width(), start.y + laps.y * grid.height()});
    double cost = kInfinity;
    for (const Cell cell : open_cells_of(tiled)) {
      if (original(cell) == goal) cost = std::min(cost, unrolled.cost(cell));
    }
    const TangentGraph graph(world);
    const Field field = finder.field_from({{start}});
    expect_shortest(graph, finder.route(start, goal), cost);
    expect_shortest(graph, field.route(goal), cost);
    expect_true_cost(field, goal, cost);
  });
}

TEST(DiscsOnWalls, KeepToLimitsAndFillMatrices) {
  for_each_seed(30, [](Random& random) {
    const World world = disc_world(random, any_shapes(random));
    Pathfinder finder(world.grid, world.rules);
    const std::vector<Cell> cells = standing_cells_of(finder, world.grid);
    if (cells.empty()) return;
    const Cell start = random.pick(cells);
    const Field field = finder.field_from(start);
    MatrixQuery many{.starts = {start}};
    while (many.goals.size() <= 100)
      many.goals.push_back(cells[many.goals.size() % cells.size() / 4]);
    const Matrix matrix = finder.matrix(many);
    EXPECT_FALSE(matrix.exact);
    for (std::size_t i = 0; i < many.goals.size(); ++i)
      EXPECT_FLOAT_EQ(float(matrix.costs[i]), float(field.cost(many.goals[i])));

    const Query query{.starts = {start},
                      .goals = {random.cell(world.grid)},
                      .max_cost = 6 * random.fraction() * world.grid.cell_size().x,
                      .closest = true};
    const Route route = finder.route(query);
    ASSERT_TRUE(route);
    EXPECT_LE(route.cost, query.max_cost);
    const auto gap = [&](Cell cell) { return world.grid.distance(cell, query.goals[0]); };
    for (const Cell cell : cells) {
      EXPECT_TRUE(field.cost(cell) * 1.001 > query.max_cost ||
                  gap(cell) > gap(route.path.back()) - 1e-9);
    }
  });
}

TEST(DiscsOnWalls, PassAGapWhereNoCentreHasRoom) {
  Grid grid = grid_of({"...###...", ".........", ".........", "...###..."});
  Pathfinder finder(grid, {.moves = kAnyAngle, .radius = 1});
  const Query query{.starts = {{0, 0}}, .goals = {{8, 3}}, .closest = true};
  const Route route = finder.route(query);
  EXPECT_EQ(route.status, Status::found);
  EXPECT_EQ(finder.field_to({query.goals}).route({0, 0}).status, Status::found);
  EXPECT_FALSE(Pathfinder(grid, {.radius = 1}).route({0, 0}, {8, 3}));

  Query barred = query;
  barred.blocked = {{4, 1}};
  EXPECT_EQ(finder.route(barred).status, Status::closest);
  EXPECT_EQ(finder.route(barred).path.back(), Cell(1, 3));
}

TEST(DiscsOnWalls, ALivePathIsBlockedByAWallBesideALeg) {
  Grid grid(20, 20);
  grid.set_blocked({9, 0, 1, 5}, true);
  Pathfinder finder(grid, {.moves = kAnyAngle, .radius = 0.8});
  const Route route = finder.route({2, 1}, {17, 1});
  LivePath live(finder, route);
  grid.set_blocked({9, 15}, true);
  EXPECT_EQ(live.first_blocked(), std::nullopt);
  grid.set_blocked({9, 6}, true);
  EXPECT_LE(route.path.at(live.first_blocked().value()).x, 9);
  EXPECT_EQ(live.first_blocked(route.path.size() - 2), std::nullopt);
}

TEST(DiscsOnWalls, FollowHalfACircleRoundAFence) {
  Grid grid(6, 6);
  for (int y = 0; y < 3; ++y) grid.add_fence({{2, y}, {3, y}});
  Pathfinder finder(grid, {.moves = kAnyAngle, .radius = 1.5});
  const double length = 5 + 1.5 * std::numbers::pi;
  EXPECT_NEAR(finder.field_from(Cell{1, 0}).cost({4, 0}), length, 1e-9);
  const Query query{.starts = {{1, 0}}, .goals = {{4, 0}}};
  int events = 0;
  Search watched(finder, query, [&](const SearchEvent&) { ++events; });
  while (!watched.advance(1)) {
  }
  EXPECT_GT(events, 0);
  EXPECT_NEAR(watched.route().cost, length, 0.001 * length);

  grid.add_fence({{0, 5}, {1, 5}, true});
  EXPECT_NE(finder.refusal(query).value_or("").find("one-way"), std::string::npos);
}

}  // namespace
}  // namespace wayfield::test
