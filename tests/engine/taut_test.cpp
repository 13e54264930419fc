// Routes at any angle among walls, against a plain visibility graph.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/visibility_graph.hpp"

namespace wayfield::test {
namespace {

constexpr Rules kByLegs{.moves = kAnyAngle};

void expect_cost(const VisibilityGraph& graph, const Route& route, double cost) {
  ASSERT_EQ(bool(route), cost < kInfinity) << name(route.status) << ", for " << cost;
  if (!route) return;
  EXPECT_NEAR(route.cost, cost, 1e-9 * cost);
  graph.verify(route);
}

void expect_same_legs(const Route& one, const Route& other) {
  EXPECT_EQ(one.cost, other.cost);
  EXPECT_EQ(one.points, other.points);
  EXPECT_EQ(one.path, other.path);
}

/// From some starts to each of many goals, and to the nearest.
void check_routes(Random& random, unsigned features) {
  const World world = random_walls(random, features);
  const std::vector<Cell> cells = open_cells_of(world.grid);
  Query query{.starts = random.some(cells, random.pick({1, 1, 3})),
              .goals = random.some(cells, 16)};
  if (random.chance(0.3)) query.blocked = random.some(cells, 4);
  if (random.chance(0.3)) query.start_offsets = some_offsets(random, query.starts.size());
  if (random.chance(0.3)) query.goal_offsets = some_offsets(random, query.goals.size());
  if (random.chance(0.1)) query.algorithm = Algorithm::dijkstra;
  const VisibilityGraph graph(world, query.blocked);
  const std::vector<End> goals = ends_at(query.goals, query.goal_offsets);
  const std::vector<double> costs = graph.costs(ends_at(query.starts, query.start_offsets), goals);

  Pathfinder finder(world.grid, world.rules);
  expect_cost(graph, finder.route(query), std::ranges::min(costs));
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const auto [goal, offset] = goals[i];
    query.goals = {goal};
    if (!query.goal_offsets.empty()) query.goal_offsets = {offset};
    const Route route = finder.route(query);
    expect_cost(graph, route, costs[i]);
    if (route) {
      EXPECT_EQ(route.points.back(), Point(goal.x + offset.x, goal.y + offset.y));
      EXPECT_EQ(finder.first_blocked(route.path, query.blocked), std::nullopt);
    }
    // This one has no regions, and so no pockets to skip.
    expect_same_legs(Pathfinder::unprepared(world.grid, world.rules).route(query), route);
  }
}

TEST(Taut, AmongWalls) {
  for_each_seed(150, [](Random& random) { check_routes(random, kWalls); });
}

TEST(Taut, AmongFences) {
  for_each_seed(40, [](Random& random) { check_routes(random, kFences); });
}

TEST(Taut, WithAnyShapes) {
  for_each_seed(60, [](Random& random) { check_routes(random, any_shapes(random)); });
}

TEST(Taut, RoundMapsThatWrap) {
  for_each_seed(25, [](Random& random) { check_routes(random, kWrapping | any_shapes(random)); });
}

TEST(Taut, AcrossBandsAndWords) {
  for_each_seed(15, [](Random& random) {
    check_routes(random, kLarge | (random.chance(0.5) ? kWalls : any_shapes(random)));
  });
}

TEST(Taut, PassesEachVia) {
  for_each_seed(30, [](Random& random) {
    const World world = random_walls(random, any_shapes(random));
    const std::vector<Cell> cells = open_cells_of(world.grid);
    const Query query{.starts = {random.pick(cells)},
                      .goals = {random.pick(cells)},
                      .via = {random.pick(cells)},
                      .start_offsets = some_offsets(random, 1),
                      .goal_offsets = some_offsets(random, 1)};
    const VisibilityGraph graph(world);
    expect_cost(graph, Pathfinder(world.grid, world.rules).route(query),
                graph.costs(ends_at(query.starts, query.start_offsets), ends_at(query.via))[0] +
                    graph.costs(ends_at(query.via), ends_at(query.goals, query.goal_offsets))[0]);
  });
}

TEST(Taut, EndsWithinReachOrAsCloseAsItCan) {
  for_each_seed(60, [](Random& random) {
    const World world = random_walls(random, any_shapes(random));
    const Grid& grid = world.grid;
    const std::vector<Cell> cells = open_cells_of(grid);
    const Cell goal = random.cell(grid);
    const double side = grid.cell_size().x;
    const Query query{.starts = {random.pick(cells)},
                      .goals = {goal},
                      .max_cost = random.pick({kInfinity, 2.31 * side, 1e9}),
                      .within = random.pick({0.0, 2.1 * side}),
                      .closest = true,
                      .shortcuts = random.chance(0.5)};
    const VisibilityGraph graph(world);
    const std::vector<double> costs = graph.costs(ends_at(query.starts), ends_at(cells));
    std::pair best{kInfinity, kInfinity};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (costs[i] > query.max_cost || costs[i] == kInfinity) continue;
      const double gap = std::round(grid.distance(cells[i], goal) * 1e6) / 1e6;
      best = std::min(best, {std::max(gap, *query.within), costs[i]});
    }
    const Route route = Pathfinder(grid, world.rules).route(query);
    EXPECT_EQ(route.status, best.first == *query.within ? Status::found : Status::closest);
    expect_cost(graph, route, best.second);
  });
}

TEST(Taut, SlicesAndWatchersChangeNothing) {
  for_each_seed(60, [](Random& random) {
    const World world =
        random_walls(random, any_shapes(random) | (random.chance(0.3) ? kLarge : kWalls));
    const std::vector<Cell> cells = open_cells_of(world.grid);
    const Query query{.starts = random.some(cells, 2), .goals = random.some(cells, 2)};
    Pathfinder finder(world.grid, world.rules);
    const Route whole = finder.route(query);
    Planner planner(finder);
    planner.request(query);
    while (!planner.advance(1)) {
    }
    expect_same_legs(planner.collect().at(0).route, whole);

    int events = 0;
    Search watched(finder, query, [&](const SearchEvent& event) {
      EXPECT_FALSE(world.grid.blocked(event.cell));
      ++events;
    });
    while (!watched.advance(3)) {
    }
    expect_same_legs(watched.route(), whole);
    EXPECT_GT(events, 0);
  });
}

TEST(Taut, EndsThoughEditedBetweenAllSlices) {
  for_each_seed(40, [](Random& random) {
    World world = random_walls(random, any_shapes(random) | (random.chance(0.1) ? kLarge : kWalls));
    const std::vector<Cell> cells = open_cells_of(world.grid);
    const Query query{.starts = {random.pick(cells)}, .goals = {random.pick(cells)}};
    Search search(Pathfinder(world.grid, world.rules), query);
    while (!search.advance(1)) {
      const Cell cell = random.cell(world.grid);
      const std::vector<Cell> sides = world.grid.neighbours(cell);
      if (world.grid.has_fences() && random.chance(0.5)) {
        world.grid.remove_fence(random.pick(world.grid.fences()));
        world.grid.add_fence({cell, random.pick(sides), random.chance(0.5)});
      } else {
        world.grid.set_blocked(cell, !world.grid.blocked(cell));
      }
    }
    const VisibilityGraph graph(world);
    expect_cost(graph, search.route(), graph.costs(ends_at(query.starts), ends_at(query.goals))[0]);
  });
}

TEST(Taut, MendedTablesServeAsNewOnesDo) {
  for_each_seed(20, [](Random& random) {
    World world = random_walls(random, kLarge | any_shapes(random));
    Pathfinder finder(world.grid, world.rules);
    for (int edit = 0; edit < 10; ++edit) {
      const Cell at = random.cell(world.grid);
      world.grid.set_blocked({at.x, at.y, random.between(1, 20), random.between(1, 20)},
                             random.chance(0.6));
      const Query query{.starts = {random.cell(world.grid)}, .goals = {random.cell(world.grid)}};
      expect_same_legs(finder.route(query), Pathfinder(world.grid, world.rules).route(query));
    }
  });
}

TEST(Taut, SightIsWhatALegMayDo) {
  for_each_seed(60, [](Random& random) {
    const World world = random_walls(random, any_shapes(random));
    const VisibilityGraph graph(world);
    Pathfinder finder(world.grid, world.rules);
    const Cell from = random.cell(world.grid);
    for (const Cell to : open_cells_of(world.grid)) {
      EXPECT_EQ(finder.line_of_sight(from, to), graph.sees(from, world.grid.offset(from, to)));
    }
  });
}

TEST(Taut, ALivePathSeesAWallOnALeg) {
  Grid grid(9, 4);
  Pathfinder finder(grid, kByLegs);
  const Route route = finder.route({0, 0}, {8, 3});
  EXPECT_EQ(route.points, (std::vector<Point>{{0, 0}, {8, 3}}));
  LivePath live(finder, route);
  grid.set_blocked({0, 3}, true);
  EXPECT_EQ(live.first_blocked(), std::nullopt);
  grid.set_blocked({4, 2}, true);
  EXPECT_EQ(route.path.at(live.first_blocked().value()), Cell(4, 2));
}

TEST(Taut, OffsetsAreRoundedAndKeptInsideTheirCells) {
  Pathfinder finder(grid_of({"#....."}), kByLegs);
  Query query{.starts = {{1, 0}},
              .goals = {{5, 0}},
              .start_offsets = {{-0.5, 0.3}},
              .goal_offsets = {{0.25, 0}}};
  EXPECT_EQ(finder.route(query).points,
            (std::vector<Point>{{1 - 511 / 1024.0, 307 / 1024.0}, {5.25, 0}}));
  // A start that is snapped moves to a centre, and a range is measured from the goal's own point.
  query.starts = {{0, 0}};
  query.snap = 1.6;
  query.within = 2;
  EXPECT_EQ(finder.route(query).points, (std::vector<Point>{{1, 0}, {4, 0}}));
}

TEST(Taut, ADearLinkHidesNoLength) {
  Grid grid = grid_of({".#.....", ".#.###.", ".#...#."});
  grid.add_link({{0, 0}, {4, 2}, 1e30});
  const Route route = Pathfinder(grid, kByLegs).route({0, 0}, {6, 2});
  EXPECT_EQ(route.points,
            (std::vector<Point>{{0, 0}, {4, 2}, {2.5, 1.5}, {2.5, 0.5}, {5.5, 0.5}, {6, 2}}));
}

TEST(Taut, AShortQueryOnAVastMapIsShort) {
  Grid grid(200'000, 100);
  grid.set_blocked({100'005, 45, 1, 10}, true);
  const Route route = Pathfinder::unprepared(grid, kByLegs).route({100'000, 50}, {100'010, 50});
  EXPECT_DOUBLE_EQ(route.cost, 1 + 2 * std::hypot(4.5, 4.5));
  EXPECT_LT(route.expanded, 30);
}

TEST(Taut, RefusesWhatOnlyStepsHave) {
  const auto names = [](const std::optional<std::string>& reason, const char* word) {
    EXPECT_NE(reason.value_or("").find(word), std::string::npos) << word;
  };
  Grid grid(4, 4);
  names(Pathfinder::refusal(Grid({.width = 4, .height = 4, .hex = Hex::odd_r}), kByLegs),
        "hexagons");
  names(Pathfinder::refusal(grid, {.moves = kAnyAngle, .leaps = {{2, 0}}}), "`leaps`");
  names(Pathfinder::refusal(grid, {.moves = kAnyAngle, .diagonal_cost = 1.5}), "`diagonal_cost`");
  names(Pathfinder::refusal(grid, {.moves = kAnyAngle, .turn_cost = 1}), "`turn_cost`");
  names(Pathfinder::refusal(grid, {.moves = kAnyAngle, .agent_size = 2}), "`agent_size`");

  Pathfinder finder(grid, {.moves = kAnyAngle, .max_drop = 1});
  const auto with = [](const auto& change) {
    Query query{.starts = {{0, 0}}, .goals = {{3, 3}}};
    change(query);
    return query;
  };
  names(finder.refusal(with([](Query& q) { q.smooth = true; })), "`smooth`");
  names(finder.refusal(with([](Query& q) { q.algorithm = Algorithm::jps; })), "jps");
  names(finder.refusal(with([](Query& q) { q.algorithm = Algorithm::bfs; })), "bfs");
  names(finder.refusal(with([](Query& q) { q.step_rule.price = [](const Step&) { return 1.0; }; })),
        "`step_rule`");
  names(finder.refusal(with([](Query& q) { q.goal_offsets = {{0.6, 0}}; })), "`goal_offsets`");
  names(finder.refusal(with([](Query& q) { q.goal_offsets = {{NAN, 0}}; })), "`goal_offsets`");
  names(finder.refusal(with([](Query& q) { q.start_offsets.resize(2); })), "`start_offsets`");
  names(Pathfinder(grid).refusal(with([](Query& q) { q.start_offsets.resize(1); })), "`moves`");

  const Query plain = with([](Query&) {});
  EXPECT_TRUE(finder.route(plain));
  grid.set_one_way({1, 1}, OneWay::east);
  EXPECT_EQ(finder.route(plain).status, Status::unsupported);
  names(finder.refusal(plain), "one-way");
  grid.set_height({1, 1}, 2);
  names(finder.refusal(plain), "`max_drop`");
}

}  // namespace
}  // namespace wayfield::test
