// What each shape means, on maps small enough to work out by eye.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

/// The reference is held to these answers too, so that it cannot share a misreading with the
/// engine.
void expect_both(const Grid& grid, const Rules& rules, Cell start, Cell goal, double cost) {
  SCOPED_TRACE(testing::Message() << start << " to " << goal);
  const Reference reference(grid, rules);
  EXPECT_PRED2(same_cost, reference.field({&start, 1})[reference.index(goal)], cost);
  Pathfinder finder(grid, rules);
  EXPECT_PRED2(same_cost, finder.route(start, goal).cost, cost);
  EXPECT_PRED2(same_cost, finder.field_to(goal).cost(start), cost);
}

TEST(Hexagons, HaveSixMovesOfOneCellEach) {
  const auto board = [](Hex hex) { return Grid({.width = 8, .height = 8, .hex = hex}); };
  expect_cost(board(Hex::odd_r), {}, {0, 0}, {7, 7}, 11);
  expect_cost(board(Hex::even_r), {.moves = 6}, {0, 0}, {7, 7}, 10);
  expect_cost(board(Hex::odd_q), {}, {0, 0}, {7, 7}, 11);
  expect_cost(board(Hex::even_q), {}, {0, 0}, {7, 7}, 10);
}

TEST(Hexagons, ChargeNoTurnForAStraightLineThatZigzagsInColumns) {
  const Grid grid({.width = 4, .height = 7, .hex = Hex::odd_r});
  expect_both(grid, {.turn_cost = 100}, {0, 0}, {3, 6}, 6);
  expect_both(grid, {.turn_cost = 100}, {0, 0}, {0, 2}, 102);
}

TEST(Hexagons, StopADiscAtTheirSidesAndCorners) {
  Grid grid({.width = 5, .height = 5, .hex = Hex::odd_r});
  grid.set_blocked({2, 2}, true);
  const double to_corner = 2 / std::numbers::sqrt3;
  EXPECT_TRUE(Pathfinder(grid, {.radius = 0.5}).can_stand({2, 1}));
  EXPECT_FALSE(Pathfinder(grid, {.radius = 0.51}).can_stand({2, 1}));
  EXPECT_TRUE(Pathfinder(grid, {.radius = to_corner}).can_stand({2, 0}));
  EXPECT_FALSE(Pathfinder(grid, {.radius = to_corner + 0.01}).can_stand({2, 0}));
}

TEST(Hexagons, RefuseTheRulesOfSquaresByName) {
  const Grid grid({.width = 4, .height = 4, .hex = Hex::even_q});
  const auto refusal = [&](const Rules& rules) { return Pathfinder::refusal(grid, rules); };
  EXPECT_THAT(refusal({.moves = 4}), Optional(HasSubstr("`moves`")));
  EXPECT_THAT(refusal({.moves = 16}), Optional(HasSubstr("`moves`")));
  EXPECT_THAT(refusal({.diagonal_cost = 1}), Optional(HasSubstr("`diagonal_cost`")));
  EXPECT_THAT(refusal({.agent_size = 2}), Optional(HasSubstr("`agent_size`")));
  EXPECT_THROW(Index(grid, {.moves = 4}), Error);
}

TEST(Wrapping, CrossesOnlyTheEdgesThatWrap) {
  const auto board = [](Wrap wrap) { return Grid({.width = 8, .height = 6, .wrap = wrap}); };
  expect_cost(board(Wrap::x), {.moves = 4}, {0, 0}, {7, 5}, 6);
  expect_cost(board(Wrap::y), {.moves = 4}, {0, 0}, {7, 5}, 8);
  expect_cost(board(Wrap::xy), {.moves = 4}, {0, 0}, {7, 5}, 2);
  expect_both(board(Wrap::xy), {}, {0, 0}, {7, 5}, std::numbers::sqrt2);
  const Field field = Pathfinder(board(Wrap::x)).field_to({7, 0});
  EXPECT_EQ(field.next({0, 0}), (Cell{7, 0}));
  EXPECT_EQ(kDirections[field.directions()[0]], (Cell{-1, 0}));
}

TEST(Wrapping, LetsBodiesAndGoalsReachOverTheEdge) {
  Grid grid({.width = 9, .height = 2, .wrap = Wrap::x});
  grid.set_blocked({4, 0}, true);
  expect_both(grid, {.agent_size = 2}, {0, 0}, {6, 0}, 3);
  EXPECT_EQ(Pathfinder(grid).route({.starts = {{1, 0}}, .goals = {{7, 0}}, .within = 2}).cost, 1);
  grid.set_blocked({0, 0}, true);
  EXPECT_FALSE(Pathfinder(grid, {.radius = 0.6}).can_stand({8, 0}));
  expect_both(grid, {.keep_away = {2, 4}}, {7, 0}, {8, 0}, 3);
}

TEST(Leaps, AloneMakeAKnight) {
  Rules knight{.moves = 0};
  for (const Cell way : std::span(kDirections).subspan(9))
    knight.leaps.push_back({way.x, way.y, 1});
  expect_cost(Grid(8, 8), knight, {0, 0}, {7, 7}, 6);
  expect_both(Grid(3, 3), knight, {0, 0}, {1, 1}, kInfinity);
}

TEST(Leaps, ClearWallsAndFencesButOnlyForward) {
  Grid grid = grid_of({"1#3"});
  grid.add_fence({{0, 0}, {1, 0}});
  const Rules rules{.leaps = {{5, 5}, {2, 0}}};
  expect_both(grid, rules, {0, 0}, {2, 0}, 6);
  expect_both(grid, rules, {2, 0}, {0, 0}, kInfinity);
  expect_both(grid, {.leaps = {{2, 0, 0.5}}}, {0, 0}, {2, 0}, 1.5);
  EXPECT_EQ(Pathfinder(grid, rules).field_to({2, 0}).directions()[0], kFirstLeap + 2);
  EXPECT_EQ(Pathfinder(grid, rules).field_from({0, 0}).directions()[2], kFirstLeap + 3);
}

TEST(Leaps, AreLimitedAsStepsOfTheirLength) {
  const Grid grid(
      {.width = 3, .height = 1, .walls = {0, 1, 0}, .heights = std::vector{0.0, 9.0, 1.0}});
  expect_both(grid, {.max_uphill = 50, .leaps = {{2, 0}}}, {0, 0}, {2, 0}, 2);
  expect_both(grid, {.max_uphill = 50, .leaps = {{2, 0, 1}}}, {0, 0}, {2, 0}, kInfinity);
  expect_both(grid, {.max_climb = 1, .leaps = {{2, 0, 0.25}}}, {0, 0}, {2, 0}, 0.25);
  expect_both(grid, {.max_climb = 0.5, .leaps = {{2, 0}}}, {0, 0}, {2, 0}, kInfinity);
}

TEST(Leaps, ThatMakeNoSenseAreRefusedByName) {
  const Grid grid(3, 3);
  for (const Leap& leap : {Leap{0, 0}, Leap{1, 0, 0}, Leap{1, 0, -1}, Leap{1, 0, std::nan("")},
                           Leap{1, 0, kInfinity}}) {
    EXPECT_THAT(Pathfinder::refusal(grid, {.leaps = {leap}}), Optional(HasSubstr("`leaps`")));
  }
  EXPECT_THAT(Pathfinder::refusal(grid, {.leaps = std::vector(kMaxLeaps + 1, Leap{2, 0})}),
              Optional(HasSubstr("`leaps`")));
  EXPECT_THAT(Pathfinder::refusal(grid, {.leaps = {{std::numeric_limits<int>::min(), 0}}}),
              Optional(HasSubstr("`leaps`")));
}

TEST(Leaps, KeepTheirOwnDirectionsUpToTheMostAllowed) {
  Rules rules{.moves = 0};
  for (int x = 1; x <= int(kMaxLeaps); ++x) rules.leaps.push_back({x, x % 3 - 1, 1 + x % 7});
  const Grid grid(150, 3);
  Pathfinder finder(grid, rules);
  verify_field(Reference(grid, rules), {{{0, 1}}}, false, finder.field_from({0, 1}));
  verify_field(Reference(grid, rules), {{{149, 1}}}, true, finder.field_to({149, 1}));
}

TEST(Fences, BarOneWayOrBoth) {
  Grid grid(2, 2);
  grid.add_fence({{0, 0}, {1, 0}, true});
  expect_both(grid, {.moves = 4}, {0, 0}, {1, 0}, 3);
  expect_both(grid, {.moves = 4}, {1, 0}, {0, 0}, 1);
  grid.add_fence({{1, 1}, {0, 1}});
  expect_both(grid, {.moves = 4}, {0, 0}, {1, 0}, kInfinity);
}

TEST(Fences, ShutAWayRoundACornerAndNeverLetADiagonalBetweenTwo) {
  const Rules always{.cut_corners = CutCorners::always};
  const Rules one{.cut_corners = CutCorners::one};
  Grid grid(2, 2);
  grid.add_fence({{1, 0}, {1, 1}});
  expect_both(grid, {}, {0, 0}, {1, 1}, 2);
  expect_both(grid, one, {0, 0}, {1, 1}, std::numbers::sqrt2);
  grid.set_blocked({0, 1}, true);
  expect_both(grid, one, {0, 0}, {1, 1}, kInfinity);
  expect_both(grid, always, {0, 0}, {1, 1}, std::numbers::sqrt2);
  grid.add_fence({{0, 0}, {0, 1}});
  expect_both(grid, always, {0, 0}, {1, 1}, kInfinity);
}

TEST(Fences, BarAKnightsMoveOnlyWhereItsLineCrossesThem) {
  const auto leaps_past = [](const Fence& fence) {
    const Grid grid({.width = 3, .height = 2, .fences = {fence}});
    return Pathfinder(grid, {.moves = 16}).route({0, 0}, {2, 1}).steps() == 1;
  };
  EXPECT_FALSE(leaps_past({{0, 0}, {1, 0}, true}));
  EXPECT_FALSE(leaps_past({{1, 0}, {1, 1}, true}));
  EXPECT_FALSE(leaps_past({{1, 1}, {2, 1}, true}));
  EXPECT_TRUE(leaps_past({{1, 1}, {1, 0}, true}));
  EXPECT_TRUE(leaps_past({{1, 0}, {2, 0}}));
}

TEST(Fences, KeepBodiesOff) {
  const Grid grid({.width = 4, .height = 3, .fences = {{{2, 1}, {1, 1}, true}}});
  const Pathfinder square(grid, {.agent_size = 2});
  EXPECT_FALSE(square.can_stand({1, 0}));
  EXPECT_TRUE(square.can_stand({0, 0}));
  EXPECT_TRUE(Pathfinder(grid, {.radius = 0.5}).can_stand({1, 1}));
  EXPECT_FALSE(Pathfinder(grid, {.radius = 0.7}).can_stand({1, 1}));
  EXPECT_TRUE(Pathfinder(grid, {.radius = 0.7}).can_stand({1, 0}));
  EXPECT_FALSE(Pathfinder(grid, {.radius = 0.71}).can_stand({1, 0}));
}

TEST(Links, AreNamedByRoutesAndFields) {
  Grid grid = grid_of({"..#..#.."});
  grid.add_link({{1, 0}, {3, 0}, 5});
  grid.add_link({{6, 0}, {4, 0}, 0.5});
  grid.add_link({{1, 0}, {3, 0}, 2, true});
  Pathfinder finder(grid);
  const Route there = finder.route({0, 0}, {7, 0});
  EXPECT_EQ(there.cost, 5.5);
  EXPECT_THAT(there.links, ElementsAre(LinkTaken{1, 2}, LinkTaken{3, 1}));
  EXPECT_THAT(finder.route({7, 0}, {0, 0}).links, ElementsAre(LinkTaken{1, 1}, LinkTaken{3, 0}));
  const Field field = finder.field_to({7, 0});
  EXPECT_EQ(field.directions()[1], kByLink);
  EXPECT_EQ(field.next({1, 0}), (Cell{3, 0}));
  EXPECT_EQ(field.link({1, 0}), 2U);
  EXPECT_EQ(field.link({0, 0}), std::nullopt);

  grid.remove_link(1);
  EXPECT_EQ(finder.first_blocked(there.path), 4U);
  EXPECT_EQ(finder.route({0, 0}, {7, 0}).status, Status::unreachable);
  EXPECT_EQ(field.next({4, 0}), (Cell{6, 0})) << "a field never changes";
}

TEST(Links, ThatAreGoneBreakAPathEvenAcrossOpenGround) {
  Grid grid(12, 1);
  grid.add_link({{1, 0}, {9, 0}, 1});
  Pathfinder finder(grid);
  const Route route = finder.route({0, 0}, {10, 0});
  EXPECT_EQ(finder.first_blocked(route.path), std::nullopt);
  grid.set_link(0, {{1, 0}, {8, 0}, 1});
  EXPECT_EQ(finder.first_blocked(route.path), 2U);
}

TEST(Links, CostJustTheirOwnPriceAndMakeTheNextTurnFree) {
  Grid grid = grid_of({"119#9", "####1"});
  grid.set_height({4, 0, 1, 2}, 50);
  grid.set_one_way({4, 0}, OneWay::west);
  grid.add_link({{1, 0}, {4, 0}, 3});
  const Rules rules{.max_climb = 1, .turn_cost = 100};
  expect_both(grid, rules, {0, 0}, {4, 1}, 5);
  grid.set_blocked({4, 0}, true);
  expect_both(grid, rules, {0, 0}, {4, 1}, kInfinity);
}

TEST(Links, ThatLeadAwayFromTheGoalStillLeaveAStarAnEstimate) {
  Grid grid(200, 200);
  grid.set_blocked({100, 95, 1, 10}, true);
  grid.add_link({{0, 0}, {199, 0}, 0});
  Pathfinder finder(grid);
  const auto expanded = [&](Algorithm algorithm) {
    return finder.route({{{70, 100}}, {{130, 100}}, algorithm}).expanded;
  };
  EXPECT_LT(expanded(Algorithm::astar) * 10, expanded(Algorithm::dijkstra));
  expect_both(grid, {.moves = 4}, {10, 0}, {190, 5}, 24);
}

TEST(Links, ThatAreManyAndSaveLittleStillLeaveAStarAnEstimate) {
  Grid grid(300, 300);
  for (int i = 0; i < 900; ++i) {
    const Cell from{i % 30 * 10, i / 30 * 10};
    grid.add_link({from, {from.x + 3, from.y}, 2.9});
  }
  EXPECT_LT(Pathfinder(grid).route({{{0, 155}}, {{299, 155}}, Algorithm::astar}).expanded, 15'000U);
}

TEST(Wrapping, KeepsItsEstimateForGoalsOnBothSidesOfTheEdge) {
  Pathfinder finder(Grid({.width = 300, .height = 300, .wrap = Wrap::x}));
  const Route route = finder.route({{{140, 150}}, {{0, 150}}, Algorithm::astar, kInfinity, 40});
  EXPECT_EQ(route.cost, 100);
  EXPECT_LT(route.expanded, 1000U);
}

TEST(OneWayCells, BarOnlyStepsAgainstThem) {
  Grid grid = grid_of({".....", ".###.", "....."});
  grid.set_one_way({2, 0}, OneWay::east);
  expect_both(grid, {}, {0, 0}, {4, 0}, 4);
  expect_both(grid, {}, {4, 0}, {0, 0}, 8);
  expect_both(grid, {}, {2, 0}, {1, 0}, 11);
  grid.set_one_way({2, 0}, OneWay::south);
  expect_both(grid, {}, {4, 0}, {0, 0}, 4);
}

TEST(OneWayCells, InALineStopEveryMoveButALeap) {
  Grid grid(5, 4);
  grid.set_one_way({2, 0, 1, 4}, OneWay::east);
  expect_both(grid, {.moves = 16, .cut_corners = CutCorners::always}, {4, 1}, {0, 1}, kInfinity);
  expect_both(grid, {.leaps = {{-2, 0}}}, {4, 1}, {0, 1}, 4);
}

}  // namespace
}  // namespace wayfield::test
