// What a picture's pixels mean, whatever its format.

#include <string>
#include <vector>

#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Picture, AsWallsIsAMaskOnlyWhereItCannotBeADrawing) {
  EXPECT_EQ(outcome("P2 3 1 255 0 1 2", kAsWalls), "1 # #");
  EXPECT_THAT(outcome("P2 2 1 255 0 255", kAsWalls), HasSubstr("use `legend` '0=1,*=wall'"));
  EXPECT_THAT(outcome("P1 2 1 0 1", kAsWalls), HasSubstr("For dark walls, leave `as` out"));
  EXPECT_EQ(outcome("P2 2 1 255 0 255", with_legend("0=1,*=wall")), "1 #");
}

TEST(Picture, ThatARobotSavedHasUnexploredSpace) {
  EXPECT_EQ(outcome("P2 3 1 255 0 205 254"), "# # 1");
  EXPECT_EQ(outcome("P2 3 1 255 0 205 254", {.unknown = UnknownSpace::open}), "# 1 1");
  EXPECT_EQ(outcome("P3 2 1 255 205 205 205 254 254 254"), "# 1");
  EXPECT_EQ(outcome("P2 5 1 255 205 205 230 255 254"), "# # 1 1 1") << "after a touch-up";
  EXPECT_EQ(outcome("P2 5 1 255 0 160 205 230 254"), "# 1 1 1 1") << "a drawing's soft edge";
  EXPECT_EQ(outcome("P2 3 1 255 0 203 254"), "# # 1") << "after a paint program shifted it";
  EXPECT_EQ(outcome("P2 3 1 255 0 204 255"), "# 1 1") << "a drawing's light grey";
  EXPECT_EQ(outcome("P2 2 1 255 0 205"), "# 1") << "a drawing on grey paper";
}

TEST(Picture, InColourHasNoHeightsOrCostsButForOneChannel) {
  const std::string file = "P3 2 1 255 7 7 7 3 6 12";
  EXPECT_THAT(outcome(file, kAsHeights),
              HasSubstr("at cell 1,0, the colour #03060c is no single number. For an elevation"));
  EXPECT_THAT(outcome(file, kAsCosts), HasSubstr("such as '#03060c=5'"));
  EXPECT_EQ(outcome(file, {.as = Meaning::costs, .band = 3}), "7 12");
  EXPECT_EQ(outcome("P3 1 1 999 1 700 3", {.as = Meaning::heights, .band = 2}), "700");
  EXPECT_THAT(outcome(file, {.band = 4}), HasSubstr("red, green and blue, from 1 to 3"));
}

TEST(Picture, PacksHeightsIntoItsColoursIfTold) {
  const LoadOptions terrain_rgb{.rgb_heights = RgbHeights::terrain_rgb};
  const LoadOptions terrarium{.rgb_heights = RgbHeights::terrarium};
  const std::string tenths = "P3 3 1 255  1 134 160  1 135 1  0 0 0";
  const std::string fractions = "P3 2 1 255  137 219 68  127 255 128";
  EXPECT_EQ(outcome(tenths, terrain_rgb), "0 9.7 #");
  EXPECT_EQ(outcome(fractions, terrarium), "2523.265625 -0.5");
  EXPECT_THAT(outcome(tenths, terrarium), HasSubstr("a height of -32377.375 m as terrarium"));
  EXPECT_THAT(outcome(fractions, terrain_rgb), HasSubstr("Check `rgb_heights`"));
  EXPECT_THAT(outcome(tenths, {.as = Meaning::costs, .rgb_heights = RgbHeights::terrarium}),
              HasSubstr("leave out `as`"));
  EXPECT_THAT(outcome("S.E", terrarium), HasSubstr("`rgb_heights` is for pictures"));
}

TEST(Picture, HasPlacesInColoursWhichAreThenFloor) {
  const std::string file = "P3 5 1 255  255 0 0  0 0 0  255 255 255  0 0 255  255 0 0";
  const Map map = parse(file, {.markers = {"#FF0000", "#000000"}});
  EXPECT_EQ(cells_of(map), "1 # 1 # 1");
  ASSERT_EQ(map.markers.size(), 2);
  EXPECT_EQ(map.markers[0].name, "#FF0000");
  EXPECT_THAT(map.markers[0].cells, ElementsAre(Cell{0, 0}, Cell{4, 0}));
  EXPECT_THAT(map.markers[1].cells, ElementsAre(Cell{1, 0}));

  const std::vector<std::string> dots = {"#ff0000", "#0000ff"};
  EXPECT_EQ(outcome(file, {.legend = parse_legend("#ffffff=2,#0000ff=3,*=wall"), .markers = dots}),
            "1 # 2 3 1");
}

TEST(Picture, NamesItsNearestColourToOneThatItLacks) {
  EXPECT_THAT(outcome("P3 3 1 255  0 0 0  237 28 36  255 255 255", {.markers = {"#ff0000"}}),
              HasSubstr("no pixel of the colour #ff0000. The nearest that it has is #ed1c24"));
}

TEST(Picture, OfFewGreysRefusesALegendForMore) {
  for (const char* legend : {">200=wall,*=1", "<128=wall,*=1", "255=wall,*=1"}) {
    EXPECT_THAT(outcome("P2 2 1 1  0 1", with_legend(legend)), HasSubstr("to 1 for white"));
  }
  EXPECT_EQ(outcome("P2 2 1 1  0 1", with_legend("1=wall,*=1")), "1 #");
  EXPECT_EQ(outcome("P2 2 1 15  0 15", with_legend(">7=wall,20=3,*=1")), "1 #");
}

}  // namespace
}  // namespace wayfield::testing
