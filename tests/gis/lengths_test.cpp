#include "gis/terrain.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::testing {
namespace {

using GisLengths = Terrain;

TEST_F(GisLengths, AreTrueInDegreesAndWebMercator) {
  // On WGS 84, a degree at 60 N is 55,800.0 m to the east and 111,412.3 m to the north.
  const std::string degrees = " -a_ullr 10 60.015 10.03 59.985";
  const std::string ones = "1 1 1\n1 1 1\n1 1 1";
  raster("degrees.tif", 3, 3, ones, "-a_srs EPSG:4326" + degrees);
  EXPECT_NEAR(cost("degrees.tif --as costs --from 0,1 --to 1,1"), 558.000, 1e-3);
  EXPECT_NEAR(cost("degrees.tif --as costs --from 0,0 --to 0,2"), 2228.246, 1e-2);
  EXPECT_LT(cost(std::string("degrees.tif --as costs") + kEast), 557.9);

  // 60 N is at y = 8,399,737.89, where 1,113.195 units are 0.01 degrees east and 0.005 north.
  raster("web.tif", 3, 3, ones, "-a_srs EPSG:3857 -a_ullr 0 8401407.682 3339.585 8398068.098");
  EXPECT_NEAR(cost("web.tif --as costs --from 0,1 --to 1,1"), 558.000, 1e-3);
  EXPECT_NEAR(cost("web.tif --as costs --from 0,0 --to 0,2"), 1114.123, 1e-2);

  raster("bare.tif", 3, 3, ones, degrees);
  const std::string step = "bare.tif --as costs --from 0,1 --to 1,1";
  EXPECT_THAT(refusal("route " + step), AllOf(HasSubstr("--crs"), HasSubstr("--cell-size")));
  EXPECT_NEAR(cost(step + " --crs EPSG:4326"), 558.000, 1e-3);
  EXPECT_EQ(cost(step + " --cell-size 7"), 7);
  EXPECT_THAT(refusal("route " + step + " --crs EPSG:1"), HasSubstr("unknown coordinate system"));
  raster("utm.tif", 2, 1, "1 1");
  EXPECT_THAT(refusal("info utm.tif --as costs --crs EPSG:4326"), HasSubstr("is no latitude"));
}

TEST_F(GisLengths, FollowARotatedRasterOnlyWhereItsCellsAreAlike) {
  const auto turned = [](const std::string& crs, const std::string& transform) {
    return write("turned.vrt", "<VRTDataset rasterXSize='2' rasterYSize='2'><SRS>" + crs +
                                   "</SRS><GeoTransform>" + transform +
                                   "</GeoTransform><VRTRasterBand dataType='Byte' "
                                   "band='1'><NoDataValue>0</NoDataValue>" +
                                   "</VRTRasterBand></VRTDataset>") +
           " --as walls";
  };
  EXPECT_EQ(cost(turned("EPSG:32613", "0,3,4,0,4,-3") + " --coords map --from 3,1 --to 6,5"), 5);
  EXPECT_THAT(refusal("info " + turned("EPSG:32613", "0,3,1,0,0,-3")), HasSubstr("gdalwarp"));
  EXPECT_THAT(refusal("info " + turned("EPSG:4326", "0,3,4,0,4,-3")), HasSubstr("is rotated"));
}

TEST_F(GisLengths, AreTrueInAnyCylindricalProjection) {
  // At 60 N, 0.01 degrees are 558.000 m to the east and 1,114.123 m to the north.
  for (const std::string crs :
       {"EPSG:3395", "EPSG:4087", "EPSG:6933", "'+proj=merc +R=6378137 +lat_ts=30'"}) {
    const std::string corners = tool(
        "printf '10 60.005\\n10.01 59.995\\n' | gdaltransform -output_xy "
        "-s_srs EPSG:4326 -t_srs " +
        crs + " | tr '\\n' ' '");
    raster("a.tif", 1, 1, "1", "-a_srs " + crs + " -a_ullr " + corners);
    EXPECT_NEAR(heights("a.tif").grid.cell_size().x, 558.000, 1e-3) << crs;
    EXPECT_NEAR(heights("a.tif").grid.cell_size().y, 1114.123, 1e-3) << crs;
  }
}

TEST_F(GisLengths, AreTrueNearAPole) {
  // The scale of the Antarctic polar stereographic projection is 0.97277 at the pole.
  raster("a.tif", 2, 2, "1 1\n1 1", "-a_srs EPSG:3031 -a_ullr -100 100 100 -100");
  EXPECT_NEAR(heights("a.tif").grid.cell_size().x, 100 / 0.97277, 1e-3);
  EXPECT_NEAR(heights("a.tif").grid.cell_size().y, 100 / 0.97277, 1e-3);
}

TEST_F(GisLengths, AreRefusedWhereNoSizeFitsARow) {
  // Sinusoidal cells are sheared far from the central meridian, and true on it.
  const std::string sinusoidal = "-a_srs '+proj=sinu +datum=WGS84' -a_ullr ";
  raster("a.tif", 2, 1, "1 1", sinusoidal + "0 5000030 60 5000000");
  EXPECT_EQ(heights("a.tif").grid.cell_size(), (CellSize{30, 30}));
  for (const std::string& place :
       {sinusoidal + "5000000 5000030 5000060 5000000",
        kUtm + std::string(" -a_ullr 500000 30 2500000 0 -outsize 99 1")}) {
    raster("a.tif", 2, 1, "1 1", place);
    EXPECT_THAT(refusal("info a.tif --as costs"),
                AllOf(HasSubstr("% off"), HasSubstr("Reproject")));
    EXPECT_EQ(cost(std::string("a.tif --as costs --cell-size 7") + kEast), 7);
  }
}

TEST_F(GisLengths, AreRightAfterTheReprojectionThatIsAdvised) {
  const auto follow_advice = [](const std::string& arguments) {
    const std::string advice = refusal("info in.tif " + arguments);
    for (std::size_t at = 0; (at = advice.find("'gdal", at)) != advice.npos; ++at) {
      tool(advice.substr(at + 1, advice.find('\'', at + 1) - at - 1));
    }
  };
  // The cells of EPSG:3035 are skewed in Portugal. A thin barrier runs from corner to corner.
  std::string cells;
  for (int i = 0; i < 400; ++i)
    cells += (i % 21 == 0 ? "-9999" : "5") + std::string(i % 20 == 19 ? "\n" : " ");
  raster("in.tif", 20, 20, cells, "-a_srs EPSG:3035 -a_ullr 2780000 2050600 2780600 2050000");
  follow_advice("--as costs");
  const Map map = load("blank.tif", {.as = Meaning::walls, .costs = "in.tif"});
  const int middle = map.grid.height() / 2;
  const Cell west{map.grid.width() / 4, middle};
  EXPECT_TRUE(map.grid.blocked({0, 0}));
  EXPECT_EQ(map.grid.cost_at(west), 5);
  const Cell east{map.grid.width() * 3 / 4, middle};
  EXPECT_EQ(map.grid.cost_at(east), 5);
  EXPECT_EQ(Pathfinder(map).route(west, east).cost, kInfinity);

  tool("gdal_translate -q -scale -9999 5 1 5 -a_nodata none in.tif b.tif && mv b.tif in.tif");
  follow_advice("--as heights");
  EXPECT_TRUE(heights("out.tif").grid.blocked({0, 0}));
}

TEST_F(GisLengths, AreMetresOnRastersInFeet) {
  constexpr double kSurveyFoot = 1200.0 / 3937;
  const std::string denver = " -a_ullr 3140000 1690030 3140060 1690000";
  const std::string walk = std::string(" --as heights --walk naismith") + kEast;
  raster("plain.tif", 2, 1, "0 10", "-a_srs EPSG:2232" + denver);
  EXPECT_NEAR(heights("plain.tif").grid.cell_size().x, 30 * kSurveyFoot, 1e-9);
  EXPECT_THAT(heights("plain.tif").z_scale_needed, HasSubstr("name no unit"));
  EXPECT_THAT(refusal("route plain.tif" + walk), HasSubstr("--z-scale"));
  EXPECT_NEAR(cost("plain.tif --z-scale 1" + walk), 0.72 * 30 * kSurveyFoot + 6 * 10, 1e-9);
  raster("both.tif", 2, 1, "0 10", "-a_srs EPSG:2232+6360" + denver);
  EXPECT_NEAR(cost("both.tif" + walk), (0.72 * 30 + 6 * 10) * kSurveyFoot, 1e-9);
}

}  // namespace
}  // namespace wayfield::testing
