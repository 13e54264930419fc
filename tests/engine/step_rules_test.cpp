// A rule of the user's own. The random queries hold its answers to the reference.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

StepRule flat_price(double price, double least_cost) {
  return {[price](const Step&) { return price; }, least_cost};
}

TEST(StepRules, PriceAndBarStepsForOneCall) {
  const Grid grid(5, 2);
  Pathfinder finder(Index(grid, {.moves = 4}));
  const auto toll = [](const Step& step) {
    return step.to == Cell{2, 0} ? kInfinity : 2 * step.cost;
  };
  EXPECT_EQ(finder.route({.starts = {{0, 0}}, .goals = {{4, 0}}, .step_rule = {toll, 2}}).cost, 12);
  EXPECT_EQ(finder.route({.starts = {{0, 0}}, .goals = {{2, 0}}, .step_rule = {toll, 2}}).status,
            Status::unreachable);
  EXPECT_EQ(finder.route({0, 0}, {4, 0}).cost, 4);
}

TEST(StepRules, HearOfEachStepInTheDirectionOfTravel) {
  Grid grid({.width = 4,
             .height = 1,
             .walls = {0, 0, 1, 0},
             .costs = std::vector{1.0, 7.0, 1.0, 1.0},
             .cell_sizes = {{10, 10}}});
  grid.add_link({{3, 0}, {1, 0}, 3});
  const auto price = [](const Step& step) {
    EXPECT_EQ(step.link,
              step.from.x + step.to.x == 4 ? std::optional<std::size_t>(0) : std::nullopt);
    EXPECT_EQ(step.length, step.link ? 0 : 10);
    return step.to.x > step.from.x ? step.cost + 1 : kInfinity;
  };
  Pathfinder finder(grid);
  EXPECT_EQ(finder.field_from({.places = {{0, 0}}, .step_rule = {price}}).cost({3, 0}), 75);
  EXPECT_EQ(finder.field_to({.places = {{3, 0}}, .step_rule = {price}}).cost({0, 0}), 75);
}

TEST(StepRules, KnowWhichWayAStepGoesOnAnyShape) {
  const StepRule only_east{[](const Step& step) { return step.way.x > 0 ? step.cost : kInfinity; }};
  const auto cost = [&](const Grid& grid, const Rules& rules, Cell goal) {
    return Pathfinder(grid, rules)
        .field_to({.places = {goal}, .step_rule = only_east})
        .cost({1, 0});
  };
  const Grid ring({.width = 10, .height = 1, .wrap = Wrap::x});
  EXPECT_EQ(cost(ring, {}, {0, 0}), 9);
  EXPECT_EQ(cost(ring, {.moves = 0, .leaps = {{7, 0}}}, {8, 0}), 7);
  EXPECT_EQ(cost(Grid({.width = 2, .height = 2, .hex = Hex::odd_r}), {}, {1, 1}), 1);
}

TEST(StepRules, WithAHigherLeastCostAreSearchedSooner) {
  Pathfinder finder(Grid(60, 60), {.moves = 4});
  const auto expanded = [&](double least_cost) {
    const Route route = finder.route(
        {.starts = {{10, 30}}, .goals = {{50, 30}}, .step_rule = flat_price(3, least_cost)});
    EXPECT_EQ(route.cost, 120);
    return route.expanded;
  };
  EXPECT_LT(expanded(3) * 10, expanded(0));
}

TEST(StepRules, ThatBreakTheirPromiseEndEveryKindOfCallAsInvalid) {
  for (const Rules& rules : {Rules{}, Rules{.turn_cost = 1}}) {
    Pathfinder finder(Grid(70, 70), rules);
    const std::vector<Cell> here{{0, 0}};
    const std::vector<Cell> there{{69, 9}};
    for (const StepRule& rule : {flat_price(0.9, 1), flat_price(-1, 0), flat_price(1e300, 0),
                                 flat_price(std::nan(""), 0)}) {
      const Query query{.starts = here, .goals = there, .closest = true, .step_rule = rule};
      const Route route = finder.route(query);
      EXPECT_EQ(route.status, Status::invalid_query);
      EXPECT_TRUE(route.path.empty());
      EXPECT_EQ(finder.routes(std::vector(3, query), {.threads = 2})[2].status,
                Status::invalid_query);
      Search search(finder, query);
      EXPECT_TRUE(search.advance(1'000'000));
      EXPECT_EQ(search.route().status, Status::invalid_query);
      EXPECT_EQ(finder.field_from({.places = here, .step_rule = rule}).status(),
                Status::invalid_query);
      EXPECT_EQ(finder.field_to({.places = here, .step_rule = rule}).status(),
                Status::invalid_query);
      for (const std::size_t copies : {1U, 9U}) {
        const MatrixQuery table{
            .starts = std::vector(copies, here[0]), .goals = there, .step_rule = rule};
        EXPECT_EQ(finder.matrix(table, {.threads = 2}).status, Status::invalid_query);
      }
      EXPECT_EQ(finder.route({0, 0}, {9, 0}).cost, 9);
      EXPECT_EQ(
          finder.route({.starts = here, .goals = {{1, 0}}, .step_rule = flat_price(2, 1)}).cost, 2);
    }
  }
}

TEST(StepRules, AreRefusedByNameWhereNoAnswerWouldBeExact) {
  Pathfinder finder(Grid(4, 4), {.moves = 4});
  Query query{{{0, 0}}, {{3, 3}}};
  for (const double least_cost : {-1.0, std::nan(""), kInfinity}) {
    query.step_rule = flat_price(1, least_cost);
    EXPECT_EQ(finder.route(query).status, Status::invalid_query);
    EXPECT_THAT(finder.refusal(query), Optional(HasSubstr("least_cost")));
    EXPECT_THAT(finder.field_refusal({.places = {{0, 0}}, .step_rule = query.step_rule}),
                Optional(HasSubstr("least_cost")));
    EXPECT_THAT(finder.matrix_refusal({.step_rule = query.step_rule}),
                Optional(HasSubstr("least_cost")));
  }
  query.step_rule = flat_price(1, 1);
  for (const Algorithm algorithm : {Algorithm::bfs, Algorithm::jps, Algorithm::automatic}) {
    query.algorithm = algorithm;
    query.smooth = algorithm == Algorithm::automatic;
    EXPECT_EQ(finder.route(query).status, Status::unsupported) << name(algorithm);
    EXPECT_THAT(finder.refusal(query), Optional(HasSubstr("rule")));
  }
}

}  // namespace
}  // namespace wayfield::test
