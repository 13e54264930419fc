#include "wayfield/many_routes.hpp"

#include <gmock/gmock.h>

#include <random>

#include "wayfield/error.hpp"

namespace wayfield {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Grid strewn_grid(std::mt19937& random, Hex hex, Wrap wrap) {
  Layers layers{.width = 14, .height = 12, .hex = hex, .wrap = wrap};
  for (int i = 0; i < 14 * 12; ++i) layers.walls.push_back(random() % 100 < 18);
  return Grid(layers);
}

Cell any_cell(std::mt19937& random) { return {int(random() % 14), int(random() % 12)}; }

TEST(CellsCrossed, LeaveNoGapAndEnterNoWall) {
  std::mt19937 random(3);
  int filled = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Hex hex = trial % 2 == 0 ? Hex::none : Hex(trial % 5);
    const Grid grid = strewn_grid(random, hex, trial % 3 == 0 ? Wrap::xy : Wrap::none);
    const Rules rules{.moves = hex != Hex::none ? 6 : trial % 8 == 0 ? 32 : 16};
    const Route route = Pathfinder(grid, rules)
                            .route({.starts = {any_cell(random)},
                                    .goals = {any_cell(random)},
                                    .smooth = trial % 4 != 0});
    if (!route) continue;
    const std::vector<Cell> cells = cells_crossed(route, {grid, rules});
    ASSERT_TRUE(cells[0] == route.path[0] && cells.back() == route.path.back()) << trial;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      ASSERT_FALSE(grid.blocked(cells[i])) << trial;
      ASSERT_NEAR(grid.distance(cells[i - 1], cells[i]), 1.2, 0.25) << trial;
    }
    filled += cells.size() > route.path.size() ? 1 : 0;
  }
  EXPECT_GT(filled, 50);
}

TEST(RouteCounts, CountARouteOnceAndSkipWhatALinkJumps) {
  const Grid grid(5, 2);
  const Rules rules{.moves = 16};
  RouteCounts counts({grid, rules});
  counts.add({.status = Status::found, .path = {{0, 0}, {2, 1}, {0, 0}}});
  counts.add({.status = Status::found, .path = {{0, 0}, {4, 0}}, .links = {{0, 0}}});
  counts.add({});
  EXPECT_THAT(counts.counts(), ElementsAre(2, 1, 0, 0, 1, 0, 1, 1, 0, 0));
  EXPECT_THROW(counts.add({.path = {{5, 0}}}), Error);
}

TEST(RoutesBetween, AgreeWithOneSearchEach) {
  std::mt19937 random(9);
  for (int trial = 0; trial < 24; ++trial) {
    Grid grid = strewn_grid(random, Hex::none, Wrap::none);
    for (int i = 0; i < 30; ++i) grid.set_one_way(any_cell(random), OneWay(1 + i % 4));
    Pathfinder finder(grid, {.turn_cost = trial % 6 == 5 ? 0.5 : 0});
    RoutesQuery query{.every_pair = trial % 2 == 0,
                      .common = {.max_cost = trial % 4 < 2 ? 9 : kInfinity}};
    for (int i = 0; i < (trial % 3 == 0 ? 6 : 18); ++i) {
      const Cell cell = any_cell(random);
      (i % 2 == 0 ? query.starts : query.goals)
          .push_back(
              {.cell = cell, .name = std::to_string(i / 2), .cells = {cell, any_cell(random)}});
    }
    std::size_t count = 0;
    routes_between(finder, {grid, finder.rules()}, query, [&](const NamedRoute& named) {
      const std::size_t start = query.every_pair ? count / query.goals.size() : count;
      ASSERT_EQ(named.from_name, std::to_string(start));
      Query alone = query.common;
      alone.algorithm = Algorithm::dijkstra;
      alone.starts = query.starts[start].cells;
      alone.goals = query.every_pair ? query.goals[count % query.goals.size()].cells
                                     : cells_and_zones(query.goals).cells;
      ++count;
      const Route expected = finder.route(alone);
      ASSERT_EQ(bool(named.route), bool(expected)) << trial;
      if (!expected) return;
      EXPECT_NEAR(named.route.cost, expected.cost, 1e-9);
      EXPECT_THAT(alone.starts, ::testing::Contains(named.route.path[0]));
      EXPECT_THAT(query.goals[std::stoi(named.to_name)].cells,
                  ::testing::Contains(named.route.path.back()));
    });
    EXPECT_EQ(count, query.starts.size() * (query.every_pair ? query.goals.size() : 1));
  }
}

TEST(RoutesBetween, JoinEachStartToItsNearestOtherWithoutGoals) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 12; ++trial) {
    Grid grid = strewn_grid(random, Hex::none, Wrap::none);
    for (int i = 0; i < 30; ++i) grid.set_one_way(any_cell(random), OneWay(1 + i % 4));
    Pathfinder finder(grid);
    RoutesQuery query;
    for (int i = 1; i <= 9; ++i) {
      const Cell cell = any_cell(random);
      query.starts.push_back({.cell = cell, .cells = {cell, any_cell(random)}, .feature = i});
    }
    const auto cost = [&](std::int64_t from, std::int64_t to) {
      return finder
          .route({.starts = query.starts[from - 1].cells,
                  .goals = query.starts[to - 1].cells,
                  .algorithm = Algorithm::dijkstra})
          .cost;
    };
    std::vector<NamedRoute> found;
    routes_between(finder, {grid, {}}, query, [&](const NamedRoute& one) { found.push_back(one); });
    ASSERT_EQ(found.size(), 9);
    for (const NamedRoute& named : found) {
      double least = kInfinity;
      for (int other = 1; other <= 9; ++other) {
        if (other != named.from_feature) least = std::min(least, cost(*named.from_feature, other));
      }
      ASSERT_EQ(bool(named.route), least < kInfinity);
      if (!named.route) continue;
      EXPECT_NE(named.to_feature, named.from_feature);
      EXPECT_NEAR(named.route.cost, least, 1e-9);
      EXPECT_NEAR(cost(*named.from_feature, *named.to_feature), least, 1e-9);
    }
  }
}

TEST(RouteLayers, KeepAQueryWithNoRouteAndItsNamesAsText) {
  const Grid grid(3, 1);
  const std::vector<NamedRoute> routes = {{Pathfinder(grid).route({0, 0}, {2, 0}), "=A1", "B, C"},
                                          {{Status::goal_blocked}}};
  EXPECT_EQ(encode_layers({layer_of(routes, {grid, {}})}, {grid, {}}, FileFormat::csv),
            "name,desc,from_name,to_name,status,cost,length_m\n"
            "\"'=A1 to B, C\",,'=A1,\"B, C\",found,2.0,2.0\n"
            "route 2,no route,,,goal_blocked,,\n");
  const OutputLayer uneven{.name = "bad", .columns = {{"a"}}, .features = {{}}};
  EXPECT_THAT([&] { return encode_layers({uneven}, {grid, {}}, FileFormat::csv); },
              ::testing::ThrowsMessage<Error>(HasSubstr("feature 1 of the layer 'bad'")));
}

}  // namespace
}  // namespace wayfield
