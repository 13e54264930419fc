#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisPlaces : public Terrain {
 protected:
  GisPlaces() { raster("map.tif", 3, 2, "1 1 1\n1 1 1"); }

  /// The centres of the cells 0,0 and 2,1, by gdaltransform.
  static constexpr const char* kFirst = "-104.9998249,39.7503130";
  static constexpr const char* kLast = "-104.9991246,39.7500427";

  static std::string route(const std::string& flags) { return "route map.tif --as costs " + flags; }
  static std::string feature(const std::string& name, const std::string& type,
                             const std::string& coordinates) {
    return R"({"type": "Feature", "properties": {"Name": ")" + name +
           R"("}, "geometry": {"type": ")" + type + R"(", "coordinates": [)" + coordinates + "]}}";
  }
  static std::string collection(const std::string& features) {
    return write("sites.geojson",
                 R"({"type": "FeatureCollection", "features": [)" + features + "]}");
  }
};

TEST_F(GisPlaces, MayBeInTheMapsFrameOrInDegrees) {
  const auto ends = HasSubstr("from 500015,4400045 to 500075,4400015\n");
  EXPECT_THAT(output(route("--coords map --from 500001,4400059 --to 500075,4400015")), ends);
  EXPECT_THAT(output(route("--coords map --from 500000,4400060 --to 500090,4400000")), ends);
  EXPECT_THAT(output(route("--coords lonlat --from ") + kFirst + " --to " + kLast),
              HasSubstr("from -104.999825,39.750313 to -104.999125,39.750043\n"));
  EXPECT_THAT(output(route("--from 0,0 --to 1,0 --json")),
              HasSubstr(R"("points": [[500015, 4400045], [500045, 4400045]], "cost_unit": "")"));
  const std::string level = "route map.tif --as heights --walk distance --from 0,0 --to 1,1 --json";
  EXPECT_THAT(output(level), HasSubstr(R"("cost_unit": "m")"));
  EXPECT_THAT(output(level + " --diagonal-cost 2"), HasSubstr(R"("cost_unit": "")"));
  write("queries.csv", std::string(kFirst) + "," + kLast + "\n" + kFirst + ",80,0\n");
  EXPECT_THAT(output("batch map.tif queries.csv --as costs --moves 4 --coords lonlat"),
              AllOf(HasSubstr("found,90,3"), HasSubstr("80,0,out_of_bounds")));
}

TEST_F(GisPlaces, GiveStartingCostsThatARasterKeepsApartFromNodata) {
  const std::string field = "field map.tif --as costs --moves 4 --output cost.tif --from " +
                            collection(feature("-9999", "Point", kFirst));
  output(field + " --start-cost name");
  EXPECT_EQ(values_of("cost.tif"), "-9999 -9969 -9939 -9969 -9939 -9909 ");
  EXPECT_THAT(tool("gdalinfo cost.tif"), HasSubstr("NoData Value=nan"));
  EXPECT_THAT(refusal(field + " --start-cost toll"), HasSubstr("has no number for 'toll'"));
}

TEST_F(GisPlaces, FollowASouthUpRasterAndLongitudesPast180) {
  raster("map.tif", 1, 2, "1\n1", "-a_srs EPSG:4326 -a_ullr 250 10 251 12");
  EXPECT_THAT(output(route("--coords lonlat --from -109.5,10.5 --to 250.5,11.5")),
              HasSubstr("from -109.5,10.5 to -109.5,11.5"));
}

TEST_F(GisPlaces, OffTheMapAreRefusedWithItsBounds) {
  EXPECT_THAT(
      refusal(route("--coords map --from 4400015,500015 --to 0,0")),
      AllOf(HasSubstr("x 500000 to 500090 and y 4400000 to 4400060"), HasSubstr("swapped")));
  EXPECT_THAT(refusal(route("--coords lonlat --from 39.7503,-104.9998 --to 0,0")),
              AllOf(HasSubstr("longitude -105 to -104.99895"), HasSubstr("longitude comes first")));
  EXPECT_THAT(refusal(route("--coords map --to 0,0 --from ") + kFirst),
              HasSubstr("With --coords lonlat it would fit"));
  EXPECT_THAT(refusal(route("--to 0,0 --from ") + kFirst), HasSubstr("needs --coords map or"));
  raster("map.tif", 1, 1, "1", "");
  EXPECT_THAT(refusal(route("--coords lonlat --from 1,1 --to 1,1")), HasSubstr("--crs"));
}

TEST_F(GisPlaces, ComeFromAnyFileOfPointsInItsOwnSystem) {
  collection(feature("Hut", "Point", kFirst) + "," + feature("Top", "Point", kLast));
  tool("ogr2ogr sites.gpx sites.geojson && ogr2ogr sites.kml sites.geojson");
  tool("ogr2ogr -t_srs EPSG:3857 sites.gpkg sites.geojson && ogr2ogr sites.shp sites.gpkg");
  write("sites.csv", std::string("name,Longitude,Latitude\nHut,") + kFirst + "\nTop," + kLast);
  for (const std::string flags :
       {"geojson", "gpx", "kml", "gpkg --coords map", "shp", "csv --coords lonlat"}) {
    EXPECT_EQ(output("matrix map.tif --as costs --moves 4 --from sites." + flags),
              ",Hut,Top\nHut,0,90\nTop,90,0\n")
        << flags;
  }
  collection(feature("", "MultiPoint", "[500015, 4400045], [500075, 4400015]"));
  EXPECT_EQ(output("matrix map.tif --as costs --moves 4 --coords map --from sites.geojson"),
            ",feature 1\nfeature 1,0\n");
}

TEST_F(GisPlaces, InAFileMustBeOnTheMap) {
  const auto refused = [](const std::string& file) {
    return refusal(route("--to 0,0 --from " + file));
  };
  EXPECT_THAT(refused(collection("")), HasSubstr("is empty"));
  EXPECT_THAT(refused(collection(feature("Road", "LineString", "[0, 0], [1, 1]"))),
              HasSubstr("feature 1, 'Road', has no cell on the map"));
  EXPECT_THAT(refused(collection(feature("Far", "Point", "-104,39"))),
              HasSubstr("sites.geojson: point 1, 'Far', at -104,39 is off the map"));
  EXPECT_THAT(refused(write("cut.geojson", read("sites.geojson").substr(0, 120))),
              HasSubstr("cut off"));
}

TEST_F(Terrain, TakesATableHeadedLonLatAsDegrees) {
  raster("dem.tif", 3, 1, "1 1 1", "-a_srs EPSG:4326 -a_ullr 0 1 3 0");
  write("huts.csv", "Lon,Lat\n2,1\n");
  const std::string route = "route dem.tif --as costs --from 0,0 --to huts.csv";
  EXPECT_THAT(output(route), HasSubstr("to 2,0"));
  EXPECT_THAT(refusal(route + " --coords cell"), HasSubstr("off the map"));
  EXPECT_THAT(refusal("route " + write("maze", "S..\n#.E\n") + " --to huts.csv"),
              HasSubstr("is headed longitude and latitude"));
}

TEST_F(GisPlaces, MayLiePast180InMercator) {
  raster("map.tif", 3, 1, "1 1 1", "-a_srs EPSG:3857 -a_ullr 20036000 1000 20039000 0");
  EXPECT_THAT(output(route("--coords lonlat --from 179.99,0.005 --to -179.99,0.005")),
              HasSubstr("in 2 steps"));
}

TEST_F(GisPlaces, OffTheMapAreToldOfDegreesEvenIfTheyFitSwapped) {
  raster("map.tif", 1, 1, "1", "-outsize 50 40 -a_srs EPSG:4326 -a_ullr 0 60 25 40");
  EXPECT_THAT(refusal(route("--from 10,45 --to 20,50")), HasSubstr("--coords lonlat"));
}

TEST_F(GisPlaces, ThatCouldBeCellsOrDegreesNeedTheFlag) {
  for (const std::string place :
       {"EPSG:4326 -a_ullr 0.5 4.5 4.5 0.5", "EPSG:3857 -a_ullr 50000 500000 500000 50000"}) {
    raster("map.tif", 1, 1, "1", "-outsize 8 8 -a_srs " + place);
    EXPECT_THAT(refusal(route("--from 1,2 --to 3,4")),
                HasSubstr("1,2 is on the map both as a cell"));
    EXPECT_THAT(output(route("--from 1,2 --to 3,4 --coords cell")), HasSubstr("from 1,2 to 3,4"));
    EXPECT_THAT(output(route("--from 0,0 --to 7,7")), HasSubstr("in 7 steps"));
  }
}

}  // namespace
}  // namespace wayfield::testing
