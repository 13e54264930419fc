// What a vehicle may do, on maps small enough to work out by eye, and what it refuses.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/reference_vehicle.hpp"

namespace wayfield::test {
namespace {

std::vector<Point> box_of(double ahead, double side) {
  return {{ahead, side}, {ahead, -side}, {-ahead, -side}, {-ahead, side}};
}

Query trip(Cell start, std::optional<double> from, Cell goal, std::optional<double> to) {
  return {.starts = {start}, .goals = {goal}, .start_heading = from, .goal_heading = to};
}

double steering_of(const Route& route) {
  double degrees = 0;
  for (std::size_t i = 1; i < route.poses.size(); ++i) {
    degrees += std::abs(std::remainder(route.poses[i].heading - route.poses[i - 1].heading, 360));
  }
  return degrees;
}

TEST(VehicleCases, ItDrivesALaneThatItFitsExactly) {
  Layers layers{30, 3};
  layers.cell_sizes = {{0.05F, 0.05F}};
  const Grid lane(std::move(layers));
  const Query query = trip({5, 1}, 0, {24, 1}, 0);
  const auto status = [&](const Rules& body) {
    Rules rules = body;
    rules.turn_radius = 0.4;
    return Pathfinder(lane, rules).route(query).status;
  };
  EXPECT_EQ(status({.footprint = box_of(0.275, 0.075)}), Status::found);
  EXPECT_EQ(status({.radius = 0.025, .footprint = box_of(0.25, 0.05)}), Status::found);
  EXPECT_EQ(status({.footprint = box_of(0.275, 0.0751)}), Status::start_blocked);
  EXPECT_EQ(status({.radius = 0.0251, .footprint = box_of(0.2, 0.05)}), Status::start_blocked);
}

TEST(VehicleCases, APointDoesNotSlipBetweenWallsThatTouch) {
  const Grid grid = grid_of({"...#", "..#.", ".#..", "#..."});
  EXPECT_EQ(Pathfinder(grid, {.turn_radius = 0}).route({0, 0}, {3, 3}).status, Status::unreachable);
}

TEST(VehicleCases, AForkTakesAPostBetweenItsTines) {
  Grid grid(20, 7);
  grid.set_blocked(Cell{14, 3}, true);
  const Rules fork{
      .turn_radius = 3,
      .footprint = {{-1, 2}, {4, 2}, {4, 1}, {1, 1}, {1, -1}, {4, -1}, {4, -2}, {-1, -2}}};
  Pathfinder finder(grid, fork);
  EXPECT_EQ(finder.route(trip({2, 3}, 0, {12, 3}, 0)).cost, 10);
  EXPECT_EQ(finder.route(trip({2, 3}, 0, {13, 3}, 0)).status, Status::goal_blocked);
}

TEST(VehicleCases, ItsBodyMayTouchAFenceButNotLieAcrossOne) {
  Grid grid(30, 9);
  for (int x = 10; x < 20; ++x) {
    for (const int y : {2, 5}) grid.add_fence({{x, y}, {x, y + 1}});
  }
  const auto route = [&](const Rules& body, Cell goal) {
    Rules rules = body;
    rules.turn_radius = 3;
    return Pathfinder(grid, rules).route(trip({3, 4}, 0, goal, 0));
  };
  EXPECT_EQ(route({.footprint = box_of(2, 1.5)}, {26, 4}).cost, 23);
  EXPECT_EQ(route({.radius = 1.5}, {26, 4}).cost, 23);
  EXPECT_EQ(route({.footprint = box_of(2, 1.501)}, {26, 4}).status, Status::unreachable);
  EXPECT_EQ(route({.footprint = box_of(2, 1.501)}, {15, 4}).status, Status::goal_blocked);

  // This one would lie wholly under the body.
  Pathfinder finder(grid, {.turn_radius = 3, .footprint = box_of(2, 1.5)});
  LivePath live(finder, finder.route(trip({3, 4}, 0, {26, 4}, 0)));
  grid.add_fence({{16, 4}, {15, 4}, true});
  EXPECT_FALSE(finder.can_stand({15, 4}, 0));
  EXPECT_EQ(live.first_blocked(0), 11U);
  EXPECT_EQ(finder.route(trip({3, 4}, 0, {26, 4}, 0)).status, Status::unreachable);
}

TEST(VehicleCases, APointPassesOneWayFencesAndCellsInTheirDirectionInEitherGear) {
  Grid fenced(20, 20);
  for (int y = 0; y < 20; ++y) fenced.add_fence({{10, y}, {9, y}, true});
  Grid marked(20, 20);
  marked.set_one_way({10, 0, 1, 20}, OneWay::east);
  for (const Grid* grid : {&fenced, &marked}) {
    Pathfinder finder(*grid, {.turn_radius = 2, .reverse_cost = 1});
    EXPECT_NEAR(finder.route(trip({3, 3}, 315, {15, 15}, 315)).cost, 12 * std::sqrt(2.0), 1e-9);
    EXPECT_EQ(finder.route(trip({3, 3}, 180, {15, 3}, 180)).cost, 12);
    EXPECT_EQ(finder.route(trip({10, 3}, 90, {10, 15}, 90)).cost, 12);
    EXPECT_EQ(finder.route({15, 15}, {3, 3}).status, Status::unreachable);
  }
}

TEST(VehicleCases, OnTheSpotItTurnsForFreeAndNoMoreThanItMust) {
  const Grid grid(40, 40);
  const Query query = trip({5, 30}, 0, {25, 25}, 45);
  const Route route = Pathfinder(grid, {.turn_radius = 0}).route(query);
  EXPECT_NEAR(route.cost, 10 + 5 * std::sqrt(5.0), 1e-12);
  EXPECT_NEAR(steering_of(route), 45, 1e-9);
  const Rules paying{.turn_cost = 2, .angle_cost = 3, .turn_radius = 0};
  EXPECT_NEAR(Pathfinder(grid, paying).route(trip({5, 5}, 0, {5, 5}, 180)).cost, 8, 1e-12);
}

TEST(VehicleCases, ItDoesNotSnakeAcrossOpenGround) {
  Pathfinder finder(Grid(260, 260), {.turn_radius = 8});
  for (const int rise : {15, 40, 50, 75, 130}) {
    EXPECT_LT(steering_of(finder.route(trip({30, 200}, 0, {230, 200 - rise}, 0))), 180) << rise;
  }
}

TEST(VehicleCases, ABendThatIsTooTightIsProvenToBe) {
  // The start has room to drive about, but the only way out of it is round a narrow corner.
  Grid grid(400, 300);
  grid.set_blocked({0, 0, 80, 70}, true);
  for (const Rect open : {Rect{0, 0, 60, 60}, Rect{60, 30, 12, 2}, Rect{70, 30, 2, 40}}) {
    grid.set_blocked(open, false);
  }
  const Query query = trip({10, 10}, 0, {300, 200}, 0);
  const Route route = Pathfinder(grid, {.turn_radius = 8}).route(query);
  EXPECT_EQ(route.status, Status::unreachable);
  EXPECT_LT(route.expanded, 400U * 300 * 16 / 2);
  EXPECT_TRUE(Pathfinder(grid, {.turn_radius = 1}).route(query));
}

TEST(VehicleCases, ItTurnsRoundOnTheWayByTheCheapestRoute) {
  // It may change ends anywhere, which an estimate that knows no headings cannot tell.
  Pathfinder finder(Grid(420, 90), {.turn_radius = 8, .reverse_cost = 1});
  Query query = trip({10, 30}, 0, {410, 60}, 180);
  const Route route = finder.route(query);
  query.algorithm = Algorithm::dijkstra;
  EXPECT_EQ(route.poses, finder.route(query).poses);
  EXPECT_NE(route.poses.front().reverse, route.poses.back().reverse);
}

TEST(VehicleCases, AViaIsPassedInTheDearerHeadingIfThatPays) {
  // The via is in a loop that is too narrow to turn in. It is soonest reached the wrong way round.
  Grid grid(240, 240);
  grid.set_blocked({180, 0, 60, 240}, true);
  for (const Rect open : {Rect{180, 20, 50, 8}, Rect{222, 20, 8, 200}, Rect{180, 212, 50, 8}}) {
    grid.set_blocked(open, false);
  }
  Pathfinder finder(grid, {.turn_radius = 8});
  Query query = trip({150, 60}, 0, {100, 216}, 180);
  query.via = {{200, 216}};
  EXPECT_LT(finder.route(query).cost, 450);
}

TEST(VehicleCases, ASmallYardAmongVeryDearCellsCostsWhatItDoesAmongWalls) {
  const auto costs_among = [](double outside, double corner) {
    Grid grid(200, 200);
    grid.set_cost({0, 0, 200, 200}, outside);
    grid.set_cost({10, 10, 40, 24}, 1);
    grid.set_cost(Cell{199, 199}, corner);
    Pathfinder finder(grid, {.turn_radius = 3});
    const Field field = finder.field_from({.places = {{15, 15}}, .max_cost = 30});
    return std::vector{finder.route(trip({15, 15}, 0, {44, 27}, 180)).cost, field.cost({18, 15}),
                       field.cost({38, 29}), double(field.reached())};
  };
  for (const double corner : {1, 0}) {
    EXPECT_THAT(costs_among(1e12, corner),
                testing::Pointwise(testing::DoubleNear(1e-6), costs_among(kInfinity, corner)));
  }
}

TEST(VehicleCases, AVeryDearStartDoesNotStallTheSearch) {
  for (const double dear : {1e9, 1e30}) {
    Grid grid(40, 40);
    grid.set_cost({0, 0, 10, 40}, dear);
    grid.set_cost({25, 0, 15, 40}, 0);
    Search search(Pathfinder(grid, {.turn_radius = 2}), trip({3, 20}, 0, {35, 30}, 180));
    ASSERT_TRUE(search.advance(40 * 40 * 16 * 10)) << dear;
    EXPECT_NEAR(search.route().cost / dear, 6.5, 1e-6);
  }
}

TEST(VehicleCases, PlanningAgainFromTheRouteTakesLittleWork) {
  Grid grid(400, 200);
  grid.set_blocked({150, 60, 40, 60}, true);
  Pathfinder finder(grid, {.turn_radius = 4, .footprint = box_of(2, 1)});
  const Route first = finder.route(trip({20, 60}, 0, {300, 70}, 90));
  const Cell later = first.path[60];
  grid.set_blocked(Cell{399, 199}, true);
  const Route again = finder.route(trip(later, std::nullopt, {300, 70}, 90));
  EXPECT_TRUE(again);
  EXPECT_LT(again.expanded,
            Pathfinder(finder).route(trip(later, std::nullopt, {300, 70}, 90)).expanded);
}

TEST(VehicleCases, EndsMoveToWhereTheBodyFits) {
  Grid grid(40, 21);
  grid.set_blocked({30, 0, 1, 21}, true);
  Pathfinder finder(grid, {.turn_radius = 2, .footprint = box_of(3, 1)});
  EXPECT_TRUE(finder.can_stand({1, 10}));
  EXPECT_FALSE(finder.can_stand({1, 10}, 0));
  EXPECT_FALSE(finder.can_stand({0, 10}));
  EXPECT_EQ(finder.field_from({.places = {{1, 10}}, .start_heading = 0}).status(),
            Status::start_blocked);
  EXPECT_EQ(finder.snapped({{{1, 10}}}, 5, {}, {.heading = 0}).places.cells[0], (Cell{3, 10}));

  Query query = trip({1, 10}, 0, {29, 10}, 0);
  EXPECT_EQ(finder.route(query).status, Status::start_blocked);
  query.snap = 2;
  EXPECT_EQ(finder.route(query).status, Status::goal_blocked);
  query.within = 4;
  EXPECT_EQ(finder.route(query).cost, 22);
  query.within.reset();
  query.goals = {{35, 10}};
  EXPECT_EQ(finder.route(query).status, Status::unreachable);
  query.closest = true;
  const Route closest = finder.route(query);
  EXPECT_EQ(closest.status, Status::closest);
  EXPECT_EQ(closest.poses.back(), (CellPose{26, 10, 0}));
  query.max_cost = 100;
  EXPECT_EQ(finder.route(query).poses, closest.poses);
  query.max_cost = 10;
  EXPECT_EQ(finder.route(query).poses.back(), (CellPose{13, 10, 0}));
}

TEST(VehicleCases, ARouteIsBlockedByWhatItsBodyWouldMeet) {
  Grid grid(100, 20);
  Pathfinder finder(grid, {.turn_radius = 4, .footprint = box_of(3, 2.5)});
  const Route route = finder.route(trip({5, 10}, 0, {90, 10}, 0));
  LivePath live(finder, route);
  grid.set_blocked(Cell{60, 7}, true);
  EXPECT_EQ(live.first_blocked(0), std::nullopt);
  grid.set_blocked(Cell{60, 8}, true);
  EXPECT_EQ(route.path.at(live.first_blocked(0).value()), (Cell{57, 10}));
  EXPECT_EQ(live.first_blocked(60), std::nullopt);
  EXPECT_EQ(finder.first_blocked(route, std::vector<Cell>{{20, 12}}), 12U);
  EXPECT_FALSE(finder.line_of_sight({5, 10}, {90, 10}));
  EXPECT_TRUE(finder.line_of_sight({5, 11}, {90, 11}));
  EXPECT_THROW(std::ignore = finder.first_blocked(route.path), Error);
}

TEST(VehicleCases, ASearchInSlicesFollowsEdits) {
  World world{Grid(60, 30), {.turn_radius = 3, .footprint = box_of(2, 1)}};
  const Query query = trip({5, 15}, 0, {55, 15}, 0);
  Search search(Pathfinder(world.grid, world.rules), query);
  ASSERT_FALSE(search.advance(100));
  world.grid.set_blocked({30, 5, 2, 20}, true);
  while (!search.advance(100)) continue;
  Yard(world).verify(search.route(), query);
  EXPECT_NEAR(search.route().cost, Yard(world).cost(query), 1e-7);
}

TEST(VehicleCases, BadRulesAreRefusedByName) {
  const std::pair<Rules, const char*> cases[] = {
      {{.footprint = box_of(1, 1)}, "needs a `turn_radius`"},
      {{.reverse_cost = 2}, "needs a `turn_radius`"},
      {{.turn_radius = 0.2}, "too small for cells of size 1; give at least 0.5"},
      {{.turn_radius = 300}, "too large for cells of size 1; give at most 256"},
      {{.turn_radius = 1, .footprint = {{1, 1}, {-1, -1}, {1, -1}, {-1, 1}}}, "crosses"},
      {{.turn_radius = 1, .footprint = {{0, 0}, {2, 0}, {1, 0}, {1, 1}}}, "touches itself"},
      {{.turn_radius = 1, .footprint = {{0, 0}, {1, 1}, {2, 2}}}, "no area"},
      {{.turn_radius = 1, .footprint = {{0, 0}, {1, kInfinity}, {2, 0}}}, "finite"},
      {{.turn_radius = 1, .footprint = box_of(500, 300)}, "in the map's units"},
      {{.moves = kAnyAngle, .turn_radius = 1}, "`moves`"},
      {{.agent_size = 2, .turn_radius = 1}, "`agent_size`"},
      {{.turn_cost = 1, .turn_radius = 1}, "`angle_cost`"},
      {{.max_run = 3, .turn_radius = 1}, "`max_run`"},
  };
  const Grid grid(9, 9);
  for (const auto& [rules, words] : cases) {
    EXPECT_THAT(Pathfinder::refusal(grid, rules).value_or(""), testing::HasSubstr(words));
  }
  // A ring may end as it begins, and have corners along its sides.
  const Rules ring{.turn_radius = 1, .footprint = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {0, 0}}};
  EXPECT_EQ(Pathfinder::refusal(grid, ring), std::nullopt);
}

TEST(VehicleCases, WhatGoesByStepsIsRefused) {
  Grid grid(9, 9);
  const Rules rules{.turn_radius = 1};
  Pathfinder finder(grid, rules);
  const Query plain = trip({1, 1}, 0, {7, 7}, 0);
  const auto names_it = testing::Optional(testing::HasSubstr("`turn_radius`"));
  EXPECT_THAT(finder.refusal({plain.starts, plain.goals, Algorithm::jps}), names_it);
  EXPECT_THAT(finder.refusal({.starts = plain.starts, .goals = plain.goals, .smooth = true}),
              names_it);
  EXPECT_THAT(finder.corridor_refusal(plain, {}), names_it);
  EXPECT_THAT(finder.network_refusal({plain.starts}), names_it);
  EXPECT_THAT(LiveField::refusal(finder, {plain.starts}), names_it);
  EXPECT_THAT(Index::refusal(grid, rules), names_it);
  grid.add_link({{4, 4}, {6, 6}, 1});
  EXPECT_EQ(finder.route(plain).status, Status::unsupported);
}

TEST(VehicleCases, AMapPastTheMemoryLimitNeedsAMaxCost) {
  Pathfinder finder(Grid(6000, 6000), {.turn_radius = 1});
  Query query = trip({10, 10}, 0, {30, 10}, 0);
  EXPECT_THAT(finder.refusal(query).value_or(""), testing::HasSubstr("10 GB"));
  query.max_cost = 100;
  EXPECT_EQ(finder.route(query).cost, 20);
}

}  // namespace
}  // namespace wayfield::test
