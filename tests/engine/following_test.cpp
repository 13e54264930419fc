#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;

TEST(Following, ARouteIsTheWayThatTheFieldPriced) {
  for_each_seed(200, [](Random& random) {
    const auto [grid, rules] = random_world(random, kAnywhere & ~kTurns);
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    const FieldQuery query{random.some(plain.standing_cells(), 3)};
    const bool backward = random.chance(0.5);
    const Field field = field_of(finder, query, backward);
    for (const Cell cell : random.some(plain.cells(), 12)) {
      const Route route = field.route(cell);
      ASSERT_EQ(route.cost, field.cost(cell));
      ASSERT_EQ(route.status, route.cost < kInfinity ? Status::found : Status::unreachable);
      if (!route) continue;
      EXPECT_EQ(backward ? route.path.front() : route.path.back(), cell);
      EXPECT_THAT(query.places,
                  testing::Contains(backward ? route.path.back() : route.path.front()));
      EXPECT_PRED2(same_cost, plain.path_cost(route), route.cost);
    }
  });
}

TEST(Following, SaysWhyThereIsNoRoute) {
  Pathfinder finder(Grid(4, 1));
  const Field field = finder.field_to({.places = {{0, 0}}, .max_cost = 7, .start_costs = {5}});
  EXPECT_EQ(field.route({2, 0}).cost, 2);
  EXPECT_THAT(field.route({0, 0}).path, ElementsAre(Cell{0, 0}));
  EXPECT_EQ(field.route({3, 0}).status, Status::beyond_max_cost);
  EXPECT_EQ(field.route({4, 0}).status, Status::out_of_bounds);
  const Field bare = finder.field_to({.places = {{0, 0}}, .directions = false});
  EXPECT_EQ(bare.route({1, 0}).status, Status::unsupported);
  EXPECT_EQ(bare.steer({1, 0}), Point{});
  EXPECT_FALSE(Field().route({0, 0}));
}

/// An agent that steers, and has a cell's position only by its own arithmetic.
struct Walker {
  const Reference& reference;
  Cell cell;
  Point offset{};

  [[nodiscard]] Point centre_of(Cell by) const {
    const Hex hex = reference.grid().hex();
    const Cell way = reference.geometry().way(cell, {cell.x + by.x, cell.y + by.y});
    if (hex == Hex::none) return {1.0 * way.x, 1.0 * way.y};
    constexpr double kAcross = std::numbers::sqrt3 / 2;
    return shoves_rows(hex) ? Point{way.x / 2.0, way.y * kAcross}
                            : Point{way.x * kAcross, way.y / 2.0};
  }
  /// Moves, and returns the offset of the cell whose centre is then the nearest.
  Cell stride(Point by) {
    offset = {offset.x + by.x, offset.y + by.y};
    const Cell into = std::ranges::min(std::span(kDirections).first(9), {}, [&](Cell other) {
      return std::hypot(offset.x - centre_of(other).x, offset.y - centre_of(other).y);
    });
    offset = {offset.x - centre_of(into).x, offset.y - centre_of(into).y};
    return into;
  }
  /// Whether one move leads there, or two round a corner.
  [[nodiscard]] bool may_enter(Cell from, Cell by, int moves = 2) const {
    return std::ranges::any_of(reference.arcs_from(from), [&](const Arc& arc) {
      if (arc.link || arc.leap) return false;
      if (arc.offset == by) return true;
      const bool round =
          by.x * by.y != 0 && (arc.offset == Cell{by.x, 0} || arc.offset == Cell{0, by.y});
      return moves == 2 && round && may_enter(arc.to, minus(by, arc.offset), 1);
    });
  }
};

void walk_home(Random& random, const Reference& reference, const Field& field, bool backward) {
  Walker walker{reference, random.pick(reference.standing_cells())};
  if (!field.route(walker.cell)) return;
  walker.offset = {random.fraction() * 0.7 - 0.35, random.fraction() * 0.7 - 0.35};
  for (std::size_t left = 40 * reference.cells().size(); field.next(walker.cell); --left) {
    ASSERT_NE(left, 0U) << "it wanders at " << walker.cell;
    const Point way = field.steer(walker.cell, walker.offset);
    if (way == Point{}) {
      const std::uint8_t direction = field.directions_in({walker.cell.x, walker.cell.y, 1, 1})[0];
      ASSERT_TRUE(direction > 8 || !backward) << "it stops at " << walker.cell;
      walker.cell = *field.next(walker.cell);
      walker.offset = {};
      continue;
    }
    ASSERT_NEAR(std::hypot(way.x, way.y), 1, 1e-9);
    const double length = 0.05 + 0.05 * random.fraction();
    const Cell by = walker.stride({way.x * length, way.y * length});
    if (by == Cell{}) continue;
    ASSERT_TRUE(walker.may_enter(walker.cell, by)) << "from " << walker.cell << " by " << by;
    walker.cell = reference.geometry().wrapped({walker.cell.x + by.x, walker.cell.y + by.y});
    ASSERT_LT(field.cost(walker.cell), kInfinity);
  }
}

void check_steering(int seeds, unsigned features) {
  for_each_seed(seeds, [&](Random& random) {
    const auto [grid, rules] = random_world(random, features);
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    FieldQuery query{random.some(plain.standing_cells(), 2)};
    if (random.chance(0.2)) query = finder.field_to(query).as_places(-1.2);
    if (random.chance(0.2)) query.blocked = random.some(plain.cells(), 6);
    if (random.chance(0.1)) query.step_rule = random_step_rule(random);
    const bool backward = query.step_rule.price || random.chance(0.8);
    const Field field = field_of(finder, query, backward);
    const Reference reference = reference_for(grid, rules, query);
    for (int i = 0; field && i < 6; ++i) walk_home(random, reference, field, backward);
  });
}

TEST(Steering, ArrivesByLegalStepsOnWalls) { check_steering(100, kWalls); }
TEST(Steering, ArrivesByLegalStepsOnAnyShape) { check_steering(200, kShapes); }
TEST(Steering, ArrivesByLegalStepsUnderAnyRules) { check_steering(200, kEverything & ~kTurns); }

TEST(Steering, TurnsGradually) {
  for (const Hex hex : {Hex::none, Hex::odd_r}) {
    const Grid grid({.width = 30, .height = 30, .hex = hex});
    const Reference reference(grid, {});
    const Field field = Pathfinder(grid).field_to({28, 9});
    Walker walker{reference, {1, 1}};
    Point last = field.steer(walker.cell);
    while (walker.cell.x < 26) {
      const Cell by = walker.stride({last.x / 20, last.y / 20});
      walker.cell = {walker.cell.x + by.x, walker.cell.y + by.y};
      const Point way = field.steer(walker.cell, walker.offset);
      ASSERT_GT(way.x * last.x + way.y * last.y, std::cos(0.3)) << "at " << walker.cell;
      last = way;
    }
  }
}

TEST(Steering, TakesAnyOffsetAndStopsAtAPlace) {
  const Field field = Pathfinder(Grid(3, 1)).field_to({2, 0});
  EXPECT_EQ(field.steer({0, 0}), (Point{1, 0}));
  EXPECT_EQ(field.steer({0, 0}, {std::nan(""), 0}), (Point{1, 0}));
  EXPECT_GT(field.steer({0, 0}, {0, -50}).y, 0);
  EXPECT_EQ(field.steer({2, 0}), Point{});
  EXPECT_EQ(field.steer({-1, 0}), Point{});
}

}  // namespace
}  // namespace wayfield::test
