#include "gis/terrain.hpp"
#include "wayfield/export.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;

class GisWriting : public Terrain {
 protected:
  GisWriting() { raster("dem.tif", 3, 2, "100 110 105\n-9999 -9999 -9999"); }

  static constexpr const char* kRoute = "route dem.tif --as heights --walk naismith --from 0,0 ";
  static constexpr double kSeconds = 0.72 * 60 + 6 * 10 - 1.9998 * 5;
};

TEST_F(GisWriting, GivesARouteItsFiguresInEveryFormat) {
  for (const std::string extension : {"geojson", "gpx", "gpkg"}) {
    EXPECT_THAT(output(kRoute + ("--to 2,0 --output hike." + extension)),
                HasSubstr("\nlength 60 m, ascent 10 m, descent 5 m, time 2 min\n"));
    const bool gpx = extension == "gpx";
    const std::string layer = "hike." + extension + (gpx ? " tracks" : " route");
    const std::string facts = tool("ogrinfo -q " + layer);
    EXPECT_EQ(number_after("length_m (Real) = ", facts), 60);
    EXPECT_EQ(number_after("ascent_m (Real) = ", facts), 10);
    EXPECT_EQ(number_after("descent_m (Real) = ", facts), 5);
    EXPECT_NEAR(number_after("time_s (Real) = ", facts), kSeconds, 1e-6);
    if (extension == "gpkg") {
      EXPECT_THAT(facts, HasSubstr("Z (500015 4400045 100,500045 4400045 110,500075 4400045 105)"));
      EXPECT_THAT(tool("ogrinfo -so " + layer), HasSubstr("UTM zone 13N"));
    } else {
      EXPECT_NEAR(number_after(gpx ? "STRING ((" : "STRING Z (", facts), -104.9998249, 1e-6);
    }
  }
  EXPECT_THAT(read("hike.geojson"), Not(HasSubstr("\"crs\"")));
  EXPECT_THAT(tool("ogrinfo -q hike.gpx track_points"), HasSubstr("ele (Real) = 110"));
}

TEST_F(GisWriting, MakesALineOfARouteWithNoSteps) {
  output(kRoute + std::string("--to 0,0 --output stay.gpkg"));
  EXPECT_THAT(tool("ogrinfo -q stay.gpkg route"), HasSubstr("4400045 100,500015 4400045 100)"));
}

TEST_F(GisWriting, RefusesDegreesForAMapThatIsNowhere) {
  raster("dem.tif", 2, 1, "1 2", "");
  EXPECT_THAT(refusal(kRoute + std::string("--to 1,0 --output a.gpx")), HasSubstr("--crs"));
  EXPECT_THAT(refusal("route " + write("maze", "S.E\n###\n") + " --output a.gpkg"),
              HasSubstr("says where it lies"));
  EXPECT_THAT(files(), ElementsAre("dem.tif", "maze"));
}

TEST_F(GisWriting, PlacesAFieldAsItsInput) {
  EXPECT_THAT(output("field dem.tif --as heights --walk distance --from 2,0 --from 0,0 "
                     "--max-cost 10 --output cost.tif --directions step.tif --nearest near.TIFF"),
              HasSubstr("area 1800 m2"));
  EXPECT_EQ(values_of("cost.tif"), "0 -9999 0 -9999 -9999 -9999 ");
  EXPECT_EQ(values_of("step.tif"), "0 255 0 255 255 255 ");
  EXPECT_EQ(values_of("near.TIFF"), "1 -1 0 -1 -1 -1 ");
  for (const auto& [file, nodata] :
       {std::pair{"cost.tif", -9999}, {"step.tif", 255}, {"near.TIFF", -1}}) {
    const std::string facts = tool(std::string("gdalinfo ") + file);
    EXPECT_THAT(facts, AllOf(HasSubstr(R"(ID["EPSG",32613])"), HasSubstr("COMPRESSION=DEFLATE"),
                             HasSubstr("Origin = (500000.000000000000000,4400060.0"),
                             HasSubstr("Pixel Size = (30.000000000000000,-30.0")));
    EXPECT_EQ(number_after("NoData Value=", facts), nodata);
  }
  EXPECT_THAT(files(), ElementsAre("cost.tif", "dem.tif", "near.TIFF", "step.tif"));
}

TEST_F(GisWriting, KeepsEveryCellOfAFieldOfManyTilesOnSeveralThreads) {
  raster("wide.tif", 1, 1, "1", "-outsize 530 260");
  const std::string field = "field wide.tif --as costs --cell-size 1 --moves 4 --from 0,0 ";
  output(field + "--threads 2 --output cost.tif");
  std::string expected;
  for (int i = 0; i < 530 * 260; ++i) expected += std::to_string(i % 530 + i / 530) + " ";
  EXPECT_TRUE(values_of("cost.tif") == expected);
}

TEST_F(GisWriting, KeepsLargeWholeCostsWhole) {
  output("field " + write("t.csv", "1,16777217\n") + " --as costs --from 0,0 --output cost.tif");
  EXPECT_EQ(tool("gdallocationinfo -valonly cost.tif 1 0"), "16777217\n");
}

TEST_F(GisWriting, ReplacesOnlyAGeoPackageOfItsOwn) {
  const std::string route = kRoute + std::string("--to 2,0 --output ");
  output(route + "own.gpkg");
  output(route + "own.gpkg");
  tool("cp own.gpkg lines.gpkg && ogr2ogr -update -nln roads lines.gpkg own.gpkg");
  tool("gdal_translate -q -ot Float32 dem.tif relief.gpkg");
  const std::string before = read("lines.gpkg");
  EXPECT_THAT(refusal(route + "lines.gpkg"), HasSubstr("holds 'roads', which"));
  EXPECT_TRUE(read("lines.gpkg") == before);
  EXPECT_THAT(refusal(route + "relief.gpkg"), HasSubstr("relief (a raster)"));
  // A layer of the user's own may be called route too, or have grown from an earlier answer.
  tool("cp own.gpkg two.gpkg && ogr2ogr -append two.gpkg own.gpkg");
  tool("cp own.gpkg noted.gpkg && ogrinfo -q noted.gpkg -sql 'ALTER TABLE route ADD note TEXT'");
  tool("ogr2ogr -nln route -sql 'SELECT geom, cost FROM route' bare.gpkg own.gpkg");
  for (const char* file : {"two.gpkg", "noted.gpkg", "bare.gpkg"}) {
    EXPECT_THAT(refusal(route + file), HasSubstr("holds 'route', which"));
  }
  write("own.gpkg-wal", "");
  EXPECT_THAT(refusal(route + "own.gpkg"), HasSubstr("is open in another program"));
}

TEST_F(GisWriting, RemovesTheSideFilesOfAnOldField) {
  for (const std::string suffix : {"", ".aux.xml", ".ovr", ".msk"}) write("f.tif" + suffix, "old");
  EXPECT_EQ(run("wayfield field dem.tif --as heights --from 0,1 --output f.tif").status, 1);
  EXPECT_EQ(read("f.tif.ovr"), "old");
  output("field dem.tif --as heights --from 0,0 --output f.tif");
  EXPECT_THAT(files(), ElementsAre("dem.tif", "f.tif"));
}

TEST_F(GisWriting, KeepsBesideAGeoTiffTheCoordinateSystemThatItCannotHold) {
  const std::string field = "field dem.tif --as heights --cell-size 30 --from 0,0 --output f.tif";
  for (const std::string crs : {"+proj=eqearth", "'+proj=utm +zone=13 +datum=WGS84 +axis=wsu'",
                                "'+proj=ob_tran +o_proj=longlat +o_lat_p=30 +datum=WGS84'"}) {
    output(field + " --crs " + crs);
    EXPECT_EQ(tool("gdalsrsinfo -o proj4 f.tif"), tool("gdalsrsinfo -o proj4 " + crs));
  }
  output(field);
  EXPECT_THAT(files(), ElementsAre("dem.tif", "f.tif"));
}

TEST_F(GisWriting, CallsAGeoPackageFlatWhereTheMapNamesNoSystem) {
  raster("dem.tif", 2, 1, "1 2", "");
  output(kRoute + std::string("--to 1,0 --output a.gpkg"));
  EXPECT_THAT(tool("ogrinfo -q a.gpkg -sql 'SELECT srs_id FROM gpkg_contents'"), HasSubstr("= -1"));
}

TEST_F(GisWriting, DrawsASmoothedRouteThroughItsWaypoints) {
  raster("dem.tif", 5, 4, "0 0 0 0 0\n0 8 0 0 0\n0 0 0 0 0\n0 0 0 0 3");
  const std::string route = "route dem.tif --as heights --walk distance --from 0,0 --to 4,3 ";
  for (const std::string file : {"a.geojson", "a.gpx", "a.gpkg"}) {
    EXPECT_THAT(output(route + "--smooth --output " + file),
                HasSubstr("length 150 m, ascent 11 m, descent 8 m"));
    const std::string line = tool("ogrinfo -q " + file + (file == "a.gpx" ? " tracks" : " route") +
                                  " | grep LINESTRING");
    EXPECT_EQ(std::ranges::count(line, ','), 1) << line;
  }
}

TEST_F(GisWriting, CutsGeoJsonAtTheAntimeridian) {
  raster("dem.tif", 2, 1, "100 200", "-a_srs EPSG:4326 -a_ullr 179.25 11 181.25 10");
  output(kRoute + std::string("--to 1,0 --output a.geojson"));
  EXPECT_THAT(tool("ogrinfo -q a.geojson route"),
              HasSubstr("((179.75 10.5 100,180.0 10.5 125),(-180 10.5 125,-179.25 10.5 200))"));
}

TEST_F(GisWriting, CrossesTheSeamOfTheWholeEarth) {
  raster("dem.tif", 1, 1, "100", "-outsize 36 2 -a_srs EPSG:4326 -a_ullr -180 10 180 -10");
  const std::string route =
      "route dem.tif --as heights --walk distance --coords lonlat --from 175,5 --to -175,5";
  EXPECT_THAT(output(route + " --output a.geojson"), HasSubstr("length 1109.0 km"));
  EXPECT_THAT(tool("ogrinfo -q a.geojson route"),
              HasSubstr("((175 5 100,180 5 100),(-180 5 100,-175 5 100))"));
  output(route + " --output a.gpx");
  EXPECT_THAT(tool("ogrinfo -q a.gpx tracks"), HasSubstr("((175 5,-175 5))"));
}

TEST_F(GisWriting, LiftsThePenAtALink) {
  raster("dem.tif", 5, 1, "100 110 -9999 500 504");
  write("lift.csv", "from_x,from_y,to_x,to_y,cost\n1,0,3,0,60\n");
  for (const std::string file : {"a.geojson", "a.gpx", "a.gpkg"}) {
    EXPECT_THAT(output(kRoute + ("--to 4,0 --links lift.csv --output " + file)),
                HasSubstr("length 60 m, ascent 14 m, descent 0 m, time 3 min"));
    EXPECT_THAT(
        tool("ogrinfo -q " + file + (file == "a.gpx" ? " tracks" : " route")),
        ::testing::ContainsRegex(R"(MULTILINESTRING[ Z]*\(\([^,]*,[^,]*\),\([^,]*,[^,]*\)\))"));
  }
}

TEST_F(GisWriting, OffersAGeoTiffFromTheLibrary) {
  const Map map = load(
      "dem.tif", {.as = Meaning::heights, .cell_size = CellSize{30, 30}, .crs = "+proj=eqearth"});
  write("f.tif.ovr", "old");
  save_field(Pathfinder(map).field_from({0, 0}), map, "f.tif", FieldRaster::directions);
  EXPECT_EQ(values_of("f.tif"), "0 5 5 255 255 255 ");
  EXPECT_EQ(tool("gdalsrsinfo -o proj4 f.tif"), tool("gdalsrsinfo -o proj4 +proj=eqearth"));
  EXPECT_FALSE(files().contains("f.tif.ovr"));
}

TEST_F(GisWriting, CountsBothHalvesOfAKnightsClimb) {
  raster("ridge.tif", 3, 2, "0 10 0\n0 30 4");
  EXPECT_THAT(output("route ridge.tif --as heights --walk distance --moves 16 --from 0,0 --to 2,1"),
              AllOf(HasSubstr(" m in 1 step"), HasSubstr("ascent 20 m, descent 16 m")));
}

TEST_F(GisWriting, GivesAWeightedLengthNoUnit) {
  EXPECT_THAT(output("route dem.tif --as costs --from 0,0 --to 1,0"), HasSubstr("cost 3150 in"));
}

}  // namespace
}  // namespace wayfield::testing
