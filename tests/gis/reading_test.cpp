#include <cmath>

#include "gis/terrain.hpp"
#include "wayfield/io.hpp"

namespace wayfield::testing {
namespace {

using GisReading = Terrain;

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
  EXPECT_THAT(refusal("info two.tif --as heights"),
              AllOf(HasSubstr("2 bands"), HasSubstr("--band")));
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

TEST_F(GisReading, ChecksATextGridInAMosaicOrAnArchive) {
  write("a.asc", esri_text(2, 1, "1 NA"));
  tool("gdalbuildvrt -q a.vrt a.asc && gzip -k a.asc");
  EXPECT_THAT(refusal("info a.vrt --as costs"),
              HasSubstr("a.asc, line 7: GDAL would misread 'NA'"));
  EXPECT_EQ(walls_of(heights("a.asc.gz")), ".#");
}

TEST_F(GisReading, ScalesAnImageAsItsNotesSay) {
  raster("a.png", 2, 1, "1 7",
         std::string(kUtm) + " -ot Byte -a_nodata 7 -a_scale 10 -a_offset 100");
  EXPECT_EQ(heights("a.png").grid.height_at({0, 0}), 110);
  EXPECT_TRUE(heights("a.png").grid.blocked({1, 0}));
}

TEST_F(GisReading, PlacesAnImageByItsWorldFile) {
  raster("a.png", 2, 1, "200 210", "-ot Byte -a_nodata none -co WORLDFILE=YES");
  tool("rm -f a.png.aux.xml; mv a.wld a.pgw");
  const Map map = load("a.png", {.crs = "EPSG:32613"});
  EXPECT_EQ(map.grid.cell_size(), (CellSize{30, 30}));
  EXPECT_EQ(map.frame->origin, (Point{500000, 4400030}));
  EXPECT_EQ(cost(std::string("a.png") + kEast), 30);
  EXPECT_THAT(run("WAYFIELD_GDAL_MODULE=./none.so wayfield info a.png").err,
              HasSubstr("a.png: needs GDAL"));
}

TEST_F(GisReading, NamesThePackageWhereGdalIsMissing) {
  raster("dem.tif", 2, 1, "1 2");
  const std::string without = "WAYFIELD_GDAL_MODULE=./none.so wayfield ";
  EXPECT_THAT(run(without + "info dem.tif --as costs").err, HasSubstr("libgdal-dev"));
  EXPECT_EQ(run(without + "route " + write("maze", "S.E\n###\n")).status, 0);
}

}  // namespace
}  // namespace wayfield::testing
