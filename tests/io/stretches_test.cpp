// Measures, tracks, poses and drawn lines of routes at any angle.

#include <cmath>
#include <numbers>
#include <random>

#include "io/maps.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::testing {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;

Route through(std::vector<Point> points) {
  return {.status = Status::found, .cost = 1, .path = {{0, 0}}, .points = std::move(points)};
}

TEST(Stretches, AreAsLongAsTheRouteCostsOnWalls) {
  const Rules rules{.moves = kAnyAngle};
  std::mt19937 random(17);
  const auto anywhere = [&] { return Cell{int(random() % 12), int(random() % 9)}; };
  int broken = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Layers layers{.width = 12, .height = 9, .cell_sizes = {{2, 3}}, .wrap = Wrap(trial % 4)};
    for (int row = 1; row < 9 && trial % 8 < 2; ++row)
      layers.cell_sizes.push_back({2 + row / 9.0, 3});
    Grid grid(std::move(layers));
    for (int wall = 0; wall < 20; ++wall) grid.set_blocked(anywhere(), true);
    grid.add_link({{1, 1}, {7, 5}, 0.5});
    const Route route = Pathfinder(grid, rules).route(anywhere(), anywhere());
    if (!route) continue;
    broken += int(!route.breaks.empty());
    EXPECT_NEAR(measure(route, {grid, rules}).length, route.cost - 0.5 * double(route.links.size()),
                1e-6 * route.cost)
        << trial;
    const std::vector<RouteLine> lines = lines_of({grid, rules}, route);
    EXPECT_EQ(std::ranges::count(lines, RouteLine::Kind::link, &RouteLine::kind) > 0,
              !route.links.empty());
    EXPECT_EQ(tracks_of(route, {grid, rules}).size(), route.breaks.size() + 1);
  }
  EXPECT_GT(broken, 20);
}

TEST(Stretches, ClimbOverTheSurfaceBetweenCentres) {
  const Grid saddle({.width = 2, .height = 2, .heights = std::vector<double>{0, 8, 8, 0}});
  const Rules rules{.moves = kAnyAngle, .z_scale = 2};
  EXPECT_THAT(measure(through({{0, 0}, {1, 1}}), {saddle, rules}),
              FieldsAre(DoubleEq(std::numbers::sqrt2), DoubleEq(8), DoubleEq(8), std::nullopt, 0));
  // Past the outermost centres the ground is level.
  EXPECT_THAT(measure(through({{1.5, 0}, {0.25, 0}}), {saddle, rules}),
              FieldsAre(DoubleEq(1.25), DoubleEq(0), DoubleEq(12), std::nullopt, 0));
  EXPECT_THAT(tracks_of(through({{0.25, 0}, {1, 0.5}}), {saddle, rules}),
              ElementsAre(ElementsAre(Vertex{0.25, 0, 4}, Vertex{1, 0.5, 8})));
}

TEST(Stretches, LieInTheMapsFrame) {
  const Grid grid(4, 4);
  const Rules rules{.moves = kAnyAngle};
  const Frame frame{.origin = {10, 20}, .column = {2, 0}, .row = {0, -2}};
  const Route route = through({{0, 0}, {1.5, 1.5}, {3, 1.5}});
  EXPECT_THAT(tracks_of(route, {grid, rules, &frame}),
              ElementsAre(ElementsAre(Vertex{11, 19}, Vertex{14, 16}, Vertex{17, 16})));
  EXPECT_THAT(poses(route, {grid, rules, &frame}),
              ElementsAre(FieldsAre(11, 19, DoubleEq(-std::numbers::pi / 4), false, 0),
                          FieldsAre(14, 16, 0, false, 0), FieldsAre(17, 16, 0, false, 0)));
}

TEST(Stretches, AreDrawnInPlaceOfTheCells) {
  const Grid grid(9, 3);
  const Rules rules{.moves = kAnyAngle};
  const Route route = Pathfinder(grid, rules).route({0, 0}, {8, 2});
  const Picture picture = picture_of({grid, rules}, {.route = &route}, {.size = 900, .bare = true});
  const auto is_route = [&](int x, int y) {
    const std::uint8_t* pixel = &picture.pixels[3 * std::size_t(y * picture.width + x)];
    return std::uint32_t(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == kRouteColour;
  };
  EXPECT_TRUE(is_route(150, 75));
  EXPECT_FALSE(is_route(150, 50));
}

TEST(Stretches, MustLieOnTheMap) {
  const Grid grid(2, 2);
  const Rules rules;
  for (const double x : {1.75, std::nan("")}) {
    EXPECT_THAT(([&] { (void)measure(through({{0, 0}, {x, 0}}), {grid, rules}); }),
                ::testing::ThrowsMessage<Error>(HasSubstr("outside this map of 2 x 2")));
  }
}

}  // namespace
}  // namespace wayfield::testing
