#include "wayfield/places.hpp"

#include <cmath>
#include <random>

#include "io/maps.hpp"
#include "support/scratch.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using FindPlaces = InScratchFolder;

TEST(Frames, PutAPointOnTheOuterEdgeInside) {
  const Frame frame{.origin = {10, 20}, .column = {2, 0}, .row = {0, -2}, .width = 3, .height = 2};
  EXPECT_EQ(frame.cell_at({12, 18}), (Cell{1, 1}));
  EXPECT_EQ(frame.cell_at({10, 20}), (Cell{0, 0}));
  EXPECT_EQ(frame.cell_at({16, 16}), (Cell{2, 1}));
  EXPECT_EQ(frame.cell_at({16.001, 15.999}), (Cell{3, 2}));
}

TEST(Frames, MayBeIsometric) {
  const Frame diamonds{.origin = {64, 0}, .column = {32, 16}, .row = {-32, 16}};
  EXPECT_EQ(diamonds.centre({1, 0}), (Point{96, 32}));
  EXPECT_EQ(diamonds.cell_at({120, 32}), (Cell{1, 0}));
  EXPECT_EQ(diamonds.cell_at({120, 44}), (Cell{2, 0}));
}

TEST(Frames, GiveTheHexagonWithTheNearestCentre) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> anywhere(0, 5);
  for (const Hex hex : {Hex::odd_r, Hex::even_r, Hex::odd_q, Hex::even_q}) {
    const Frame frame{
        .origin = {7, 3}, .column = {3, 1}, .row = {0, -2}, .hex = hex, .width = 5, .height = 5};
    const double pitch = std::sqrt(3) / 2;
    for (int i = 0; i < 500; ++i) {
      const Point in_cells{anywhere(random), anywhere(random)};
      const Point drawn{(in_cells.x - 0.5) * (shoves_rows(hex) ? 1 : pitch),
                        (in_cells.y - 0.5) * (shoves_rows(hex) ? pitch : 1)};
      const auto gap = [&](Cell cell) {
        return std::hypot(centre_of(hex, cell).x - drawn.x, centre_of(hex, cell).y - drawn.y);
      };
      Cell nearest;
      for (int n = 0; n < 25; ++n) {
        if (gap({n % 5, n / 5}) < gap(nearest)) nearest = {n % 5, n / 5};
      }
      ASSERT_EQ(frame.cell_at(frame.at(in_cells)), nearest);
      ASSERT_EQ(frame.cell_at(frame.centre(nearest)), nearest);
    }
    EXPECT_FALSE(Rect(0, 0, 5, 5).contains(frame.cell_at({NAN, 0})));
    EXPECT_FALSE(Rect(0, 0, 5, 5).contains(frame.cell_at({1e300, 0})));
  }
}

TEST(Locators, GoBothWaysBetweenCellsAndAFrame) {
  const Grid grid(3, 2);
  const Rules rules;
  const Frame frame{.origin = {1, 1}, .column = {0.1, 0}, .row = {0, -0.1}};
  const Locator metres({grid, rules, &frame}, Coords::map);
  EXPECT_EQ(metres.cell({1.3, 0.8}), (Cell{2, 1}));
  EXPECT_THAT(metres.texts(std::vector<Cell>{{0, 0}, {2, 1}}),
              ElementsAre("1.05,0.95", "1.25,0.85"));
  EXPECT_THAT(metres.cells(std::vector<Point>{{0.95, 1}}), ElementsAre(Cell{-1, 0}));
  EXPECT_THAT(error_of([&] { return metres.cell({2, 0}); }),
              HasSubstr("covers x 1 to 1.3 and y 0.8 to 1. With `coords` cell it would fit"));
  EXPECT_THAT(error_of([&] { return Locator({grid, rules, &frame}).cell({1.5, 1}); }),
              HasSubstr("A fraction needs `coords` map"));
  EXPECT_THAT(error_of([&] { return Locator({grid, rules}, Coords::map); }), HasSubstr("no frame"));
  EXPECT_THAT(error_of([&] { return Locator({grid, rules, &frame}, Coords::lonlat); }),
              HasSubstr("coordinate system"));
}

TEST_F(FindPlaces, TakesNumbersMarkersAndFiles) {
  Map map = parse("S.x\nx#E\n", {.legend = parse_legend("x=1"), .markers = {"x"}});
  map.markers.push_back({"Old gate", {{1, 0}}});
  const Locator locator(map);
  EXPECT_EQ(find_places("2, 1", map, locator).at(0).cell, (Cell{2, 1}));
  EXPECT_EQ(find_places("x", map, locator).size(), 2U);
  EXPECT_EQ(find_places("Old gate", map, locator).at(0).cell, (Cell{1, 0}));
  EXPECT_EQ(find_places(write("a.csv", "name,x,y\nWell,0,1\n"), map, locator).at(0).name, "Well");
  EXPECT_EQ(map.files.back(), "a.csv");
  EXPECT_THAT(error_of([&] { return find_places("gate", map, locator); }),
              HasSubstr("own places are 'Old gate'"));
  EXPECT_THAT(
      error_of([&] { return find_places(write("b.csv", "x,y\n0,0\n.5,1\n"), map, locator); }),
      HasSubstr("b.csv, line 3: 0.5,1 is not a cell"));
}

}  // namespace
}  // namespace wayfield::testing
