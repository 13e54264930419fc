#include "wayfield/vectors.hpp"

#include <cmath>
#include <random>

#include "gis/terrain.hpp"
#include "wayfield/places.hpp"

namespace wayfield::testing {
namespace {

using Vectors = Terrain;

constexpr int kPlotSide = 9;

Polyline box_of(double left, double top, double right, double bottom) {
  return {{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}};
}

VectorLayer layer_of(const std::string& crs, Geometry geometry) {
  return {.crs = crs, .features = {{std::move(geometry)}}};
}

/// A row of text for each row of cells, with # under the layer's first feature.
std::string drawn_under(const VectorLayer& layer, const CellLayout& map) {
  std::string text;
  for (int y = 0; y < map.frame.height; ++y) text += std::string(map.frame.width, '.') + '\n';
  for (const auto [x, y] : cells_under(in_map_frame(layer, map).features[0].geometry, map)) {
    text[y * (map.frame.width + 1) + x] = '#';
  }
  return text;
}

/// Whether an edge meets a square, by their separating axes. It is exact for these tests' points.
bool meets_square(Point a, Point b, Cell cell, bool with_border) {
  const auto apart = [&](double high, double low) {
    return with_border ? high < low : high <= low;
  };
  if (apart(std::max(a.x, b.x), cell.x) || apart(cell.x + 1, std::min(a.x, b.x))) return false;
  if (apart(std::max(a.y, b.y), cell.y) || apart(cell.y + 1, std::min(a.y, b.y))) return false;
  std::vector<double> sides;
  for (const Point corner : box_of(cell.x, cell.y, cell.x + 1, cell.y + 1)) {
    sides.push_back((b.x - a.x) * (corner.y - a.y) - (b.y - a.y) * (corner.x - a.x));
  }
  return !apart(std::ranges::max(sides), 0) && !apart(0, std::ranges::min(sides));
}

bool is_within(const Polyline& ring, Point at) {
  bool inside = false;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    const Point a = ring[i - 1];
    const Point b = ring[i];
    inside ^= (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y);
  }
  return inside;
}

TEST_F(Vectors, HaveJustTheCellsThatTheyTouch) {
  const CellLayout map(kPlotSide, kPlotSide, Frame{});
  std::mt19937 random(1);
  for (int trial = 0; trial < 600; ++trial) {
    // Whole numbers make corners and borders; the rest slivers and nearly upright edges.
    const auto number = [&] {
      const double whole = static_cast<int>(random() % (kPlotSide + 4)) - 2;
      const double part = static_cast<int>(random() % 8) - 4;
      return whole + (trial % 3 == 0 ? 0 : trial % 3 == 1 ? part / 8 : part / 64);
    };
    const Point a{number(), number()};
    const Point b{number(), number()};
    const Point c{number(), number()};
    if ((b.x - a.x) * (c.y - a.y) == (b.y - a.y) * (c.x - a.x)) continue;
    std::vector<Cell> touched;
    std::vector<Cell> overlapped;
    for (int y = 0; y < kPlotSide; ++y) {
      for (int x = 0; x < kPlotSide; ++x) {
        if (meets_square(a, b, {x, y}, true)) touched.push_back({x, y});
        if (meets_square(a, b, {x, y}, false) || meets_square(b, c, {x, y}, false) ||
            meets_square(c, a, {x, y}, false) || is_within({a, b, c, a}, {x + 0.5, y + 0.5})) {
          overlapped.push_back({x, y});
        }
      }
    }
    EXPECT_TRUE(cells_under({.lines = {{a, b}}}, map) == touched) << trial;
    EXPECT_TRUE(cells_under({.polygons = {{{a, b, c, a}}}}, map) == overlapped) << trial;
  }
}

TEST_F(Vectors, HaveTheHexagonsOfAllTheirPoints) {
  std::mt19937 random(2);
  const auto number = [&] { return 1 + static_cast<double>(random() % 6'500) / 1'000; };
  for (const Hex hex : {Hex::odd_r, Hex::even_r, Hex::odd_q, Hex::even_q}) {
    const CellLayout map(kPlotSide, kPlotSide, std::nullopt, hex);
    for (int trial = 0; trial < 5; ++trial) {
      Polyline ring{{number(), number()}, {number(), number()}, {number(), number()}};
      ring.push_back(ring[0]);
      Geometry samples;
      for (int i = 0; i < 1'500; ++i) {
        const Point from = ring[i % 3];
        const Point to = ring[i % 3 + 1];
        const double share = i / 1'499.0;
        samples.points.push_back(
            {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)});
      }
      for (int i = 0; i < kPlotSide * kPlotSide; ++i) {
        const Point centre = map.frame.centre({i % kPlotSide, i / kPlotSide});
        if (is_within(ring, centre)) samples.points.push_back(centre);
      }
      const std::vector<Cell> cells = cells_under({.polygons = {{ring}}}, map);
      const std::vector<Cell> sampled = cells_under(samples, map);
      for (const Cell cell : sampled) EXPECT_EQ(std::ranges::count(cells, cell), 1) << trial;
      EXPECT_LE(cells.size(), sampled.size() + 1) << trial;  // The samples may miss a tip.
    }
  }
}

TEST_F(Vectors, KeepTheirHolesAndMayBeVastOrInvalid) {
  const CellLayout map(5, 3, Frame{});
  EXPECT_EQ(
      drawn_under(
          layer_of("", {.polygons = {{box_of(-1e12, -1e12, 1e12, 1e12), box_of(1, 1, 3.5, 2)}}}),
          map),
      "#####\n#..##\n#####\n");
  const Polyline bow_tie{{0.1, 0.1}, {4.9, 2.9}, {4.9, 0.1}, {0.1, 2.9}, {0.1, 0.1}};
  EXPECT_EQ(drawn_under(layer_of("", {.polygons = {{bow_tie}}}), map), "##.##\n#####\n##.##\n");
  EXPECT_THAT([&] { drawn_under(layer_of("", {.lines = {{{0, 0}, {NAN, 1}}}}), map); },
              ::testing::ThrowsMessage<Error>(HasSubstr("feature 1 has the vertex nan,1")));
}

TEST_F(Vectors, KeepTheirCourseWhenReprojected) {
  tool(
      "gdal_create -q -outsize 300 40 -a_srs EPSG:32613 -a_ullr 350000 4450000 650000 4410000 "
      "a.tif");
  const Map map = heights("a.tif");
  const Locator locator(map, Coords::lonlat);
  std::vector<Point> parallel;
  for (int i = -170; i <= 170; ++i) parallel.push_back({-105 + i / 100.0, 40});
  // It goes right round the Earth, through places where UTM is not defined.
  const VectorLayer layer = layer_of("EPSG:4326", {.lines = {{{-180, 40}, {180, 40}}}});
  const std::vector<Cell> cells = cells_under(in_map_frame(layer, map).features[0].geometry, map);
  EXPECT_LT(cells.size(), 310);
  for (const Cell cell : locator.cells(parallel)) EXPECT_EQ(std::ranges::count(cells, cell), 1);
}

TEST_F(Vectors, ComeRoundTheEarth) {
  tool("gdal_create -q -outsize 8 2 -a_srs EPSG:4326 -a_ullr 0 90 360 -90 world.tif");
  const Map world = heights("world.tif");
  EXPECT_EQ(drawn_under(layer_of("EPSG:4326", {.polygons = {{box_of(-50, 10, 10, 20)}}}), world),
            "#.....##\n........\n");
  EXPECT_EQ(drawn_under(layer_of("EPSG:3857", {.lines = {{{-6e6, -1e6}, {1e6, -1e6}}}}), world),
            "........\n#.....##\n");
  EXPECT_EQ(
      drawn_under(layer_of("EPSG:3031", {.polygons = {{box_of(-1e6, -1e6, 1e6, 1e6)}}}), world),
      "........\n########\n");
  tool("gdal_create -q -outsize 4 1 -a_srs EPSG:32660 -a_ullr 810000 20000 850000 10000 date.tif");
  EXPECT_EQ(drawn_under(layer_of("EPSG:4326", {.polygons = {{box_of(-180, -5, -170, 5)}}}),
                        heights("date.tif")),
            "..##\n");
}

TEST_F(Vectors, AreReadFromLayersAndArchives) {
  write("arcs.csv",
        "WKT,kind,lanes\n\"CIRCULARSTRING(0 0,1 1,2 0)\",bend,2\n,lost,\n"
        "\"GEOMETRYCOLLECTION(POINT(1 2),POLYGON((0 0,1 0,1 1,0 0)))\",mix,1\n");
  write("huts.csv", "WKT,name\nPOINT(3 4),Hut\n");
  tool("ogr2ogr -oo AUTODETECT_TYPE=YES both.gpkg arcs.csv && ogr2ogr -update both.gpkg huts.csv");
  const auto [arcs, files_read] = read_vector_file("both.gpkg:arcs");
  EXPECT_THAT(files_read, ::testing::ElementsAre("both.gpkg"));
  EXPECT_EQ(arcs.crs, "");
  ASSERT_EQ(arcs.features.size(), 3);
  EXPECT_GT(arcs.features[0].geometry.lines.at(0).size(), 100);
  EXPECT_EQ(arcs.features[0].attributes.at(arcs.column("LANES").value()), Attribute(2.0));
  EXPECT_TRUE(arcs.features[1].geometry.empty());
  EXPECT_EQ(arcs.features[2].geometry.points.size() + arcs.features[2].geometry.polygons.size(), 2);
  for (const char* name : {"both.gpkg", "both.gpkg:roads"}) {
    EXPECT_THAT([&] { std::ignore = read_vector_file(name); },
                ::testing::ThrowsMessage<Error>(HasSubstr("'arcs', 'huts'")));
  }
  tool("ogr2ogr -a_srs EPSG:32613 /vsizip/huts.zip/inner/huts.geojson huts.csv");
  EXPECT_THAT(read_vector_file("huts.zip").layer.crs, HasSubstr("UTM zone 13N"));
}

}  // namespace
}  // namespace wayfield::testing
