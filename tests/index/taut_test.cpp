// The index at any angle, against a plain visibility graph and the search that has no index.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "engine/visibility_graph.hpp"
#include "io/checksum.hpp"
#include "wayfield/io.hpp"

namespace wayfield::test {
namespace {

constexpr Rules kByLegs{.moves = kAnyAngle};

/// Round walls are staircases of every slope, whose nooks the hierarchy leaves out.
World boulders(Random& random) {
  Grid grid(random.between(20, 130), random.between(20, 70));
  for (int left = random.between(2, 16); left > 0; --left) {
    const Cell centre = random.cell(grid);
    const Point radii{1 + 20 * random.fraction(), 1 + 8 * random.fraction()};
    for (int y = 0; y < grid.height(); ++y) {
      for (int x = 0; x < grid.width(); ++x) {
        if (std::hypot((x - centre.x) / radii.x, (y - centre.y) / radii.y) < 1)
          grid.set_blocked(Cell{x, y}, true);
      }
    }
  }
  for (int left = random.pick({1, 100}); left > 0; --left)
    grid.set_blocked(random.cell(grid), left % 2 == 0);
  return {
      std::move(grid),
      {.moves = kAnyAngle, .cut_corners = random.pick({CutCorners::never, CutCorners::always})}};
}

/// Most of them are beside a wall.
std::vector<Cell> some_cells(Random& random, const Grid& grid, int most) {
  const auto wanted = [&](Cell cell) {
    const auto wall = [&](Cell other) { return grid.blocked(other); };
    return !wall(cell) && (std::ranges::any_of(grid.neighbours(cell), wall) || random.chance(0.05));
  };
  std::vector<Cell> cells(std::size_t(random.between(1, most)));
  for (Cell& cell : cells) {
    while (!wanted(cell = random.cell(grid))) {
    }
  }
  return cells;
}

Query some_query(Random& random, const Grid& grid) {
  Query query{.starts = some_cells(random, grid, random.pick({1, 1, 3})),
              .goals = some_cells(random, grid, random.pick({1, 1, 4}))};
  if (random.chance(0.7)) return query;
  const auto along = [&] { return random.pick({-511, 511, random.between(-511, 511)}) / 1024.0; };
  while (query.start_offsets.size() < query.starts.size())
    query.start_offsets.push_back({along(), along()});
  while (query.goal_offsets.size() < query.goals.size())
    query.goal_offsets.push_back({along(), along()});
  return query;
}

/// Returns how many routes the index answered.
int expect_as_without(Random& random, const World& world, const Index& index, int routes) {
  const VisibilityGraph graph(world);
  Pathfinder with(index);
  Pathfinder without(world.grid, world.rules);
  int indexed = 0;
  for (int i = 0; i < routes; ++i) {
    Query query = some_query(random, world.grid);
    if (random.chance(0.1)) query.via = some_cells(random, world.grid, 2);
    if (random.chance(0.1)) query.max_cost = 20.1;
    if (random.chance(0.1)) query.within = 1.1;
    query.closest = query.via.empty() && random.chance(0.1);
    const Route route = with.route(query);
    const Route expected = without.route(query);
    EXPECT_EQ(route.status, expected.status);
    if (!route) continue;
    EXPECT_NEAR(route.cost, expected.cost, 1e-9 * expected.cost);
    graph.verify(route);
    indexed += route.algorithm == Algorithm::index ? 1 : 0;
  }
  return indexed;
}

TEST(TautIndex, AgreesWithAVisibilityGraph) {
  int indexed = 0;
  for_each_seed(100, [&](Random& random) {
    const World world = random_walls(random, random.chance(0.1) ? kLarge : kWalls);
    const VisibilityGraph graph(world);
    const Cell start = some_cells(random, world.grid, 1)[0];
    std::vector<End> goals;
    for (const Cell cell : some_cells(random, world.grid, 30)) goals.push_back({cell});
    const std::vector<double> costs = graph.costs({{start}}, goals);
    Pathfinder finder(Index(world.grid, world.rules));
    for (std::size_t i = 0; i < goals.size(); ++i) {
      const Route route = finder.route(start, goals[i].cell);
      ASSERT_EQ(bool(route), costs[i] < kInfinity);
      if (!route) continue;
      EXPECT_NEAR(route.cost, costs[i], 1e-9 * costs[i]);
      graph.verify(route);
      indexed += route.algorithm == Algorithm::index ? 1 : 0;
    }
  });
  EXPECT_GT(indexed, 0);
}

TEST(TautIndex, FindsTheWayIntoAndOutOfNooks) {
  for_each_seed(30, [](Random& random) {
    const World world = boulders(random);
    EXPECT_GT(expect_as_without(random, world, Index(world.grid, world.rules), 100), 0);
  });
}

TEST(TautIndex, IsEmptyUnlessThereAreWallsAlone) {
  for_each_seed(20, [](Random& random) {
    const World world = random_walls(random, random.pick({kFences, kLinks, kWrapping}));
    const Index index(world.grid, world.rules);
    const int indexed = expect_as_without(random, world, index, 10);
    EXPECT_TRUE(index.bytes() != 0 || indexed == 0);
  });
  EXPECT_EQ(Index(grid_of({"...", ".#.", "..."}), {.moves = kAnyAngle, .radius = 0.2}).bytes(), 0);
  const Grid costs = grid_of({".3.", ".#.", "..."});
  EXPECT_EQ(parse_index(encode_index(Index(costs, kByLegs)), costs, kByLegs).index.bytes(), 0);
}

TEST(TautIndex, IsLeftAsideForBlockedCellsAndAfterEdits) {
  for_each_seed(5, [](Random& random) {
    World world = boulders(random);
    const Index index(world.grid, world.rules);
    Query query = some_query(random, world.grid);
    query.blocked = some_cells(random, world.grid, 20);
    EXPECT_EQ(Pathfinder(index).route(query).points,
              Pathfinder(world.grid, world.rules).route(query).points);

    query.blocked.clear();
    Search search(Pathfinder(index), query);
    const bool ended = search.advance(1);
    const Cell at = some_cells(random, world.grid, 1)[0];
    world.grid.set_blocked(at, true);
    world.grid.set_blocked({0, at.y / 2, world.grid.width(), 1}, false);
    EXPECT_EQ(expect_as_without(random, world, index, 20), 0);
    while (!search.advance(1)) {
    }
    if (ended) return;
    EXPECT_EQ(search.route().points, Pathfinder(world.grid, world.rules).route(query).points);
  });
}

TEST(TautIndex, IsTheSameOnAnyThreadsAndOnceStored) {
  for_each_seed(8, [](Random& random) {
    const auto [grid, rules] = boulders(random);
    const Index built = Index::build(grid, rules, {.threads = 3}).value();
    const std::string bytes = encode_index(built);
    EXPECT_EQ(encode_index(Index(grid, rules)), bytes);
    Pathfinder before(built);
    Pathfinder after(parse_index(bytes, grid.clone(), rules).index);
    for (int round = 0; round < 20; ++round) {
      const Query query = some_query(random, grid);
      EXPECT_EQ(after.route(query).points, before.route(query).points);
    }
  });
}

TEST(TautIndex, CanBeCancelledAtAnyReport) {
  Random random(1);
  const auto [grid, rules] = boulders(random);
  int reports = 0;
  const auto build = [&](int allowed) {
    reports = 0;
    return Index::build(grid, rules, {.progress = [&](double) { return ++reports <= allowed; }});
  };
  ASSERT_TRUE(build(1 << 30));
  for (int all = reports, allowed = 0; allowed < all; allowed += 1 + all / 10)
    EXPECT_FALSE(build(allowed)) << allowed;
}

TEST(TautIndex, GivesOnlyLegalLegsEvenIfItsChecksumMissesTheDamage) {
  const World world{grid_of({"...#....", ".#....#.", "...#.#..", "#......."}), kByLegs};
  const VisibilityGraph graph(world);
  const std::string whole = encode_index(Index(world.grid, kByLegs));
  Random random(1);
  int refused = 0;
  for (int round = 0; round < 400; ++round) {
    std::string changed = whole.substr(0, whole.size() - 8);
    changed[std::size_t(random.between(12, int(changed.size()) - 1))] ^=
        char(1 << random.between(0, 7));
    EXPECT_THROW(
        std::ignore = parse_index(changed + whole.substr(changed.size()), world.grid, kByLegs),
        Error);
    io::Checksum checksum;
    checksum.add(changed);
    const std::uint64_t seal = checksum.value();
    changed.resize(whole.size());
    std::memcpy(&changed[whole.size() - 8], &seal, 8);
    try {
      Pathfinder finder(parse_index(changed, world.grid, kByLegs).index);
      for (int tries = 0; tries < 20; ++tries) {
        if (const Route route = finder.route(some_query(random, world.grid))) graph.verify(route);
      }
    } catch (const Error&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 200);
}

}  // namespace
}  // namespace wayfield::test
