// Fields and matrices at any angle among walls, against a plain visibility graph and against
// routes.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/visibility_graph.hpp"

namespace wayfield::test {
namespace {

/// The cost between a cell and one place of a field, by a search of its own.
double cost_by_route(Pathfinder& finder, const FieldQuery& field, std::size_t place, Cell cell,
                     bool backward) {
  Query query{.starts = {field.places[place]}, .goals = {cell}, .blocked = field.blocked};
  if (!field.offsets.empty()) query.start_offsets = {field.offsets[place]};
  if (backward) {
    std::swap(query.starts, query.goals);
    std::swap(query.start_offsets, query.goal_offsets);
  }
  return finder.route(query).cost + (field.start_costs.empty() ? 0 : field.start_costs[place]);
}

void expect_near(double cost, double expected) {
  if (cost == expected) return;
  ASSERT_LT(expected, kInfinity) << cost;
  EXPECT_NEAR(cost, expected, 1e-9 * (1 + std::abs(expected)));
}

void check_directions(Pathfinder& finder, const FieldQuery& query, const Field& field, Cell cell,
                      bool backward) {
  std::vector<Cell> steps{cell};
  while (const auto next = field.next(steps.back())) {
    ASSERT_LE(field.cost(*next), field.cost(steps.back()) + 1e-9);
    ASSERT_LE(steps.size(), field.reached());
    steps.push_back(*next);
  }
  EXPECT_NE(std::ranges::find(query.places, steps.back()), query.places.end());
  if (backward && steps.size() > 1 && !field.link(cell)) {
    EXPECT_NEAR(std::hypot(field.steer(cell).x, field.steer(cell).y), 1, 1e-9);
  }
  if (!backward) std::ranges::reverse(steps);
  EXPECT_EQ(finder.first_blocked(steps, query.blocked), std::nullopt);
}

void check_field(Random& random, unsigned features) {
  const World world = random_walls(random, features);
  std::vector<Cell> cells = open_cells_of(world.grid);
  const double side = world.grid.cell_size().x;
  FieldQuery query{.places = random.some(cells, random.pick({1, 1, 4}))};
  if (random.chance(0.3)) query.blocked = random.some(cells, 4);
  if (random.chance(0.3)) query.offsets = some_offsets(random, query.places.size());
  if (random.chance(0.3)) query.max_cost = random.pick({2.31, 5.57, 40.1}) * side;
  if (random.chance(0.3)) {
    query.start_costs.resize(query.places.size());
    for (double& cost : query.start_costs) cost = random.pick({0.0, 1.5, -2.0, 30.0});
  }
  const bool backward = random.chance(0.5);
  Pathfinder finder(world.grid, world.rules);
  Pathfinder stepper(world.grid, {.moves = 8, .cut_corners = world.rules.cut_corners});
  const Field field = backward ? finder.field_to(query) : finder.field_from(query);
  EXPECT_TRUE(field.exact());
  const std::vector<std::int32_t> nearest = field.nearest();
  const VisibilityGraph graph(world, query.blocked);

  if (cells.size() > 40) cells = random.some(cells, 60);
  for (const Cell cell : cells) {
    std::vector<double> costs(query.places.size());
    for (std::size_t i = 0; i < costs.size(); ++i)
      costs[i] = cost_by_route(finder, query, i, cell, backward);
    const double least = std::ranges::min(costs);
    expect_near(field.cost(cell), least > query.max_cost ? kInfinity : least);
    if (field.cost(cell) == kInfinity) continue;

    const Rect area = field.bounds();
    const auto place =
        std::size_t(nearest.at(std::size_t((cell.y - area.y) * area.width + cell.x - area.x)));
    expect_near(costs.at(place), least);
    Route route = field.route(cell);
    graph.verify(route);
    expect_near(route.cost + (query.start_costs.empty() ? 0 : query.start_costs[place]), least);
    if (!backward) std::ranges::reverse(route.points);
    EXPECT_EQ(route.points.front(), Point(cell.x, cell.y));
    EXPECT_EQ(backward ? route.path.back() : route.path.front(), query.places[place]);
    EXPECT_EQ(field.corner(cell),
              field.next(cell) ? std::optional(route.points.at(1)) : std::nullopt);
    check_directions(stepper, query, field, cell, backward);
  }
}

TEST(TautFields, HaveTheCostsOfAVisibilityGraph) {
  for_each_seed(80, [](Random& random) {
    const World world = random_walls(random, any_shapes(random));
    const std::vector<Cell> cells = open_cells_of(world.grid);
    const FieldQuery query{.places = random.some(cells, 2), .directions = random.chance(0.5)};
    const std::vector<double> costs =
        VisibilityGraph(world).costs(ends_at(query.places), ends_at(cells));
    const Field field = Pathfinder(world.grid, world.rules).field_from(query);
    for (std::size_t i = 0; i < cells.size(); ++i) expect_near(field.cost(cells[i]), costs[i]);
  });
}

TEST(TautFields, LeadAmongWalls) {
  for_each_seed(60, [](Random& random) { check_field(random, kWalls); });
}

TEST(TautFields, LeadWithAnyShapes) {
  for_each_seed(100, [](Random& random) { check_field(random, any_shapes(random)); });
}

TEST(TautFields, LeadAcrossBandsAndWords) {
  for_each_seed(10, [](Random& random) { check_field(random, kLarge | any_shapes(random)); });
}

TEST(TautFields, LoseNoShadowWhenConesAreSifted) {
  for_each_seed(10, [](Random& random) {
    World world = random_walls(random, kLarge | any_shapes(random));
    for (int i = random.pick({20, 100, 400}); i > 0; --i)
      world.grid.set_blocked(random.cell(world.grid), true);
    const std::vector<Cell> cells = open_cells_of(world.grid);
    if (cells.empty()) return;
    const FieldQuery query{random.some(cells, random.pick({1, 20}))};
    Pathfinder finder(world.grid, world.rules);
    const Field field = finder.field_from(query);
    for (const Cell cell : random.some(cells, 200)) {
      expect_near(field.cost(cell), finder.route({.starts = query.places, .goals = {cell}}).cost);
    }
  });
}

TEST(TautFields, FillMatricesExactly) {
  for_each_seed(20, [](Random& random) {
    const World world =
        random_walls(random, any_shapes(random) | (random.chance(0.5) ? kLarge : kWalls));
    std::vector<Cell> cells = open_cells_of(world.grid);
    // Places that are close together are searched for only until each has its cost.
    if (random.chance(0.5)) cells.resize(1 + cells.size() / 8);
    MatrixQuery query{.starts = random.some(cells, 2), .max_cost = random.pick({kInfinity, 20.1})};
    while (query.goals.size() <= 100) query.goals.push_back(random.pick(cells));
    if (random.chance(0.5)) std::swap(query.starts, query.goals);
    Pathfinder finder(world.grid, world.rules);
    const Matrix matrix = finder.matrix(query);
    EXPECT_TRUE(matrix.exact);
    for (std::size_t at = 0; at < matrix.costs.size(); ++at) {
      const Query pair{.starts = {query.starts[at / matrix.columns]},
                       .goals = {query.goals[at % matrix.columns]},
                       .max_cost = query.max_cost};
      expect_near(matrix.costs[at], finder.route(pair).cost);
    }
  });
}

TEST(TautFields, AreBuiltInSlicesAndAgainAfterEdits) {
  for_each_seed(30, [](Random& random) {
    World world = random_walls(random, any_shapes(random));
    Grid& grid = world.grid;
    world.rules.radius = grid.has_fences() ? 0 : random.pick({0.0, 0.0, 0.3});
    if (world.rules.radius == 0 && random.chance(0.2)) grid.set_cost(random.cell(grid), 7);
    Pathfinder finder(grid, world.rules);
    const FieldQuery query{random.some(open_cells_of(grid), 2)};
    LiveField live = LiveField::to(finder, query);
    for (int round = 0; round < 3; ++round) {
      const bool restless = random.chance(0.3);
      while (!live.advance(3)) {
        if (restless) grid.set_blocked(random.cell(grid), random.chance(0.3));
      }
      const Field field = finder.field_to(query);
      EXPECT_EQ(live.status(), field.status());
      for (const Cell cell : open_cells_of(grid)) {
        EXPECT_EQ(live.cost(cell), field.cost(cell));
        EXPECT_EQ(live.next(cell), field.next(cell));
        EXPECT_EQ(live.corner(cell), field.corner(cell));
      }
      const Cell cell = random.cell(grid);
      const Route before = field.route(cell);
      grid.set_blocked(cell, !grid.blocked(cell));
      EXPECT_EQ(field.route(cell).path, before.path);
      EXPECT_EQ(live.route(cell).points, before.points);
      EXPECT_FALSE(live.done());
    }
  });
}

TEST(TautFields, ADearStartHidesNoCorner) {
  const Grid grid = grid_of({".....", ".###.", "...#."});
  const Field field =
      Pathfinder(grid, {.moves = kAnyAngle}).field_to({.places = {{2, 2}}, .start_costs = {1e30}});
  EXPECT_EQ(field.corner({4, 2}), Point(3.5, 0.5));
  EXPECT_EQ(field.next({4, 2}), Cell(4, 1));
  EXPECT_DOUBLE_EQ(field.route({4, 2}).cost, 4 + 2 * std::hypot(0.5, 1.5));
}

TEST(TautFields, KeepTheRoutesOfCellsInSight) {
  const FieldQuery query{.places = {{0, 0}, {7, 2}}, .start_costs = {0, 50}, .in_sight = true};
  const World world{grid_of({"....#...", ".##.#.#.", "......#."}), {.moves = kAnyAngle}};
  const Field field = Pathfinder(world.grid, world.rules).field_from(query);
  EXPECT_EQ(field.cost({4, 2}), kInfinity);
  VisibilityGraph(world).verify(field.route({7, 1}));
}

}  // namespace
}  // namespace wayfield::test
