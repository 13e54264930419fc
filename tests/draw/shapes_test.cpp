// The routes here are written out, so that the tests do not depend on how a search breaks ties.

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "draw/geometry.hpp"
#include "draw/pixels.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::testing {
namespace {

using namespace draw;
using ::testing::ElementsAre;
using ::testing::UnorderedElementsAreArray;

constexpr std::array kHexes = {Hex::odd_r, Hex::even_r, Hex::odd_q, Hex::even_q};

Picture bare(const Grid& grid, const Overlay& overlay = {}, const Rules& rules = {}) {
  return picture_of({grid, rules}, overlay, {.size = 400, .bare = true});
}

TEST(DrawnHexagons, HaveTheGridsNeighbours) {
  for (const Hex hex : kHexes) {
    const Grid grid({.width = 4, .height = 4, .hex = hex});
    for (const Cell cell : {Cell{1, 1}, {1, 2}, {2, 1}}) {
      std::vector<Cell> drawn(6);
      std::ranges::transform(sides_of(hex, cell), drawn.begin(),
                             [&](Cell side) { return Cell{cell.x + side.x, cell.y + side.y}; });
      EXPECT_THAT(drawn, UnorderedElementsAreArray(grid.neighbours(cell)));
    }
  }
}

TEST(DrawnHexagons, ReachTheirCornersAndNoFurtherThanTheirSides) {
  for (const Hex hex : kHexes) {
    for (const Cell wall : {Cell{1, 1}, {2, 2}}) {
      Grid grid({.width = 4, .height = 4, .hex = hex});
      grid.set_blocked(wall, true);
      const Picture picture = bare(grid);
      for (const Cell side : sides_of(hex, wall)) {
        const Point way = span_of(hex, wall, side);
        EXPECT_TRUE(alike(colour_at(picture, centre_of(hex, wall) + way * 0.46), kWall));
        EXPECT_TRUE(alike(colour_at(picture, centre_of(hex, wall) + way * 0.54), kFloor));
        EXPECT_TRUE(alike(colour_at(picture, centre_of(hex, wall) + turned(way) * 0.54), kWall));
      }
      EXPECT_TRUE(alike(colour_at(picture, picture.top_left), kPaper));
    }
  }
}

TEST(DrawnHexagons, KeepTheirPlacesAtEverySize) {
  for (const Hex hex : {Hex::odd_r, Hex::even_q}) {
    for (const int side : {3, 40, 150, 400, 1500}) {
      Grid grid({.width = side, .height = side, .hex = hex});
      grid.set_blocked({side / 3, side / 3, side / 3, side / 3}, true);
      const std::array expanded = {Cell{0, 0}, Cell{side - 1, side - 1}};
      const Picture picture = bare(grid, {.expanded = expanded});
      EXPECT_TRUE(alike(colour_at(picture, centre_of(hex, {side / 2, side / 2})), kWall)) << side;
      EXPECT_TRUE(alike(colour_at(picture, centre_of(hex, {side / 6, side / 2})), kFloor)) << side;
      const Point size = picture.bottom_right - picture.top_left;
      EXPECT_NEAR(picture.width / size.x / (picture.height / size.y), 1, 1e-9) << side;
    }
  }
}

TEST(DrawnFences, LieOnTheSharedSide) {
  for (const Hex hex : {Hex::none, Hex::odd_r, Hex::even_q}) {
    const std::vector<Cell> around = Grid({.width = 4, .height = 4, .hex = hex}).neighbours({1, 1});
    for (const Cell fenced : around) {
      const Picture picture =
          bare(Grid({.width = 4, .height = 4, .hex = hex, .fences = {{{1, 1}, fenced}}}));
      for (const Cell other : around) {
        const Point middle = (centre_of(hex, {1, 1}) + centre_of(hex, other)) * 0.5;
        EXPECT_EQ(alike(colour_at(picture, middle), kWall), other == fenced);
      }
    }
  }
}

TEST(DrawnFences, PointIntoTheCellThatMayBeEntered) {
  for (const int from : {0, 1}) {
    const Picture picture =
        bare(Grid({.width = 2, .height = 1, .fences = {{{from, 0}, {1 - from, 0}, true}}}));
    EXPECT_EQ(count_in(picture, kOneWay, {0.2, -0.3}, {0.42, 0.3}) > 0, from == 0);
    EXPECT_EQ(count_in(picture, kOneWay, {0.58, -0.3}, {0.8, 0.3}) > 0, from == 1);
  }
}

TEST(DrawnFences, ShowAtBothEdgesOfAWrappedGrid) {
  const Picture picture =
      bare(Grid({.width = 4, .height = 3, .wrap = Wrap::x, .fences = {{{3, 1}, {0, 1}}}}));
  for (const double x : {-0.48, 3.48}) {
    EXPECT_TRUE(alike(colour_at(picture, {x, 1}), kWall));
    EXPECT_TRUE(alike(colour_at(picture, {x, 2}), kFloor));
  }
}

TEST(DrawnFences, StayInSightOnAShrunkenMap) {
  Grid grid(1200, 60);
  for (int y = 0; y < 60; ++y) grid.add_fence({{599, y}, {600, y}});
  EXPECT_LT(brightness(colour_at(bare(grid), {600, 30})), 0.6);
}

TEST(DrawnOneWayCells, PointTheirWay) {
  for (const OneWay direction : {OneWay::east, OneWay::south, OneWay::west, OneWay::north}) {
    const Picture picture = bare(Grid({.width = 1, .height = 1, .one_way = {direction}}));
    const Point way = centre_of(Hex::none, offset_of(direction));
    EXPECT_TRUE(alike(colour_at(picture, way * 0.13), kOneWay));
    EXPECT_TRUE(alike(colour_at(picture, way * -0.13), kFloor));
  }
  EXPECT_EQ(offset_of(OneWay::north), (Cell{0, -1}));
  EXPECT_EQ(offset_of(OneWay::east), (Cell{1, 0}));
}

TEST(DrawnLinks, AreShownUnlessUnusableAndAreRedWhereTaken) {
  Grid grid({.width = 8, .height = 3, .links = {{{0, 1}, {7, 1}, 1}}});
  const auto between = [&](Colour colour, const Overlay& overlay) {
    return count_in(bare(grid, overlay), colour, {2, -0.5}, {5, 2.5});
  };
  EXPECT_GT(between(kLink, {}), 20);
  const Route route{.status = Status::found, .path = {{7, 1}, {0, 1}}, .links = {{0, 0}}};
  EXPECT_GT(between(kRoute, {.route = &route}), 50);
  grid.set_blocked(Cell{7, 1}, true);
  EXPECT_EQ(between(kLink, {}), 0);
  grid.set_blocked(Cell{7, 1}, false);
  grid.remove_link(0);
  EXPECT_EQ(between(kLink, {}), 0);
}

TEST(RouteLines, EndAtAWrappedEdge) {
  const Grid grid({.width = 8, .height = 4, .wrap = Wrap::xy});
  const Rules rules;
  const Route route{.status = Status::found, .path = {{1, 1}, {0, 1}, {7, 0}, {7, 3}}};
  const std::vector<RouteLine> lines = lines_of({grid, rules}, route);
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_THAT(lines[0].points, ElementsAre(Point{1, 1}, Point{0, 1}, Point{-0.5, 0.5}));
  EXPECT_THAT(lines[1].points, ElementsAre(Point{7.5, 0.5}, Point{7, 0}, Point{7, -0.5}));
  EXPECT_THAT(lines[2].points, ElementsAre(Point{7, 3.5}, Point{7, 3}));
  EXPECT_EQ(count_in(bare(grid, {.route = &route}), kRoute, {2, -0.5}, {6, 3.5}), 0);
}

TEST(RouteLines, NeverCrossAWrappedMapOfHexagons) {
  const Rules rules;
  for (const Hex hex : kHexes) {
    const Grid grid({.width = 6, .height = 6, .hex = hex, .wrap = Wrap::xy});
    for (int i = 0; i < 36; ++i) {
      const Cell from{i % 6, i / 6};
      for (const Cell to : grid.neighbours(from)) {
        for (const RouteLine& line : lines_of({grid, rules}, {.path = {from, to}})) {
          EXPECT_LT(length_of(line.points.back() - line.points.front()), 1.001);
        }
      }
    }
  }
}

TEST(RouteLines, TellLeapsAndLinksFromMoves) {
  using Kind = RouteLine::Kind;
  const Grid grid({.width = 8,
                   .height = 3,
                   .wrap = Wrap::x,
                   .fences = {{{1, 0}, {2, 0}}},
                   .links = {{{3, 1}, {3, 2}, 0}}});
  const Rules rules{.moves = 4, .leaps = {{1, 0}, {1, 1}, {6, 0}}};
  const Route route{.path = {{0, 0}, {1, 0}, {2, 0}, {3, 1}, {3, 2}, {1, 2}}, .links = {{3, 0}}};
  const std::vector<RouteLine> lines = lines_of({grid, rules}, route);
  std::vector<Kind> kinds(lines.size());
  std::ranges::transform(lines, kinds.begin(), &RouteLine::kind);
  // The last leap goes east, the long way round.
  ASSERT_THAT(kinds,
              ElementsAre(Kind::walk, Kind::leap, Kind::leap, Kind::link, Kind::leap, Kind::leap));
  EXPECT_NEAR(lines[4].points.back().x, 7.5, 1e-9);
  EXPECT_NEAR(lines[5].points.front().x, -0.5, 1e-9);
}

TEST(Keys, GrowWithEachShapeThatIsShown) {
  Layers layers{.width = 3, .height = 3};
  const Rules rules;
  const auto key_ink = [&] {
    const Picture picture = picture_of({Grid(layers), rules});
    return count_in(picture, kFaintInk, {picture.top_left.x, 2.6}, picture.bottom_right);
  };
  int ink = key_ink();
  EXPECT_EQ(ink, 0);
  const auto expect_more = [&] {
    const int before = std::exchange(ink, key_ink());
    EXPECT_GT(ink, before);
  };
  layers.fences = {{{0, 0}, {1, 0}}};
  expect_more();
  layers.fences.push_back({{0, 1}, {1, 1}, true});
  expect_more();
  layers.one_way.assign(9, OneWay::east);
  expect_more();
  layers.links = {{{0, 0}, {2, 2}, 1}};
  expect_more();
  layers.wrap = Wrap::x;
  expect_more();
}

}  // namespace
}  // namespace wayfield::testing
