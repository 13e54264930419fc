#include <string>

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

using GisWrapping = Terrain;

const LoadOptions kOfCosts{.as = Meaning::costs};

TEST_F(GisWrapping, IsTheDefaultOnceRoundTheEarth) {
  const auto wrap_of = [](const std::string& place) {
    raster("a.tif", 4, 1, "1 1 1 1", place);
    return load("a.tif", kOfCosts).grid.wrap();
  };
  EXPECT_EQ(wrap_of("-a_srs EPSG:4326 -a_ullr -180 1 180 -1"), Wrap::x);
  EXPECT_EQ(wrap_of("-a_srs EPSG:4326 -a_ullr 0 1 359.9986 -1"), Wrap::x);
  EXPECT_EQ(wrap_of("-a_srs EPSG:4326 -a_ullr 180 1 -180 -1"), Wrap::x);
  EXPECT_EQ(wrap_of("-a_srs EPSG:3857 -a_ullr -20037508.34 1000 20037508.34 0"), Wrap::x);
  EXPECT_EQ(wrap_of("-a_srs EPSG:4326 -a_ullr -180 1 179 -1"), Wrap::none);
  EXPECT_EQ(wrap_of("-a_srs EPSG:4326 -a_ullr 0 1 288 -1"), Wrap::none) << "One column is missing.";
  EXPECT_EQ(wrap_of(std::string(kUtm) + " -a_ullr 500000 90 500360 0"), Wrap::none);
}

TEST_F(GisWrapping, TakesTheShortWayUnlessItIsTurnedOff) {
  write("a.asc", "ncols 4\nnrows 1\nxllcorner -180\nyllcorner -45\ncellsize 90\n1 1 1 1\n");
  const std::string trip =
      "a.asc --as costs --crs EPSG:4326 --coords lonlat --from 135,0 --to -135,0";
  constexpr double kQuarter = 10'018'754.171;  // Of the equator.
  EXPECT_NEAR(cost(trip), kQuarter, 1);
  EXPECT_NEAR(cost(trip + " --wrap none"), 3 * kQuarter, 1);
  EXPECT_EQ(cost(trip + " --cell-size 1"), 1);
}

TEST_F(GisWrapping, LeavesOutAColumnThatRepeatsTheFirst) {
  const std::string place = "-a_srs EPSG:4326 -a_ullr -225 2 225 -2";
  raster("dem.tif", 5, 2, "1 2 3 4 1\n5 6 -9999 8 5", place);
  write("costs.csv", "7,1,1,1,7\n9,1,1,2,9\n");
  const Map map = heights("dem.tif", {.costs = "costs.csv", .markers = {"5"}});
  EXPECT_EQ(walls_of(map), "....\n..#.");
  EXPECT_EQ(map.grid.height_at({0, 1}), 5);
  EXPECT_EQ(map.grid.cost_at({3, 1}), 2);
  EXPECT_THAT(map.markers.at(0).cells, ElementsAre(Cell{0, 1}));
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("1 column further")));
  EXPECT_THAT(
      run("wayfield route dem.tif --as heights --json --coords lonlat --from 90,1 --to 180,1").out,
      HasSubstr("\"steps\": 1,"));

  const Map whole = heights("dem.tif", {.wrap = Wrap::none});
  EXPECT_EQ(whole.grid.width(), 5);
  EXPECT_THAT(whole.warnings, IsEmpty());
}

TEST_F(GisWrapping, TheEndsOfLinksFollowCoords) {
  raster("sea.tif", 4, 1, "1 1 1 1", "-a_srs EPSG:4326 -a_ullr 0 1 4 0");
  write("canal.csv", "from_x,from_y,to_x,to_y,cost\n0.5,0.5,3.5,0.5,7\n");
  const std::string map = " sea.tif --as costs --links canal.csv --coords lonlat";
  std::ignore = output("index" + map + " --output sea.index");
  EXPECT_THAT(output("route" + map + " --from 0.2,0.5 --to 3.9,0.5 --index sea.index --json"),
              HasSubstr("\"cost\": 7,"));
  EXPECT_THAT(refusal("info sea.tif --as costs --links canal.csv"), HasSubstr("--coords"));
}

TEST_F(GisWrapping, WhatTheCellsCannotMeanIsRefused) {
  raster("dem.tif", 2, 1, "1 1");
  EXPECT_THAT(refusal("info dem.tif --as heights --hex odd-r"), HasSubstr("--hex cannot"));
  raster("flow.tif", 1, 1, "1", std::string(kUtm) + " -a_ullr 500000 4400030 500060 4400000");
  EXPECT_THAT(refusal("info dem.tif --as heights --costs flow.tif --legend 1=east"),
              HasSubstr("cannot be resampled"));
}

}  // namespace
}  // namespace wayfield::testing
