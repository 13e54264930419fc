// What a raster's values stand for: masks, gaps, units, signs, colours and archives.

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisValues : public Terrain {
 protected:
  static void set_unit(const std::string& file, const std::string& unit) {
    write(file + ".aux.xml", "<PAMDataset><PAMRasterBand band='1'><UnitType>" + unit +
                                 "</UnitType></PAMRasterBand></PAMDataset>");
  }
  /// Two tiles of one cell each, with a gap of one cell between them.
  static void tiles(const std::string& west, const std::string& east,
                    const std::string& more = "") {
    const std::string options = std::string(kUtm) + " -a_nodata none " + more;
    raster("west.tif", 1, 1, west, options);
    raster("east.tif", 1, 1, east, options + " -a_ullr 500060 4400030 500090 4400000");
  }
};

TEST_F(GisValues, AreBlockedByAMaskAndByNodataAtOnce) {
  raster("a.tif", 3, 1, "0 7 1", std::string(kUtm) + " -ot Byte -a_nodata 7 -mask 1");
  EXPECT_EQ(walls_of(heights("a.tif")), "##.");
}

TEST_F(GisValues, AreBlockedByAnAlphaBandOfAnyType) {
  raster("a.tif", 2, 1, "1.5 0", std::string(kUtm) + " -a_nodata none");
  tool("gdalwarp -q -dstalpha -te 500000 4400000 500090 4400030 a.tif b.tif");
  EXPECT_EQ(walls_of(heights("b.tif")), "..#");
}

TEST_F(GisValues, OfZeroAreOpenAsWallsEvenIfTheyAreNodata) {
  raster("a.tif", 2, 1, "0 1", std::string(kUtm) + " -ot Byte -a_nodata 0");
  EXPECT_EQ(walls_of(load("a.tif", {.as = Meaning::walls})), ".#");
}

TEST_F(GisValues, AreBlockedInAMosaicsGaps) {
  tiles("0", "3", "-ot Byte");
  tool("mkdir deep && gdalbuildvrt -q deep/inner.vrt west.tif east.tif");
  tool("gdalbuildvrt -q outer.vrt deep/inner.vrt");
  tool("gdalbuildvrt -q -vrtnodata 9 marked.vrt deep/inner.vrt");
  const std::string before = read("outer.vrt");
  for (const char* name : {"deep/inner.vrt", "outer.vrt", "marked.vrt"}) {
    EXPECT_EQ(walls_of(heights(name)), ".#.") << name;
  }
  EXPECT_EQ(read("outer.vrt"), before);
  tool("gdalwarp -q -of VRT -te 500000 4400000 500060 4400030 west.tif warped.vrt");
  EXPECT_EQ(walls_of(heights("warped.vrt")), ".#");
  for (const std::string options : {"", "-dstnodata 9"}) {
    tool("gdalwarp -q -overwrite -of VRT " + options + " outer.vrt warped.vrt");
    EXPECT_EQ(walls_of(heights("warped.vrt")), ".#.") << options;
  }
}

TEST_F(GisValues, ThatLookLikeVoidsMustBeDeclared) {
  for (const auto& [mark, options] : {std::pair<std::string, std::string>{"-32768", "-ot Int16"},
                                      {"-32768", "-ot Int16 -a_scale 0.1"},
                                      {"32767", "-ot Int16"},
                                      {"65535", "-ot UInt16"},
                                      {"-2147483648", "-ot Int32"},
                                      {"-3.4e38", "-ot Float32"}}) {
    raster("a.tif", 3, 1, "100 " + mark + " 120", "-a_nodata none " + options);
    EXPECT_THAT(refusal("info a.tif --as heights"), HasSubstr("--nodata")) << mark;
    EXPECT_EQ(walls_of(heights("a.tif", {.nodata = {std::stod(mark)}})), ".#.") << mark;
  }
  raster("a.tif", 2, 1, "1 3.4e38", "-a_nodata none -ot Float32");
  EXPECT_THAT(refusal("info a.tif --as costs"), HasSubstr("--nodata"));
  raster("dem.tif", 2, 1, "-32768 -9999", "-a_nodata none");
  EXPECT_THAT(refusal("info dem.tif --as heights --nodata -9999"), HasSubstr("-9999,-32768;"));
  EXPECT_THAT(refusal("info dem.tif --as heights --costs a.tif --nodata -9999,-32768 --nodata 7"),
              HasSubstr("add --nodata -9999,-32768,7,3."));
}

TEST_F(GisValues, MayBeSignedBytes) {
  write("a.bil", "\xfc\x04");
  write("a.hdr", "NROWS 1\nNCOLS 2\nNBITS 8\nPIXELTYPE SIGNEDINT\nNODATA 4\n");
  EXPECT_EQ(heights("a.bil").grid.height_at({0, 0}), -4);
  EXPECT_EQ(walls_of(heights("a.bil")), ".#");
}

TEST_F(GisValues, AreHeightsInTheUnitThatTheyName) {
  raster("a.tif", 1, 1, "1");
  for (const auto& [unit, metres] : {std::pair{"cm", 0.01},
                                     {"Decimetres", 0.1},
                                     {"mm", 0.001},
                                     {"km", 1000.0},
                                     {"fathoms", 1.8288},
                                     {"ft", 0.3048},
                                     {"Foot_US", 1200.0 / 3937},
                                     {"m a.s.l.", 1.0},
                                     {"feet NAVD88", 0.3048},
                                     {"0.5 metre", 0.5},
                                     {"unknown", 1.0}}) {
    set_unit("a.tif", unit);
    EXPECT_EQ(heights("a.tif").rules.z_scale, metres) << unit;
  }
  for (const char* unit : {"cubits", "m2 s-2", "m/s"}) {
    set_unit("a.tif", unit);
    EXPECT_THAT(heights("a.tif").z_scale_needed, HasSubstr(unit));
  }
}

TEST_F(GisValues, TakeTheirUnitAndDirectionFromAVerticalSystem) {
  raster("a.tif", 1, 1, "10");
  tool("gdal_translate -q -a_srs EPSG:32613+6360 a.tif feet.vrt");
  EXPECT_NEAR(heights("feet.vrt").rules.z_scale, 1200.0 / 3937, 1e-12);
  raster("sea.tif", 1, 1, "10", "-a_srs EPSG:32613+5715");
  EXPECT_EQ(heights("sea.tif").grid.height_at({0, 0}), -10);
  EXPECT_EQ(load("sea.tif", {.as = Meaning::costs}).grid.cost_at({0, 0}), 10);
  set_unit("a.tif", "m");
  EXPECT_THAT(heights("a.tif", {.crs = "EPSG:32613+6360"}).z_scale_needed,
              HasSubstr("another unit"));
}

TEST_F(GisValues, TakeTheirUnitFromAMosaicsTiles) {
  tiles("1", "2");
  set_unit("west.tif", "ft");
  set_unit("east.tif", "feet");
  tool("gdalbuildvrt -q all.vrt west.tif east.tif");
  EXPECT_EQ(heights("all.vrt").rules.z_scale, 0.3048);
  set_unit("east.tif", "m");
  EXPECT_THAT(refusal("info all.vrt --as heights"), HasSubstr("in 'ft' and in 'm'"));
  set_unit("east.tif", "");
  EXPECT_THAT(refusal("info all.vrt --as heights"), HasSubstr("some name no unit"));
}

TEST_F(GisValues, HeedTheTagsOfAMosaicsTilesInAnyCase) {
  const std::string tags = "-mo UNITS=feet -mo Positive=down";
  tiles("1", "2", tags);
  tool("gdalbuildvrt -q all.vrt west.tif east.tif && gdalbuildvrt -q outer.vrt all.vrt");
  for (const char* name : {"west.tif", "all.vrt", "outer.vrt"}) {
    EXPECT_EQ(heights(name).rules.z_scale, 0.3048) << name;
    EXPECT_EQ(heights(name).grid.height_at({0, 0}), -1) << name;
  }
  raster("west.tif", 1, 1, "1");
  EXPECT_THAT(refusal("info all.vrt --as heights"),
              HasSubstr("differ in their attribute positive"));
}

TEST_F(GisValues, OfADrawingAreNotTakenForAMask) {
  write("a.pgm", std::string("P5 2 1 255\n\xff\0", 13));
  tool("gdal_translate -q a.pgm a.tif");
  EXPECT_THAT(refusal("info a.tif"), HasSubstr("For dark walls, use --legend '<128=wall,*=1'"));
  EXPECT_THAT(refusal("info a.tif --as walls"), HasSubstr("may be a drawing or a mask"));
  EXPECT_EQ(walls_of(load("a.tif", {.legend = parse_legend("<128=wall,*=1")})), ".#");
}

TEST_F(GisValues, InColoursNeedAWayToReadThem) {
  write("a.ppm", std::string("P6 2 1 255\n\x80\x64\x80\x00\x00\xff", 17));
  const std::string place = " -a_ullr 500000 4400030 500060 4400000 a.ppm a.tif";
  tool(std::string("gdal_translate -q ") + kUtm + place);
  EXPECT_THAT(refusal("info a.tif --as costs"), HasSubstr("is a colour picture"));
  EXPECT_EQ(walls_of(load("a.tif", {.legend = parse_legend("#0000ff=wall,*=1")})), ".#");
  raster("dem.tif", 4, 1, "0 0 0 0", std::string(kUtm) + " -a_ullr 500000 4400030 500060 4400000");
  EXPECT_EQ(
      walls_of(heights("dem.tif", {.legend = parse_legend("#0000ff=wall,*=1"), .costs = "a.tif"})),
      "..##");
  tool("gdal_translate -q -srcwin 0 0 1 1 a.tif tile.tif");
  const Map tile = load("tile.tif", {.rgb_heights = RgbHeights::terrarium});
  EXPECT_EQ(tile.grid.height_at({0, 0}), 100.5);
  EXPECT_EQ(tile.rules.walk, Walk::tobler);
}

TEST_F(GisValues, MayBeInAnArchive) {
  tool("mkdir in && echo 'Made for a test.' > in/README.txt");
  for (const std::string name : {"dem.tif", "dem.asc", "dem.bil"}) {
    raster("in/" + name, 2, 1, "1 7");
    tool("python3 -m zipfile -c " + name + ".zip in && tar czf " + name +
         ".tar.gz in && rm in/dem*");
    for (const char* ending : {".zip", ".tar.gz"}) {
      const Map map = heights(name + ending);
      EXPECT_EQ(map.grid.height_at({1, 0}), 7) << name << ending;
      EXPECT_THAT(map.frame->crs, HasSubstr("13N")) << name << ending;
    }
  }
  tiles("1", "2");
  tool("python3 -m zipfile -c two.zip west.tif east.tif");
  EXPECT_THAT(refusal("info two.zip --as costs"), HasSubstr("holds 2 rasters"));
  tool(
      "gdalbuildvrt -q all.vrt west.tif east.tif && python3 -m zipfile -c all.zip *st.tif all.vrt");
  EXPECT_EQ(walls_of(heights("all.zip")), ".#.");
}

}  // namespace
}  // namespace wayfield::testing
