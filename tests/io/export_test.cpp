#include "wayfield/export.hpp"

#include "io/maps.hpp"
#include "support/scratch.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/rasters.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Exports = InScratchFolder;

/// For a frame that is in degrees already.
struct NoConversion final : Systems {
  std::optional<Crs> find_crs(const std::string& /*name*/) override { return std::nullopt; }
  Conversion conversion(const std::string& /*from*/, const std::string& /*to*/) override {
    return [](std::span<Point> /*points*/) {};
  }
  Conversion unprojection(const std::string& crs) override { return conversion(crs, crs); }
};

/// The Earth in 8 columns of 45 degrees, and one row along the equator.
struct Earth {
  explicit Earth(double west, Wrap wrap = Wrap::x)
      : grid({.width = 8, .height = 1, .wrap = wrap}),
        frame{.origin = {west, 1}, .column = {45, 0}, .row = {0, -2}, .crs = "degrees"} {}

  std::string encoded(const Query& query, FileFormat format = FileFormat::geojson) {
    return encode_route(Pathfinder(grid).route(query), {grid, {}, &frame, &systems}, format);
  }

  Grid grid;
  Frame frame;
  NoConversion systems;
};

TEST_F(Exports, CutGeoJsonAt180DegreesAndNowhereElse) {
  const Query over_the_seam{{{7, 0}}, {{0, 0}}};
  EXPECT_THAT(Earth(-180).encoded(over_the_seam),
              HasSubstr(R"("MultiLineString", "coordinates": )"
                        "[[[157.5, 0.0], [180.0, 0.0]], [[-180.0, 0.0], [-157.5, 0.0]]]}"));
  EXPECT_THAT(Earth(0).encoded(over_the_seam),
              HasSubstr(R"("LineString", "coordinates": [[-22.5, 0.0], [22.5, 0.0]]})"));
  // The first centre of this one is on the antimeridian itself.
  EXPECT_THAT(Earth(-202.5).encoded({{{7, 0}}, {{1, 0}}}),
              HasSubstr("[[[135.0, 0.0], [180.0, 0.0]], [[-180.0, 0.0], [-135.0, 0.0]]]}"));
  EXPECT_THAT(Earth(-202.5).encoded({{{0, 0}}, {{7, 0}}}),
              HasSubstr(R"("LineString", "coordinates": [[180.0, 0.0], [135.0, 0.0]]})"));
}

TEST_F(Exports, KeepALongLegOnItsOwnSideOfTheEarth) {
  EXPECT_THAT(
      Earth(-180, Wrap::none).encoded({.starts = {{0, 0}}, .goals = {{7, 0}}, .smooth = true}),
      HasSubstr(": [[-157.5, 0.0], [0.0, 0.0], [157.5, 0.0]]}"));
}

TEST_F(Exports, DrawNoLinkAsAWalk) {
  Earth earth(-180);
  earth.grid.add_link({{1, 0}, {4, 0}, 0.25});
  const Query query{{{0, 0}}, {{5, 0}}};
  EXPECT_THAT(earth.encoded(query),
              AllOf(HasSubstr("[[[-157.5, 0.0], [-112.5, 0.0]], [[22.5, 0.0], [67.5, 0.0]]]"),
                    HasSubstr(R"("cost": 2.25, "length_m": 2.0)")));
  EXPECT_THAT(earth.encoded(query, FileFormat::gpx),
              HasSubstr("lon=\"-112.5\"></trkpt>\n  </trkseg>\n  <trkseg>\n"));
  EXPECT_THAT(earth.encoded(query, FileFormat::json),
              HasSubstr(R"("links": [{"step": 1, "link": 0}])"));
}

TEST_F(Exports, KeepBothEndsOfStairs) {
  Earth earth(-180);
  earth.grid = Grid(8, 1, 2);
  earth.grid.add_link({earth.grid.cell({1, 0, 0}), earth.grid.cell({1, 0, 1}), 1});
  EXPECT_THAT(earth.encoded({{{0, 0}}, earth.grid.cells({{2, 0, 1}})}),
              HasSubstr("[[[-157.5, 0.0, 0.0], [-112.5, 0.0, 0.0]], "
                        "[[-112.5, 0.0, 1.0], [-67.5, 0.0, 1.0]]]"));
}

TEST_F(Exports, AreWrittenByTheirExtensions) {
  const Map map = parse("S.#\n#E#\n");
  Pathfinder finder(map);
  const Route route = finder.route(map.starts[0], map.goals[0]);
  save_route(route, map, "route.CSV");
  EXPECT_EQ(read("route.CSV"), "x,y\n0,0\n1,0\n1,1\n");
  save_poses(route, map, "poses.json");
  EXPECT_EQ(read("poses.json"), encode_poses(route, map, FileFormat::json));
  const Field field = finder.field_to(map.goals[0]);
  save_field(field, map, "costs.csv");
  EXPECT_EQ(read("costs.csv"), "2,1,inf\ninf,0,inf\n");
  save_field(field, map, "steps.json", FieldRaster::directions);
  EXPECT_EQ(read("steps.json"), "[[1,3,255],\n [255,0,255]]\n");
}

TEST_F(Exports, RefuseWhatTheyCannotHold) {
  const Map map = parse("S.#\n#E#\n");
  Pathfinder finder(map);
  const Route route = finder.route(map.starts[0], map.goals[0]);
  const Field costs = finder.field_to({.places = map.goals, .directions = false});
  const auto refusal = [](const auto& save) { return error_of([&] { return save(), 0; }); };
  EXPECT_THAT(refusal([&] { save_route(route, map, "a.doc"); }), HasSubstr("writes .csv, .json"));
  EXPECT_THAT(refusal([&] { save_route(route, map, "a.gpx"); }), HasSubstr("says where it lies"));
  EXPECT_THAT(refusal([&] { save_route({}, map, "a.csv"); }), HasSubstr("no route"));
  EXPECT_THAT(refusal([&] { save_field({}, map, "a.csv"); }), HasSubstr("no field"));
  EXPECT_THAT(refusal([&] { save_field(costs, map, "a.csv", FieldRaster::nearest); }),
              HasSubstr("only costs"));
  EXPECT_THAT(refusal([&] { save_field(costs, {Grid(1, 1), {}}, "a.csv"); }),
              HasSubstr("another grid"));
  EXPECT_THAT(error_of([&] { return encode_poses(route, map, FileFormat::gpx); }),
              HasSubstr("only .csv or .json"));
  EXPECT_THAT(files(), ElementsAre());
}

TEST_F(Exports, OfAnIndexAreItsFileInMemory) {
  const Map map = parse("S.#..\n..#..\n....E\n");
  const Index index(map.grid, map.rules);
  const std::string bytes = encode_index(index);
  save_index(index, "a.index");
  EXPECT_TRUE(read("a.index") == bytes);
  EXPECT_EQ(Pathfinder(parse_index(bytes, map.grid, map.rules).index).route({0, 0}, {4, 0}).cost,
            8);
  EXPECT_THAT(
      error_of([&] { return parse_index(bytes.substr(0, 40), map.grid, map.rules, "cache"); }),
      HasSubstr("cache: is damaged"));
  EXPECT_THAT(error_of([&] { return parse_index(bytes, map.grid, {.moves = 8}); }),
              HasSubstr("`moves` was '4', and is now '8'"));
}

}  // namespace
}  // namespace wayfield::testing
