#include <cmath>

#include "gis/terrain.hpp"
#include "wayfield/io.hpp"

namespace wayfield::testing {
namespace {

using GisReading = Terrain;
using GisLengths = Terrain;
using GisLayers = Terrain;

constexpr const char* kEast = " --from 0,0 --to 1,0";

Map heights(const std::string& file, LoadOptions options = {}) {
  options.as = Meaning::heights;
  return load(file, options);
}

TEST_F(GisReading, GivesTheSameCellsInEveryFormat) {
  for (const char* name : {"a.tif", "b.asc", "c.img", "d.bil", "e.nc", "f.sdat"}) {
    raster(name, 3, 2, "1 2 3\n4 -9999 6", std::string(kUtm) + " -ot Int16");
    const Map map = heights(name);
    EXPECT_EQ(map.grid.height_at({2, 1}), 6) << name;
    EXPECT_TRUE(map.grid.blocked({1, 1})) << name;
    EXPECT_EQ(map.grid.cell_size(), (CellSize{30, 30})) << name;
    EXPECT_EQ(map.frame->centre({0, 0}), (Point{500015, 4400045})) << name;
    EXPECT_THAT(map.frame->crs, HasSubstr("13N")) << name;
    EXPECT_EQ(map.rules.walk, Walk::tobler);
    EXPECT_EQ(map.rules.charge, Charge::mean);
  }
  EXPECT_EQ(parse(read("a.tif"), {.as = Meaning::costs}).grid.cost_at({1, 0}), 2);
  tool("gzip a.tif");
  EXPECT_EQ(heights("a.tif.gz").grid.height_at({2, 1}), 6);
}

TEST_F(GisReading, PlacesAnSrtmTileByItsName) {
  std::string tile;
  for (int i = 0; i < 1201 * 1201; ++i) tile += {'\0', 'd'};  // As UTF-16 this would be text.
  const Map map = heights(write("N40W106.hgt", tile));
  EXPECT_EQ(map.grid.height_at({7, 7}), 100);
  EXPECT_NEAR(map.frame->centre({0, 0}).y, 41, 1e-9);
  write("N41W106.hgt", tile.substr(1000));
  EXPECT_THAT(refusal("info N41W106.hgt --as heights"), HasSubstr("cut off"));
}

TEST_F(GisReading, JoinsAMosaicAndProtectsItsSources) {
  raster("west.tif", 1, 1, "1");
  raster("east.tif", 1, 1, "3", std::string(kUtm) + " -a_ullr 500030 4400030 500060 4400000");
  tool("gdalbuildvrt -q inner.vrt west.tif east.tif && gdalbuildvrt -q all.vrt inner.vrt");
  EXPECT_EQ(cost(std::string("all.vrt --as costs") + kEast), 60);
  EXPECT_THAT(refusal("field all.vrt --as costs --from 0,0 --output east.tif"),
              HasSubstr("is an input"));
  tool("rm east.tif");
  EXPECT_THAT(refusal("info all.vrt --as costs"), HasSubstr("'east.tif', which is missing"));
}

TEST_F(GisReading, AppliesScaleOffsetMasksAndBands) {
  raster("scaled.tif", 2, 1, "1234 -9999", "-ot Int16 -a_scale 0.1 -a_offset 100");
  EXPECT_DOUBLE_EQ(heights("scaled.tif").grid.height_at({0, 0}), 223.4);
  EXPECT_TRUE(heights("scaled.tif").grid.blocked({1, 0}));
  raster("masked.tif", 2, 1, "5 0", "-ot Byte -a_nodata none -mask 1");
  EXPECT_FALSE(heights("masked.tif").grid.blocked({0, 0}));
  EXPECT_TRUE(heights("masked.tif").grid.blocked({1, 0}));
  raster("large.tif", 2, 1, "16777217 1", "-ot Int32");
  EXPECT_EQ(heights("large.tif").grid.height_at({0, 0}), 16777217);

  raster("two.tif", 2, 1, "1 2", "-b 1 -b 1 -scale_2 0 1 0 10");
  EXPECT_THAT(heights("two.tif").warnings.at(0), HasSubstr("has 2 bands"));
  EXPECT_EQ(heights("two.tif", {.band = 2}).grid.height_at({1, 0}), 20);
  EXPECT_THAT(refusal("info two.tif --as costs --band 3"), HasSubstr("2 bands, so --band cannot"));
  EXPECT_THAT(refusal("info " + write("t.csv", "1,2\n") + " --as costs --band 1"),
              HasSubstr("--band is for GIS rasters"));
}

TEST_F(GisReading, TakesEsriTextAsItIsSaved) {
  raster("plain.asc", 2, 1, "1 2");
  write("plain.asc",
        "\xef\xbb\xbf\r\nNCOLS\t2\r\nNROWS 1\r\nXLLCENTER 500015\r\nYLLCENTER 4400015\r\n"
        "CELLSIZE 30,0\r\n0,1 0,3 \r\n\r\n");
  const Map map = heights("plain.asc");
  EXPECT_EQ(map.grid.height_at({1, 0}), 0.3);
  EXPECT_EQ(map.frame->origin, (Point{500000, 4400030}));
  EXPECT_THAT(map.frame->crs, HasSubstr("13N"));

  const auto refused = [](const std::string& values) {
    return refusal("info --as costs " + write("bad.asc", esri_text(2, 2, values)));
  };
  EXPECT_THAT(refused("1 2\n3 four"), HasSubstr("bad.asc, line 8: 'four' is not a number"));
  EXPECT_THAT(refused("1\n3 4"), HasSubstr("line 7: is cut off or lacks values"));
  EXPECT_THAT(refused("1 2\n3 4 5"), HasSubstr("line 8: has too many values"));
}

TEST_F(GisReading, ChecksATextGridInAMosaicOrRefusesItPacked) {
  write("a.asc", esri_text(2, 1, "1 NA"));
  tool("gdalbuildvrt -q a.vrt a.asc && gzip -k a.asc");
  EXPECT_THAT(refusal("info a.vrt --as costs"),
              HasSubstr("a.asc, line 7: GDAL would misread 'NA'"));
  EXPECT_THAT(refusal("info a.asc.gz --as costs"), HasSubstr("Unpack it"));
}

TEST_F(GisReading, ScalesAnImageAsItsNotesSay) {
  raster("a.png", 2, 1, "1 7",
         std::string(kUtm) + " -ot Byte -a_nodata 7 -a_scale 10 -a_offset 100");
  EXPECT_EQ(heights("a.png").grid.height_at({0, 0}), 110);
  EXPECT_TRUE(heights("a.png").grid.blocked({1, 0}));
}

TEST_F(GisLayers, AsImagesMustLieOnTheMap) {
  raster("dem.tif", 2, 1, "0 0");
  const std::string image = std::string(kUtm) + " -ot Byte -a_nodata none";
  raster("here.png", 2, 1, "1 5", image);
  EXPECT_EQ(heights("dem.tif", {.costs = "here.png"}).grid.cost_at({1, 0}), 5);
  raster("far.png", 2, 1, "1 5", image + " -a_ullr 400000 30 400060 0");
  EXPECT_THAT(refusal("info dem.tif --as heights --costs far.png"),
              HasSubstr("far.png: does not lie where the map does"));
}

TEST_F(GisLengths, AreTheProjectionsOwnInAMercatorThatIsNotTheWebs) {
  for (const std::string change : {"+lat_ts=60", "+k=0.5", "+y_0=1000000"}) {
    raster("a.tif", 2, 1, "1 1", "-a_srs '+proj=merc +R=6378137 " + change + "'");
    EXPECT_EQ(heights("a.tif").grid.cell_size(), (CellSize{30, 30})) << change;
  }
}

TEST_F(GisReading, PlacesAnImageByItsWorldFile) {
  raster("a.png", 2, 1, "200 210", "-ot Byte -a_nodata none -co WORLDFILE=YES");
  tool("rm -f a.png.aux.xml; mv a.wld a.pgw");
  const Map map = load("a.png", {.crs = "EPSG:32613"});
  EXPECT_EQ(map.grid.cell_size(), (CellSize{30, 30}));
  EXPECT_EQ(map.frame->origin, (Point{500000, 4400030}));
  EXPECT_EQ(cost(std::string("a.png") + kEast), 30);
  EXPECT_THAT(run("WAYFIELD_GDAL_MODULE=./none.so wayfield info a.png").err,
              HasSubstr("its world file needs GDAL"));
}

TEST_F(GisReading, NamesThePackageWhereGdalIsMissing) {
  raster("dem.tif", 2, 1, "1 2");
  const std::string without = "WAYFIELD_GDAL_MODULE=./none.so wayfield ";
  EXPECT_THAT(run(without + "info dem.tif --as costs").err, HasSubstr("libgdal-dev"));
  EXPECT_EQ(run(without + "route " + write("maze", "S.E\n###\n")).status, 0);
}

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

TEST_F(GisLengths, AreMetresOnRastersInFeet) {
  constexpr double kSurveyFoot = 1200.0 / 3937;
  raster("plain.tif", 2, 1, "0 10", "-a_srs EPSG:2232");
  const Map plain = heights("plain.tif");
  EXPECT_NEAR(plain.grid.cell_size().x, 30 * kSurveyFoot, 1e-9);
  EXPECT_THAT(plain.warnings.at(0), HasSubstr("`z_scale`"));
  raster("both.tif", 2, 1, "0 10", "-a_srs EPSG:2232+6360");
  EXPECT_NEAR(cost(std::string("both.tif --as heights --walk naismith") + kEast),
              (0.72 * 30 + 6 * 10) * kSurveyFoot, 1e-9);
}

TEST_F(GisLengths, FollowARotatedRasterOnlyWhereItsCellsAreAlike) {
  const auto turned = [](const std::string& crs, const std::string& transform) {
    return write("turned.vrt", "<VRTDataset rasterXSize='2' rasterYSize='2'><SRS>" + crs +
                                   "</SRS><GeoTransform>" + transform +
                                   "</GeoTransform><VRTRasterBand dataType='Byte' band='1'/>" +
                                   "</VRTDataset>") +
           " --as walls";
  };
  EXPECT_EQ(cost(turned("EPSG:32613", "0,3,4,0,4,-3") + " --coords map --from 3,1 --to 6,5"), 5);
  EXPECT_THAT(refusal("info " + turned("EPSG:32613", "0,3,1,0,0,-3")), HasSubstr("gdalwarp"));
  EXPECT_THAT(refusal("info " + turned("EPSG:4326", "0,3,4,0,4,-3")), HasSubstr("is rotated"));
}

TEST_F(GisLayers, AreReadAsTheyAreOnTheSameGrid) {
  raster("dem.tif", 3, 1, "0 0 0");
  raster("cover.tif", 3, 1, "41 90 11");
  const std::string both = "dem.tif --as heights --walk distance --costs cover.tif --legend ";
  EXPECT_EQ(cost(both + "'11=wall,90=10,*=2'" + kEast), 30 * 6);
  EXPECT_THAT(refusal("info " + both + "11=wall"), HasSubstr("41 and 90 have no meaning"));
}

TEST_F(GisLayers, AreResampledWithANote) {
  raster("dem.tif", 5, 1, "0 0 0 0 0");
  const std::string coarse = std::string(kUtm) + " -a_ullr 500000 4400075 500120 4399955";
  raster("costs.tif", 2, 2, "1 5.0\n1 5", coarse);
  const Map smooth = heights("dem.tif", {.costs = "costs.tif"});
  EXPECT_NEAR(smooth.grid.cost_at({1, 0}), 2, 1e-6);
  EXPECT_TRUE(smooth.grid.blocked({4, 0}));
  EXPECT_THAT(smooth.warnings.at(0), AllOf(HasSubstr("bilinearly"), HasSubstr("no data for 1 ")));

  tool("gdalwarp -q -t_srs EPSG:4326 -ts 40 40 costs.tif cover.tif");
  const Map classes = heights("dem.tif", {.legend = parse_legend("1=2,5=3"), .costs = "cover.tif"});
  EXPECT_EQ(classes.grid.class_at({1, 0}), 0);
  EXPECT_EQ(classes.grid.class_at({2, 0}), 1);
  EXPECT_THAT(classes.warnings.at(0), HasSubstr("in WGS 84 to the map's, by nearest neighbour"));
}

TEST_F(GisLayers, OfWholeNumbersAreNotBlendedAsTextEither) {
  raster("dem.tif", 5, 1, "0 0 0 0 0");
  const std::string header = "ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 4399955\ncellsize 60\n";
  const auto cost = [&](const char* rows) {
    return heights("dem.tif", {.costs = write("costs.asc", header + rows)}).grid.cost_at({1, 0});
  };
  EXPECT_EQ(cost("1 5\n1 5\n"), 1);
  EXPECT_NEAR(cost("1.5 5.5\n1.5 5.5\n"), 2.5, 1e-6);
}

TEST_F(GisLayers, KeepTheirWallsWhenResampled) {
  raster("dem.tif", 4, 1, "0 0 0 0");
  raster("costs.tif", 2, 2, "1.5 -9999\n1.5 -9999", "-a_ullr 500000 4400075 500120 4399955");
  const Map map = heights("dem.tif", {.costs = "costs.tif"});
  EXPECT_EQ(map.grid.cost_at({1, 0}), 1.5);
  EXPECT_TRUE(map.grid.blocked({2, 0}));
  EXPECT_THAT(map.warnings.at(0), HasSubstr("taking both to be in one coordinate system"));
}

TEST_F(GisLayers, MustOverlap) {
  raster("dem.tif", 2, 1, "0 0");
  for (const char* far : {"-a_srs EPSG:32613 -a_ullr 0 30 60 0", "-a_srs EPSG:32644"}) {
    raster("far.tif", 2, 1, "1 1", far);
    EXPECT_THAT(refusal("info dem.tif --as heights --costs far.tif"),
                AllOf(HasSubstr("far.tif: does not overlap"), HasSubstr("x 500000 to 500060")));
  }
}

}  // namespace
}  // namespace wayfield::testing
