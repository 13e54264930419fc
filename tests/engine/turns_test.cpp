// Headings, turns and runs. The tests of routes, fields and the rest also draw these rules.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

Query facing(Cell start, std::optional<double> from, Cell goal, std::optional<double> to) {
  return {.starts = {start}, .goals = {goal}, .start_heading = from, .goal_heading = to};
}

/// The engine and the reference both give this cost, by a route, both fields and a matrix.
void expect_turning_cost(const Grid& grid, const Rules& rules, const Query& query, double cost) {
  Pathfinder finder(grid, rules);
  const Route route = finder.route(query);
  EXPECT_PRED2(same_cost, route.cost, cost);
  verify_route(reference_for(grid, rules, query), query, route);
  FieldQuery field{.places = query.starts,
                   .start_heading = query.start_heading,
                   .goal_heading = query.goal_heading};
  EXPECT_PRED2(same_cost, finder.field_from(field).cost(query.goals[0]), cost);
  field.places = query.goals;
  EXPECT_PRED2(same_cost, finder.field_to(field).cost(query.starts[0]), cost);
}

TEST(Turns, HaveKnownCosts) {
  const Grid open(5, 5);
  const Rules reindeer{.moves = 4, .angle_cost = 1000};
  expect_turning_cost(open, reindeer, facing({0, 4}, 0, {4, 0}, {}), 1008);
  expect_turning_cost(open, reindeer, facing({0, 4}, 0, {4, 0}, 0), 2008);
  expect_turning_cost(open, reindeer, facing({4, 0}, 0, {0, 0}, {}), 2004);
  expect_turning_cost(open, {.turn_cost = 1, .angle_cost = 10}, facing({0, 1}, 0, {1, 0}, {}),
                      6 + std::sqrt(2));
  // A heading alone restricts the last step, so this passes the goal and comes back.
  expect_turning_cost(Grid(5, 1), {}, facing({0, 0}, {}, {2, 0}, 180), 4);
  expect_turning_cost(Grid(5, 1), {}, facing({0, 0}, {}, {4, 0}, 180), kInfinity);
  // On hexagons the least turn is 60 degrees.
  const Grid hexagons({.width = 5, .height = 5, .hex = Hex::odd_r});
  expect_turning_cost(hexagons, {.angle_cost = 3}, facing({2, 2}, 0, {2, 1}, 60), 3);
  expect_turning_cost(hexagons, {.max_turn = 60}, facing({2, 3}, 0, {2, 3}, 300), 6);
}

TEST(Turns, ARouteOfNoStepsMeetsAllButAnotherStartHeading) {
  const Grid open(4, 4);
  const Rules rules{.moves = 4, .max_turn = 90, .min_run = 2};
  expect_turning_cost(open, rules, facing({0, 3}, {}, {0, 3}, 270), 0);
  expect_turning_cost(open, rules, facing({0, 3}, 270, {0, 3}, 270), 0);
  expect_turning_cost(open, rules, facing({0, 3}, 0, {0, 3}, 270), 8);
}

TEST(Turns, RunsAreLimitedAtTheGoalAndAtLinks) {
  Grid lane(9, 1);
  const Rules rules{.moves = 4, .max_turn = 90, .min_run = 2, .max_run = 3};
  for (const auto& [x, cost] : {std::pair{1, kInfinity}, {2, 2.0}, {3, 3.0}, {4, kInfinity}}) {
    expect_turning_cost(lane, rules, facing({0, 0}, {}, {x, 0}, {}), cost);
  }
  lane.add_link({{1, 0}, {8, 0}, 1});
  lane.add_link({{2, 0}, {5, 0}, 10});
  expect_turning_cost(lane, rules, facing({0, 0}, {}, {8, 0}, 0), 15);
}

TEST(Turns, OfAnyKindAgreeWithTheReference) {
  for_each_seed(1000, [](Random& random) {
    const auto [grid, rules] = random_world(
        random, random.pick<unsigned>({kAnywhere, kTurns | kShapes | kOrNoShape, kTurns}) | kSmall);
    const Reference plain(grid, rules);
    Pathfinder finder(grid, rules);
    Query query = random_query(random, plain, kAnyOptions & ~kSmooth);
    const auto [start, goal] = random_headings(random, plain);
    query.algorithm = Algorithm::automatic;
    query.start_heading = start;
    query.goal_heading = goal;
    // Ends and stops that are one cell call for loops.
    if (random.chance(0.2)) query.goals[0] = query.starts[0];
    if (random.chance(0.2)) query.via.push_back(query.goals[0]);
    const Reference reference = reference_for(grid, rules, query);
    const Route route = finder.route(query);
    verify_route(reference, query, route);
    EXPECT_EQ(finder.first_blocked(route, query.blocked), std::nullopt);

    FieldQuery field{query.goals, query.max_cost, query.blocked, true, query.step_rule};
    field.start_heading = start;
    field.goal_heading = goal;
    for (const bool backward : {false, true}) {
      verify_field(reference, field, backward, field_of(finder, field, backward));
    }
  });
}

TEST(Turns, ACorridorHoldsEachCellAtTheCostOfARouteByWayOfIt) {
  for_each_seed(400, [](Random& random) {
    const auto [grid, rules] = random_world(random, kTurns | kShapes | kOrNoShape | kSmall);
    const Reference plain(grid, rules);
    Query query = random_query(random, plain, random.chance(0.7) ? kHeadings : 0);
    query.algorithm = Algorithm::automatic;
    if (random.chance(0.3)) query.via = random.some(plain.standing_cells(), 2);
    if (random.chance(0.1)) query.via.push_back(query.goals[0]);
    const Slack slack = random.pick<Slack>({{}, {}, {2.5}, {kInfinity}});
    const Corridor corridor = Pathfinder(grid, rules).corridor(query, slack);
    const Reference reference = reference_for(grid, rules, query);
    verify_route(reference, query, corridor.route);
    if (!corridor) return;
    for (const Cell cell : random.some(plain.standing_cells(), 12)) {
      double least = cheapest_by_way_of(reference, query, cell);
      if (least > corridor.limit * (1 + 1e-9)) least = kInfinity;
      ASSERT_PRED2(same_cost, corridor.costs.cost(cell), least) << "at " << cell;
    }
  });
}

TEST(Turns, ALegToAViaEndsOnceEveryStateHasArrived) {
  const Query query{.starts = {{0, 0}}, .goals = {{30, 2}}, .via = {{12, 0}}};
  for (const Rules& rules : {Rules{.max_turn = 45}, Rules{.min_run = 2, .max_run = 4}}) {
    const Route route = Pathfinder(Grid(500, 500), rules).route(query);
    EXPECT_EQ(route.status, Status::found);
    EXPECT_LT(route.expanded, 20000U);
  }
}

TEST(Turns, APathIsBlockedWhereItBreaksThem) {
  Pathfinder finder(Grid(6, 6), {.max_turn = 45, .min_run = 2, .max_run = 3});
  const auto first_blocked = [&](std::vector<Cell> path) { return finder.first_blocked(path); };
  EXPECT_EQ(first_blocked({{0, 0}, {1, 0}, {2, 1}, {3, 2}, {3, 3}}), std::nullopt);
  EXPECT_EQ(first_blocked({{0, 0}, {1, 0}, {1, 1}}), 2U);
  EXPECT_EQ(first_blocked({{0, 0}, {1, 0}, {2, 1}, {3, 1}}), 3U);
  EXPECT_EQ(first_blocked({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}), 4U);
  EXPECT_EQ(first_blocked({{0, 0}, {2, 0}}), 1U);
}

TEST(Turns, AHeadingIsThatOfAMove) {
  Pathfinder knights(Grid(5, 5), {.moves = 16});
  for (const double typed : {26.57, 26.6, 26.565 - 360, 26.565 + 720}) {
    EXPECT_EQ(knights.route(facing({0, 4}, {}, {2, 3}, typed)).steps(), 1U) << typed;
  }
  EXPECT_EQ(knights.route(facing({0, 4}, 27, {2, 3}, {})).status, Status::invalid_query);
  Pathfinder rook(Grid(5, 5), {.moves = 4});
  const std::string reason =
      "`goal_heading` is 45, but must be the direction of a move: 0, 90, 180 or 270";
  EXPECT_EQ(rook.refusal(facing({0, 0}, {}, {1, 1}, 45)), reason);
  EXPECT_EQ(rook.field_refusal({.places = {{0, 0}}, .goal_heading = 45}), reason);
  EXPECT_EQ(rook.matrix_refusal({.goal_heading = 45}), reason);
  EXPECT_THAT(rook.refusal(facing({0, 0}, std::nan(""), {1, 1}, {})),
              Optional(HasSubstr("finite")));
}

TEST(Turns, AreRefusedByNameWhereTheyCannotBeKept) {
  const Grid grid(5, 5);
  for (const auto& [rules, name] : {std::pair{Rules{.angle_cost = 1}, "`angle_cost`"},
                                    {Rules{.max_turn = 90}, "`max_turn`"},
                                    {Rules{.min_run = 2}, "`min_run`"},
                                    {Rules{.max_run = 9}, "`max_run`"}}) {
    const Pathfinder finder(grid, rules);
    Rules legs = rules;
    legs.moves = kAnyAngle;
    EXPECT_THAT(Pathfinder::refusal(grid, legs), Optional(HasSubstr(name)));
    EXPECT_THAT(Index::refusal(grid, rules), Optional(HasSubstr(name)));
    EXPECT_THAT(LiveField::refusal(finder, {{{0, 0}}}), Optional(HasSubstr(name)));
    EXPECT_THAT(finder.refusal({{{0, 0}}, {{4, 4}}, Algorithm::jps}), Optional(HasSubstr(name)));
    EXPECT_EQ(finder.refusal({.starts = {{0, 0}}, .goals = {{4, 4}}, .smooth = true}).has_value(),
              rules.angle_cost == 0);
  }
  EXPECT_THAT(Pathfinder(grid, {.moves = kAnyAngle}).refusal(facing({0, 0}, 0, {4, 4}, {})),
              Optional(HasSubstr("`start_heading`")));
  EXPECT_THAT(LiveField::refusal(Pathfinder(grid), {.places = {{0, 0}}, .goal_heading = 0}),
              Optional(HasSubstr("`goal_heading`")));
  EXPECT_THAT(Pathfinder::refusal(grid, {.min_run = 4, .max_run = 3}),
              Optional(HasSubstr("no more than `max_run`")));
}

TEST(Turns, CountOnlyRunsThatTheMapHasRoomFor) {
  for (const Wrap wrap : {Wrap::none, Wrap::xy}) {
    const Grid grid({.width = 50, .height = 50, .wrap = wrap});
    EXPECT_EQ(Pathfinder(grid, {.min_run = 2, .max_run = 1000000}).route({0, 0}, {20, 0}).cost, 20);
  }
  EXPECT_EQ(Pathfinder(Grid(20, 20), {.min_run = 1000000}).route({0, 0}, {19, 0}).status,
            Status::unreachable);
  EXPECT_THAT(Pathfinder::refusal(Grid(2000, 2000), {.max_run = 1000}),
              Optional(testing::AllOf(HasSubstr("`max_run`"), HasSubstr("at most 14"))));
}

}  // namespace
}  // namespace wayfield::test
