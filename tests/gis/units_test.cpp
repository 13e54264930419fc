// Numbers are taken for what they are: amounts with units, and classes that are no amounts.

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

TEST_F(Terrain, TakesAmountsWithUnits) {
  raster("dem.tif", 4, 1, "-9999 0 3 3");
  const std::string walk = "dem.tif --as heights --from 1,0 --to 3,0 ";
  const auto exits = [](const std::string& flags) { return run("wayfield route " + flags).status; };
  EXPECT_EQ(exits(walk + "--max-cost 1min --max-uphill 11%"), 0);
  EXPECT_EQ(exits(walk + "--max-cost 0.5min"), 1);
  EXPECT_THAT(run("wayfield route " + walk + "--max-uphill 9%").out,
              HasSubstr("every way is too steep for --max-uphill"));
  EXPECT_THAT(refusal("route " + walk + "--max-cost 2km"), HasSubstr("--max-cost takes seconds"));
  EXPECT_EQ(cost(walk + "--walk distance --within 0.03km"), 30);
  EXPECT_EQ(exits("dem.tif --as heights --from 0,0 --to 3,0 --snap 0.03km"), 0);
  EXPECT_EQ(exits("dem.tif --as heights --from 0,0 --to 3,0 --snap 29m"), 1);
  EXPECT_THAT(refusal("route " + write("maze", "S.E\n...\n") + " --snap 1km"),
              HasSubstr("--snap takes plain numbers"));

  raster("flat.tif", 4, 2, "1 1 1 1\n1 1 1 1");
  const std::string level = std::string("flat.tif --as costs") + kEast;
  EXPECT_EQ(cost(level + " --resolution 0.06km"), 60);
  EXPECT_NEAR(cost(level + " --speeds 3mph"), 30 / (3 * 0.44704), 1e-4);
  EXPECT_THAT(refusal("route " + level + " --speeds 4,5"), HasSubstr("--speeds takes one speed"));
}

TEST_F(Terrain, DoesNotTakeClassesForSpeeds) {
  raster("dem.tif", 2, 1, "0 0");
  const std::string walk = std::string("dem.tif --as heights") + kEast;
  for (
      const std::string notes :
      {R"(<ColorTable><Entry c1="0" c2="99" c3="0" c4="255"/></ColorTable>)",
       "<CategoryNames><Category>Wood</Category></CategoryNames>",
       R"(<GDALRasterAttributeTable><FieldDefn index="0"><Name>Kind</Name><Type>2</Type>)"
       R"(<Usage>0</Usage></FieldDefn><Row index="0"><F>Wood</F></Row></GDALRasterAttributeTable>)"}) {
    raster("cover.tif", 2, 1, "4 4", "-a_srs EPSG:32613 -ot Int16");
    write("cover.tif.aux.xml",
          R"(<PAMDataset><PAMRasterBand band="1">)" + notes + "</PAMRasterBand></PAMDataset>");
    const auto says_why = HasSubstr("cover.tif: has colours or names for its numbers");
    EXPECT_THAT(refusal("route " + walk + " --speeds cover.tif"), says_why) << notes;
    EXPECT_THAT(run("wayfield route " + walk + " --costs cover.tif").err, says_why);
  }
  EXPECT_NEAR(cost(walk + " --speeds cover.tif:4=3.6"), 30, 1e-6);
  tool("gdal_translate -q -ot Float32 cover.tif speeds.tif");
  EXPECT_NEAR(cost(walk + " --speeds speeds.tif"), 27, 1e-6);
  EXPECT_THAT(refusal("route " + walk + " --costs 'cover.tif:1-4=2,*=1'"),
              AllOf(HasSubstr("its legend has the key '1-4'"), Not(HasSubstr("--legend"))));
}

}  // namespace
}  // namespace wayfield::testing
