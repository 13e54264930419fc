// Continuous problems whose answers are known.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/formula_grids.hpp"
#include "engine/verify.hpp"
#include "engine/walked_legs.hpp"

namespace wayfield::test {
namespace {

/// As a share, over the cells that are at least so far from a source.
double worst_error(const Field& field, const Formula& truth, Cell source = kMiddle,
                   double from = 10) {
  double worst = 0;
  for (int y = 0; y < field.bounds().height; ++y) {
    for (int x = 0; x < field.bounds().width; ++x) {
      if (std::hypot(x - source.x, y - source.y) < from || !(truth(x, y) < kInfinity)) continue;
      worst = std::max(worst, std::abs(field.cost({x, y}) / truth(x, y) - 1));
    }
  }
  return worst;
}

Route walked(const Grid& grid, const Rules& rules, Cell start, Cell goal) {
  Route route = Pathfinder(grid, rules).route(start, goal);
  verify_walk(Reference(grid, in_steps(rules, 8)), rules, route);
  EXPECT_FALSE(route.exact);
  return route;
}

TEST(KnownAnswers, ErrorOnASpeedGradientFallsAsCellsShrink) {
  const auto error = [](int fineness) {
    const double reach = 200.0 * fineness;
    const Cell source{30 * fineness, 20 * fineness};
    const auto speed = [=](double y) { return 1 + y / reach; };
    const Grid grid = cost_grid([&](double, double y) { return 1 / speed(y); }, 60 * fineness + 1);
    const Field field = Pathfinder(grid, kTrue).field_from({{source}});
    EXPECT_FALSE(field.exact());
    const auto time = [&](double x, double y) {
      const double gap = std::hypot(x - source.x, y - source.y) / reach;
      return reach * std::acosh(1 + gap * gap / (2 * speed(source.y) * speed(y)));
    };
    return worst_error(field, time, source, 10 * fineness);
  };
  EXPECT_LT(error(1), 1e-4);
  EXPECT_LT(error(2), error(1) / 2.5);
}

TEST(KnownAnswers, EvenGroundGivesCirclesRoundEachPlace) {
  const FieldQuery query{.places = {{20, 20}, {27, 24}, {45, 50}},
                         .start_costs = {0, 1, -3},
                         .offsets = {{0.375, -0.25}, {}, {-0.125, 0}}};
  const auto from = [&](std::size_t place, double x, double y) {
    const auto [column, row] = query.places[place];
    return query.start_costs[place] +
           std::hypot(x - column - query.offsets[place].x, y - row - query.offsets[place].y);
  };
  const Field field = Pathfinder(cost_grid(nearly_even), kTrue).field_to(query);
  const std::vector<std::int32_t> nearest = field.nearest();
  for (int id = 0; id < kSquare * kSquare; ++id) {
    const Cell cell{id % kSquare, id / kSquare};
    const double least =
        std::min({from(0, cell.x, cell.y), from(1, cell.x, cell.y), from(2, cell.x, cell.y)});
    ASSERT_NEAR(field.cost(cell), least, 0.01) << cell;
    ASSERT_NEAR(from(std::size_t(nearest[std::size_t(id)]), cell.x, cell.y), least, 0.05) << cell;
  }
  EXPECT_EQ(field.min_cost(), field.cost({45, 50}));
  EXPECT_EQ(field.corner({2, 9}), (Point{20.375, 19.75}));
  const Point heading = field.steer({2, 13});
  EXPECT_NEAR(std::atan2(heading.y, heading.x), std::atan2(6.75, 18.375), 0.02);
}

TEST(KnownAnswers, OblongCellsGiveEllipses) {
  const Grid grid(
      {.width = kSquare, .height = kSquare, .costs = sampled(nearly_even), .cell_sizes = {{1, 5}}});
  const auto truth = [](double x, double y) { return std::hypot(x - 30, 5 * (y - 30)); };
  EXPECT_LT(worst_error(Pathfinder(grid, kTrue).field_from({{kMiddle}}), truth, kMiddle, 1), 1e-4);
}

TEST(KnownAnswers, AWaveBendsAtTheCornersOfAWall) {
  const Grid grid = cost_grid(
      [](double x, double y) { return x == 30 && y <= 30 ? kInfinity : nearly_even(x, y); });
  const auto truth = [](double x, double y) {
    if (x == 30 && y <= 30) return kInfinity;
    if (x < 30 || (y - 10) * 9.5 >= 20.5 * (x - 20)) return std::hypot(x - 20, y - 10);
    return std::hypot(9.5, 20.5) +
           (y > 30 ? std::hypot(x - 29.5, y - 30.5) : 1 + std::hypot(x - 30.5, y - 30.5));
  };
  EXPECT_LT(
      worst_error(Pathfinder(grid, kTrue).field_from({.places = {{20, 10}}}), truth, {20, 10}, 1),
      1e-3);
  const std::vector<Point> taut{{20, 10}, {29.5, 30.5}, {30.5, 30.5}, {40, 3}};
  EXPECT_EQ(walked(grid, kTrue, {20, 10}, {40, 3}).points, taut);
}

TEST(KnownAnswers, FieldsAmongScatteredWallsAreCloseToTheExactOnes) {
  for_each_seed(4, [](Random& random) {
    Grid grid(kSquare, kSquare);
    for (int wall = 0; wall < 70; ++wall) grid.set_blocked(random.cell(grid), true);
    for (const Cell cell : {Cell{}, kMiddle}) grid.set_blocked(cell, false);
    const Field exact = Pathfinder(grid, kTrue).field_from({{kMiddle}});
    grid.set_cost(Cell{}, nearly_even(0, 0));
    const Field marched = Pathfinder(grid, kTrue).field_from({{kMiddle}});
    ASSERT_TRUE(exact.exact() && !marched.exact());
    // A beam between two walls is missed if it holds no centre, so a few cells are dearer.
    double errors = 0;
    for (std::size_t id = 0; id < exact.costs().size(); ++id) {
      const double truth = exact.costs()[id];
      if (truth < 10 || truth == kInfinity) continue;
      ASSERT_GT(marched.costs()[id], truth * 0.98);
      errors += std::abs(marched.costs()[id] / truth - 1);
    }
    EXPECT_LT(errors / (kSquare * kSquare), 0.003);
  });
}

TEST(KnownAnswers, RoutesRefractBySnellsLaw) {
  const Grid grid = cost_grid([](double, double y) { return y <= 30 ? 1 : 3; });
  for (const auto& [start, goal] : {std::pair<Cell, Cell>{{5, 10}, {55, 50}},
                                    {{5, 10}, {60, 32}},
                                    {{7, 30}, {8, 32}},
                                    {{7, 29}, {10, 31}}}) {
    double best = kInfinity;
    for (double x = 0; x < 60; x += 0.002) {
      best = std::min(best, std::hypot(x - start.x, 30.5 - start.y) +
                                3 * std::hypot(goal.x - x, goal.y - 30.5));
    }
    EXPECT_NEAR(walked(grid, kTrue, start, goal).cost, best, best * 1e-4);
  }
  // Between two dear cells, the best way runs along the border at the cheaper cost.
  EXPECT_NEAR(walked(grid, kTrue, {5, 35}, {55, 33}).cost, 50 + 7 * std::sqrt(8.0), 0.01);
}

TEST(KnownAnswers, RoadsKeepTheirSpeedAndThinLinesTheirPrice) {
  const Grid roads = cost_grid([](double x, double y) { return y == 30 || x == y ? 1 : 100; });
  const Field along = Pathfinder(roads, kTrue).field_from({{kMiddle}});
  EXPECT_NEAR(along.cost({60, 30}), 30, 1e-9);
  EXPECT_NEAR(along.cost({0, 0}), 30 * std::numbers::sqrt2, 1e-9);

  const Grid ditch = cost_grid([](double x, double) { return x == 40 ? 1000 : 1; });
  const Field over = Pathfinder(ditch, kTrue).field_from({{kMiddle}});
  for (int y = 0; y < kSquare; ++y)
    EXPECT_NEAR(over.cost({50, y}), 1000 + std::hypot(19, y - 30), 0.5);

  const Grid slant =
      cost_grid([](double x, double y) { return x + y == 70 ? kInfinity : nearly_even(x, y); });
  EXPECT_EQ(Pathfinder(slant, kTrue).field_from({{kMiddle}}).cost({40, 40}), kInfinity);
  EXPECT_EQ(Pathfinder(slant, kTrue).route(kMiddle, {40, 40}).status, Status::unreachable);
}

TEST(KnownAnswers, DegreesGiveGreatCircles) {
  constexpr double kCell = std::numbers::pi / 360;
  const auto latitude = [](double y) { return (160 - y) * kCell; };
  Layers layers{kSquare, kSquare};
  layers.cell_sizes.clear();
  for (int y = 0; y < kSquare; ++y)
    layers.cell_sizes.push_back({kCell * std::cos(latitude(y)), kCell});
  const Grid grid(std::move(layers));
  const auto arc = [&](double x, double y) {
    return std::acos(std::sin(latitude(y)) * std::sin(latitude(30)) +
                     std::cos(latitude(y)) * std::cos(latitude(30)) * std::cos((x - 30) * kCell));
  };
  EXPECT_LT(worst_error(Pathfinder(grid, kTrue).field_from({{kMiddle}}), arc), 5e-4);
  EXPECT_NEAR(walked(grid, kTrue, kMiddle, {0, 28}).cost / arc(0, 28), 1, 1e-4);
}

/// The least cost of so much rise on a plane, over any length that is at least the straight one.
double by_switchbacks(const Rules& rules, double straight, double rise) {
  const double limit = (rise > 0 ? rules.max_uphill : rules.max_downhill) / 100;
  const double best = rules.walk == Walk::tobler                 ? 1 / 3.5
                      : rules.walk == Walk::naismith && rise < 0 ? 0.2125
                                                                 : kInfinity;
  const double length = std::max(straight, std::abs(rise) / std::min(limit, best));
  if (rules.walk == Walk::tobler)
    return 0.6 * length * std::exp(3.5 * std::abs(rise / length + 0.05));
  return rules.walk == Walk::naismith ? 0.72 * length + rise * (rise > 0 ? 6 : 1.9998) : length;
}

const Rules kWalks[] = {
    {.moves = kAnyAngle, .walk = Walk::tobler},
    {.moves = kAnyAngle, .walk = Walk::naismith},
    {.moves = kAnyAngle, .max_uphill = 10},
    {.moves = kAnyAngle, .walk = Walk::tobler, .max_uphill = 8, .max_downhill = 15}};

TEST(KnownAnswers, PlanesTakeSwitchbacksWhereTheyAreNeededOrPay) {
  for (const Rules& rules : kWalks) {
    for (const double slope : {0.03, 0.3, 0.7}) {
      const auto rise = [=](double x, double y) {
        return 30 * slope * (0.8 * (x - 30) + 0.6 * (y - 30));
      };
      const Grid grid = height_grid(rise);
      Pathfinder finder(grid, rules);
      for (const double way : {1, -1}) {
        const auto truth = [&](double x, double y) {
          return by_switchbacks(rules, 30 * std::hypot(x - 30, y - 30), way * rise(x, y));
        };
        EXPECT_LT(worst_error(field_of(finder, {{kMiddle}}, way < 0), truth), 1e-3)
            << slope << " by walk " << &rules - kWalks;
        const Route route = way > 0 ? walked(grid, rules, kMiddle, {42, 35})
                                    : walked(grid, rules, {42, 35}, kMiddle);
        EXPECT_NEAR(route.cost / truth(42, 35), 1, 2e-3) << slope;
      }
    }
  }
}

/// The least value of a convex function, by golden sections.
double least_between(double low, double high, const auto& value) {
  const double share = std::numbers::phi - 1;
  double inner = low + share * (high - low);
  double least = value(inner);
  for (int round = 0; round < 30; ++round) {
    const double tried = high - share * (high - low);
    if (const double there = value(tried); there < least) {
      high = std::exchange(inner, tried);
      least = there;
    } else {
      low = std::exchange(high, tried);
    }
  }
  return least;
}

constexpr Cell kFoot{5, 5};

/// From `kFoot` to a cell of a later row, where heights change only from row to row. A column
/// further to the side then costs the same all along a ray, which is Snell's law; and the ray's own
/// price for a column is the one that gives the most.
double over_hillside(const Rules& rules, const Formula& height, double way, Cell cell) {
  return -least_between(0, by_switchbacks(rules, 30, 0), [&](double price) {
    double sum = price * (cell.x - kFoot.x);
    for (int y = kFoot.y; y < cell.y; ++y) {
      const double rise = way * (height(0, y + 1) - height(0, y));
      sum += least_between(0, 100, [&](double aside) {
        return by_switchbacks(rules, 30 * std::sqrt(1 + aside * aside), rise) - price * aside;
      });
    }
    return -sum;
  });
}

void check_hillside(const Formula& height, std::initializer_list<Cell> cells, double share) {
  const Grid grid = height_grid(height);
  for (const Rules& rules : kWalks) {
    Pathfinder finder(grid, rules);
    for (const double way : {1, -1}) {
      SCOPED_TRACE(testing::Message() << "way " << way << " by walk " << &rules - kWalks);
      const Field field = field_of(finder, {{kFoot}}, way < 0);
      for (const Cell cell : cells) {
        EXPECT_NEAR(field.cost(cell) / over_hillside(rules, height, way, cell), 1, share) << cell;
      }
      const Cell end = *cells.begin();
      const Route route =
          way > 0 ? walked(grid, rules, kFoot, end) : walked(grid, rules, end, kFoot);
      EXPECT_NEAR(route.cost / over_hillside(rules, height, way, end), 1, share);
    }
  }
}

TEST(KnownAnswers, RaysCurveOverAHillsideThatGrowsSteeper) {
  check_hillside([](double, double y) { return 30 * y * (0.03 + y / 240); },
                 {{20, 12}, {9, 15}, {45, 35}, {60, 58}}, 5e-3);
}

TEST(KnownAnswers, TheCreaseWhereSwitchbacksBeginStaysSharp) {
  check_hillside([](double, double y) { return 30 * (y - 5) * (0.5 - (y - 5) / 260); },
                 {{20, 11}, {25, 9}, {35, 20}, {45, 14}}, 0.01);
}

TEST(KnownAnswers, ARidgeOneCellWideMustBeClimbed) {
  const Formula ridges[] = {[](double x, double) { return x == 40 ? 300 : 0; },
                            [](double x, double y) { return x + y == 80 ? 600 : 0; }};
  for (const Formula& ridge : ridges) {
    // Either one is at least 300 m high wherever it is crossed.
    const Field field = Pathfinder(height_grid(ridge), kWalks[2]).field_from({{kMiddle}});
    for (int y = 35; y < kSquare; ++y) EXPECT_GE(field.cost({50, y}), 3000) << y;
    EXPECT_LT(field.cost({50, 50}), 3000 + 30 * std::hypot(20, 20));
  }
}

TEST(KnownAnswers, MaxCostAllowsARouteAlongAHillsideWhereEveryStepClimbs) {
  const Grid grid = height_grid([](double x, double y) { return 10 * (2 * x + 5 * y); });
  Pathfinder finder(grid, {.moves = kAnyAngle, .max_uphill = 5});
  Query query{.starts = {{10, 30}}, .goals = {{30, 22}}, .max_cost = 650};
  EXPECT_NEAR(finder.route(query).cost, 30 * std::hypot(20, 8), 1e-6);
  query.max_cost = 640;
  EXPECT_EQ(finder.route(query).status, Status::beyond_max_cost);
}

TEST(KnownAnswers, AConeIsClimbedToItsPeak) {
  const Grid grid = height_grid([](double x, double y) { return -6 * std::hypot(x - 30, y - 30); });
  for (const Rules& rules : kWalks) {
    const auto truth = [&](double x, double y) {
      return by_switchbacks(rules, 30 * std::hypot(x - 30, y - 30), 6 * std::hypot(x - 30, y - 30));
    };
    EXPECT_LT(worst_error(Pathfinder(grid, rules).field_to({{kMiddle}}), truth), 3e-3);
    EXPECT_NEAR(walked(grid, rules, {55, 40}, kMiddle).cost / truth(55, 40), 1, 0.01);
  }
}

}  // namespace
}  // namespace wayfield::test
