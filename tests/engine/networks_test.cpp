#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using CellsByPlace = std::vector<std::vector<Cell>>;
using CostsByPair = std::vector<std::vector<double>>;

CellsByPlace cells_by_place(const NetworkQuery& query) {
  CellsByPlace places;
  for (std::size_t i = 0; i < query.places.size(); ++i) {
    const std::size_t place = query.zones.empty() ? i : query.zones[i];
    places.resize(std::max(places.size(), place + 1));
    places[place].push_back(query.places[i]);
  }
  return places;
}

/// The network costs what Kruskal's algorithm finds among all pairs, and has the same trees.
void verify_forest(const CostsByPair& costs, double max_cost, const Network& network) {
  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t a = 0; a < costs.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) pairs.emplace_back((costs[a][b] + costs[b][a]) / 2, a, b);
  }
  std::ranges::sort(pairs);
  std::vector<std::size_t> trees(costs.size());
  std::iota(trees.begin(), trees.end(), 0U);
  std::size_t joined = 0;
  double total = 0;
  for (const auto& [cost, a, b] : pairs) {
    if (cost == kInfinity || cost > max_cost * (1 + 1e-12) || trees[a] == trees[b]) continue;
    std::ranges::replace(trees, std::size_t{trees[a]}, std::size_t{trees[b]});
    ASSERT_LT(joined, network.routes.size());
    ASSERT_PRED2(same_cost, network.routes[joined++].mean_cost(), cost);
    total += cost;
  }
  ASSERT_EQ(network.routes.size(), joined);
  EXPECT_PRED2(same_cost, network.cost, total);
  ASSERT_EQ(network.trees.size(), costs.size());
  for (std::size_t a = 0; a < costs.size(); ++a) {
    ASSERT_EQ(network.trees[a] < 0, costs[a][a] == kInfinity);
    for (std::size_t b = 0; b < a && network.trees[a] >= 0; ++b) {
      ASSERT_EQ(network.trees[a] == network.trees[b], trees[a] == trees[b]);
    }
  }
}

void verify_network(const Reference& reference, const NetworkQuery& query, const Network& network) {
  ASSERT_EQ(network.status, Status::found);
  EXPECT_TRUE(network.exact);
  const CellsByPlace places = cells_by_place(query);
  CostsByPair costs(places.size(), std::vector(places.size(), kInfinity));
  for (std::size_t a = 0; a < places.size(); ++a) {
    const std::vector<double> field = reference.field(places[a]);
    for (std::size_t b = 0; b < places.size(); ++b) {
      for (const Cell cell : places[b])
        costs[a][b] = std::min(costs[a][b], field[reference.index(cell)]);
    }
  }
  verify_forest(costs, query.max_cost, network);
  for (const auto& [from, to, route, back_cost] : network.routes) {
    ASSERT_LT(from, to);
    verify_route(reference, {places[from], places[to]}, route);
    EXPECT_PRED2(same_cost, back_cost, costs[to][from]);
  }
}

NetworkQuery random_network(Random& random, const Reference& reference, int most) {
  NetworkQuery query{random.some(reference.standing_cells(), most)};
  if (random.chance(0.3)) query.places.push_back(random.pick(reference.cells()));
  if (random.chance(0.2)) query.places.push_back(query.places.front());
  if (random.chance(0.4)) {
    const int last = int(query.places.size() - 1) / 2;
    query.zones.resize(query.places.size());
    for (int i = 0; std::uint32_t& zone : query.zones) {
      zone = std::uint32_t(i <= last ? i++ : random.between(0, last));
    }
  }
  const double cell = reference.grid().cell_size().x;
  if (random.chance(0.25)) query.max_cost = cell * random.pick({0.0, 4.0, 10.5, 60.0});
  if (random.chance(0.2)) query.blocked = random.some(reference.cells(), 6);
  if (random.chance(0.1)) query.step_rule = random_step_rule(random);
  return query;
}

void check_networks(int seeds, unsigned features, int most_places, bool by_the_mean = false) {
  for_each_seed(seeds, [&](Random& random) {
    auto [grid, rules] = random_world(random, features);
    if (by_the_mean) rules.charge = Charge::mean;
    const NetworkQuery query = random_network(random, Reference(grid, rules), most_places);
    const Network network =
        Pathfinder(grid, rules).network(query, {.threads = random.pick({1U, 2U})});
    verify_network(reference_for(grid, rules, query), query, network);
  });
}

TEST(Networks, OnWalls) { check_networks(30, kWalls, 10); }
TEST(Networks, OnSymmetricCosts) {
  check_networks(150, kSmall | kCosts | kFastShapes | kOrNoShape, 14, true);
}
TEST(Networks, OnTerrain) { check_networks(30, kCosts | kHeights | kTerrain, 12); }
TEST(Networks, UnderAnyRules) { check_networks(250, kSmall | kAnywhere, 14); }
TEST(Networks, AcrossTiles) { check_networks(2, kTiled | kCosts | kHeights, 8); }

TEST(Networks, AtAnyAngleJoinWhatRoutesDo) {
  for_each_seed(40, [](Random& random) {
    const Grid grid = random_world(random, random.pick<unsigned>({kWalls, kCosts}) | kSmall).grid;
    Pathfinder finder(grid, {.moves = kAnyAngle});
    NetworkQuery query{std::vector<Cell>(6)};
    for (Cell& place : query.places) place = random.cell(grid);
    const Network network = finder.network(query);
    ASSERT_TRUE(network);
    CostsByPair costs(6, std::vector(6, kInfinity));
    for (std::size_t a = 0; a < 6; ++a) {
      for (std::size_t b = 0; b < 6; ++b) {
        costs[a][b] = finder.route(query.places[a], query.places[b]).cost;
        const bool joined = network.trees[a] >= 0 && network.trees[a] == network.trees[b];
        ASSERT_EQ(joined, costs[a][b] < kInfinity);
      }
    }
    for (const NetworkRoute& pair : network.routes) {
      EXPECT_EQ(pair.route.cost, costs[pair.from][pair.to]);
    }
    if (network.exact) verify_forest(costs, kInfinity, network);
  });
}

TEST(Networks, AtAnyAngleEndWhereTheirPlacesAre) {
  const Network network = Pathfinder(Grid(5, 1), {.moves = kAnyAngle})
                              .network({.places = {{0, 0}, {4, 0}}, .offsets = {{0.25, 0}, {}}});
  EXPECT_EQ(network.cost, 3.75);
  EXPECT_FALSE(network.exact);
}

TEST(Networks, HaveTheCorridorsOfAllTheirPairs) {
  for_each_seed(60, [](Random& random) {
    const auto [grid, rules] = random_world(random, kSmall | kAnywhere);
    Pathfinder finder(grid, rules);
    const Reference reference(grid, rules);
    const NetworkQuery query{.places = random.some(reference.standing_cells(), 5),
                             .slack = random.pick<Slack>({{}, {2.3}, {0, 21}})};
    const Network network = finder.network(query, {.threads = 2});
    ASSERT_TRUE(network.corridors);
    std::vector<Corridor> corridors;
    for (const NetworkRoute& pair : network.routes) {
      const Cell from = query.places[pair.from];
      const Cell to = query.places[pair.to];
      corridors.push_back(finder.corridor({{from}, {to}}, *query.slack));
      corridors.push_back(finder.corridor({{to}, {from}}, *query.slack));
    }
    for (const Cell cell : reference.cells()) {
      double least = kInfinity;
      for (const Corridor& one : corridors) {
        least = std::min(least, one.costs.cost(cell) - one.route.cost);
      }
      ASSERT_PRED2(same_cost, network.corridors.cost(cell) + network.cost, least + network.cost);
    }
  });
}

TEST(Networks, PayToCrossAZone) {
  // The long zone joins the two others, each at its own end.
  const NetworkQuery query{{{0, 0}, {2, 0}, {3, 0}, {4, 0}, {7, 0}}, {0, 1, 1, 1, 2}};
  const Network network = Pathfinder(Grid(8, 1)).network(query);
  ASSERT_EQ(network.routes.size(), 2U);
  EXPECT_THAT(network.routes[1].route.path,
              testing::ElementsAre(Cell{4, 0}, Cell{5, 0}, Cell{6, 0}, Cell{7, 0}));
  EXPECT_EQ(network.cost, 5);
}

TEST(Networks, AreRefusedByName) {
  Pathfinder finder(Grid(3, 3));
  EXPECT_EQ(finder.network({}).status, Status::invalid_query);
  EXPECT_EQ(finder.network({{{3, 0}}}).status, Status::out_of_bounds);
  EXPECT_THAT(finder.network_refusal({{{0, 0}}, {0, 0}}).value(), testing::HasSubstr("`zones`"));
  EXPECT_THAT(finder.network_refusal({{{0, 0}}, {~0U}}).value(), testing::HasSubstr("`zones`"));
}

TEST(Networks, CanBeCancelled) {
  for (const double turn_cost : {0.0, 1.0}) {
    Pathfinder finder(Grid(400, 400), {.turn_cost = turn_cost});
    const NetworkQuery query{{{0, 0}, {3, 0}, {9, 0}}};
    EXPECT_EQ(finder.network(query, {2, [](double) { return false; }}).status, Status::cancelled);
    EXPECT_EQ(finder.network(query).cost, 9);
  }
}

}  // namespace
}  // namespace wayfield::test
