// Fields and routes on grids that are large enough to be searched by tiles.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

constexpr unsigned kTiledFeatures = kTiled | kCosts | kHeights | kClasses | kTerrain | kAnalysis;
constexpr unsigned kTiledShapes = kTiled | kCosts | kFastShapes;

Grid costs_by(int width, int height, const std::function<double(Cell)>& cost) {
  std::vector<double> costs;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) costs.push_back(cost({x, y}));
  }
  return Grid({.width = width, .height = height, .costs = std::move(costs)});
}

Grid noise(int width, int height) {
  Random random(1);
  return costs_by(width, height, [&](Cell) { return random.between(1, 9); });
}

/// Noise as far as a row, and past that one corridor that winds from side to side.
Grid winding_from(int row) {
  return costs_by(260, 260, [&](Cell cell) {
    const bool wall = cell.y >= row && cell.y % 2 == 1 && cell.x != (cell.y % 4 == 1 ? 259 : 0);
    return wall ? kInfinity : 1 + (cell.x * 7 + cell.y * 13) % 5;
  });
}

void check_tiled_fields(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const World world = random_world(random, features);
    const Reference plain(world.grid, world.rules);
    Pathfinder finder(world.grid, world.rules);
    const bool backward = random.chance(0.5);
    FieldQuery query{random.some(plain.standing_cells(), random.pick({1, 3, 40}))};
    if (random.chance(0.4)) {
      query.max_cost = field_of(finder, query, backward).max_cost() * random.fraction();
    }
    const Field field = field_of(finder, query, backward);
    verify_field(plain, query, backward, field);
    for_each_isa([&] {
      Pathfinder other(world.grid, world.rules);
      expect_identical(field_of(other, query, backward, {random.pick({1U, 2U, 5U})}), field);
    });
  });
}

void check_tiled_routes(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const World world = random_world(random, features);
    const Reference plain(world.grid, world.rules);
    const auto& standing = plain.standing_cells();
    Pathfinder finder(world.grid, world.rules);
    Query query{random.some(standing, 2), random.some(standing, 2)};
    query.closest = random.chance(0.3);
    if (random.chance(0.2)) query.via = random.some(standing, 1);
    if (const Route free = finder.route(query); free && random.chance(0.3)) {
      query.max_cost = free.cost * random.pick({0.9, 1.001});
    }
    const Route whole = finder.route(query);
    verify_route(plain, query, whole);
    for_each_isa([&] {
      Search search(Pathfinder(world.grid, world.rules), query);
      const auto slice = random.pick<std::uint64_t>({7, 1000, 5000});
      for (std::uint64_t allowed = slice; !search.advance(slice); allowed += slice) {
        ASSERT_EQ(search.route().expanded, allowed);
      }
      EXPECT_EQ(search.route().path, whole.path);
      EXPECT_EQ(search.route().cost, whole.cost);
      // A volume's regions may end a search for what is out of reach, unless it is sliced.
      if (world.grid.is_volume() && whole.status != Status::found) return;
      EXPECT_EQ(search.route().expanded, whole.expanded);
    });
  });
}

TEST(Tiles, GiveOneExactFieldOnAnyThreadsAndInstructionSet) {
  check_tiled_fields(40, kTiledFeatures);
}
TEST(Tiles, GiveOneExactRouteInAnySlicesAndInstructionSet) {
  check_tiled_routes(40, kTiledFeatures);
}
TEST(Tiles, GiveOneExactFieldOnCostsOfSeveralShapes) { check_tiled_fields(20, kTiledShapes); }
TEST(Tiles, GiveOneExactRouteOnCostsOfSeveralShapes) { check_tiled_routes(20, kTiledShapes); }
TEST(Tiles, GiveOneExactFieldOnTerrainOfAnyShape) {
  check_tiled_fields(15, kTiledFeatures | kShapes);
}
TEST(Tiles, GiveOneExactRouteOnTerrainOfAnyShape) {
  check_tiled_routes(15, kTiledFeatures | kShapes);
}

TEST(Bricks, GiveOneExactFieldOnAnyThreadsAndInstructionSet) { check_tiled_fields(24, kBricks); }
TEST(Bricks, GiveOneExactRouteInAnySlicesAndInstructionSet) { check_tiled_routes(16, kBricks); }

TEST(Bricks, WakeTheNeighbourAcrossEachFaceEdgeAndCorner) {
  constexpr int kSide = 32;
  for (int move = 0; move < 27; ++move) {
    const Voxel by{move % 3 - 1, move / 3 % 3 - 1, move / 9 - 1};
    if (by == Voxel{}) continue;
    // One line of open cells leads through the point where eight bricks meet.
    const auto along = [&](int step) {
      return Voxel{15 - (by.x > 0) + by.x * step, 16 - (by.y > 0) + by.y * step,
                   16 - (by.z > 0) + by.z * step};
    };
    Grid grid(kSide, kSide, kSide);
    grid.set_blocked({0, 0, 0, kSide, kSide, kSide}, true);
    for (int step = -9; step <= 9; ++step) grid.set_blocked(along(step), false);
    Pathfinder finder(grid, {.moves = 26, .cut_corners = CutCorners::always});
    EXPECT_EQ(finder.field_from(grid.cell(along(-9))).reached(), 19U) << move;
  }
}

TEST(Tiles, KeepWholeNumbersWholeOnManyThreads) {
  const Grid grid = noise(900, 700);
  const Rules rules{.moves = 4};
  const std::vector<Cell> places{{450, 350}, {0, 699}};
  Pathfinder finder(grid, rules);
  const Field field = finder.field_from({places});
  EXPECT_TRUE(std::ranges::equal(field.costs(), Reference(grid, rules).field(places)));
  for (const unsigned threads : {0U, 2U, 7U}) {
    expect_identical(finder.field_from({places}, {.threads = threads}), field);
    expect_identical(finder.field_from({places, 600}, {.threads = threads}),
                     finder.field_from({places, 600}));
  }
}

TEST(Tiles, LeaveAWindingCorridorToCellsOnAnyThreads) {
  for (const int row : {0, 150}) {
    const Grid grid = winding_from(row);
    const Reference plain(grid, {});
    Pathfinder finder(grid);
    const Field field = finder.field_from({0, 0});
    EXPECT_TRUE(std::ranges::equal(field.costs(), plain.field({{{0, 0}}}), same_cost));
    expect_identical(finder.field_from({{{0, 0}}}, {.threads = 3}), field);
    const Query query{{{0, 0}}, {{100, 258}}};
    verify_route(plain, query, finder.route(query));
  }
}

TEST(Tiles, CrossACliffForFreeWhereCellsAreFree) {
  Grid grid = costs_by(70, 70, [](Cell cell) { return cell.y == 9 ? 0 : 1; });
  grid.set_height({35, 0, 35, 70}, 1e6);
  const Rules rules{.walk = Walk::tobler};
  const Field field = Pathfinder(grid, rules).field_from({0, 9});
  EXPECT_EQ(field.cost({69, 9}), 0);
  EXPECT_NEAR(field.cost({69, 10}), 0.6 * std::exp(0.175), 1e-12);
}

TEST(Tiles, PutNaismithsSteepSlopeWhereCellsDo) {
  for (const double size : {1.0, 3.0, 10.0, 80.0}) {
    Grid grid({.width = 70, .height = 70, .cell_sizes = {{size, size}}});
    grid.set_height({35, 0, 35, 70}, -0.2125 * size);
    Pathfinder finder(grid, {.moves = 4, .walk = Walk::naismith});
    EXPECT_DOUBLE_EQ(finder.field_from({34, 0}).cost({35, 0}),
                     finder.route({{{34, 0}}, {{35, 0}}, Algorithm::dijkstra}).cost);
  }
}

TEST(Tiles, WakeTheNeighbourAcrossEachCorner) {
  for (const Cell start : {Cell{0, 0}, Cell{125, 0}, Cell{0, 125}, Cell{125, 125}}) {
    const Grid grid = costs_by(126, 126, [&](Cell cell) {
      return std::abs(cell.x - start.x) == std::abs(cell.y - start.y) ? 1 : kInfinity;
    });
    Pathfinder finder(grid, {.cut_corners = CutCorners::always});
    EXPECT_EQ(finder.field_from(start).reached(), 126U) << start;
  }
}

TEST(Tiles, FollowEdits) {
  Grid grid = noise(140, 100);
  const Rules rules{.walk = Walk::naismith};
  Pathfinder finder(grid, rules);
  const FieldQuery query{{{3, 3}}};
  verify_field(Reference(grid, rules), query, false, finder.field_from(query));
  grid.set_height({50, 20, 30, 70}, 0.5);
  grid.set_blocked({63, 0, 1, 90}, true);
  verify_field(Reference(grid, rules), query, false, finder.field_from(query));
}

TEST(Tiles, ReportProgressAndCanBeCancelledOnAnyThreads) {
  const Grid grid = noise(600, 600);
  Pathfinder finder(grid);
  const Field whole = finder.field_to({0, 0});
  for (const unsigned threads : {1U, 2U}) {
    std::vector<double> shares;
    const auto note = [&](double share) { return shares.push_back(share), true; };
    expect_identical(finder.field_to({{{0, 0}}}, {threads, note}), whole);
    EXPECT_GE(shares.size(), 5U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(finder.field_to({{{0, 0}}}, {threads, [](double) { return false; }}).status(),
              Status::cancelled);
  }
}

}  // namespace
}  // namespace wayfield::test
