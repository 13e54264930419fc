#include "wayfield/window.hpp"

#include <cmath>
#include <random>

#include "gis/terrain.hpp"

namespace wayfield::testing {
namespace {

class GisWindow : public Terrain {
 protected:
  /// An Esri grid of 30 m cells, with `value(x, y)` in each.
  static void grid_of(const std::string& name, int width, int height, const auto& value) {
    std::string values;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) values += std::to_string(value(x, y)) + " ";
      values += "\n";
    }
    write(name, esri_text(width, height, values));
  }
};

TEST_F(GisWindow, IsPlacedWhereItLiesInItsFile) {
  grid_of("dem.asc", 8, 6, [](int x, int y) { return x + 10 * y; });
  const Map cells = heights("dem.asc", {.costs = "dem.asc", .window = Window{{7, 3}, {2, 1}}});
  const Map metres = heights(
      "dem.asc", {.coords = Coords::map, .window = Window{{500065, 4400060}, {600000, 4400150}}});
  for (const Map* map : {&cells, &metres}) {
    EXPECT_EQ(Cell({map->grid.width(), map->grid.height()}), Cell({6, 3}));
    EXPECT_EQ(map->grid.height_at({0, 0}), 12);
    EXPECT_EQ(map->frame->origin, Point({500060, 4400150}));
    EXPECT_TRUE(map->cut_edges.left && map->cut_edges.bottom && !map->cut_edges.right);
  }
  EXPECT_EQ(cells.grid.cost_at({1, 1}), 23);
  EXPECT_TRUE(cells.warnings.empty());
  EXPECT_THAT(refusal("info dem.asc --as heights --window 9,0,12,3"), HasSubstr("off the raster"));
  EXPECT_THROW((void)heights("dem.asc", {.wrap = Wrap::x, .window = Window{{1, 1}, {3, 3}}}),
               Error);
  EXPECT_THROW((void)parse("1,2\n", {.as = Meaning::costs, .resolution = 2}), Error);
}

TEST_F(GisWindow, ReadsAMosaicPastTheLimits) {
  write("vast.vrt", R"(<VRTDataset rasterXSize="3000000" rasterYSize="3000000">
    <GeoTransform>500000, 1, 0, 4400000, 0, -1</GeoTransform>
    <VRTRasterBand dataType="Float32" band="1"><SimpleSource>
      <SourceFilename relativeToVRT="1">tile.asc</SourceFilename>
      <SrcRect xOff="0" yOff="0" xSize="2" ySize="1"/>
      <DstRect xOff="2000000" yOff="2000000" xSize="2" ySize="1"/>
    </SimpleSource></VRTRasterBand></VRTDataset>)");
  write("tile.asc", esri_text(2, 1, "3 4"));
  EXPECT_THAT(refusal("info vast.vrt --as costs"), HasSubstr("--window"));
  const Map map = load(
      "vast.vrt",
      {.as = Meaning::costs, .costs = "vast.vrt", .window = Window{{2e6, 2e6}, {2e6 + 2, 2e6}}});
  EXPECT_EQ(walls_of(map), "..#");
  EXPECT_EQ(map.grid.cost_at({1, 0}), 16);
}

TEST_F(GisWindow, CrossesTheSeamOfTheEarth) {
  raster("world.tif", 4, 2, "1 2 3 4\n5 6 7 8", "-a_srs EPSG:4326 -a_ullr -180 90 180 -90");
  const Map map =
      heights("world.tif", {.coords = Coords::lonlat, .window = Window{{100, 10}, {-100, 20}}});
  ASSERT_EQ(map.grid.width(), 2);
  EXPECT_EQ(map.grid.height_at({0, 0}), 4);
  EXPECT_EQ(map.grid.height_at({1, 0}), 1);
  EXPECT_EQ(map.grid.wrap(), Wrap::none);
}

TEST_F(GisWindow, KeepsPlanesAndBarriersAtAnyResolution) {
  grid_of("dem.asc", 13, 11, [](int x, int y) { return x == 6 ? -9999 : 3 * x + 6 * y; });
  for (const double size : {11.0, 29.0, 45.0, 60.0, 100.0}) {
    const Map map = heights("dem.asc", {.resolution = size});
    EXPECT_EQ(map.grid.cell_size(), (CellSize{size, size}));
    EXPECT_EQ(walls_of(load("dem.asc", {.as = Meaning::costs, .resolution = size})), walls_of(map));
    for (int y = 0; y < map.grid.height(); ++y) {
      for (int x = 0; x < map.grid.width(); ++x) {
        EXPECT_EQ(map.grid.blocked({x, y}), (x + 1) * size > 180 && x * size < 210);
        if (std::abs((x + 0.5) * size - 195) < std::max(30.0, size / 2 + 15)) continue;
        EXPECT_NEAR(map.grid.height_at({x, y}), (x + 2 * y + 1.5) * size / 10 - 4.5, 1e-6) << size;
      }
    }
  }
}

TEST_F(GisWindow, AFileOfFeaturesGivesABlankMap) {
  write("huts.geojson", R"({"type": "FeatureCollection", "features": [{"type": "Feature",
    "properties": {}, "geometry": {"type": "MultiPoint", "coordinates": [[10, 60], [10.1, 60]]}}]})");
  EXPECT_THAT(refusal("info huts.geojson"), HasSubstr("Give --resolution"));
  EXPECT_THAT(refusal("info huts.geojson --resolution 9 --as costs"), HasSubstr("--burn"));
  tool("ogr2ogr -t_srs EPSG:32632 -nln huts huts.gpkg huts.geojson");
  EXPECT_NEAR(load("huts.geojson", {.resolution = 50}).grid.cell_size().x, 50, 0.01);
  EXPECT_EQ(load("huts.gpkg", {.resolution = 50}).grid.cell_size(), (CellSize{50, 50}));
  const Outcome walk =
      run("wayfield route huts.gpkg:huts --resolution 50 --speeds 3.6 --coords lonlat --from 10,60 "
          "--to 10.1,60");
  EXPECT_NEAR(number_after("cost ", walk.out), 5580, 100);
  EXPECT_THAT(walk.err, HasSubstr("gives only the map's extent"));
}

TEST_F(GisWindow, SaysWhichAnswersItMayHaveCutShort) {
  grid_of("level.asc", 20, 20, [](int, int) { return 1; });
  const std::string map = " level.asc --as costs --window 0,2,19,12 ";
  const Outcome far = run("wayfield route --json" + map + "--from 0,5 --to 19,5");
  EXPECT_THAT(far.out, HasSubstr(R"("cut_short": true)"));
  EXPECT_THAT(far.err, HasSubstr("may leave the window"));
  write("pairs.csv", "from_x,from_y,to_x,to_y\n0,5,19,5\n0,5,9,5\n");
  EXPECT_THAT(run("wayfield batch" + map + "pairs.csv").out,
              AllOf(HasSubstr("570,19,true\n"), HasSubstr("270,9,false\n")));
  EXPECT_THAT(run("wayfield field --json" + map + "--from 0,5").out,
              HasSubstr(R"("cut_short_above": 150)"));
  EXPECT_THAT(run("wayfield matrix" + map + "--from 0,5 --from 19,5").err, HasSubstr("2 of 4"));
  const std::string near = map + "--from 8,5 --to 10,5 --json --slack ";
  EXPECT_THAT(output("corridor" + near + "200"), HasSubstr(R"("cut_short": false)"));
  EXPECT_THAT(run("wayfield corridor" + near + "300").err, HasSubstr("the corridor may leave"));
  EXPECT_THAT(output("network --json" + map + "--from 8,5 --from 10,5"),
              HasSubstr(R"("cut_short": false)"));
  EXPECT_THAT(run("wayfield network" + map + "--from 0,5 --from 19,5").err,
              HasSubstr("a better network"));
}

TEST(WindowCheck, NeverMissesABetterAnswerOfTheWholeMap) {
  constexpr int kSide = 16;
  constexpr int kMargin = 3;
  constexpr int kInner = kSide - 2 * kMargin;
  std::mt19937 random(18);
  const auto any_cell = [&] { return Cell{int(random() % kInner), int(random() % kInner)}; };
  int better = 0;
  int quiet = 0;
  for (int trial = 0; trial < 600; ++trial) {
    Grid whole(kSide, kSide);
    Map part{.grid = Grid(kInner, kInner), .cut_edges = {true, true, true, true}};
    for (int i = 0; i < kSide * kSide; ++i) {
      const Cell inner{i % kSide - kMargin, i / kSide - kMargin};
      const double open = part.grid.contains(inner) ? 1.0 + random() % 9 : 0.01;
      const double cost = random() % 7 == 0 ? kInfinity : open;
      whole.set_cost(Cell{i % kSide, i / kSide}, cost);
      part.grid.set_cost(inner, cost);
    }
    part.rules = {.moves = std::array{4, 8, 16, 32}[random() % 4],
                  .agent_size = trial % 5 == 0 ? 2 : 1,
                  .turn_cost = trial % 7 == 0 ? 1.0 : 0};
    if (trial % 11 == 0) part.rules.leaps = {{3, 0}, {-3, 0}};
    Query query{.starts = {any_cell()}, .goals = {any_cell()}};
    if (random() % 4 == 0) query.via = {any_cell()};
    if (random() % 4 == 0) query.within = 1.5;
    if (random() % 4 == 0) query.max_cost = 25;
    if (random() % 4 == 0) query.snap = 2;
    if (query.via.empty() && trial % 3 == 0) query.visit = {any_cell(), any_cell()};
    if (!query.visit.empty() && !query.within && trial % 2 == 0) query.goals.clear();
    query.round_trip = query.goals.empty() && trial % 4 == 0;
    Pathfinder finder(part);
    const Route inside = finder.route(query);
    WindowCheck check(finder, part);
    const bool cut_short = check.cuts_short(query, inside);
    check.prepare(query);
    EXPECT_EQ(check.cuts_short(query, inside), cut_short) << trial;
    for (auto* cells : {&query.starts, &query.goals, &query.via, &query.visit}) {
      for (Cell& cell : *cells) cell = {cell.x + kMargin, cell.y + kMargin};
    }
    const bool is_better = Pathfinder(whole, part.rules).route(query).cost < inside.cost - 1e-9;
    EXPECT_TRUE(cut_short || !is_better) << trial;
    better += is_better ? 1 : 0;
    quiet += cut_short ? 0 : 1;
  }
  EXPECT_GT(better, 100);
  EXPECT_GT(quiet, 150);
}

}  // namespace
}  // namespace wayfield::testing
