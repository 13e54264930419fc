// Buildings: each floor against the same map alone, and routes by links against the plain Dijkstra.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

/// Flat maps of one size and shape, and the volume that they make.
struct Building {
  std::vector<Grid> floors;
  Grid grid{1, 1};
  Rules rules;

  [[nodiscard]] Cell raised(Cell cell, std::size_t floor) const {
    return grid.cell({cell.x, cell.y, int(floor)});
  }
  [[nodiscard]] std::vector<Cell> raised(std::vector<Cell> cells, std::size_t floor) const {
    for (Cell& cell : cells) cell = raised(cell, floor);
    return cells;
  }
};

/// Its floors have the layers and fences of one random world, and walls of their own.
Building random_building(Random& random, unsigned features) {
  World world = random_world(random, features & ~unsigned{kLinks});
  Layers flat = std::move(world.grid).layers();
  if (wraps_y(flat.wrap) || flat.cell_sizes.size() > 1 ||
      (shoves_rows(flat.hex) && flat.height % 2 != 0)) {
    return random_building(random, features);
  }
  Building building{.floors = {}, .rules = world.rules};
  Layers all = flat;
  all.depth = random.between(2, 4);
  const auto stack = [&]<class Layer>(Layer& layer) {
    if constexpr (!std::is_same_v<Layer, std::monostate>) {
      const Layer one = layer;
      for (int z = 1; z < *all.depth; ++z) layer.insert(layer.end(), one.begin(), one.end());
    }
  };
  for (Values* values : {&all.costs, &all.heights, &all.friction}) std::visit(stack, *values);
  stack(all.classes);
  stack(all.one_way);
  stack(all.driven);
  all.walls.clear();
  all.fences.clear();
  for (int z = 0; z < *all.depth; ++z) {
    const double noise = random.pick({0.0, 0.03, 0.2});
    Layers own = flat;
    own.walls.resize(std::size_t(flat.width) * std::size_t(flat.height));
    if (random.chance(0.5)) std::ranges::reverse(own.walls);
    for (std::uint8_t& wall : own.walls) all.walls.push_back(wall ^= int(random.chance(noise)));
    const Cell up{0, z * flat.height};
    for (const auto& [from, to, one_way] : flat.fences) {
      all.fences.push_back({plus(from, up), plus(to, up), one_way});
    }
    building.floors.emplace_back(std::move(own));
  }
  building.grid = Grid(std::move(all));
  return building;
}

void compare_fields(Random& random, const Building& building, std::size_t floor, Pathfinder& alone,
                    Pathfinder& stacked) {
  const Grid& flat = building.floors[floor];
  const FieldQuery query{{random.cell(flat), random.cell(flat)}};
  const bool backward = random.chance(0.5);
  const Field expected = field_of(alone, query, backward);
  const Field field = field_of(stacked, {building.raised(query.places, floor)}, backward);
  ASSERT_EQ(field.status(), expected.status());
  ASSERT_EQ(field.reached(), expected.reached());
  for (int y = 0; y < flat.height(); ++y) {
    for (int x = 0; x < flat.width(); ++x) {
      const Cell cell = building.raised({x, y}, floor);
      ASSERT_EQ(stacked.can_stand(cell), alone.can_stand({x, y})) << cell;
      if (expected.exact()) {
        ASSERT_PRED2(same_cost, field.cost(cell), expected.cost(Cell{x, y})) << cell;
      }
    }
  }
  // Steering never leads out of a floor.
  const Cell last = building.raised({random.cell(flat).x, flat.height() - 1}, floor);
  EXPECT_LE(field.steer(last, {0, 0.4999}).y, 1e-3) << last;
}

void compare_routes(Random& random, const Building& building, std::size_t floor, Pathfinder& alone,
                    Pathfinder& stacked) {
  const Grid& flat = building.floors[floor];
  const bool legs = building.rules.moves == kAnyAngle;
  const Reference reference(flat, legs ? Rules{} : building.rules);
  Query query =
      random_query(random, reference, kAnyOptions & ~(legs ? kHeadings | kStepRule : kStepRule));
  if (alone.refusal(query)) query.algorithm = Algorithm::automatic;
  const Route expected = alone.route(query);
  for (auto* cells : {&query.starts, &query.goals, &query.via, &query.blocked}) {
    *cells = building.raised(*cells, floor);
  }
  Route route = stacked.route(query);
  if (!expected.exact && query.max_cost < kInfinity) return;
  ASSERT_EQ(route.status, expected.status) << stacked.refusal(query).value_or("");
  if (expected.exact) {
    ASSERT_PRED2(same_cost, route.cost, expected.cost) << name(route.algorithm);
  } else if (route) {
    ASSERT_NEAR(route.cost, expected.cost, 0.25 * expected.cost + 1e-9);
  }
  EXPECT_EQ(stacked.first_blocked(route, query.blocked), std::nullopt);
  for (const Cell cell : route.path) ASSERT_EQ(building.grid.voxel(cell).z, int(floor));

  const Cell from = random.cell(flat);
  const Cell to = random.cell(flat);
  EXPECT_EQ(stacked.line_of_sight(building.raised(from, floor), building.raised(to, floor)),
            alone.line_of_sight(from, to));
  const Cell other = building.raised(to, (floor + 1) % building.floors.size());
  EXPECT_FALSE(stacked.line_of_sight(building.raised(from, floor), other));
  EXPECT_FALSE(stacked.route(building.raised(from, floor), other));
}

void compare_floors(int seeds, unsigned features, bool any_angle = false) {
  for_each_seed(seeds, [&](Random& random) {
    Building building = random_building(random, features);
    if (any_angle) building.rules = {.moves = kAnyAngle, .cut_corners = building.rules.cut_corners};
    Pathfinder stacked(building.grid, building.rules);
    for (int round = 0; round < 3 && !testing::Test::HasFailure(); ++round) {
      const auto floor = std::size_t(random.between(1, building.grid.depth()) - 1);
      Grid& flat = building.floors[floor];
      const Cell door = random.cell(flat);
      const Rect edited{door.x, door.y, 1, flat.height() - door.y};
      if (round != 0) {
        const bool blocked = random.chance(0.5);
        flat.set_blocked(edited, blocked);
        building.grid.set_blocked(Cuboid{edited.x, edited.y, int(floor), 1, edited.height, 1},
                                  blocked);
      }
      Pathfinder alone(flat, building.rules);
      compare_fields(random, building, floor, alone, stacked);
      compare_routes(random, building, floor, alone, stacked);
    }
  });
}

TEST(Floors, AreLikeFlatWalls) { compare_floors(100, kFastShapes | kOrNoShape); }
TEST(Floors, AreLikeFlatMapsToBodies) {
  compare_floors(100, kBodies | kShapes | kOrNoShape | kSmall);
}
TEST(Floors, AreLikeFlatMapsUnderAnyRules) { compare_floors(150, kEverything); }
TEST(Floors, AreLikeFlatMapsToTiles) { compare_floors(3, kCosts | kHeights | kTiled); }
TEST(Floors, AreLikeFlatMapsAtAnyAngle) {
  compare_floors(60, kWrapping | kFences | kOrNoShape, true);
  compare_floors(20, kCosts | kSmall, true);
}

void add_stairs(Random& random, Building& building) {
  const auto anywhere = [&] {
    return building.raised(random.cell(building.floors[0]),
                           std::size_t(random.between(1, building.grid.depth()) - 1));
  };
  const double unit = building.grid.cell_size().x;
  for (int left = random.pick({2, 6, 20, 150}); left > 0; --left) {
    const Link link{anywhere(), anywhere(), unit * random.pick({0.0, 1.0, 3.5, 1000.0}),
                    random.chance(0.3)};
    if (link.from != link.to) building.grid.add_link(link);
  }
}

void check_buildings(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    Building building = random_building(random, features);
    add_stairs(random, building);
    const Reference reference(building.grid, building.rules);
    const std::vector<Cell>& standing = reference.standing_cells();
    if (standing.empty()) return;
    const bool indexed = random.chance(0.1) && !Index::refusal(building.grid, building.rules);
    Pathfinder finder = indexed ? Pathfinder(Index(building.grid, building.rules))
                                : Pathfinder(building.grid, building.rules);
    const FieldQuery from{{random.pick(standing)}};
    verify_field(reference, from, false, finder.field_from(from));
    const std::vector<double> costs = reference.field(from.places);
    for (int round = 0; round < 10; ++round) {
      const Query query{from.places, random.some(standing, random.pick({1, 1, 3}))};
      const Route route = finder.route(query);
      double least = kInfinity;
      for (const Cell goal : query.goals) least = std::min(least, costs[reference.index(goal)]);
      ASSERT_PRED2(same_cost, route.cost, least) << name(route.algorithm);
      ASSERT_PRED2(same_cost, reference.path_cost(route), least);
    }
  });
}

TEST(Floors, AreJoinedByLinksOnWalls) { check_buildings(80, kFastShapes | kOrNoShape); }
TEST(Floors, AreJoinedByLinksUnderAnyRules) { check_buildings(60, kEverything & ~kTurns); }
TEST(Floors, AreJoinedByLinksUnderTurnRules) { check_buildings(20, kTurns | kSmall); }
TEST(Floors, AreJoinedByLinksOnTiles) { check_buildings(1, kCosts | kTiled); }

/// The same building under hundreds of floors that are all wall.
Grid with_many_floors(const Grid& grid) {
  Layers layers = grid.layers();
  layers.depth = 257;
  const auto cells = std::size_t(layers.width * layers.rows());
  const auto extend = [&]<class Layer>(Layer& layer) {
    if constexpr (!std::is_same_v<Layer, std::monostate>) {
      if (!layer.empty()) layer.resize(cells, layer.back());
    }
  };
  for (Values* values : {&layers.costs, &layers.heights, &layers.friction}) {
    std::visit(extend, *values);
  }
  extend(layers.classes);
  extend(layers.driven);
  if (!layers.one_way.empty()) layers.one_way.resize(cells);
  layers.wall_bits.resize((cells + 63) / 64);
  layers.walls.resize(std::size_t(grid.width()) * std::size_t(grid.rows()));
  layers.walls.resize(cells, 1);
  return Grid(std::move(layers));
}

TEST(Floors, NeedNoTablesWhereTheyAreMany) {
  for_each_seed(100, [](Random& random) {
    Building building = random_building(random, kEverything | kSmall);
    add_stairs(random, building);
    const Reference plain(building.grid, building.rules);
    if (plain.standing_cells().empty()) return;
    Pathfinder finder(with_many_floors(building.grid), building.rules);
    Query query = random_query(random, plain, kAnyOptions);
    if (finder.refusal(query)) query.algorithm = Algorithm::automatic;
    verify_route(reference_for(building.grid, building.rules, query), query, finder.route(query));
    if (plain.turns_matter()) return;

    const FieldQuery to{random.some(plain.standing_cells(), 2)};
    const std::vector<double> costs = plain.field(to.places, true);
    const Field field = finder.field_to(to);
    LiveField live = LiveField::to(finder, to);
    live.finish();
    for (const Cell cell : plain.cells()) {
      ASSERT_PRED2(same_cost, field.cost(cell), costs[plain.index(cell)]) << cell;
    }
    // They may break ties in different ways.
    const auto alike = [&](Cell cell) {
      const std::optional<Cell> next = field.next(cell);
      return next == live.next(cell) && (!next || plain.arcs_between(cell, *next).size() == 1);
    };
    if (!std::ranges::all_of(plain.cells(), alike)) return;
    for (const Cell cell : plain.cells()) {
      ASSERT_EQ(field.steer(cell, {0.3, 0.3}), live.steer(cell, {0.3, 0.3})) << cell;
    }
  });
}

TEST(Floors, MayHaveMoreRowsInAllThanAFlatMap) {
  Grid grid(2, kMaxSide, 3);
  const Voxel start{0, kMaxSide - 1, 1};
  grid.add_link({grid.cell({1, kMaxSide - 1, 1}), grid.cell({1, kMaxSide - 1, 2}), 5});
  EXPECT_EQ(Pathfinder(grid).route(start, {1, kMaxSide - 9, 2}).cost, 14);
  EXPECT_THAT(Pathfinder::refusal(grid, {.moves = kAnyAngle}).value_or(""),
              testing::HasSubstr("a million rows"));
}

TEST(Floors, AreJoinedByLinksAtAnyAngle) {
  Grid grid(9, 5, 2);
  grid.add_link({grid.cell({8, 0, 0}), grid.cell({8, 0, 1}), 2});
  const Route route = Pathfinder(grid, {.moves = kAnyAngle}).route({0, 4, 0}, {4, 3, 1});
  EXPECT_DOUBLE_EQ(route.cost, std::hypot(8, 4) + 2 + 5);
}

TEST(Floors, TheEstimateLeadsStraightToTheStairs) {
  Grid grid(60, 60, 6);
  for (int z = 1; z < grid.depth(); ++z) {
    const int corner = z % 2 * 59;
    grid.add_link({grid.cell({corner, corner, z - 1}), grid.cell({corner, corner, z}), 100});
  }
  const Query query{{grid.cell({0, 0, 0})}, {grid.cell({0, 0, 5})}, Algorithm::astar};
  const Route route = Pathfinder(grid).route(query);
  EXPECT_NEAR(route.cost, 500 + 6 * 59 * std::sqrt(2), 1e-9);
  EXPECT_LT(route.expanded, 3 * route.path.size());
}

TEST(Floors, RefuseWhatWouldReachAnotherFloor) {
  const auto expect_refused = [](Layers layers, const Rules& rules, const char* words) {
    layers.depth = 2;
    EXPECT_THAT(Pathfinder::refusal(Grid(std::move(layers)), rules).value_or(""),
                testing::HasSubstr(words));
  };
  expect_refused({.width = 4, .height = 4, .wrap = Wrap::y}, {}, "`wrap`");
  expect_refused({.width = 4, .height = 3, .hex = Hex::odd_r}, {}, "even number of rows");
  expect_refused({4, 4}, {.turn_radius = 2}, "`turn_radius`");
  expect_refused({4, 4}, {.moves = kAnyAngle, .radius = 1}, "`radius`");
  expect_refused({.width = 2, .height = 2, .heights = std::vector<float>(8)},
                 {.moves = kAnyAngle, .walk = Walk::tobler}, "`heights`");
  EXPECT_THROW(Grid(4, 4, 2).add_fence({{0, 3}, {0, 4}}), Error);
}

}  // namespace
}  // namespace wayfield::test
