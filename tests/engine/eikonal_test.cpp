// Routes, fields and matrices at any angle on random costs and heights, held to the plain Dijkstra.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/verify.hpp"
#include "engine/walked_legs.hpp"

namespace wayfield::test {
namespace {

/// Any costs, classes, cell sizes and shapes that legs can take; and perhaps rolling heights.
World rough_world(Random& random, bool hilly, unsigned size = 0) {
  for (;;) {
    World world = random_world(
        random, kCosts | kClasses | kTerrain | kWrapping | kFences | kLinks | kOrNoShape | size);
    Grid& grid = world.grid;
    world.rules.moves = kAnyAngle;
    world.rules.diagonal_cost.reset();
    const bool even_rows = grid.cell_size(0) == grid.cell_size(grid.height() - 1);
    if (random.chance(0.2) && even_rows) world.rules.keep_away = {2 * grid.cell_size(0).x, 3};
    if (Pathfinder::refusal(grid, world.rules)) continue;
    const double relief = random.pick({0.1, 0.5, 1.5}) * grid.cell_size(0).x;
    const double roughness = random.pick({0.0, 0.0, 0.2});
    if (hilly && random.chance(0.1)) world.rules.max_uphill = 0;
    for (int y = 0; hilly && y < grid.height(); ++y) {
      for (int x = 0; x < grid.width(); ++x) {
        grid.set_height({x, y}, relief * (std::sin(x / 3.0) + std::cos(y / 4.0) +
                                          roughness * random.fraction()));
      }
    }
    return world;
  }
}

std::vector<Cell> few_blocked(Random& random, const Grid& grid) {
  std::vector<Cell> blocked(random.pick<std::size_t>({0, 0, 3}));
  for (Cell& cell : blocked) cell = random.cell(grid);
  return blocked;
}

std::vector<Point> random_offsets(Random& random, std::size_t count) {
  std::vector<Point> offsets(count);
  for (Point& offset : offsets)
    offset = {random.between(-7, 7) / 16.0, random.between(-7, 7) / 16.0};
  return offsets;
}

/// Walls, and a few cells that are dearer than all the rest.
World nearly_even_world(Random& random) {
  Grid grid(random.between(20, 48), random.between(20, 48));
  const double least = random.pick({0.25, 1.0, 3.0});
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x)
      grid.set_cost({x, y}, least * (random.chance(0.04) ? random.pick({1.002, 1.02, 2.0}) : 1));
  }
  for (int wall = random.between(0, 60); wall > 0; --wall)
    grid.set_blocked(random.cell(grid), true);
  if (random.chance(0.2))
    grid.set_blocked(Rect(9, 0, 1, grid.height() - random.between(0, 1)), true);
  const auto cut = random.pick({CutCorners::never, CutCorners::always});
  return {std::move(grid), {.moves = kAnyAngle, .cut_corners = cut}};
}

void check_route(Random& random, const World& world, bool hilly) {
  const auto& [grid, rules] = world;
  Query query{.blocked = few_blocked(random, grid)};
  const Reference steps(grid, in_steps(rules, 8), query.blocked);
  if (steps.standing_cells().empty()) return;
  query.starts = random.some(steps.standing_cells(), 2);
  query.goals = random.some(steps.standing_cells(), 3);
  if (random.chance(0.2)) query.via = random.some(steps.standing_cells(), 1);
  const bool off_centre = random.chance(0.3);
  if (off_centre) query.start_offsets = random_offsets(random, query.starts.size());
  if (off_centre) query.goal_offsets = random_offsets(random, query.goals.size());
  const auto least = [&](const Reference& reference) {
    const std::vector<double> costs = reference.field(query.starts, false, query.via);
    double cost = kInfinity;
    for (const Cell goal : query.goals) cost = std::min(cost, costs[reference.index(goal)]);
    return cost;
  };

  Pathfinder finder(grid, rules);
  const Route route = finder.route(query);
  if (rules.max_uphill == 0 && !route) return;
  ASSERT_EQ(bool(route), least(steps) < kInfinity);
  if (!route) return;
  verify_walk(steps, rules, route);
  EXPECT_NE(std::ranges::count(query.starts, route.path.front()), 0);
  EXPECT_NE(std::ranges::count(query.goals, route.path.back()), 0);
  if (!hilly && !off_centre) {
    const double slack = grid.cell_size(0) == grid.cell_size(grid.height() - 1) ? 1e-9 : 1e-3;
    EXPECT_LE(route.cost, least(Reference(grid, in_steps(rules, 16), query.blocked)) * (1 + slack));
  }

  Search sliced(finder, query);
  while (!sliced.advance(7)) {
  }
  EXPECT_EQ(sliced.route().points, route.points);
  query.max_cost = route.cost * (1 + 1e-9);
  EXPECT_EQ(finder.route(query).points, route.points);
  query.max_cost = route.cost * 0.99;
  EXPECT_LE(finder.route(query) ? finder.route(query).cost : 0, query.max_cost * (1 + 1e-9));
}

TEST(TrueRoutes, CostWhatTheirLegsDoAndBeatSixteenMoves) {
  for_each_seed(150,
                [](Random& random) { check_route(random, rough_world(random, false), false); });
}

TEST(TrueRoutes, KeepThoseBoundsWhereFewCellsAreDear) {
  for_each_seed(50, [](Random& random) { check_route(random, nearly_even_world(random), false); });
}

TEST(TrueRoutes, NeedNoMarchPastOneDearCell) {
  Grid grid(200, 200);
  grid.set_blocked(Rect(100, 0, 1, 150), true);
  Pathfinder finder(grid, {.moves = kAnyAngle});
  const Route taut = finder.route({3, 5}, {190, 20});
  for (const Cell dear : {Cell{50, 190}, taut.path[60], taut.path.front()}) {
    grid.set_cost(dear, 1.5);
    const Route route = finder.route({3, 5}, {190, 20});
    EXPECT_NEAR(route.cost, taut.cost + (dear == taut.path.front() ? 0.3 : 0), 0.02) << dear;
    EXPECT_LT(route.expanded, dear == Cell(50, 190) ? 100U : 30'000U) << dear;
    grid.set_cost(dear, 1);
  }
}

TEST(TrueRoutes, AreWalkedOverTheSurfaceWithinTheLimits) {
  for_each_seed(
      150, [](Random& random) { check_route(random, rough_world(random, true, kSmall), true); });
}

void check_field(Random& random, bool hilly) {
  const auto [grid, rules] = rough_world(random, hilly);
  FieldQuery query{.blocked = few_blocked(random, grid)};
  const Reference steps(grid, in_steps(rules, 8), query.blocked);
  if (steps.standing_cells().empty()) return;
  query.places = random.some(steps.standing_cells(), 3);
  if (random.chance(0.3)) {
    for (std::size_t i = 0; i < query.places.size(); ++i)
      query.start_costs.push_back(random.between(0, 9));
  }
  const bool backward = random.chance(0.5);
  Pathfinder finder(grid, rules);
  const Field field = field_of(finder, query, backward);
  const auto stepped = steps.search(query.places, backward, {}, query.start_costs);
  const std::vector<std::int32_t> nearest = field.nearest();
  for (const Cell cell : steps.cells()) {
    const double most = stepped[steps.index(cell)].first;
    if (hilly && rules.max_uphill == 0 && field.cost(cell) == kInfinity) continue;
    ASSERT_EQ(field.cost(cell) < kInfinity, most < kInfinity) << cell;
    if (most == kInfinity) continue;
    if (!hilly) {
      for (const Arc& arc : steps.arcs_from(cell)) {
        const auto [near, far] = backward ? std::pair{arc.to, cell} : std::pair{cell, arc.to};
        ASSERT_LE(field.cost(far), (field.cost(near) + arc.cost) * (1 + 1e-6))
            << near << " to " << far;
      }
      ASSERT_LE(field.cost(cell), most * (1 + 1e-6)) << cell;
    }
    if (const auto next = field.next(cell)) {
      ASSERT_TRUE(hilly || field.cost(*next) <= field.cost(cell)) << cell;
      ASSERT_TRUE(arc_of(steps, field, backward, cell)) << cell;
    }
  }

  const Cell cell = random.pick(steps.standing_cells());
  if (field.cost(cell) == kInfinity) return;
  const Route route = field.route(cell);
  verify_walk(steps, rules, route);
  const auto place = std::size_t(nearest[steps.index(cell)]);
  EXPECT_EQ(backward ? route.path.back() : route.path.front(), query.places[place]);
  const std::optional<Point> corner = field.corner(cell);
  ASSERT_EQ(corner.has_value(), route.steps() != 0);
  if (corner && route.breaks.empty()) {
    const Point centre(cell.x, cell.y);
    EXPECT_NE(*corner, centre);
    verify_leg(steps, rules, backward ? centre : *corner, backward ? *corner : centre);
  }
  // Nothing leaks: the field is seldom much under the price of a route that can be walked.
  const double start_cost = query.start_costs.empty() ? 0 : query.start_costs[place];
  EXPECT_GE(field.cost(cell), (route.cost + start_cost) * (hilly ? 0.7 : 0.9));

  query.max_cost = field.cost(cell) * (1 + 1e-9);
  const Field limited = field_of(finder, query, backward);
  // On heights, a dear cell beyond the limit may be what has a cheap neighbour settled again.
  const bool steady = !hilly || std::ranges::all_of(steps.standing_cells(), [&](Cell other) {
    return steps.charge(other) <= 100 * steps.charge(cell) &&
           steps.charge(cell) <= 100 * steps.charge(other);
  });
  for (const Cell other : steps.cells()) {
    const double cost = field.cost(other);
    if (steady && cost < query.max_cost * 0.98) {
      ASSERT_NEAR(limited.cost(other), cost, cost * (hilly ? 0.1 : 1e-3)) << other;
    }
    ASSERT_TRUE(limited.cost(other) <= query.max_cost * (1 + 1e-9) ||
                limited.cost(other) == kInfinity);
  }
}

TEST(TrueFields, ReachWhatStepsDoAndCostNoMore) {
  for_each_seed(400, [](Random& random) { check_field(random, false); });
}

TEST(TrueFields, LeadOverHeights) {
  for_each_seed(150, [](Random& random) { check_field(random, true); });
}

TEST(TrueFields, LeadToPlacesThatAreOffCentre) {
  for_each_seed(150, [](Random& random) {
    const auto [grid, rules] = rough_world(random, random.chance(0.5), kSmall);
    const Reference steps(grid, in_steps(rules, 8));
    if (steps.standing_cells().empty()) return;
    FieldQuery query{random.some(steps.standing_cells(), 4)};
    query.places.push_back(query.places[0]);
    query.offsets = random_offsets(random, query.places.size());
    for (std::size_t i = 0; i < query.places.size(); ++i)
      query.start_costs.push_back(random.between(0, 2));
    if (random.chance(0.3)) query.max_cost = random.between(1, 9);
    const Field field = Pathfinder(grid, rules).field_to(query);
    ASSERT_EQ(bool(field), field.reached() != 0);
    const std::vector<std::int32_t> nearest = field.nearest();
    const Rect bounds = field.bounds();
    for (const Cell cell : random.some(steps.standing_cells(), 8)) {
      if (field.cost(cell) == kInfinity) continue;
      const Route route = field.route(cell);
      verify_walk(steps, rules, route);
      const auto place =
          std::size_t(nearest[std::size_t((cell.y - bounds.y) * bounds.width + cell.x - bounds.x)]);
      ASSERT_LT(place, query.places.size());
      EXPECT_EQ(route.points.back(), (Point{query.places[place].x + query.offsets[place].x,
                                            query.places[place].y + query.offsets[place].y}));
    }
  });
}

TEST(TrueFields, NameTheCornersOfWalls) {
  Grid grid(30, 20);
  grid.set_blocked(Rect(12, 5, 3, 15), true);
  Pathfinder finder(grid, {.moves = kAnyAngle});
  const Field exact = finder.field_to({25, 15});
  grid.set_cost({0, 0}, 1.001);
  const Field field = finder.field_to({25, 15});
  for (const Cell cell : {Cell{2, 17}, Cell{10, 9}, Cell{13, 4}, Cell{5, 8}, Cell{20, 2}})
    EXPECT_EQ(field.corner(cell), exact.corner(cell)) << cell;
}

TEST(TrueFields, HaveTheSameBitsHoweverTheyAreRun) {
  for_each_seed(6, [](Random& random) {
    const World world = rough_world(random, random.chance(0.5), kLarge);
    const Grid& grid = world.grid;
    const Rules& rules = world.rules;
    const FieldQuery query{{random.pick(Reference(grid, in_steps(rules, 8)).standing_cells())}};
    const Field first = Pathfinder(grid, rules).field_from(query);
    for_each_isa([&] {
      Pathfinder finder(grid, rules);
      std::ignore = finder.field_to({{random.cell(grid)}});
      expect_identical(first, finder.field_from(query, {2, [](double) { return true; }}));
    });
  });
}

}  // namespace
}  // namespace wayfield::test
