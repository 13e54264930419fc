#include <cmath>
#include <random>

#include "gis/burning.hpp"

namespace wayfield::testing {
namespace {

TEST_F(Burning, BarriersNeverLeakAndShortBridgesCrossThem) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 120; ++trial) {
    // Halves put it through corners and along borders.
    const auto across = [&] {
      return 7 + (trial % 2 == 0 ? random() % 16 / 2.0 : random() % 800 / 100.0);
    };
    const Point top{across(), -0.5};
    const Point bottom{across(), 15.5};
    const double width = trial % 3 == 0 ? 1e-8 : 0.3;
    const VectorFeature sliver{
        {.polygons = {{{top, bottom, {bottom.x + width, bottom.y}, {top.x + width, top.y}, top}}}}};
    LoadOptions options{.barriers = {features({trial % 3 == 2 ? line({top, bottom}) : sliver})}};
    const Grid barred = burnt(plain(22, 16), options);
    for (const int moves : {8, 16, 32, kAnyAngle}) {
      EXPECT_FALSE(
          joins(barred, {0, 8}, {21, 8}, {.moves = moves, .cut_corners = CutCorners::always}))
          << trial;
    }
    const double share = 0.3 + random() % 40 / 100.0;
    const Point at{top.x + share * (bottom.x - top.x), top.y + share * (bottom.y - top.y)};
    const double slant = random() % 9 / 20.0 - 0.2;
    options.burn = {
        {features({line({{at.x - 0.1, at.y - slant / 4}, {at.x + 0.4, at.y + slant}})})}};
    EXPECT_TRUE(joins(burnt(plain(22, 16), options), {0, 8}, {21, 8})) << trial;
  }
}

TEST_F(Burning, PolygonsThatMeetAtACornerAreOneBarrier) {
  const Grid grid = burnt(plain(4, 4), {.barriers = {features({box({0.5, -0.5}, {1.5, 1.5})}),
                                                     features({box({1.5, 1.5}, {2.5, 3.5})})}});
  EXPECT_FALSE(joins(grid, {0, 0}, {3, 3}, {.cut_corners = CutCorners::always}));
  EXPECT_FALSE(grid.blocked({2, 0}));
}

TEST_F(Burning, ARoadThatStopsShortIsNoBridge) {
  const Grid grid = burnt(
      plain(9, 5), {.barriers = {features({line({{4.2, -1}, {4.2, 5}})}),
                                 features({line({{4.9, -1}, {4.9, 5}})})},
                    .burn = {{features({line({{0, 1}, {4, 1}}), line({{0, 3}, {4.4, 3}})})}}});
  EXPECT_FALSE(joins(grid, {0, 0}, {8, 0}));
  EXPECT_FALSE(grid.has_costs());
}

TEST_F(Burning, ADiagonalBridgeCrossesAWideRiver) {
  for (const Hex hex : {Hex::none, Hex::odd_r, Hex::even_q}) {
    Layers layers = plain(12, 12);
    layers.hex = hex;
    LoadOptions options{.barriers = {features({box({2.6, -2}, {8.4, 13})})}};
    EXPECT_FALSE(joins(burnt(layers, options), {0, 0}, {11, 11}));
    options.burn = {{features({line({{0, 0}, {11, 11}})}), 0.5}};
    const Grid grid = burnt(layers, options);
    EXPECT_TRUE(joins(grid, {0, 0}, {11, 11}));
    if (hex != Hex::none) continue;
    EXPECT_NEAR(Pathfinder(grid).route({{{0, 0}}, {{11, 11}}}).cost, 55 * std::sqrt(2), 1e-6);
  }
}

TEST_F(Burning, TheCheapestFeatureWinsAndThenTheLatestFile) {
  std::vector<VectorFeature> all = {line({{0, 2}, {4, 2}}, "Primary"), line({{1, 0}, {1, 4}}, 7.0),
                                    line({{3, 0}, {3, 4}}), box({-1, -1}, {5, 1}, "12")};
  for (int turn = 0; turn < 4; ++turn) {
    std::ranges::rotate(all, all.begin() + 1);
    const Grid grid = burnt(
        plain(5, 5), {.burn = {parse_burn_price(features(all), "KIND:primary=2,5..9=3,12=4,*=wall"),
                               {features({line({{4, 2}, {4, 3}})}), 9}}});
    std::vector<double> costs;
    for (const Cell cell : {Cell{1, 2}, {3, 2}, {1, 0}, {0, 0}, {3, 0}, {4, 2}, {0, 4}}) {
      costs.push_back(grid.cost_at(cell, {}));
    }
    EXPECT_THAT(costs, ::testing::ElementsAre(2, 2, 3, 4, kInfinity, 9, 1));
  }
}

TEST_F(Burning, ABridgeTakesItsHeightsFromItsEnds) {
  const Features river = features({line({{4, -1}, {4, 5}})});
  const auto crossed = [&](const std::vector<double>& row, const Polyline& road) {
    return profile(burnt(ground(row), {.barriers = {river}, .burn = {{features({line(road)})}}}));
  };
  const std::vector<double> gorge = {50, 50, 20, 1, 0, 1, 30, 53, 53};
  const std::vector<double> spanned = {50, 50, 50.5, 51, 51.5, 52, 52.5, 53, 53};
  EXPECT_THAT(crossed(gorge, {{1, 2}, {7, 2}}), are(spanned));
  EXPECT_THAT(crossed(gorge, {{-9, 2}, {20, 2}}), are(spanned));
  // A longer road follows a gentle valley, and so does one that winds down to the bank.
  EXPECT_THAT(crossed({4, 3.5, 3, 2.5, -9, 2.5, 3, 3.5, 4}, {{-9, 2}, {20, 2}}),
              are({4, 3.5, 3, 2.5, 2.5, 2.5, 3, 3.5, 4}));
  EXPECT_THAT(crossed(gorge, {{0, 0}, {3, 0}, {3, 2}, {5, 2}, {5, 4}, {8, 4}}),
              are({50, 50, 20, 1, 1, 1, 30, 53, 53}));
}

TEST_F(Burning, AVoidIsSpannedByAPolygonOrByLinesThatMeetInIt) {
  const Layers layers = ground({10, 10, NAN, NAN, NAN, NAN, 15, 15});
  for (const Features& deck : {features({box({1.5, 0.5}, {5.5, 3.5})}),
                               features({line({{0, 2}, {3, 2}}), line({{7, 2}, {3, 2}})})}) {
    const Grid grid = burnt(layers, {.burn = {{deck}}});
    EXPECT_THAT(profile(grid), are({10, 10, 11, 12, 13, 14, 15, 15}));
    EXPECT_TRUE(joins(grid, {0, 0}, {7, 0}, {.max_uphill = 11}));
  }
  Layers adrift = layers;
  EXPECT_THAT(burn_features(adrift, {.burn = {{features({line({{3, 2}, {4, 2}})})}}}, {}).warnings,
              ::testing::ElementsAre(HasSubstr("covers 2 cells with no height")));
  EXPECT_TRUE(Grid(adrift).blocked({3, 2}));
}

TEST_F(Burning, FrictionStillCountsWhereItIsKnown) {
  Layers layers = plain(3, 1);
  layers.friction = std::vector<double>{2, NAN, 2};
  const Grid grid = burnt(layers, {.burn = {{features({line({{0, 0}, {2, 0}})}), 3}}});
  EXPECT_EQ(Pathfinder(grid).route({{{0, 0}}, {{2, 0}}}).cost, 30 + 50);
}

TEST_F(Burning, RefusesAFeatureByItsNumber) {
  const auto priced_by = [](const Attribute& kind, const std::string& price) {
    // The first is off the map, so its value does not matter.
    return why_not({.burn = {parse_burn_price(
                        features({line({{9, 9}, {8, 8}}), line({{0, 0}, {1, 1}}, kind)}), price)}});
  };
  EXPECT_EQ(priced_by(" 5", "kind"), "");
  EXPECT_THAT(priced_by(-1.0, "kind"), HasSubstr("drawn: feature 2 has the cost -1"));
  EXPECT_THAT(priced_by({}, "kind"), HasSubstr("feature 2 has nothing in the field 'kind'"));
  EXPECT_THAT(priced_by("path", "kind"), HasSubstr("has 'path' in the field 'kind', and not a"));
  EXPECT_THAT(priced_by("path", "kind:road=1"), HasSubstr("which the legend lacks"));
  EXPECT_THAT(priced_by("path", "kind:path=east"), HasSubstr("a direction"));
  EXPECT_THAT(priced_by("path", "class"), HasSubstr("has no field 'class'. It has 'kind'"));
  EXPECT_THAT(priced_by("path", "nan"), HasSubstr("gives it the cost nan"));
  EXPECT_THAT(why_not({.barriers = {features({{{.points = {{1, 1}}}}})}}),
              HasSubstr("feature 1 has a point"));
  EXPECT_THAT(why_not({.barriers = {features({line({{9, 9}, {8, 8}})})}}),
              HasSubstr("none of its features is on the map. It covers x 8 to 9"));
  EXPECT_THAT(why_not({.barriers = {features({{}})}}), HasSubstr("has no feature with a shape"));
}

TEST_F(Burning, SkipsFeaturesAndReadsSpeedsWithUnitsOrADefault) {
  std::vector<VectorFeature> all;
  for (const Attribute& kind : std::vector<Attribute>{36.0, "30 mph", "72km/h", "50;70", {}}) {
    const auto x = static_cast<double>(all.size());
    all.push_back(line({{x, 0}, {x, 0.1}}, kind));
  }
  const auto costs = [&](const std::string& price, bool timed) {
    Layers layers = plain(5, 1);
    layers.timed = timed;
    layers.costs = std::vector<double>(5, 9);
    const Grid grid = burnt(layers, {.burn = {parse_burn_price(features(all), price)}});
    return std::get<std::vector<double>>(grid.costs());
  };
  EXPECT_THAT(costs("kind,default=18", true), are({0.1, 1 / 13.4112, 0.05, 0.2, 0.2}));
  EXPECT_THAT(costs("kind,default=skip", false), are({36, 9, 9, 9, 9}));
  EXPECT_THAT(costs("kind:30 MPH=2,*=skip", false), are({9, 2, 9, 9, 9}));
  EXPECT_THAT([&] { costs("kind", true); },
              ::testing::ThrowsMessage<Error>(
                  AllOf(HasSubstr("feature 4 has '50;70'"), HasSubstr("FILE=kind,default=5"))));
  EXPECT_THAT([&] { costs("kind,default=-1", true); }, ::testing::Throws<Error>());
  EXPECT_THAT(why_not({.burn = {parse_burn_price(features(all), "kind:yes=1,*=skip")}}),
              HasSubstr("skips all its features on the map; no feature has 'yes'"));
}

TEST_F(Burning, WarnsOfAKeyThatMayBeMisspelt) {
  const Features roads = features(
      {line({{0, 0}, {1, 1}}, "primary"), line({{0, 1}, {1, 0}}), line({{9, 9}, {8, 8}}, "track")});
  const auto warnings = [&](const std::string& price) {
    Layers layers = plain(5, 5);
    return burn_features(layers, {.burn = {parse_burn_price(roads, price)}}, {}).warnings;
  };
  EXPECT_THAT(warnings("kind:primry=1,track=2,*=5"),
              ::testing::ElementsAre("drawn: no feature has 'primry' in the field 'kind', while * "
                                     "stands for 'primary'"));
  EXPECT_THAT(warnings("kind:primary=1,track=2,path=3,*=5"), ::testing::IsEmpty());
}

TEST_F(Burning, AWindowHasTheDecksOfTheWholeFile) {
  raster("gorge.tif", 9, 1, "50 50 20 1 0 1 30 53 53");
  const auto along = [](double first, double last) {
    return features({line({{500'015 + 30 * first, 4'400'015}, {500'015 + 30 * last, 4'400'015}})});
  };
  LoadOptions options{.barriers = {features({line({{500'135, 4'399'000}, {500'135, 4'401'000}})})},
                      .burn = {{along(1, 7)}}};
  for (const int last : {2, 4, 5}) {
    options.window = {{0, 0}, {1.0 * last, 0}};
    const Map map = heights("gorge.tif", options);
    EXPECT_EQ(map.grid.width(), last + 1);
    EXPECT_NEAR(map.grid.height_at({last, 0}), 49.5 + last / 2.0, 1e-5);
  }
  std::string coast = "5";
  for (int x = 1; x < 90; ++x) coast += x < 89 ? " -9999" : " 9";
  raster("strait.tif", 90, 1, coast);
  EXPECT_THAT(heights("strait.tif", {.window = options.window, .burn = {{along(0, 89)}}}).warnings,
              ::testing::ElementsAre(HasSubstr("a bridge may end too far outside `window`")));
}

TEST_F(Burning, WorksFromFilesOnClassesAndOnSpeeds) {
  raster("cover.tif", 3, 1, "1 2 -9999");
  write("roads.csv", "WKT,kmh\n\"LINESTRING(500040 4400015,500080 4400015)\",54\n,3\n");
  tool("ogr2ogr -s_srs EPSG:32613 -t_srs EPSG:4326 roads.shp roads.csv");
  const Map map =
      load("cover.tif", {.legend = parse_legend("1=7,2=9"), .burn = {parse_burn("roads.shp=kmh")}});
  EXPECT_THAT(map.files, ::testing::IsSupersetOf({HasSubstr("roads.shp"), HasSubstr("roads.dbf")}));
  EXPECT_THAT(map.warnings, ::testing::ElementsAre("roads.shp: there is no shape in feature 2"));
  EXPECT_EQ(map.grid.cost_at({0, 0}, map.rules), 7);
  EXPECT_EQ(map.grid.cost_at({1, 0}, map.rules), 54);
  EXPECT_EQ(map.grid.cost_at({2, 0}, map.rules), 54);
  const std::string timed =
      run("wayfield route cover.tif --as heights --speeds 4 --burn roads.shp=kmh --from 1,0 "
          "--to 2,0 --json")
          .out;
  EXPECT_NEAR(number_after("\"cost\": ", timed), 2, 1e-6);
  tool("rm roads.prj");
  EXPECT_THAT(refusal("info cover.tif --as costs --burn roads.shp=2"),
              AllOf(HasSubstr("its .prj file is missing"), HasSubstr("--coords lonlat")));
}

}  // namespace
}  // namespace wayfield::testing
