#include <gmock/gmock.h>

#include <gtest/gtest.h>
#include <atomic>

#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

TEST(Statuses, SayWhyThereIsNoRoute) {
  Pathfinder finder(grid_of({"..#..", "..#.."}));
  EXPECT_EQ(finder.route({2, 0}, {0, 0}).status, Status::start_blocked);
  EXPECT_EQ(finder.route({0, 0}, {2, 1}).status, Status::goal_blocked);
  EXPECT_EQ(finder.route({0, 0}, {5, 0}).status, Status::out_of_bounds);
  EXPECT_EQ(finder.route({0, -1}, {0, 0}).status, Status::out_of_bounds);
  EXPECT_EQ(finder.route({{}, {{0, 0}}}).status, Status::invalid_query);
  EXPECT_EQ(finder.route({{{0, 0}}, {{1, 0}}, Algorithm::astar, std::nan("")}).status,
            Status::invalid_query);
  EXPECT_EQ(finder.route({{{2, 0}, {0, 0}}, {{2, 1}, {1, 0}}}).cost, 1);
  EXPECT_EQ(finder.route({1, 1}, {1, 1}).path, (std::vector<Cell>{{1, 1}}));
  EXPECT_EQ(finder.field_to({2, 0}).status(), Status::goal_blocked);
  EXPECT_EQ(finder.field_from({2, 0}).status(), Status::start_blocked);
  EXPECT_EQ(finder.field_from({9, 0}).status(), Status::out_of_bounds);
  EXPECT_THAT(finder.field_refusal({{{9, 0}}}), Optional(HasSubstr("9,0 in `places` is outside")));
}

TEST(Statuses, AnotherRegionIsUnreachableWithoutASearch) {
  Pathfinder finder(grid_of({"..#..", "..#.."}));
  Query query{{{0, 0}}, {{4, 1}}, Algorithm::astar};
  EXPECT_EQ(finder.route(query).status, Status::unreachable);
  EXPECT_EQ(finder.route(query).expanded, 0U);
  query.shortcuts = false;
  EXPECT_EQ(finder.route(query).status, Status::unreachable);
  EXPECT_EQ(finder.route(query).expanded, 4U);
}

TEST(Statuses, AnAlgorithmThatCannotBeExactIsRefusedWithTheReason) {
  Query query{{{0, 0}}, {{1, 1}}, Algorithm::bfs};
  Pathfinder weighted(grid_of({"17", "21"}), {.moves = 4});
  EXPECT_EQ(weighted.route(query).status, Status::unsupported);
  EXPECT_THAT(weighted.refusal(query), Optional(HasSubstr("cells differ in cost")));
  EXPECT_THAT(Pathfinder(Grid(2, 2)).refusal(query), Optional(HasSubstr("differ in length")));
  EXPECT_EQ(Pathfinder(Grid(2, 2), {.diagonal_cost = 1}).route(query).cost, 1);
  query.algorithm = Algorithm::jps;
  EXPECT_THAT(weighted.refusal(query), Optional(HasSubstr("jps is exact only on walls")));
  EXPECT_EQ(Pathfinder(Grid(2, 2)).refusal(query), std::nullopt);
}

TEST(Statuses, BadRulesAreRefusedByName) {
  const Grid grid(2, 2);
  const auto refusal = [&](const Rules& rules) { return Pathfinder::refusal(grid, rules); };
  EXPECT_THAT(refusal({.moves = 6}), Optional(HasSubstr("`moves` is 6")));
  EXPECT_THAT(refusal({.diagonal_cost = 2.5}), Optional(HasSubstr("from 1 to 2")));
  EXPECT_THAT(refusal({.moves = 4, .diagonal_cost = 1}), Optional(HasSubstr("needs 8")));
  EXPECT_THAT(refusal({.class_costs = {1, -2}}), Optional(HasSubstr("negative cost")));
  EXPECT_THAT(refusal({.max_climb = -1}), Optional(HasSubstr("`max_climb`")));
  EXPECT_THAT(refusal({.agent_size = 0}), Optional(HasSubstr("`agent_size`")));
  EXPECT_THAT(refusal({.turn_cost = kInfinity}), Optional(HasSubstr("at most 1e50")));
  EXPECT_THROW(Pathfinder(grid, {.moves = 6}), Error);
}

TEST(Statuses, AMatrixTakesALimitAndBlockedCells) {
  // Few places are answered by routes, and more by fields.
  for (const std::size_t copies : {1U, 5U}) {
    Pathfinder finder(grid_of({"1111", "1211"}), {.moves = 4});
    const MatrixQuery query{std::vector<Cell>(copies, {0, 0}), {{2, 0}, {3, 0}}, 5, {{1, 0}}};
    const Matrix matrix = finder.matrix(query);
    EXPECT_EQ(matrix.cost(copies - 1, 0), 5);
    EXPECT_EQ(matrix.cost(copies - 1, 1), kInfinity);
    EXPECT_EQ(finder.matrix({.goals = {{4, 0}}}).status, Status::out_of_bounds);
    EXPECT_THAT(finder.matrix_refusal({.max_cost = -1}), Optional(HasSubstr("`max_cost`")));
  }
}

TEST(Statuses, ACallbackMayAskItsOwnPathfinderOnAnyThread) {
  Pathfinder finder(Grid(400, 400), {.moves = 4});
  const Query far{{{0, 0}}, {{399, 399}}, Algorithm::dijkstra};
  std::atomic<int> asked = 0;
  const auto ask = [&] {
    EXPECT_EQ(finder.route({{{9, 9}}, {{5, 5}}, Algorithm::dijkstra}).cost, 8);
    EXPECT_FALSE(finder.line_of_sight({0, 0}, {2, 0}, std::vector<Cell>{{1, 0}}));
    return ++asked > 0;
  };
  const Work asking{.progress = [&](double) { return ask(); }};
  EXPECT_EQ(finder.route(far, asking).path, Pathfinder(finder).route(far).path);
  EXPECT_EQ(finder.field_from({.places = {{0, 0}}}, asking).cost({399, 399}), 798);
  EXPECT_GE(asked, 2);
  const auto each = [&](std::size_t, Route& route) { EXPECT_TRUE(route.cost == 798 && ask()); };
  EXPECT_EQ(finder.for_each_route(std::vector(4, far), each, {.threads = 2}), Status::found);
}

TEST(Statuses, AnEditFromAProgressReportEndsTheSearchAsStale) {
  Grid grid(400, 400);
  Pathfinder finder(grid, {.moves = 4});
  const Work editing{.progress = [&](double) {
    grid.set_blocked(Cell{5, 5}, !grid.blocked({5, 5}));
    return true;
  }};
  EXPECT_EQ(finder.route({{{0, 0}}, {{399, 399}}, Algorithm::dijkstra}, editing).status,
            Status::stale);
  EXPECT_EQ(finder.field_from({.places = {{0, 0}}}, editing).status(), Status::stale);
}

TEST(Statuses, AutoPicksJumpsOnWallsAndAStarOnCosts) {
  const Grid walls = grid_of({"......", "......", "..#...", "......", "......"});
  EXPECT_EQ(Pathfinder(walls).route({0, 2}, {5, 2}).algorithm, Algorithm::jps);
  EXPECT_EQ(Pathfinder(walls, {.agent_size = 2}).route({0, 2}, {4, 2}).algorithm, Algorithm::jps);
  EXPECT_EQ(Pathfinder(grid_of({"17", "21"})).route({0, 0}, {1, 1}).algorithm, Algorithm::astar);
}

}  // namespace
}  // namespace wayfield::test
