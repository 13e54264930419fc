#include <cmath>

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisSpeeds : public Terrain {};

TEST_F(GisSpeeds, CostLayersMultiplyEachOtherAndTheMap) {
  raster("own.tif", 4, 1, "2 2 0 2");
  raster("cover.tif", 4, 1, "41 90 11 41");
  raster("snow.tif", 4, 1, "1 5 1 -9999");
  const Map map =
      load("own.tif", {.as = Meaning::costs,
                       .costs = "snow.tif",
                       .cost_layers = {parse_layer_file("cover.tif:11=wall,90=10,*=3")}});
  EXPECT_EQ(walls_of(map), "..##");
  EXPECT_EQ(map.grid.cost_at({0, 0}, map.rules), 6);
  EXPECT_EQ(map.grid.cost_at({1, 0}, map.rules), 100);
}

TEST_F(GisSpeeds, ALegendHasOneOwner) {
  write("a.csv", "1,1\n");
  write("b.csv", "7,7\n");
  const std::string legend = std::string(" --legend 1=2") + kEast;
  EXPECT_EQ(cost("b.csv --as heights --walk distance --costs a.csv --costs b.csv:" + legend), 14);
  EXPECT_EQ(cost("a.csv --costs b.csv:7=3" + legend), 6);
  EXPECT_THAT(refusal("route b.csv --as heights --costs a.csv --costs b.csv" + legend),
              HasSubstr("any of a.csv and b.csv"));
  EXPECT_THAT(refusal("route a.csv --as costs --costs b.csv" + legend), HasSubstr("and the map"));
  EXPECT_THAT(refusal("route a.csv --speeds 5" + legend), HasSubstr("could be speeds or costs"));
  EXPECT_THAT(refusal("route a.csv --as speeds --speeds 5" + legend), HasSubstr("leave out"));
}

TEST_F(GisSpeeds, GiveTimesInAnyUnit) {
  raster("kmh.tif", 3, 1, "36 36 0");
  EXPECT_THAT(output(std::string("route --json kmh.tif --as speeds") + kEast),
              AllOf(HasSubstr(R"("cost": 3,)"), HasSubstr(R"("cost_unit": "s")")));
  const auto pace_in = [](const std::string& unit) {
    write("unit.tif.aux.xml", "<PAMDataset><PAMRasterBand band=\"1\"><UnitType>" + unit +
                                  "</UnitType></PAMRasterBand></PAMDataset>");
    const Map map = load("unit.tif", {.as = Meaning::speeds});
    EXPECT_EQ(walls_of(map), "..#");
    return map.grid.cost_at({0, 0});
  };
  tool("cp kmh.tif unit.tif");
  for (const char* unit : {"m/s", "m s-1", "metres per second"}) {
    EXPECT_NEAR(pace_in(unit), 1 / 36.0, 1e-12) << unit;
  }
  EXPECT_NEAR(pace_in("mph"), 0.1 / 1.609344, 1e-12);
  EXPECT_NEAR(pace_in("km/h"), 0.1, 1e-12);
  EXPECT_THROW((void)pace_in("min/m"), Error);
}

TEST_F(GisSpeeds, AverageAsTimesDo) {
  raster("fine.tif", 2, 2, "2 6\n2 6");
  const Map map = load("fine.tif", {.as = Meaning::speeds, .resolution = 60});
  EXPECT_DOUBLE_EQ(map.grid.cost_at({0, 0}), 3.6 / 3);
}

TEST_F(GisSpeeds, SlopesSlowAWalkerButNoVehicle) {
  raster("dem.tif", 3, 1, "0 0 3");
  raster("cover.tif", 3, 1, "1 1 1");
  const std::string dem = "dem.tif --as heights --speeds ";
  for (const char* walk : {"tobler", "naismith", "distance"}) {
    EXPECT_NEAR(cost(dem + "3.6 --walk " + walk + kEast), 30, 1e-9) << walk;
  }
  const std::string up = " --from 1,0 --to 2,0";
  EXPECT_NEAR(cost(dem + "cover.tif:1=3.6" + up), 30 * std::exp(0.35), 1e-9);
  EXPECT_NEAR(cost(dem + "cover.tif:1=36" + up), 3, 1e-9);
  EXPECT_NEAR(cost(dem + "36" + up), 3, 1e-9);
  EXPECT_NEAR(cost(dem + "10" + up), 10.8 * std::exp(0.35), 1e-9);
}

TEST_F(GisSpeeds, TheSpeedAloneSaysWhoDrives) {
  raster("dem.tif", 3, 1, "0 0 3");
  raster("kmh.tif", 3, 1, "4 36 36");
  write("truck.csv", "grade,cost\n0,2\n20,10\n");
  const std::string dem = "dem.tif --as heights --from 1,0 --to 2,0 --speeds ";
  EXPECT_NEAR(cost(dem + "3.6 --costs kmh.tif:*=0.25"), 7.5 * std::exp(0.35), 1e-9);
  EXPECT_NEAR(cost(dem + "kmh.tif --costs kmh.tif:*=10"), 30, 1e-9);
  EXPECT_NEAR(cost(dem + "kmh.tif --walk truck.csv"), 9, 1e-9);
  EXPECT_NEAR(cost(dem + "kmh.tif --walk distance --smooth"), 3, 1e-9);
  EXPECT_NEAR(cost(dem + "kmh.tif:4=0,*=36 --moves any"), 3, 1e-9);
  EXPECT_THAT(refusal("route " + dem + "kmh.tif --moves any"), HasSubstr("a walker's"));

  Map map = load("dem.tif", {.as = Meaning::heights, .speeds = LayerFile{"kmh.tif"}});
  EXPECT_FALSE(map.grid.has_friction());
  EXPECT_DOUBLE_EQ(map.grid.cost_at({2, 0}, map.rules), 0.1);
  map.rules.walk = Walk::distance;
  EXPECT_NEAR(Pathfinder(map.grid, map.rules).route({1, 0}, {0, 0}).cost, (27 + 3) / 2.0, 1e-9);
  EXPECT_EQ(cost_unit({map.grid, map.rules}), "s");
}

TEST_F(GisSpeeds, AnIndexKnowsWhoDrives) {
  raster("dem.tif", 3, 1, "0 0 3");
  const std::string car = " dem.tif --as heights --speeds 16";
  const std::string runner = " dem.tif --as heights --speeds 8 --costs dem.tif:*=0.5";
  (void)output("index" + car + " --output car.index");
  EXPECT_THAT(output("route" + car + " --index car.index" + kEast), HasSubstr("cost 6.75 s"));
  EXPECT_THAT(refusal("route" + runner + " --index car.index" + kEast), HasSubstr("another map"));
}

TEST_F(GisSpeeds, OnlyCostsTakeALegendThatTheMapCouldUse) {
  write("walls.csv", "1,1,0\n");
  write("water.txt", ".~.\n");
  write("nine.csv", "9,9,9\n");
  const std::string walls = std::string("walls.csv --as walls --legend '0=wall,*=1'") + kEast;
  EXPECT_EQ(cost(walls + " --friction nine.csv"), 10);
  EXPECT_DOUBLE_EQ(cost(walls + " --speeds nine.csv"), 0.4);
  EXPECT_EQ(cost(std::string("water.txt --legend '~=5' --friction nine.csv") + kEast), 14);
  const std::string hills = std::string("nine.csv --as heights --legend 9=3.6") + kEast;
  EXPECT_NEAR(cost(hills + " --speeds nine.csv --friction nine.csv"), 10, 1e-9);
  EXPECT_THAT(refusal("route " + hills + " --friction nine.csv"), HasSubstr("file of --friction"));
}

}  // namespace
}  // namespace wayfield::testing
