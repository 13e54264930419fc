// Lines, polygons and raster zones as places: their names, and snapping.

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

/// Eight cells by three, of 30 m, with a lake at 3,1.
class GisZones : public Terrain {
 protected:
  GisZones() {
    raster("map.tif", 8, 3, "1 1 1 1 1 1 1 1\n1 1 1 -9999 1 1 1 1\n1 1 1 1 1 1 1 1");
    layer("woods", {{"=West", box(0, 0, 2, 3)}, {"007", box(6, 0, 12, 1)}});
  }

  static std::string on_map(const std::string& command, const std::string& flags) {
    return command + " map.tif --as costs --moves 4 " + flags;
  }
  /// Between the borders of cells, which are counted from the top left.
  static std::string ring(int left, int top, int right, int bottom) {
    const auto at = [](int x, int y) {
      return "[" + std::to_string(500000 + 30 * x) + "," + std::to_string(4400090 - 30 * y) + "]";
    };
    return "[[" + at(left, top) + "," + at(right, top) + "," + at(right, bottom) + "," +
           at(left, bottom) + "," + at(left, top) + "]]";
  }
  static std::string box(int left, int top, int right, int bottom) {
    return R"({"type": "Polygon", "coordinates": )" + ring(left, top, right, bottom) + "}";
  }
  static std::string layer(const std::string& name,
                           const std::vector<std::pair<std::string, std::string>>& features) {
    std::string text;
    for (const auto& [label, shape] : features) {
      text += std::string(text.empty() ? "" : ",") + R"({"type": "Feature", "geometry": )" + shape +
              R"(, "properties": {"name": ")" + label + R"(", "NAME_1": "N)" + label +
              R"(", "toll": )" + std::to_string(10 * label.size()) + "}}";
    }
    return write(name + ".geojson",
                 R"({"type": "FeatureCollection", "crs": {"type": "name", "properties": )"
                 R"({"name": "EPSG:32613"}}, "features": [)" +
                     text + "]}");
  }
};

TEST_F(GisZones, AreRowsOfAMatrixAndKeepTheirNames) {
  EXPECT_EQ(output(on_map("matrix", "--from woods.geojson")),
            ",'=West,\"007\"\n'=West,0,150\n\"007\",150,0\n");
  layer("parts", {{"Two", R"({"type": "MultiPolygon", "coordinates": [)" + ring(1, 1, 4, 2) + "," +
                              ring(7, 2, 8, 3) + "]}"}});
  EXPECT_EQ(
      output(on_map("matrix", "--from parts.geojson --to woods.geojson --name-column name_1")),
      ",N=West,N007\nNTwo,0,60\n");
  EXPECT_THAT(run("wayfield " + on_map("matrix", "--from woods.geojson --name-column nom")).err,
              HasSubstr("has no column 'nom' for --name-column. It has 'name', 'NAME_1'"));
}

TEST_F(GisZones, AreNumberedAndNamedInTheNearest) {
  EXPECT_THAT(
      output(on_map("field",
                    "--to woods.geojson --start-cost toll --nearest n.tif "
                    "--output cost.csv --json")),
      HasSubstr(R"({"name": "007", "cell": [7, 0], "cells": 2, "moved": 0, "feature": 2}])"));
  EXPECT_THAT(read("cost.csv"), ::testing::StartsWith("50,50,80,110,90,60,30,30\n"));
  EXPECT_THAT(values_of("n.tif"), ::testing::StartsWith("0 0 0 0 1 1 1 1 0 0 0 -1 1 "));
  EXPECT_THAT(tool("gdalinfo n.tif"), AllOf(HasSubstr("0: =West"), HasSubstr("1: 007")));
}

TEST_F(GisZones, EndARouteOrLieOnItsWay) {
  EXPECT_THAT(output(on_map("route", "--from 5,0 --to woods.geojson --output r.gpx")),
              HasSubstr("from 5,0 to '007' at 6,0"));
  EXPECT_THAT(read("r.gpx"), HasSubstr("<ogr:to_name>007</ogr:to_name>"));
  layer("lane", {{"Lane", box(0, 2, 8, 3)}});
  EXPECT_THAT(output(on_map("route", "--from 4,0 --to 7,0 --via lane.geojson")),
              HasSubstr("in 7 steps"));
}

TEST_F(GisZones, WithNoCellAreRefusedOrReported) {
  layer("some", {{"In", box(0, 0, 1, 1)}, {"Far", box(20, 0, 21, 1)}, {"Void", "null"}});
  const std::string matrix = on_map("matrix", "--from some.geojson");
  EXPECT_THAT(refusal(matrix), HasSubstr("feature 2, 'Far', has no cell on the map"));
  const Outcome skipped = run("wayfield " + matrix + " --skip-off-map");
  EXPECT_EQ(skipped.out, ",In\nIn,0\n");
  EXPECT_THAT(skipped.err, AllOf(HasSubstr("left out 2 places"), HasSubstr("feature 3, 'Void'")));
}

TEST_F(GisZones, ComeFromARasterOnAnyGrid) {
  raster("zones.tif", 8, 3, "2 2 0 0 0 0 0 0\n0 0 0 0 0 0 0 0\n0 0 0 0 0 9 0 0",
         "-ot Byte " + std::string(kUtm));
  tool("gdalwarp -q -t_srs EPSG:4326 -ts 64 24 -dstnodata 0 -srcnodata 0 zones.tif fine.tif");
  write("zones.tif.aux.xml", R"(<PAMDataset><PAMRasterBand band="1"><CategoryNames>)"
                             "<Category/><Category/><Category>Fen</Category></CategoryNames></"
                             "PAMRasterBand></PAMDataset>");
  EXPECT_EQ(output(on_map("matrix", "--from zones.tif")), ",Fen,9\nFen,0,180\n9,180,0\n");
  EXPECT_THAT(output(on_map("matrix", "--from 0,0 --from 5,2 --to fine.tif")),
              AllOf(HasSubstr(",2,9\n\"(0, 0)\",0,"), ::testing::EndsWith(",0\n")));
  write("half.asc", esri_text(1, 1, "0.5"));
  EXPECT_THAT(refusal(on_map("field", "--from half.asc")), HasSubstr("holds 0.5 at cell 0,0"));
}

TEST_F(GisZones, AreSnappedOnlyIfWhollyBlocked) {
  layer("shore", {{"Isle", box(3, 1, 4, 2)}, {"Bank", box(3, 1, 5, 2)}});
  const Outcome matrix =
      run("wayfield " + on_map("matrix", "--from 0,1 --to shore.geojson --snap 40 --places p.csv"));
  EXPECT_EQ(matrix.out, ",Isle,Bank\n\"(0, 1)\",60,180\n");
  EXPECT_EQ(matrix.err, "moved 'Isle' by 30 m\n");
  EXPECT_THAT(read("p.csv"),
              AllOf(HasSubstr(",4,30,1\nto,1,Bank,"), ::testing::EndsWith(",2,0,2\n")));
  EXPECT_THAT(output(on_map("route", "--from 0,1 --to 3,1 --snap 40"), 1),
              HasSubstr("--snap-goal"));
  EXPECT_THAT(output(on_map("route", "--from 0,1 --to 3,1 --snap-goal 40 --json")),
              HasSubstr(R"("from_moved": 0, "to_moved": 30})"));
  write("trips.csv", "from_x,from_y,to_x,to_y,to_name\n3,1,0,1,\"A, b\"\n0,0,3,1,B\n9,9,0,0,\n");
  EXPECT_EQ(output("batch map.tif trips.csv --as costs --moves 4 --snap 40 --snap-goal 10"),
            "from_x,from_y,to_x,to_y,status,cost,steps,name,from_name,to_name,from_moved,to_moved\n"
            "3,1,0,1,found,60,2,,,\"A, b\",30,0\n0,0,3,1,goal_blocked,inf,0,,,B,0,0\n"
            "9,9,0,0,out_of_bounds,inf,0,,,,0,0\n");
}

}  // namespace
}  // namespace wayfield::testing
