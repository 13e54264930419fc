// Places beside barriers, and beyond the edges of a window.

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

/// Eleven cells by five, of 30 m. The river is in column 5, 6 m from its western side.
class GisSnapping : public Terrain {
 protected:
  GisSnapping() {
    ground("map.tif", "1 1 1 1 1 1 1 1 1 1 1\n");
    shapes("river", {line(156, -99, 156, 300)});
  }

  static void ground(const std::string& name, const std::string& row) {
    raster(name, 11, 5, row + row + row + row + row);
  }
  /// In metres from the lower left corner.
  static std::string at(int x, int y) {
    return "[" + std::to_string(500000 + x) + "," + std::to_string(4400000 + y) + "]";
  }
  static std::string shape(const std::string& type, const std::string& numbers) {
    return R"({"type": ")" + type + R"(", "coordinates": )" + numbers + "}";
  }
  static std::string point(int x, int y) { return shape("Point", at(x, y)); }
  static std::string line(int x, int y, int to_x, int to_y) {
    return shape("LineString", "[" + at(x, y) + "," + at(to_x, to_y) + "]");
  }
  static std::string ring(int left, int bottom, int right, int top) {
    return "[[" + at(left, bottom) + "," + at(right, bottom) + "," + at(right, top) + "," +
           at(left, top) + "," + at(left, bottom) + "]]";
  }
  static void shapes(const std::string& name, const std::vector<std::string>& each) {
    std::string text;
    for (const std::string& one : each) {
      text += std::string(text.empty() ? "" : ",") +
              R"({"type": "Feature", "properties": {}, "geometry": )" + one + "}";
    }
    write(name + ".geojson", R"({"type": "FeatureCollection", "crs": {"type": "name", )"
                             R"("properties": {"name": "EPSG:32613"}}, "features": [)" +
                                 text + "]}");
  }
  /// The rows of costs from some places to the western and the eastern edge, with no headings.
  static std::string to_edges(const std::string& flags) {
    return run("wayfield matrix --as costs --moves 4 --to 0,2 --to 10,2 " + flags +
               " | grep -v ^, | rev | cut -d, -f1,2 | rev")
        .out;
  }
};

TEST_F(GisSnapping, APlaceIsSnappedToItsOwnBank) {
  // The last two are on the western bank, though nearer to a cell of the eastern one.
  shapes("sites",
         {point(177, 75), line(158, 65, 158, 100), shape("Polygon", ring(156, 62, 160, 95)),
          point(152, 75), shape("Polygon", ring(151, 62, 156, 88))});
  EXPECT_EQ(to_edges("map.tif --barriers river.geojson --from sites.geojson --snap 45"),
            "inf,120\ninf,120\ninf,120\n120,inf\n120,inf\n");
  EXPECT_EQ(to_edges("map.tif --barriers river.geojson --from river.geojson --snap 45"),
            "120,120\n");

  shapes("clinic", {point(159, 75)});
  const std::string map = " map.tif --as costs --moves 4 --barriers river.geojson ";
  const std::string route = "route" + map + "--from clinic.geojson ";
  EXPECT_THAT(output(route + "--to 0,2 --snap 45", 1), HasSubstr("unreachable"));
  EXPECT_THAT(output(route + "--to 10,2 --snap 45"), HasSubstr("by 36 m"));
  EXPECT_THAT(output(route + "--to 0,2 --snap 30", 1), HasSubstr("no cell near enough"));
  EXPECT_THAT(output("field" + map + "--to clinic.geojson --snap 45"), HasSubstr("reached 25 of"));
  EXPECT_THAT(
      run("wayfield network" + map + "--from 0,2 --from clinic.geojson --from 10,2 --snap 45").out,
      HasSubstr("in 2 trees"));
  write("trips.csv",
        "from_x,from_y,to_x,to_y\n500152,4400075,500015,4400075\n"
        "500015,4400075,500159,4400075\n");
  EXPECT_THAT(output("batch" + map + "trips.csv --coords map --snap 45 --snap-goal 45"),
              AllOf(HasSubstr(",found,120,4,17"), HasSubstr(",unreachable,")));
  EXPECT_THAT(output("corridor" + map + "--from 0,2 --to 5,2 --snap 45", 1),
              HasSubstr("--snap-goal"));
}

TEST_F(GisSnapping, ARoadAlongARiverTakesNoPlaceFromTheOtherBank) {
  shapes("road", {line(153, -99, 153, 300)});
  shapes("sites", {point(159, 75), line(158, 65, 158, 100),
                   shape("Polygon", ring(157, 40, 200, 110)), point(152, 75)});
  const std::string map = "map.tif --barriers river.geojson --burn road.geojson=1 ";
  for (const char* snap : {"", " --snap 45"}) {
    EXPECT_EQ(to_edges(map + "--from sites.geojson" + snap),
              "inf,120\ninf,120\ninf,120\n150,inf\n");
  }
  EXPECT_EQ(to_edges(map + "--from 5,2"), "150,inf\n");
  const std::string east = "500315,4400075";
  const std::string clinic = "500159,4400075";
  const std::string flags = map + "--as costs --coords map ";
  EXPECT_THAT(output("route " + flags + "--from " + clinic + " --to 500015,4400075", 1),
              AllOf(HasSubstr("a fence or a barrier"), HasSubstr("by 36 m")));
  EXPECT_EQ(run("wayfield route " + flags + "--from " + east + " --to " + east + " --via " + clinic)
                .status,
            0);
  write("trips.csv", "from_x,from_y,to_x,to_y\n" + east + "," + clinic + "\n");
  const Outcome batch = run("wayfield batch " + flags + "trips.csv");
  EXPECT_THAT(batch.out, HasSubstr(",found,120,"));
  EXPECT_THAT(batch.err, HasSubstr("by 36 m"));
}

TEST_F(GisSnapping, APlaceLeavesOnlyTheBarrierThatItLiesIn) {
  shapes("clinic", {point(159, 75)});
  ground("lake.tif", "1 1 1 1 1 1 -9999 1 1 1 1\n");
  EXPECT_EQ(to_edges("lake.tif --barriers river.geojson --from clinic.geojson --snap 200"),
            "inf,inf\n");
  shapes("canal", {shape("Polygon", ring(151, -99, 157, 300))});
  shapes("sites", {point(159, 75), point(157, 75), point(155, 75)});
  EXPECT_EQ(to_edges("map.tif --barriers canal.geojson --from sites.geojson --snap 45"),
            "inf,120\ninf,120\n120,inf\n");
}

TEST_F(GisSnapping, OnlyTheStartOfARouteKeepsCellsOnBothBanks) {
  ground("split.tif", "1 1 1 1 1 -9999 1 1 1 1 1\n");
  EXPECT_THAT(to_edges("split.tif --from 5,2 --snap 30"),
              ::testing::AnyOf("120,inf\n", "inf,120\n"));
  for (const char* goal : {"0,2", "10,2"}) {
    EXPECT_EQ(cost(std::string("split.tif --as costs --snap 30 --from 5,2 --to ") + goal), 120);
  }
}

TEST_F(GisSnapping, AWindowDoubtsPlacesThatGoOnOutside) {
  const std::string map =
      " map.tif --as costs --coords map --window 500060,4400000,500330,4400150 ";
  const auto doubts = [&](const std::string& command, const std::string& flags) {
    return run("wayfield " + command + map + flags).err.find("may leave the window") !=
           std::string::npos;
  };
  const std::string far = ring(305, 65, 325, 85);
  shapes("one", {shape("Polygon", far)});
  shapes("parks", {shape("MultiPolygon", "[" + ring(5, 65, 25, 85) + "," + far + "]")});
  shapes("huts", {point(15, 75), point(315, 75)});
  shapes("abroad", {point(15, 999), point(315, 75)});
  tool("gdal_rasterize -q -burn 1 -tr 10 10 -te 500000 4400000 500330 4400150 parks.geojson z.tif");
  const std::string from = "--from 500105,4400075 ";
  EXPECT_FALSE(doubts("route", from + "--to one.geojson"));
  for (const char* command : {"route", "routes", "compare", "corridor", "matrix"}) {
    EXPECT_TRUE(doubts(command, from + "--to parks.geojson")) << command;
  }
  EXPECT_TRUE(doubts("network", from + "--from parks.geojson"));
  EXPECT_TRUE(doubts("route", from + "--to z.tif"));
  EXPECT_TRUE(doubts("route", from + "--via parks.geojson --to 500135,4400075"));
  EXPECT_TRUE(doubts("route", from + "--to huts.geojson --skip-off-map"));
  EXPECT_FALSE(doubts("route", from + "--to abroad.geojson --skip-off-map"));
  EXPECT_FALSE(doubts("matrix", from + "--to huts.geojson --skip-off-map"));
  EXPECT_FALSE(doubts("field", "--to one.geojson --max-cost 100"));
  EXPECT_TRUE(doubts("field", "--to parks.geojson --max-cost 100"));

  // Open ground is 30 m away outside, and 60 m away inside.
  shapes("marsh", {shape("Polygon", ring(60, -99, 120, 300))});
  const std::string snap = "--barriers marsh.geojson --snap 99 --to ";
  EXPECT_TRUE(doubts("field", snap + "500075,4400075"));
  EXPECT_FALSE(doubts("field", snap + "500105,4400075"));
}

TEST_F(GisSnapping, AMapOfFeaturesHasRoomRoundThem) {
  shapes("lake", {shape("Polygon", ring(60, 0, 90, 150))});
  const std::string route =
      "wayfield route lake.geojson --resolution 30 --coords map --from 500015,4400075 --barriers ";
  const Outcome round = run(route + "lake.geojson --to 500135,4400075");
  EXPECT_EQ(round.status, 0);
  EXPECT_EQ(round.err, "");
  shapes("long", {shape("Polygon", ring(60, -900, 90, 900))});
  EXPECT_THAT(run(route + "long.geojson --to 500135,4400075").err, HasSubstr("a route may leave"));
  shapes("huts", {point(135, 75), point(-900, 75)});
  EXPECT_THAT(run(route + "lake.geojson --to huts.geojson --skip-off-map").err,
              HasSubstr("a cheaper route may leave"));
}

}  // namespace
}  // namespace wayfield::testing
