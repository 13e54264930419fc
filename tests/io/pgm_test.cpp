#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using namespace std::string_literals;

TEST(Pgm, HasWallsBelowHalfOfItsOwnWhite) {
  EXPECT_EQ(outcome("P2\n# made by hand\n3 1 # size\n10\n4 5 10\n"), "# 1 1");
  EXPECT_EQ(outcome("\xef\xbb\xbf\r\nP2\r\n2 1\r\n255\r\n127 128"), "# 1");
  EXPECT_EQ(outcome("P5 2 1 255\n\x7f\x80"), "# 1");
  EXPECT_EQ(outcome("P5 2 1 65535\n\x7f\xff\x80\0"s), "# 1");
}

TEST(Pgm, TakesBytesThatLookLikeBlanksAsPixels) {
  EXPECT_EQ(outcome("P5 3 1 255\n\n# ", kAsCosts), "10 35 32");
  EXPECT_EQ(outcome("P5 2 1 255\r\n ", kAsCosts), "10 32");
  EXPECT_EQ(outcome("P5\r\n2 1\r\n255\r\n\1\2", kAsCosts), "1 2");
}

TEST(Pgm, GivesItsNumbersAnyMeaning) {
  EXPECT_EQ(outcome("P2 3 1 1000 0 300 1000", kAsHeights), "0 300 1000");
  EXPECT_EQ(outcome("P2 3 1 1000 0 300 1000", with_legend("0=wall,300=4,*=1")), "# 4 1");
}

TEST(Pgm, HasKinInBitsAndInColour) {
  EXPECT_EQ(outcome("P1\n# a maze\n3 2\n010\n1 1 0"), "1 # 1 / # # 1");
  EXPECT_EQ(outcome("P4 9 2\n\x40\x80\xfe\x7f"), "1 # 1 1 1 1 1 1 # / # # # # # # # 1 1");
  EXPECT_EQ(outcome("P3 2 1 255 0 0 255 255 255 0"), "# 1");
  EXPECT_EQ(outcome("P6 2 1 255\n\1\1\xff\xff\xff\1"), "# 1");
  EXPECT_THAT(outcome("P6 2 1 255\n\1\1\xff\xff\xff"), HasSubstr("has room for 1"));
}

TEST(Pgm, IsNotATableWithSuchATitle) {
  EXPECT_EQ(outcome("P2 results\n1,2\n3,4\n", kAsCosts), "1 2 / 3 4");
}

TEST(Pgm, IsRefusedWithThePlaceOfItsFault) {
  EXPECT_THAT(outcome("P5 40000 40000 255\nabc"),
              HasSubstr("claims 40000 x 40000 pixels, but the file has room for 3"));
  EXPECT_THAT(outcome("P5 1 1 255"), HasSubstr("room for 0"));
  EXPECT_THAT(outcome("P5 0 1 255\n"), HasSubstr("is empty"));
  EXPECT_THAT(outcome("P5 2 1 9\n\1\x0b"), HasSubstr("at cell 1,0, a pixel is 11"));
  EXPECT_THAT(outcome("P2\n2 1\n0\n0 0"), HasSubstr("line 3: white is 0"));
  EXPECT_THAT(outcome("P2\n2 1\n9\n1 10"),
              HasSubstr("line 4: a pixel is 10, but may be at most 9"));
  EXPECT_THAT(outcome("P2\n2 1\n9\n1 -1"), HasSubstr("line 4: expected a whole number"));
  EXPECT_THAT(outcome("P2\n2 1\n9\n1    "), HasSubstr("is cut off"));
  EXPECT_THAT(outcome("P2\n2 1\n9\n1 1\n1"),
              HasSubstr("line 5: has more than the header's 2 pixels"));
}

TEST(Options, OfAnotherFormatAreRefused) {
  EXPECT_THAT(outcome("S.E", {.unknown = UnknownSpace::open}),
              HasSubstr("`unknown` is for a ROS map"));
  EXPECT_THAT(outcome("S.E", {.keep_out = {"mask"}}), HasSubstr("`keep_out` is for a ROS map"));
  EXPECT_THAT(outcome("S.E", {.wall_layer = {"a"}}), HasSubstr("`wall_layer` is for Tiled"));
  EXPECT_THAT(outcome("S.E", {.cost_property = "a"}), HasSubstr("`cost_property` is for Tiled"));
}

}  // namespace
}  // namespace wayfield::testing
