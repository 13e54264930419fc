#include "wayfield/measures.hpp"

#include <cmath>
#include <numbers>

#include "io/maps.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::testing {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using Heights = std::vector<double>;

Route along(std::vector<Cell> path, std::vector<LinkTaken> links = {}) {
  return {.status = Status::found, .cost = 1, .path = std::move(path), .links = std::move(links)};
}

TEST(Measures, OfAPlainRouteAreItsCost) {
  for (const Hex hex : {Hex::none, Hex::odd_r, Hex::even_r, Hex::odd_q, Hex::even_q}) {
    for (const Wrap wrap : {Wrap::none, Wrap::xy}) {
      const Grid grid({.width = 8, .height = 6, .cell_sizes = {{2, 2}}, .hex = hex, .wrap = wrap});
      const Rules rules{.leaps = {{5, 0}}};
      Pathfinder finder(grid, rules);
      for (int goal = 0; goal < 48; ++goal) {
        const Route route = finder.route({1, 1}, {goal % 8, goal / 8});
        EXPECT_NEAR(measure(route, {grid, rules}).length, route.cost, 1e-9) << goal;
      }
    }
  }
}

TEST(Measures, LeaveOutLinksAndWhatALeapPassesOver) {
  const Grid grid({.width = 6, .height = 1, .heights = Heights{0, 90, 3, 50, 50, 48}});
  const Rules rules{.z_scale = 2, .leaps = {{2, 0, 7}}};
  Route route = along({{0, 0}, {2, 0}, {4, 0}, {5, 0}}, {{1, 0}});
  EXPECT_THAT(measure(route, {grid, rules}), FieldsAre(3, 6, 4, std::nullopt, 0));
  route.waypoints = route.path;
  EXPECT_THAT(measure(route, {grid, rules}), FieldsAre(3, 6, 4, std::nullopt, 0));
  // This leg has a leap's ends, but was walked.
  route = along({{0, 0}, {1, 0}, {2, 0}});
  route.waypoints = {{0, 0}, {2, 0}};
  EXPECT_THAT(measure(route, {grid, rules}), FieldsAre(2, 180, 174, std::nullopt, 0));
  EXPECT_THAT(measure({}, {grid, rules}), FieldsAre(0, 0, 0, std::nullopt, 0));
}

TEST(Measures, FollowAStraightLegBetweenHexagons) {
  const Grid grid(
      {.width = 2, .height = 3, .heights = Heights{0, 0, 4, 8, 0, 1}, .hex = Hex::odd_r});
  Route route = along({{1, 0}, {1, 1}, {1, 2}});
  route.waypoints = {{1, 0}, {1, 2}};
  EXPECT_THAT(measure(route, {grid, {}}), FieldsAre(DoubleEq(std::sqrt(3)), 6, 5, std::nullopt, 0));
  EXPECT_DOUBLE_EQ(area_of(Pathfinder(grid).field_from({0, 0}), grid), 3 * std::sqrt(3));
}

TEST(Measures, HaveNoUnitWhereTheCostIsNoDistance) {
  Grid grid(3, 1);
  const Frame metres{.unit = "m"};
  EXPECT_EQ(cost_unit({grid, {.leaps = {{2, 0}}}, &metres}), "m");
  EXPECT_EQ(cost_unit({grid, {.leaps = {{2, 0, 1}}}, &metres}), "");
  const std::size_t link = grid.add_link({{0, 0}, {2, 0}, 1});
  EXPECT_EQ(cost_unit({grid, {}, &metres}), "");
  EXPECT_EQ(cost_unit({grid, {.walk = Walk::tobler}, &metres}), "s");
  grid.remove_link(link);
  EXPECT_EQ(cost_unit({grid, {}, &metres}), "m");
}

TEST(Tracks, EndAtLinksAndAtWrappedEdges) {
  const Grid grid({.width = 4, .height = 4, .wrap = Wrap::xy});
  EXPECT_THAT(
      tracks_of(along({{0, 1}, {3, 2}, {1, 1}}, {{1, 0}}), {grid, {}}),
      ElementsAre(Track{{0, 1}, {-0.5, 1.5}}, Track{{3.5, 1.5}, {3, 2}}, Track{{1, 1}, {1, 1}}));
  EXPECT_THAT(tracks_of(along({{3, 3}, {0, 0}}), {grid, {}}),
              ElementsAre(Track{{3, 3}, {3.5, 3.5}}, Track{{-0.5, -0.5}, {0, 0}}));
  EXPECT_THAT(tracks_of({}, {grid, {}}), ElementsAre());
}

TEST(RoutePoses, FaceAcrossASeamAndNotAlongALink) {
  const Grid grid({.width = 4, .height = 4, .hex = Hex::odd_r, .wrap = Wrap::x});
  const double pitch = std::sqrt(3) / 2;
  const double pi = std::numbers::pi;
  const auto pose = [](double x, double y, double yaw) {
    return FieldsAre(::testing::DoubleNear(x, 1e-12), ::testing::DoubleNear(y, 1e-12),
                     DoubleEq(yaw), false, 0);
  };
  EXPECT_THAT(poses(along({{0, 0}, {3, 0}, {3, 1}, {1, 2}}, {{2, 0}}), {grid, {}}),
              ElementsAre(pose(0, 0, pi), pose(3, 0, pi / 3), pose(3.5, pitch, pi / 3),
                          pose(1, 2 * pitch, pi / 3)));
}

}  // namespace
}  // namespace wayfield::testing
