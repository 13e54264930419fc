#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisLayers : public Terrain {
 protected:
  /// The options for a raster that lies from 500000,4400000 to this many metres east and north.
  static std::string covering(int east, int north) {
    return std::string(kUtm) + " -a_ullr 500000 " + std::to_string(4400000 + north) + " " +
           std::to_string(500000 + east) + " 4400000";
  }
};

TEST_F(GisLayers, AsImagesMustLieOnTheMap) {
  raster("dem.tif", 2, 1, "0 0");
  const std::string image = std::string(kUtm) + " -ot Byte -a_nodata none";
  raster("here.png", 2, 1, "1 5", image);
  EXPECT_EQ(heights("dem.tif", {.costs = "here.png"}).grid.cost_at({1, 0}), 5);
  raster("far.png", 2, 1, "1 5", image + " -a_ullr 400000 30 400060 0");
  EXPECT_THAT(refusal("info dem.tif --as heights --costs far.png"),
              HasSubstr("far.png: does not lie where the map does"));
}

TEST_F(GisLayers, AreReadAsTheyAreOnTheSameGrid) {
  raster("dem.tif", 3, 1, "0 0 0");
  raster("cover.tif", 3, 1, "41 90 11");
  const std::string both = "dem.tif --as heights --walk distance --costs cover.tif --legend ";
  EXPECT_EQ(cost(both + "'11=wall,90=10,*=2'" + kEast), 30 * 6);
  EXPECT_THAT(refusal("info " + both + "11=wall"), HasSubstr("41 and 90 have no meaning"));
}

TEST_F(GisLayers, KeepTheirWallsWhenResampled) {
  raster("dem.tif", 4, 1, "0 0 0 0");
  raster("costs.tif", 2, 2, "1.5 -9999\n1.5 -9999", "-a_ullr 500000 4400075 500120 4399955");
  const Map map = heights("dem.tif", {.costs = "costs.tif"});
  EXPECT_EQ(map.grid.cost_at({1, 0}), 1.5);
  EXPECT_TRUE(map.grid.blocked({2, 0}));
}

TEST_F(GisLayers, WithNoSystemMustCoverTheSameArea) {
  raster("dem.tif", 4, 1, "0 0 0 0");
  raster("bare.tif", 4, 1, "0 0 0 0", "");
  raster("same.tif", 2, 1, "1 5", "-a_ullr 500000 4400030 500120 4400000");
  EXPECT_EQ(heights("dem.tif", {.costs = "same.tif"}).grid.cost_at({3, 0}), 5);
  raster("wide.tif", 1, 1, "5", "-a_ullr 499000 4401000 501000 4399000 -outsize 20 20");
  EXPECT_THAT(refusal("info dem.tif --as heights --costs wide.tif"), HasSubstr("-a_srs"));
  for (const char* crs : {"", "EPSG:32613"}) {
    EXPECT_EQ(heights("bare.tif", {.costs = "wide.tif", .crs = crs}).grid.cost_at({3, 0}), 5);
  }
  tool("gdal_translate -q -a_srs EPSG:32613 wide.tif named.tif");
  EXPECT_THAT(refusal("info bare.tif --as heights --costs named.tif"), HasSubstr("--crs"));
}

TEST_F(GisLayers, PriceMixedClassesByTheirOverlap) {
  raster("dem.tif", 2, 1, "0 0");
  const LoadOptions options{.legend = parse_legend("1=1,2=1000"), .costs = "cover.tif"};
  raster("cover.tif", 6, 1, "2 1 1 1 1 1", covering(60, 30));
  const Map mixed = heights("dem.tif", options);
  EXPECT_FALSE(mixed.grid.has_classes());
  EXPECT_EQ(mixed.grid.cost_at({0, 0}), 334);
  EXPECT_EQ(mixed.grid.cost_at({1, 0}), 1);
  raster("cover.tif", 6, 1, "2 2 2 1 1 1", covering(60, 30));
  const Map pure = heights("dem.tif", options);
  EXPECT_FALSE(pure.grid.has_costs());
  EXPECT_EQ(pure.grid.class_at({0, 0}), 1);
}

TEST_F(GisLayers, MustOverlap) {
  raster("dem.tif", 2, 1, "0 0");
  for (const char* far : {"-a_srs EPSG:32613 -a_ullr 0 30 60 0", "-a_srs EPSG:32644"}) {
    raster("far.tif", 2, 1, "1 1", far);
    EXPECT_THAT(refusal("info dem.tif --as heights --costs far.tif"),
                AllOf(HasSubstr("far.tif: does not overlap"), HasSubstr("x 500000 to 500060")));
  }
}

TEST_F(GisLayers, GiveACellTheMeanOfThoseThatItOverlaps) {
  raster("dem.tif", 4, 1, "0 0 0 0");
  raster("costs.tif", 2, 1, "1 5", covering(90, 30));
  const Map coarse = heights("dem.tif", {.costs = "costs.tif"});
  EXPECT_EQ(coarse.grid.cost_at({0, 0}), 1);
  EXPECT_EQ(coarse.grid.cost_at({1, 0}), 3);
  EXPECT_EQ(coarse.grid.cost_at({2, 0}), 5);
  EXPECT_EQ(walls_of(coarse), "...#");
  EXPECT_THAT(coarse.warnings.at(0), HasSubstr("does not cover 1 of them"));
  raster("costs.tif", 3, 1, "1000 1 1", covering(30, 30));
  EXPECT_EQ(heights("dem.tif", {.costs = "costs.tif"}).grid.cost_at({0, 0}), 334);
}

TEST_F(GisLayers, ArePricedFromAnotherSystem) {
  raster("dem.tif", 4, 1, "0 0 0 0");
  raster("costs.tif", 2, 1, "1 5", std::string(kUtm) + " -a_ullr 499940 4400090 500180 4399940");
  tool("gdalwarp -q -t_srs EPSG:4326 -ts 40 40 costs.tif cover.tif");
  const Map map = heights("dem.tif", {.legend = parse_legend("1=2,5=3"), .costs = "cover.tif"});
  EXPECT_NEAR(map.grid.cost_at({1, 0}), 2, 0.1);
  EXPECT_NEAR(map.grid.cost_at({2, 0}), 3, 0.1);
  EXPECT_THAT(map.warnings.at(0), HasSubstr("in WGS 84 to the map's"));
}

TEST_F(GisLayers, NeitherLoseNorSpreadABarrier) {
  raster("dem.tif", 4, 1, "0 0 0 0");
  const auto walls = [](const std::string& barrier, LoadOptions options, const std::string& more) {
    options.costs = "costs.tif";
    raster("costs.tif", 8, 1, "1 1 " + barrier + " 1 1 1 1 1", covering(120, 30) + more);
    const std::string fine = walls_of(heights("dem.tif", options));
    raster("costs.tif", 2, 1, "1 " + barrier, covering(120, 30) + more);
    return fine + " " + walls_of(heights("dem.tif", options));
  };
  EXPECT_EQ(walls("-9999", {}, ""), ".#.. ..##");
  EXPECT_EQ(walls("0", {}, " -ot Byte -a_nodata 9 -mask 1"), ".#.. ..##");
  EXPECT_EQ(walls("-1", {.nodata = {-1}}, ""), ".#.. ..##");
  EXPECT_EQ(walls("11", {.legend = parse_legend("11=wall,*=2")}, ""), ".#.. ..##");
  EXPECT_EQ(walls("250", {.legend = parse_legend(">200=wall,*=1")}, ""), ".#.. ..##");
  raster("costs.tif", 9, 1, "1 1 1 1 -1 1 1 1 1",
         std::string(kUtm) + " -a_ullr 499970 4400030 500060 4400000");
  EXPECT_THAT(refusal("info dem.tif --as heights --costs costs.tif"),
              HasSubstr("4,0, -1 is a negative cost"));
}

TEST_F(GisLayers, BlockJustTheCellsUnderATurnedBarrier) {
  raster("dem.tif", 1, 1, "0", covering(150, 150) + " -outsize 5 5");
  // The middle cell is a diamond, whose corners lie 20 m from the middle of the map.
  std::string cells;
  for (int i = 0; i < 81; ++i)
    cells += std::string(i == 40 ? "-9999" : "1") + (i % 9 == 8 ? "\n" : " ");
  raster("costs.tif", 9, 9, cells);
  write("costs.tif.aux.xml",
        "<PAMDataset><GeoTransform>500075,20,-20,4400255,-20,-20</GeoTransform></PAMDataset>");
  EXPECT_EQ(walls_of(heights("dem.tif", {.costs = "costs.tif"})),
            ".....\n..#..\n.###.\n..#..\n.....");
}

TEST_F(GisLayers, ComeRoundTheEarth) {
  raster("dem.tif", 4, 1, "0 0 0 0", "-a_srs EPSG:4326 -a_ullr -2 1 2 0");
  raster("costs.tif", 2, 1, "1 3", "-a_srs EPSG:4326 -a_ullr 0 90 360 -90");
  const Map greenwich = heights("dem.tif", {.costs = "costs.tif"});
  EXPECT_EQ(greenwich.grid.cost_at({1, 0}), 3);
  EXPECT_EQ(greenwich.grid.cost_at({2, 0}), 1);
  // The middle cell lies across the 180th meridian.
  raster("dem.tif", 3, 1, "0 0 0", "-a_srs EPSG:3857 -a_ullr 20036008.343 1000 20039008.343 0");
  raster("costs.tif", 2, 1, "1 3", "-a_srs EPSG:4326 -a_ullr -180 90 180 -90");
  const Map fiji = heights("dem.tif", {.costs = "costs.tif"});
  for (int x = 0; x < 3; ++x) EXPECT_NEAR(fiji.grid.cost_at({x, 0}), 3 - x, 1e-4);
}

TEST_F(GisLayers, AreResampledInParts) {
  raster("dem.tif", 1, 1, "0", covering(600, 300) + " -outsize 600 300");
  raster("costs.tif", 3, 1, "2 -9999 4", covering(600, 300) + " -outsize 900 1");
  const Map map = heights("dem.tif", {.costs = "costs.tif"});
  const std::string row = std::string(200, '.') + std::string(200, '#') + std::string(200, '.');
  std::string rows = row;
  for (int y = 1; y < 300; ++y) rows += "\n" + row;
  EXPECT_TRUE(walls_of(map) == rows);
  EXPECT_EQ(map.grid.cost_at({599, 299}), 4);
}

}  // namespace
}  // namespace wayfield::testing
