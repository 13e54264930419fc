// A walker in a block world, against the plain Dijkstra and against its height map.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <tuple>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

constexpr unsigned kAnyBlocks = kBlocks | kEverything;

TEST(Walker, FindsRoutesWithAnyOptions) {
  for_each_seed(300, [](Random& random) {
    const auto [grid, rules] =
        random_world(random, kAnyBlocks | (random.chance(0.3) ? kSmall : kWalls));
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    for (int round = 0; round < 2; ++round) {
      Query query = random_query(random, plain, kAnyOptions);
      if (finder.refusal(query)) query.algorithm = Algorithm::automatic;
      const Route route = finder.route(query);
      verify_route(reference_for(grid, rules, query), query, route);
      EXPECT_EQ(finder.first_blocked(route.path, query.blocked), std::nullopt);
    }
  });
}

TEST(Walker, FindsFieldsAndMatrices) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnyBlocks);
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    FieldQuery query{random.some(plain.standing_cells(), 2)};
    if (random.chance(0.3)) query.blocked = random.some(plain.cells(), 6);
    if (random.chance(0.3)) query.max_cost = 5.123;
    const bool backward = random.chance(0.5);
    verify_field(reference_for(grid, rules, query), query, backward,
                 field_of(finder, query, backward));
    const MatrixQuery pairs{random.some(plain.standing_cells(), 5), random.some(plain.cells(), 5)};
    if (!plain.turns_matter()) verify_matrix(plain, pairs, finder.matrix(pairs));
  });
}

TEST(Walker, BreaksTiesByLength) {
  for_each_seed(60, [](Random& random) {
    auto [grid, rules] = random_world(random, kBlocks | kLinks);
    grid.set_cost(Rect{0, 0, grid.width(), grid.rows()}, 0);
    const Reference reference(grid, rules);
    const Cell start = random.pick(reference.standing_cells());
    const Cell goal = random.pick(reference.standing_cells());
    const double length = reference.search({&start, 1})[reference.index(goal)].second;
    Pathfinder finder(grid, rules);
    for (const Route& route : {finder.route(start, goal), finder.field_to(goal).route(start)}) {
      if (route) {
        EXPECT_PRED2(same_cost, reference.retrace(route).second, length);
      }
    }
  });
}

TEST(Walker, FindsCorridorsAndNetworks) {
  for_each_seed(40, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnyBlocks & ~unsigned{kTurns});
    const Reference reference(grid, rules);
    const Query query{{random.pick(reference.standing_cells())},
                      {random.pick(reference.standing_cells())}};
    const std::vector<double> from = reference.field(query.starts);
    const std::vector<double> to = reference.field(query.goals, true);
    Pathfinder finder(grid, rules);
    const Corridor corridor = finder.corridor(query, {1000.5});
    for (const Cell cell : reference.cells()) {
      const double cost = from[reference.index(cell)] + to[reference.index(cell)];
      if (!corridor || cost > corridor.limit * (1 - 1e-6)) continue;
      ASSERT_PRED2(same_cost, corridor.costs.cost(cell), cost) << cell;
    }
    const double both_ways = from[reference.index(query.goals[0])] +
                             reference.field(query.goals)[reference.index(query.starts[0])];
    const Network network = finder.network({{query.starts[0], query.goals[0]}});
    ASSERT_EQ(network.routes.size(), both_ways < kInfinity ? 1U : 0U);
    for (const auto& pair : network.routes)
      EXPECT_PRED2(same_cost, pair.mean_cost(), both_ways / 2);
  });
}

TEST(Walker, FollowsMiningAndBuilding) {
  for_each_seed(150, [](Random& random) {
    auto [grid, rules] = random_world(random, kAnyBlocks & ~unsigned{kTurns});
    Pathfinder finder(grid, rules);
    const std::vector<Cell> standing = Reference(grid, rules).standing_cells();
    const Query query{{random.pick(standing)}, {random.pick(standing)}};
    const bool backward = random.chance(0.5);
    LiveField field = (backward ? LiveField::to : LiveField::from)(finder, {query.starts});
    const Route first = finder.route(query);
    LivePath path(finder, first.path);
    for (int round = 0; round < 3 && !testing::Test::HasFailure(); ++round) {
      Search search(finder, query);
      for (int edits = random.pick({1, 1, 5}); edits > 0; --edits) {
        field.advance(random.pick<std::uint64_t>({0, 5, 1000}));
        std::ignore = search.advance(2);
        const Cell block = random.cell(grid);
        grid.set_blocked(block, !grid.blocked(block));
      }
      if (search.done()) search = Search(finder, query);
      while (!search.advance(7)) continue;
      field.finish();
      const Reference reference(grid, rules);
      verify_route(reference, query, search.route());
      EXPECT_EQ(path.first_blocked(), finder.first_blocked(first.path));
      const std::vector<double> costs = reference.field(query.starts, backward);
      for (const Cell cell : reference.cells()) {
        ASSERT_PRED2(same_cost, field.cost(cell), costs[reference.index(cell)]) << cell;
      }
      const Cell end = random.pick(standing);
      ASSERT_PRED2(same_cost, reference.path_cost(field.route(end)), field.cost(end));
    }
  });
}

TEST(Walker, RepairsOnlyAroundABlock) {
  Grid grid(64, 64, 16);
  LiveField field = LiveField::to(Pathfinder(grid, {.max_climb = 1, .headroom = 2}), {{{0, 0}}});
  field.finish();
  grid.set_blocked(Cuboid{62, 62, 0}, true);
  EXPECT_TRUE(field.advance(60));
  EXPECT_DOUBLE_EQ(field.cost(grid.cell({62, 62, 1})), field.cost({61, 61}) + std::sqrt(2));
}

TEST(Walker, LosesAClimbAcrossAWrappedEdge) {
  Grid grid({.width = 9, .height = 1, .wrap = Wrap::x, .depth = 6});
  grid.set_blocked(Cuboid{0, 0, 0, 1, 1, 4}, true);
  const Cell top = grid.cell({0, 0, 4});
  LiveField field = LiveField::from(Pathfinder(grid, {.max_climb = 4, .headroom = 1}), {{{8, 0}}});
  field.finish();
  EXPECT_EQ(field.cost(top), 1);
  grid.set_blocked(Cuboid{8, 0, 2}, true);
  field.finish();
  EXPECT_EQ(field.cost(top), 3);
}

TEST(Walker, CostsWhatItsHeightMapDoes) {
  for_each_seed(40, [](Random& random) {
    const int depth = random.between(2, 30);
    Grid hills(random.between(2, 12), random.between(2, 12));
    Grid blocks(hills.width(), hills.height(), depth);
    for (int y = 0; y < hills.height(); ++y) {
      for (int x = 0; x < hills.width(); ++x) {
        const int height = random.between(0, random.chance(0.2) ? depth - 1 : 1);
        hills.set_height(Cell{x, y}, height);
        blocks.set_blocked(Cuboid{x, y, 0, 1, 1, height}, true);
      }
    }
    Rules rules{.moves = random.pick({4, 8}), .cut_corners = CutCorners::always};
    rules.walk = random.pick({Walk::distance, Walk::tobler, Walk::naismith});
    rules.max_climb = random.pick({1.0, 3.0, 50.0});
    rules.max_drop = random.pick({2.0, kInfinity});
    rules.max_uphill = random.pick({90.0, kInfinity});
    rules.climb_cost = random.pick({0.0, 2.0});
    const auto on_top = [&](Cell cell) {
      return Voxel{cell.x, cell.y, int(hills.height_at(cell))};
    };
    const Cell start = random.cell(hills);
    const Field expected = Pathfinder(hills, rules).field_from(start);
    rules.headroom = 2;
    Pathfinder walker(blocks, rules);
    for (int round = 0; round < 10; ++round) {
      const Cell goal = random.cell(hills);
      ASSERT_PRED2(same_cost, walker.route(on_top(start), on_top(goal)).cost, expected.cost(goal));
    }
  });
}

TEST(Walker, PassesUnderABridgeAndOverIt) {
  Grid grid(5, 3, 5);
  grid.set_blocked(Cuboid{0, 1, 0, 5, 1, 3}, true);
  grid.set_blocked(Cuboid{2, 1, 0, 1, 1, 2}, false);
  Pathfinder finder(grid, {.max_climb = 1, .headroom = 2});
  EXPECT_EQ(finder.route({2, 0, 0}, {2, 2, 0}).cost, 2);
  EXPECT_EQ(finder.route({0, 1, 3}, {4, 1, 3}).cost, 4);
  EXPECT_EQ(finder.route({2, 1, 3}, {2, 1, 0}).cost, 2);
  EXPECT_EQ(finder.route({2, 1, 0}, {2, 1, 3}).status, Status::unreachable);
  EXPECT_FALSE(Pathfinder(grid, {.max_climb = 1, .headroom = 3}).route({2, 0, 0}, {2, 2, 0}));
}

TEST(Walker, RefusesByName) {
  Grid grid(4, 4, 4);
  const Rules walker{.max_climb = 1, .headroom = 2};
  const auto refusal_with = [&](auto Rules::* rule, auto value) {
    Rules rules = walker;
    rules.*rule = value;
    return Pathfinder::refusal(grid, rules).value_or("");
  };
  using testing::HasSubstr;
  EXPECT_THAT(refusal_with(&Rules::max_climb, kInfinity), HasSubstr("`max_climb`"));
  EXPECT_THAT(refusal_with(&Rules::moves, 16), HasSubstr("4 or 8 `moves`"));
  EXPECT_THAT(refusal_with(&Rules::radius, 1), HasSubstr("`radius`"));
  EXPECT_THAT(Pathfinder::refusal(Grid(4, 4), walker).value_or(""), HasSubstr("flat"));
  EXPECT_THAT(Index::refusal(grid, walker).value_or(""), HasSubstr("index"));

  Pathfinder finder(grid, walker);
  Query query{{{0, 0}}, {{3, 3}}};
  query.smooth = true;
  EXPECT_THAT(finder.refusal(query).value_or(""), HasSubstr("`smooth`"));
  EXPECT_THROW(std::ignore = finder.line_of_sight({0, 0}, {3, 3}), Error);
  LiveField field = LiveField::to(finder, {query.goals});
  field.finish();
  grid.add_fence({{0, 0}, {1, 0}});
  field.finish();
  EXPECT_EQ(field.status(), Status::unsupported);
  EXPECT_EQ(finder.route({0, 0, 0}, {3, 3, 0}).status, Status::unsupported);
}

}  // namespace
}  // namespace wayfield::test
