#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisFeatures : public Terrain {
 protected:
  static std::string select(const std::string& file, const std::string& sql) {
    return tool("ogr2ogr -f CSV -lco STRING_QUOTING=IF_NEEDED /vsistdout/ " + file +
                " -dialect SQLite -sql \"" + sql + "\" | tail -n +2");
  }
};

TEST_F(GisFeatures, PutsTheAreasOfAFieldInOneGeoPackage) {
  write("plain.asc", esri_text(5, 3, "0 0 0 0 0\n0 1 0 0 0\n0 0 0 0 0"));
  write("clinics.csv", "name,x,y\nWest,0,0\nEast,4,1\nSunk,1,1\n");
  const std::string field = "field plain.asc --as walls --moves 4 --to clinics.csv ";
  const std::string all = field + "--levels 30m,1km --contours a.gpkg --catchments ./a.gpkg";
  for (int i = 0; i < 2; ++i) EXPECT_EQ(run("wayfield " + all).status, 0);
  EXPECT_EQ(select("a.gpkg",
                   "SELECT name, area_m2, ST_Area(geom), ST_IsValid(geom) FROM contours UNION ALL "
                   "SELECT name, area_m2, area_m2_30m, max_cost FROM catchments"),
            "within 1 km,12600,12600,1\nwithin 30 m,6300,6300,1\n"
            "West,5400,2700,90\nEast,7200,3600,90\nSunk,0,0,\n");
  EXPECT_THAT(refusal(field + "--catchments a.gpkg"), HasSubstr("holds 'contours', which"));
  EXPECT_THAT(refusal(field + "--contours b.csv"), HasSubstr("needs --levels"));
  EXPECT_THAT(refusal(field + "--levels 5"), HasSubstr("needs --contours"));
  EXPECT_THAT(refusal(field + "--catchments b.csv --turn-cost 1"), HasSubstr("--turn-cost"));
  EXPECT_THAT(refusal(field + "--contours b.csv --levels 9 --max-cost 5"), HasSubstr("--max-cost"));
}

TEST_F(GisFeatures, CutsAnAreaAtTheAntimeridianAndJoinsItAtTheMapsEdge) {
  raster("earth.tif", 1, 1, "1", "-outsize 36 3 -a_srs EPSG:4326 -a_ullr 0 15 360 -15");
  output(
      "field earth.tif --as costs --cell-size 1 --coords cell --from 0,1 --from 18,1 --levels 1 "
      "--contours a.geojson");
  EXPECT_EQ(select("a.geojson",
                   "SELECT ST_Area(geometry), ST_IsValid(geometry), ST_NumGeometries(geometry), "
                   "ST_MinX(geometry), ST_MaxX(geometry) FROM contours"),
            "1000,1,3,-180,180\n");
}

TEST_F(GisFeatures, KeepsEveryQueryOfABatchWithItsNames) {
  raster("dem.tif", 3, 2, "100 110 105\n-9999 100 100");
  write("trips.csv",
        "from_x,from_y,to_x,to_y,from_name,to_name\n0,0,2,0,\"<A & \"\"B\"\">\",Zoë\n1,0,0,1,C,\n");
  for (const std::string file : {"a.gpkg", "a.geojson", "a.gpx"}) {
    const Outcome outcome =
        run("wayfield batch dem.tif trips.csv --as heights --counts n.tif --output " + file);
    EXPECT_THAT(outcome.err, HasSubstr("no route was found for 1 of 2"));
    EXPECT_EQ(select(file, file == "a.gpx"
                               ? "SELECT name, ogr_status, ogr_length_m, ogr_ascent_m FROM tracks"
                               : "SELECT name, status, length_m, ascent_m FROM routes"),
              "\"<A & \"\"B\"\"> to Zoë\",found,60,10\n\"C to (0, 1)\",goal_blocked,,\n");
  }
  EXPECT_EQ(values_of("n.tif"), "1 1 1 -1 -1 -1 ");
}

TEST_F(GisFeatures, PutsRoutesAndTheirCorridorsInOneGeoPackage) {
  write("plain.asc", esri_text(3, 2, "0 0 0\n0 0 0"));
  const std::string map = " plain.asc --as walls --moves 4 --slack 60 --from 0,0 ";
  output("corridor" + map + "--to 2,0 --output a.gpkg --route a.gpkg --route a.tif");
  EXPECT_EQ(select("a.gpkg", "SELECT length_m, area_m2 FROM route, corridor"), "60,5400\n");
  output("network" + map + "--from 2,0 --output b.gpkg --output b.tif --corridors b.gpkg");
  EXPECT_EQ(select("b.gpkg", "SELECT length_m, area_m2 FROM routes, corridors"), "60,5400\n");
  for (const std::string file : {"a.tif", "b.tif"}) EXPECT_EQ(values_of(file), "1 1 1 -1 -1 -1 ");
  EXPECT_THAT(refusal("corridor" + map + "--to 2,0 --route c.gpkg --route ./c.gpkg"),
              HasSubstr("two outputs"));
}

TEST_F(GisFeatures, FillsAKnightsMoveInARoutesRaster) {
  output("route " + write("plain", "S..\n..E\n") + " --moves 16 --output a.tif");
  EXPECT_EQ(values_of("a.tif"), "1 1 -1 -1 1 1 ");
}

TEST_F(GisFeatures, RoutesEachPlaceToItsNearestOrToAllOthers) {
  write("line", "S...#.E\n");
  write("homes.csv", "name,x,y\nAsh,1,0\nElm,5,0\nWet,4,0\n");
  const std::string routes = "wayfield routes line --from homes.csv ";
  EXPECT_EQ(run(routes + "--to 0,0 --to 6,0 | cut -d, -f1,2 | tail -n 3").out,
            "\"Ash to (0, 0)\"\n\"Elm to (6, 0)\"\nfrom Wet,no route\n");
  EXPECT_EQ(run(routes + "--every-pair --snap 1 --counts n.csv").out, "found 2 of 6 routes\n");
  EXPECT_EQ(read("n.csv"), "0,2,2,2,0,0,0\n");
}

}  // namespace
}  // namespace wayfield::testing
