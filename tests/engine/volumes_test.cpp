// What only a volume has. The tests of routes, fields and the rest take in volumes too.

#include <gtest/gtest.h>

#include <cmath>

#include "base/access.hpp"
#include "engine/random_query.hpp"
#include "engine/verify.hpp"
#include "lattice/voxel_metric.hpp"
#include "model/model.hpp"

namespace wayfield::test {
namespace {

TEST(Volumes, TheEstimateIsExactInEmptySpace) {
  for_each_seed(12, [](Random& random) {
    const auto side = [&] { return random.pick({1.0, 1.0, 0.3, 2.0, 7.0}); };
    const Grid grid({.width = 7,
                     .height = 6,
                     .cell_sizes = {{side(), side()}},
                     .depth = 7,
                     .cell_depth = side()});
    const Rules rules{.moves = random.pick({6, 18, 18, 26}), .climb_cost = random.pick({0.0, 2.0})};
    const detail::VoxelMetric metric({*detail::Access::inside(grid), rules}, 1,
                                     rules.climb_cost * grid.cell_depth());
    const Reference reference(grid, rules);
    const Cell start = grid.cell({0, 5, random.pick({0, 3, 6})});
    const auto costs = reference.field({&start, 1});
    for (const Cell cell : reference.cells()) {
      ASSERT_PRED2(same_cost, metric(reference.geometry().between(start, cell)),
                   costs[reference.index(cell)])
          << cell;
    }
  });
}

TEST(Volumes, RegionsJoinJustTheCellsThatRoutesDo) {
  for_each_seed(60, [](Random& random) {
    const auto [grid, rules] = random_world(random, kVolume);
    const Reference reference(grid, rules);
    detail::Model model(detail::Access::inside(grid), rules);
    const detail::VolumeRegions& regions = *model.volume_regions(true);
    const Cell start = random.pick(reference.standing_cells());
    const auto costs = reference.field({&start, 1});
    for (const Cell cell : reference.standing_cells()) {
      ASSERT_EQ(regions.at(cell) == regions.at(start), costs[reference.index(cell)] < kInfinity)
          << cell;
    }
  });
}

TEST(Volumes, AWideBallFitsWhereGeometrySaysAfterEdits) {
  for_each_seed(6, [](Random& random) {
    Grid grid(
        {.width = 140, .height = 4, .cell_sizes = {{random.pick({0.03, 0.2}), 1}}, .depth = 4});
    const Rules rules{.moves = 26, .radius = random.pick({0.9, 1.5, 2.2})};
    const Pathfinder finder(grid, rules);
    for (int round = 0; round < 4; ++round) {
      const auto [x, y, z] = grid.voxel(random.cell(grid));
      grid.set_blocked({x, y, z, random.pick({1, 9}), random.pick({1, 3}), random.pick({1, 3})},
                       round != 2);
      const Reference reference(grid, rules);
      for (const Cell cell : reference.cells()) {
        ASSERT_EQ(finder.can_stand(cell), reference.stands(cell)) << cell;
      }
    }
  });
}

/// A shell of walls about 60,60,60, with a room of that side in it.
Grid volume_with_a_room(int side) {
  Grid grid(120, 120, 120);
  const int first = 60 - side / 2;
  grid.set_blocked({first - 1, first - 1, first - 1, side + 2, side + 2, side + 2}, true);
  grid.set_blocked({first, first, first, side, side, side}, false);
  return grid;
}

TEST(Volumes, AGoalThatIsSealedInFloodsNothing) {
  Grid grid = volume_with_a_room(41);
  const Cell inside = grid.cell({60, 60, 60});
  const Cell outside = grid.cell({60, 60, 30});
  for (const Rules& rules : {Rules{.moves = 26}, {.moves = 6, .radius = 1, .climb_cost = 2}}) {
    for (const Query& query :
         {Query{{outside}, {inside}},
          {{inside}, {outside, {}}, Algorithm::astar},
          {.starts = {outside}, .goals = {inside}, .step_rule = {&Step::cost}}}) {
      // An edit outdates the regions, so that the search must decide to find them again.
      grid.set_blocked({60, 60, 81}, false);
      Pathfinder finder(grid, rules);
      grid.set_blocked({60, 60, 81}, true);
      const Route route = finder.route(query);
      EXPECT_EQ(route.status, Status::unreachable);
      EXPECT_LT(route.expanded, 5000U);
      EXPECT_EQ(finder.route(query).expanded, 0U);
    }
  }
  const Route near = Pathfinder(grid, {.moves = 26})
                         .route({.starts = {outside}, .goals = {inside}, .closest = true});
  EXPECT_EQ(near.path.back(), grid.cell({60, 60, 38}));
  EXPECT_LT(near.expanded, 5000U);
}

TEST(Volumes, AGoalThatBlockedCellsSealInFloodsNothing) {
  Grid grid = volume_with_a_room(3);
  grid.set_blocked({60, 60, 62}, false);
  const Route route = Pathfinder(grid, {.moves = 26})
                          .route({.starts = {{}},
                                  .goals = grid.cells({{60, 60, 60}}),
                                  .blocked = grid.cells({{60, 60, 62}})});
  EXPECT_EQ(route.status, Status::unreachable);
  EXPECT_LT(route.expanded, 5000U);
}

TEST(Volumes, AGoalThatFencesSealInFloodsNothing) {
  Grid grid = volume_with_a_room(3);
  grid.set_blocked({62, 60, 60}, false);
  grid.add_fence({grid.cell({62, 60, 60}), grid.cell({61, 60, 60})});
  const Route route = Pathfinder(grid, {.moves = 26}).route({0, 0, 0}, {60, 60, 60});
  EXPECT_EQ(route.status, Status::unreachable);
  EXPECT_LT(route.expanded, 5000U);
}

TEST(Volumes, AGoalAboveAnAgentThatCannotClimbFloodsNothing) {
  Pathfinder glider(Grid(20, 20, 20), {.moves = 26, .max_uphill = 20});
  const Route up = glider.route(Voxel{0, 0, 9}, Voxel{19, 19, 10});
  EXPECT_EQ(up.status, Status::unreachable);
  EXPECT_EQ(up.expanded, 0U);
  EXPECT_EQ(glider.route(Voxel{0, 0, 10}, Voxel{0, 0, 9}).cost, 1);
}

TEST(Volumes, AGoalOfManyCellsFloodsNothing) {
  const Grid grid(120, 120, 120);
  const Route route = Pathfinder(grid, {.moves = 26})
                          .route({.starts = {{}},
                                  .goals = grid.cells({{50, 80, 100}}),
                                  .within = 11,
                                  .step_rule = {&Step::cost, 1}});
  EXPECT_EQ(route.status, Status::found);
  EXPECT_LT(route.expanded, 5000U);
}

TEST(Volumes, ARangeToVisitMayBeEnteredFromAbove) {
  const Grid grid(5, 5, 6);
  const Route route =
      Pathfinder(grid, {.moves = 26})
          .route(
              {.starts = grid.cells({{2, 2, 5}}), .within = 1.8, .visit = grid.cells({{2, 2, 1}})});
  EXPECT_EQ(route.cost, 3);
}

TEST(Volumes, AStepTellsItsRise) {
  const Grid volume({.width = 1, .height = 1, .depth = 3, .cell_depth = 2.5});
  const Grid hill({.width = 1, .height = 3, .heights = std::vector{0.0, 1.0, 5.0}});
  const StepRule by_rise{
      [](const Step& step) { return step.rise > 0 ? step.rise : -step.rise / 5; }};
  for (const Grid* grid : {&volume, &hill}) {
    Pathfinder finder(*grid, {.moves = grid == &volume ? 6 : 4});
    EXPECT_EQ(finder.route({.starts = {{0, 0}}, .goals = {{0, 2}}, .step_rule = by_rise}).cost, 5);
    EXPECT_EQ(finder.route({.starts = {{0, 2}}, .goals = {{0, 0}}, .step_rule = by_rise}).cost, 1);
  }
}

TEST(Volumes, HaveNeighboursAndDistancesInThreeDimensions) {
  const Grid grid({.width = 3, .height = 2, .cell_sizes = {{1, 2}}, .depth = 3, .cell_depth = 2});
  EXPECT_EQ(grid.voxels(grid.neighbours(grid.cell({0, 1, 1}))),
            (std::vector<Voxel>{{1, 1, 1}, {0, 0, 1}, {0, 1, 2}, {0, 1, 0}}));
  EXPECT_EQ(grid.offset({0, 1, 1}, {1, 0, 2}), Voxel(1, -1, 1));
  EXPECT_DOUBLE_EQ(grid.distance({0, 1, 1}, {1, 0, 2}), 3);
  EXPECT_DOUBLE_EQ(grid.distance(grid.cell({0, 1, 1}), grid.cell({1, 0, 2})), 3);
}

TEST(Volumes, LeaveEmptyBracesToMeanACell) {
  const Grid grid(3, 1);
  const Field field = Pathfinder(grid).field_to({2, 0});
  EXPECT_TRUE(grid.contains({}));
  EXPECT_EQ(field.cost({}), 2);
  EXPECT_EQ(field.route({}).cost, 2);
}

void expect_mention(const std::optional<std::string>& reason, std::string_view words) {
  EXPECT_NE(reason.value_or("").find(words), std::string::npos)
      << words << " in " << reason.value_or("");
}

TEST(Volumes, RefuseByNameWhatHasNoMeaningInFlight) {
  Grid grid(4, 3, 2);
  const auto flying = [&](Rules rules) {
    rules.moves = 26;
    return Pathfinder::refusal(grid, rules);
  };
  expect_mention(flying({.diagonal_cost = 1}), "`diagonal_cost`");
  expect_mention(flying({.walk = Walk::tobler}), "`walk`");
  expect_mention(flying({.z_scale = 2}), "`z_scale`");
  expect_mention(flying({.agent_size = 2}), "`agent_size`");
  expect_mention(flying({.turn_radius = 2}), "`turn_radius`");
  expect_mention(Index::refusal(grid, {.moves = 6}), "an index");
  expect_mention(Pathfinder::refusal(Grid(4, 3), {.moves = 18}), "needs a volume");
  expect_mention(grid.fence_refusal({grid.cell({1, 2, 0}), grid.cell({1, 0, 1})}),
                 "from 1,2,0 to 1,0,1");

  Pathfinder finder(grid, {.moves = 26});
  expect_mention(finder.refusal({{{}}, grid.cells({{0, 3, 0}})}), "from 0,0,0 to 3,2,1");
  expect_mention(finder.refusal({.starts = {{}}, .goals = {{}}, .start_heading = 0}),
                 "`start_heading`");
  EXPECT_THROW(std::ignore = finder.field_to(Cell{}).steer({1, 1}), Error);
  Search search(finder, {{{}}, grid.cells({{3, 2, 1}}), Algorithm::dijkstra});
  ASSERT_FALSE(search.advance(1));
  grid.set_height({1, 1}, 2);
  expect_mention(finder.refusal({{{}}, {{}}}), "`heights`");
  EXPECT_TRUE(search.advance(1000));
  EXPECT_EQ(search.route().status, Status::unsupported);
}

TEST(Volumes, RefuseToKeepAwayWhereThatWouldNotFit) {
  expect_mention(Pathfinder::refusal(Grid(1024, 1024, 257), {.moves = 26, .keep_away = {2, 1}}),
                 "up to 268435456 cells");
}

}  // namespace
}  // namespace wayfield::test
