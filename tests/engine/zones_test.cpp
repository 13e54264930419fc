// Places of several cells, and snapping, held to the plain Dijkstra.

#include <gmock/gmock.h>

#include <algorithm>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"
#include "wayfield/error.hpp"

namespace wayfield::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Optional;

/// Their cells are mixed, and may be blocked or shared. They lie in a `part` of each side.
PlaceCells random_zones(Random& random, const Grid& grid, int count, int most_cells, int part = 1) {
  PlaceCells places;
  const int cells = random.between(count, count * most_cells);
  for (int i = 0; i < cells; ++i) {
    const Cell cell = random.cell(grid);
    places.cells.push_back({cell.x / part, cell.y / part});
    places.zones.push_back(std::uint32_t(i < count ? count - 1 - i : random.between(0, count - 1)));
  }
  return places;
}

std::vector<Cell> cells_of_zone(const PlaceCells& places, std::size_t zone) {
  std::vector<Cell> cells;
  for (std::size_t i = 0; i < places.cells.size(); ++i) {
    if (places.zones[i] == zone) cells.push_back(places.cells[i]);
  }
  return cells;
}

MatrixQuery between_zones(const PlaceCells& from, const PlaceCells& to) {
  return {
      .starts = from.cells, .goals = to.cells, .start_zones = from.zones, .goal_zones = to.zones};
}

TEST(Zones, GiveAMatrixTheLeastCostBetweenTheirCells) {
  for_each_seed(60, [](Random& random) {
    const auto [grid, rules] = random_world(random, walls_or_anything(random) | kOrVolume);
    const int rows = random.between(1, 4);
    const int columns = random.between(1, 4);
    const int most = random.pick({2, 9});
    const int part = random.pick({1, 3});
    const PlaceCells from = random_zones(random, grid, rows, most, part);
    const PlaceCells to = random_zones(random, grid, columns, most, part);
    MatrixQuery query = between_zones(from, to);
    if (random.chance(0.3)) query.max_cost = 20.01;
    if (random.chance(0.3)) query.blocked = {from.cells[0], random.cell(grid)};
    const bool indexed = !Index::refusal(grid, rules) && random.chance(0.1);
    Pathfinder finder = indexed ? Pathfinder(Index(grid, rules)) : Pathfinder(grid, rules);
    const Matrix matrix = finder.matrix(query, {.threads = 2});
    ASSERT_EQ(matrix.rows, rows);
    ASSERT_EQ(matrix.columns, columns);
    const Reference reference = reference_for(grid, rules, query);
    for (std::size_t row = 0; row < matrix.rows; ++row) {
      const std::vector<double> costs = reference.field(cells_of_zone(from, row));
      for (std::size_t column = 0; column < matrix.columns; ++column) {
        double least = kInfinity;
        for (const Cell cell : cells_of_zone(to, column)) {
          least = std::min(least, costs[reference.index(cell)]);
        }
        EXPECT_PRED2(same_cost, matrix.cost(row, column),
                     least > query.max_cost ? kInfinity : least);
      }
    }
  });
}

TEST(Zones, GiveAMatrixAtAnyAngleTheCostsOfTheirFields) {
  for_each_seed(10, [](Random& random) {
    Grid grid(20, 16);
    const bool priced = random.chance(0.5);
    for (int i = 0; i < 40; ++i) grid.set_cost(random.cell(grid), priced && i % 2 ? 3 : kInfinity);
    Pathfinder finder(grid, {.moves = kAnyAngle});
    const int part = random.pick({1, 2});
    const PlaceCells from = random_zones(random, grid, 3, 9, part);
    const PlaceCells to = random_zones(random, grid, 2, 9, part);
    const Matrix matrix = finder.matrix(between_zones(from, to));
    for (std::size_t at = 0; at < 6; ++at) {
      const Field field = finder.field_from({.places = cells_of_zone(from, at / 2)});
      double least = kInfinity;
      for (const Cell cell : cells_of_zone(to, at % 2)) least = std::min(least, field.cost(cell));
      EXPECT_FLOAT_EQ(float(matrix.costs.at(at)), float(least));
    }
  });
}

TEST(Zones, AreWhatAFieldCallsNearest) {
  Pathfinder finder(grid_of({"......"}));
  const Field field = finder.field_from({.places = {{0, 0}, {5, 0}, {1, 0}}, .zones = {1, 0, 1}});
  EXPECT_THAT(field.nearest(), ElementsAre(1, 1, 1, testing::_, 0, 0));
}

TEST(Zones, MustCountFromZero) {
  Pathfinder finder(grid_of({"..."}));
  const std::vector<Cell> two = {{0, 0}, {1, 0}};
  EXPECT_THAT(finder.matrix_refusal({.starts = two, .start_zones = {0}}),
              Optional(HasSubstr("the number of `start_zones` is 1")));
  EXPECT_THAT(finder.matrix_refusal({.goals = two, .goal_zones = {0, 4'000'000'000}}),
              Optional(HasSubstr("lack 1")));
  EXPECT_EQ(finder.field_to({.places = two, .zones = {1, 1}}).status(), Status::invalid_query);
  EXPECT_THROW(std::ignore = finder.snapped({{{3, 0}}}, 1), Error);
  EXPECT_THROW(std::ignore = finder.snapped({two}, -1), Error);
}

TEST(Zones, ArePassedByTheCheapestOfAllTheirCells) {
  for_each_seed(80, [](Random& random) {
    const auto [grid, rules] = random_world(random, (kAnywhere & ~kTurns) | kSmall);
    Query query = random_query(random, Reference(grid, rules),
                               random.chance(0.5) ? 0 : kWithin | kSnap | kMaxCost | kBlocked);
    query.algorithm = Algorithm::automatic;
    const PlaceCells via = random_zones(random, grid, 2, 4);
    Pathfinder finder(grid, rules);
    const Reference reference = reference_for(grid, rules, query);
    Route best;
    for (const Cell first : cells_of_zone(via, 0)) {
      for (const Cell second : cells_of_zone(via, 1)) {
        query.via = {first, second};
        const Route one = finder.route(query);
        if (one.cost > best.cost) continue;
        verify_route(reference, query, one);
        best = one;
      }
    }
    query.via = via.cells;
    query.via_zones = via.zones;
    const Route route = finder.route(query);
    ASSERT_EQ(route.status, best.status);
    EXPECT_PRED2(same_cost, route ? reference.path_cost(route) : kInfinity, best.cost);
  });
}

TEST(Zones, OnTheWayLeadAsCloseAsCanBe) {
  const Grid grid = grid_of({".....#.", ".######", "...####"});
  Query query{.starts = {{0, 1}}, .goals = {{6, 0}}, .closest = true, .via = {{1, 2}, {3, 0}}};
  query.via_zones = {0, 0};
  Pathfinder finder(grid, {.moves = 4});
  EXPECT_EQ(finder.route(query).status, Status::closest);
  EXPECT_EQ(finder.route(query).cost, 5);
  EXPECT_EQ(Search(finder, query).route().status, Status::unsupported);
  EXPECT_THAT(Pathfinder(grid, {.turn_cost = 1}).refusal(query), Optional(HasSubstr("turn_cost")));
}

TEST(Snapping, MovesABlockedPlaceToAllItsNearestOpenCells) {
  for_each_seed(80, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnywhere);
    const PlaceCells places = random_zones(random, grid, 6, 2);
    const std::vector<Cell> blocked = {places.cells[0], random.cell(grid)};
    const Reference reference(grid, rules, blocked);
    const double snap = random.pick({0.0, 1.01, 2.51, 1e6}) * grid.cell_size(0).x;
    const Snapped snapped = Pathfinder(grid, rules).snapped(places, snap, blocked);
    for (std::size_t zone = 0; zone < 6; ++zone) {
      std::vector<Cell> cells = cells_of_zone(places, zone);
      const auto gap = [own = cells, &reference](Cell open) {
        double least = kInfinity;
        for (const Cell cell : own)
          least = std::min(least, reference.snapping_distance(open, cell));
        return least;
      };
      double least = kInfinity;
      for (const Cell open : reference.standing_cells()) least = std::min(least, gap(open));
      if (least > 0 && least <= snap) {
        cells = reference.standing_cells();
        std::erase_if(cells, [&](Cell open) { return gap(open) > least * (1 + 1e-12); });
      }
      EXPECT_PRED2(same_cost, snapped.moved.at(zone), least <= snap ? least : 0);
      EXPECT_THAT(cells_of_zone(snapped.places, zone), testing::UnorderedElementsAreArray(cells));
    }
  });
}

}  // namespace
}  // namespace wayfield::test
