// Pictures as maps: coordinates, the scale bar, areas, names, corridors and networks.

#include <gmock/gmock.h>

#include <array>
#include <cmath>

#include "draw/heading.hpp"
#include "draw/pixels.hpp"
#include "draw/text.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::testing {
namespace {

using namespace draw;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr auto kUtmSystem =
    R"(PROJCRS["UTM 11",BASEGEOGCRS["WGS 84"],AXIS["E",east],AXIS["N",north]])";
constexpr auto kDegreeSystem = R"(GEOGCRS["WGS 84",ANGLEUNIT["degree",0.0174532925199433]])";
constexpr PictureOptions kSmall{.size = 200};
constexpr PictureOptions kSmallAndBare{.size = 200, .bare = true};

auto tick(double share, const char* text) { return FieldsAre(DoubleNear(share, 1e-9), text); }

/// 100 x 50 cells of 30 m.
Map plain_with(Point origin, Point row) {
  return {.grid = Grid({.width = 100, .height = 50, .cell_sizes = {{30, 30}}}),
          .frame = Frame{origin, {30, 0}, row, "m", kUtmSystem}};
}

TEST(Ticks, AreRoundCoordinates) {
  const Frame utm{{499'700, 4'000'300}, {30, 0}, {0, -30}, "m", kUtmSystem};
  EXPECT_THAT(
      ticks_along(utm, {-0.5, 0}, {99.5, 0}, 4),
      ElementsAre(tick(0.1, "500000"), tick(13 / 30.0, "501000"), tick(23 / 30.0, "502000")));
  EXPECT_THAT(ticks_along(utm, {0, -0.5}, {0, 49.5}, 2),
              ElementsAre(tick(0.2, "4000000"), tick(13 / 15.0, "3999000")));
  const Frame robot{{-0.5, 1}, {0.05, 0}, {0, -0.05}, "m"};
  EXPECT_THAT(ticks_along(robot, {-0.5, 0}, {19.5, 0}, 2),
              ElementsAre(tick(0, "-0.5"), tick(0.5, "0.0"), tick(1, "0.5")));
  EXPECT_TRUE(ticks_along(robot, {3, 3}, {3, 3}, 5).empty());
}

TEST(Ticks, InDegreesNameTheirSide) {
  Frame pacific{{150, 30}, {1, 0}, {0, -1}, "m", kDegreeSystem};
  EXPECT_THAT(ticks_along(pacific, {-0.5, 0}, {59.5, 0}, 3),
              ElementsAre(tick(0, "150°E"), tick(0.5, "180°"), tick(1, "150°W")));
  EXPECT_THAT(ticks_along(pacific, {0, -0.5}, {0, 59.5}, 3),
              ElementsAre(tick(0, "30°N"), tick(0.5, "0°"), tick(1, "30°S")));
  pacific.crs = R"(GEOGCRS["NTF Paris",ANGLEUNIT["grad",0.0157]])";
  EXPECT_EQ(ticks_along(pacific, {-0.5, 0}, {59.5, 0}, 3).at(0).text, "160");
}

TEST(Ticks, OfATurnedRasterLieWhereTheirCoordinateIs) {
  for (const double angle : {0.3, 1.2, 1.5707963267948966, 2.9, -2.0}) {
    const Point column{30 * std::cos(angle), 30 * std::sin(angle)};
    const Frame frame{{500'123, 4'000'456}, column, {column.y, -column.x}, "m", kUtmSystem};
    std::string axes;
    for (const Point end : {Point{100, 0}, Point{0, 100}}) {
      const auto ticks = ticks_along(frame, {-0.5, -0.5}, {end.x - 0.5, end.y - 0.5}, 6);
      ASSERT_GE(ticks.size(), 2U);
      axes += ticks[0].text[0];
      for (const auto& [share, text] : ticks) {
        const Point at = frame.at({share * end.x, share * end.y});
        EXPECT_NEAR(text[0] == 'x' ? at.x : at.y, std::stod(text.substr(2)), 1e-6) << text;
      }
    }
    EXPECT_TRUE(axes == "xy" || axes == "yx") << axes;
  }
}

TEST(MapPictures, TheScaleBarIsAsLongAsItSays) {
  const Map map = plain_with({500'000, 4'000'000}, {0, -30});
  EXPECT_THAT(layout_of(map, {0, 0, 100, 50}).value().bar, FieldsAre(500 / 30.0, 500, "m", ""));
  // A pixel is 15 m, so the longest round bar within 300 pixels is 2 km. Its top is one dark line.
  const Picture picture = picture_of(map, {}, kSmall);
  int longest = 0;
  int run = 0;
  for (std::size_t i = 0; i < picture.pixels.size(); i += 3) {
    run = picture.pixels[i] == kInk.red ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  EXPECT_EQ(longest, std::lround(2000 / 15.0));
  EXPECT_FALSE(layout_of(Map{Grid(9, 9)}, {0, 0, 9, 9}));
}

TEST(MapPictures, AScaleThatVariesSaysWhereItHolds) {
  const Map map{
      .grid =
          Grid({.width = 8, .height = 3, .cell_sizes = {{50e3, 1e5}, {55e3, 1e5}, {60e3, 1e5}}}),
      .frame = Frame{{0, 62}, {1, 0}, {0, -1}, "m", kDegreeSystem}};
  EXPECT_THAT(layout_of(map, {0, 0, 8, 3}).value().bar,
              FieldsAre(100 / 55.0, 100, "km", "at 60.5°N"));
}

TEST(MapPictures, ASouthUpRasterGivesTheSamePicture) {
  std::array maps = {plain_with({500'000, 4'001'500}, {0, -30}),
                     plain_with({500'000, 4'000'000}, {0, 30})};
  std::vector<Picture> pictures;
  for (Map& map : maps) {
    const auto cell = [&](int x, int y) { return Cell{x, &map == maps.data() ? y : 49 - y}; };
    for (int y = 0; y < 50; ++y) {
      for (int x = 0; x < 100; ++x) map.grid.set_height(cell(x, y), x * y);
    }
    map.grid.set_blocked(cell(70, 5), true);
    const Route route{.status = Status::found, .cost = 30, .path = {cell(9, 9), cell(9, 10)}};
    pictures.push_back(picture_of(map, {.route = &route}, kSmall));
    EXPECT_TRUE(alike(colour_at(pictures.back(), centre_of(Hex::none, cell(70, 5))), kWall));
  }
  EXPECT_TRUE(std::ranges::equal(pictures[0].pixels, pictures[1].pixels,
                                 [](int a, int b) { return std::abs(a - b) <= 1; }));
}

TEST(MapPictures, ManyCellsAreAnAreaWithOrWithoutAPlace) {
  const Map map{Grid(100, 100)};
  Place lake{.cell = {20, 20}};
  for (int i = 0; i < 60 * 60; ++i) lake.cells.push_back({20 + i % 60, 20 + i / 60});
  std::vector<Cell> goals = lake.cells;
  goals.push_back({90, 90});
  for (const std::size_t count : {0, 1}) {
    const Picture picture =
        picture_of(map, {.goals = goals, .places = {&lake, count}}, kSmallAndBare);
    EXPECT_EQ(count_in(picture, mix(kFloor, kGoal, 0.55), {29.5, 29.5}, {69.5, 69.5}), 80 * 80);
    EXPECT_LT(brightness(colour_at(picture, {19.7, 50})), 0.3);
    EXPECT_TRUE(alike(colour_at(picture, {90, 90}), kGoal));
  }
}

TEST(MapPictures, ANetworkLiesOverItsCorridor) {
  const Map map{Grid(20, 10)};
  Pathfinder finder(map);
  const std::array routes = {finder.route({1, 2}, {18, 2}), finder.route({1, 7}, {18, 7})};
  const std::array costs = {5.0, kInfinity, 7.0, 5.0, 5.0, 5.0};
  const std::array places = {Place{.cell = {1, 7}}};
  Overlay overlay{.routes = routes, .corridor = {{8, 1, 3, 2}, costs}, .places = places};
  const Picture picture = picture_of(map, overlay, {.size = 400, .bare = true});
  for (const double y : {2, 7}) EXPECT_TRUE(alike(colour_at(picture, {9, y}), kRoute));
  EXPECT_TRUE(alike(colour_at(picture, {8, 1}), mix(kFloor, corridor_ramp().at(0), 0.9)));
  EXPECT_TRUE(alike(colour_at(picture, {9, 1}), kFloor));
  EXPECT_TRUE(alike(colour_at(picture, {10, 1}), mix(kFloor, corridor_ramp().at(1), 0.9)));
  EXPECT_TRUE(alike(colour_at(picture, {1, 7}), kGoal));
  EXPECT_THAT(sketch_of(map, overlay), HasSubstr("........o.o.........\n.>>>>>>>>>>>>>>>>>*.\n"));
  overlay.corridor.bounds.width = 4;
  EXPECT_THAT([&] { (void)picture_of(map, overlay); },
              ThrowsMessage<Error>(HasSubstr("4 x 2 cells cannot have 6 costs")));
}

TEST(MapPictures, NamesAreWrittenBesideTheirPlacesAndInTheHeading) {
  const Map map = plain_with({500'000, 4'000'000}, {0, -30});
  std::array places = {Place{.cell = {5, 40}}, Place{.cell = {95, 40}}};
  const auto ink_above = [&] {
    return count_in(picture_of(map, {.places = places}, kSmallAndBare), kInk, {50, 20}, {99, 35});
  };
  EXPECT_EQ(ink_above(), 0);
  places[0].name = "Łódź";
  places[1].name = "São João";
  EXPECT_GT(ink_above(), 20);
  const Route route = Pathfinder(map).route(places[0].cell, places[1].cell);
  EXPECT_THAT(heading_of(map, {.route = &route, .places = places}),
              FieldsAre("Route from Łódź to São João", "length 2.70 km"));
  EXPECT_TRUE(can_write("Þingvellir, Brașov, Győr, Čačak"));
  for (const char* name : {"東京", "a\nb", "\xff", "×"}) EXPECT_FALSE(can_write(name));
}

}  // namespace
}  // namespace wayfield::testing
