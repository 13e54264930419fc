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
                       .more_costs = {parse_layer_file("cover.tif:11=wall,90=10,*=3")}});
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
  EXPECT_NEAR(cost(dem + "36" + up), 3 * std::exp(0.35), 1e-9);
}

}  // namespace
}  // namespace wayfield::testing
