#include <map>
#include <numbers>

#include "io/maps.hpp"
#include "support/scratch.hpp"
#include "wayfield/occupancy.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const LoadOptions kUnknownIsOpen{.unknown = UnknownSpace::open};

auto near(double value) { return DoubleNear(value, 1e-9); }

class Ros : public InScratchFolder {
 protected:
  Ros() { write("map.pgm", "P2 6 1 255  0 89 90 205 206 254"); }

  /// The usual settings in the order of their names, but for `changes`. An empty one is left out.
  static std::string yaml(std::map<std::string, std::string> changes = {}) {
    changes.insert({{"free_thresh", "0.196"},
                    {"image", "map.pgm"},
                    {"negate", "0"},
                    {"occupied_thresh", "0.65"},
                    {"origin", "[0, 0, 0]"},
                    {"resolution", "0.5"}});
    std::string text;
    for (const auto& [key, value] : changes) {
      if (!value.empty()) text += io::concat(key, ": ", value, "\n");
    }
    return text;
  }
};

TEST_F(Ros, ThresholdsPartWallsUnknownAndFreeSpace) {
  EXPECT_EQ(outcome(yaml()), "# # # # 1 1");
  EXPECT_EQ(outcome(yaml(), kUnknownIsOpen), "# # 1 1 1 1");
  EXPECT_EQ(outcome(yaml({{"negate", "1"}})), "1 # # # # #");
  EXPECT_EQ(outcome(yaml({{"negate", "true"}}), kUnknownIsOpen), "1 1 1 # # #");
  EXPECT_FALSE(parse(yaml()).grid.has_classes());
}

TEST_F(Ros, ScaleAndRawModesPricePartialOccupancy) {
  write("map.pgm", "P2 6 1 100  100 80 65 50 21 19");
  EXPECT_EQ(outcome(yaml({{"mode", "Scale"}, {"free_thresh", "0.2"}, {"occupied_thresh", "0.8"}})),
            "1 1 2 3 4.92 #");
  write("map.pgm", "P2 9 1 255  0 25 98 99 100 101 253 254 255");
  EXPECT_EQ(outcome(yaml({{"mode", "raw"}, {"negate", "1"}})), "1 2 4.92 # # # # # #");
  EXPECT_EQ(outcome(yaml({{"mode", "raw"}}), kUnknownIsOpen), "1 2 4.92 # # 1 # # 1");
}

TEST_F(Ros, ALargerCellTakesTheHighestOccupancyThatItOverlaps) {
  write("map.pgm", "P2 7 2 255  0 0 0 25 255 0 0  0 100 0 0 0 0 0");
  const std::string raw = yaml({{"mode", "raw"}});
  EXPECT_EQ(outcome(raw, {.resolution = 1}), "# 2 # #");
  EXPECT_EQ(outcome(raw, {.unknown = UnknownSpace::open, .resolution = 1}), "# 2 1 1");
  EXPECT_EQ(outcome(raw, {.unknown = UnknownSpace::open, .resolution = 1.25}), "# 2 1");
  EXPECT_EQ(outcome(raw, {.resolution = 1e6}), "#");
  EXPECT_EQ(outcome(raw, {.resolution = 0.5}), outcome(raw));
  EXPECT_THAT(outcome(raw, {.resolution = 0.4}), HasSubstr("they are 0.5 m already"));
}

TEST_F(Ros, LargerCellsKeepEachWallInItsPlaceAndTakeNoUpdates) {
  const std::string turned = yaml({{"origin", "[3, -2, 0.7]"}});
  for (int wall = 0; wall < 35; ++wall) {
    std::string image = "P2 7 5 255";
    for (int i = 0; i < 35; ++i) image += i == wall ? " 0" : " 254";
    write("map.pgm", image);
    const Frame fine = *parse(turned).frame;
    const Map map = parse(turned, {.unknown = UnknownSpace::open, .resolution = 0.8});
    const int row = wall / 7;
    for (const double inset : {0.01, 0.99}) {
      EXPECT_TRUE(map.grid.blocked(map.frame->cell_at(fine.at({wall % 7 + inset, row + inset}))));
    }
    EXPECT_THAT(map.frame->at({0, 4}), FieldsAre(near(3), near(-2)));
  }
  Map map = parse(turned, {.resolution = 1});
  const std::vector<std::int8_t> free{0};
  EXPECT_THROW(update_occupancy(map, OccupancyWindow{.data = free, .width = 1, .height = 1}),
               Error);
}

TEST_F(Ros, TheSaversGreyIsUnknownWhateverTheThreshold) {
  const std::string loose = yaml({{"free_thresh", "0.25"}});
  write("map.pgm", "P2 4 1 255  204 205 206 50");
  EXPECT_EQ(outcome(loose), "1 # 1 #");
  EXPECT_THAT(parse(loose).warnings, IsEmpty());
  EXPECT_EQ(outcome(loose, kUnknownIsOpen), "1 1 1 #");
  EXPECT_EQ(outcome(yaml({{"free_thresh", "0.25"}, {"negate", "1"}})), "# # # #");
  write("map.pgm", "P2 3 1 255  0 203 254");
  EXPECT_EQ(outcome(loose), "# # 1");
  write("map.pgm", "P2 2 1 65535  52685 65278");
  EXPECT_EQ(outcome(loose), "# 1");
  write("map.pgm", "P2 3 1 255  0 205 254");
  EXPECT_EQ(outcome(yaml({{"free_thresh", "0.25"}, {"mode", "scale"}})), "# # 1");
}

TEST_F(Ros, AYawThatWasNeverSetIsNoTurn) {
  for (const char* origin : {"[1, 2, -nan]", "[1, 2, nan]", "[1, 2, .NaN]"}) {
    EXPECT_EQ(parse(yaml({{"origin", origin}})).frame->centre({1, 0}), (Point{1.75, 2.25}));
  }
}

TEST_F(Ros, LiesAboveItsOriginAndTurnsAroundIt) {
  write("map.pgm", "P2 3 2 1  1 1 1  1 1 1");
  const Map level = parse(yaml({{"origin", "[10, -4, 0]"}}));
  EXPECT_EQ(level.grid.cell_size(), (CellSize{0.5, 0.5}));
  EXPECT_EQ(level.frame->centre({0, 1}), (Point{10.25, -3.75}));
  EXPECT_EQ(level.frame->centre({2, 0}), (Point{11.25, -3.25}));

  const Map turned = parse(yaml({{"origin", "[10, -4, 1.5707963267949]"}}));
  constexpr double kPi = std::numbers::pi;
  EXPECT_THAT(poses(std::vector<Cell>{{0, 1}, {1, 1}, {2, 0}}, *turned.frame),
              ElementsAre(FieldsAre(near(9.75), near(-3.75), near(kPi / 2), false, 0),
                          FieldsAre(near(9.75), near(-3.25), near(3 * kPi / 4), false, 0),
                          FieldsAre(near(9.25), near(-2.75), near(3 * kPi / 4), false, 0)));
}

TEST_F(Ros, MasksAddTheirWallsWhereTheyLie) {
  write("map.pgm", "P2 6 1 1  1 1 1 1 1 1");
  write("coarse.pgm", "P2 2 1 255  0 205");
  write("coarse.yaml",
        yaml({{"image", "coarse.pgm"}, {"resolution", "1"}, {"origin", "[0.5, 0, 0]"}}));
  write("bare.pgm", "P2 6 1 1  1 1 1 1 1 0");
  const Map map = load(write("map.yaml", yaml()), {.keep_out = {"coarse.yaml", "bare.pgm"}});
  EXPECT_EQ(cells_of(map), "1 # # 1 1 #");
  EXPECT_THAT(map.files,
              ElementsAre("map.yaml", "map.pgm", "coarse.yaml", "coarse.pgm", "bare.pgm"));

  EXPECT_THAT(outcome(yaml(), {.keep_out = {write("small.pgm", "P2 2 1 1 0 0")}}),
              HasSubstr("is 2 x 1 pixels, but the map is 6 x 1"));
  write("far.yaml", yaml({{"origin", "[50, 0, 0]"}}));
  EXPECT_THAT(outcome(yaml(), {.keep_out = {"far.yaml"}}), HasSubstr("wholly off the map"));
}

TEST_F(Ros, AMaskBlocksEachCellThatItOverlapsAndNoOther) {
  write("map.pgm", "P2 6 1 1  1 1 1 1 1 1");
  const auto masked = [](const char* pixels, const char* resolution, const char* origin) {
    write("mask.pgm", pixels);
    write("mask.yaml",
          yaml({{"image", "mask.pgm"}, {"resolution", resolution}, {"origin", origin}}));
    return outcome(yaml(), {.keep_out = {"mask.yaml"}});
  };
  EXPECT_EQ(masked("P2 11 1 1  1 1 1 1 0 1 1 1 1 1 0", "0.1", "[0, 0, 0]"), "# 1 # 1 1 1");
  EXPECT_EQ(masked("P2 2 1 1  1 0", "0.5", "[0.1, 0, 0]"), "1 # # 1 1 1");
  EXPECT_EQ(masked("P2 2 1 1  1 0", "0.50000001", "[0, 0, 0]"), "1 # 1 1 1 1");
  EXPECT_EQ(masked("P2 1 1 1  0", "1e6", "[1, -5, 0]"), "1 1 # # # #");
  // A diamond whose lowest corner dips 0.2 m into the row, though its box spans five cells.
  EXPECT_EQ(masked("P2 1 1 1  0", "1.4", "[1.25, 0.3, 0.785398]"), "1 1 # 1 1 1");
  EXPECT_EQ(outcome(yaml(), {.keep_out = {"mask.pgm"}}), "1 1 # 1 1 1") << "by its YAML file";
}

TEST_F(Ros, AMaskBlocksAllThatIsPaintedOnIt) {
  write("map.pgm", "P2 6 1 1  1 1 1 1 1 1");
  write("zones.yaml", yaml({{"image", "mask.pgm"}}));
  for (const char* mask : {"zones.yaml", "mask.pgm"}) {
    write("mask.pgm", "P2 6 1 255  255 128 190 205 254 0");
    EXPECT_EQ(outcome(yaml(), {.unknown = UnknownSpace::open, .keep_out = {mask}}), "1 # # 1 1 #");
    write("mask.pgm", "P2 6 1 255  255 255 205 205 255 255");
    EXPECT_THAT(outcome(yaml(), {.keep_out = {mask}}), HasSubstr("only free and unknown space"));
  }
}

class RosGreyMask : public Ros {
 protected:
  RosGreyMask() {
    write("map.pgm", "P2 5 1 255  254 254 254 254 205");
    write("mask.pgm", "P2 5 1 100  100 50 25 0 50");
    write("mask.yaml", scaled("mask.pgm"));
  }

  static std::string scaled(const char* image) {
    return yaml(
        {{"image", image}, {"mode", "scale"}, {"free_thresh", "0"}, {"occupied_thresh", "1"}});
  }
};

TEST_F(RosGreyMask, ThatKeepsOutRaisesTheOccupancy) {
  EXPECT_EQ(outcome(yaml(), {.keep_out = {"mask.yaml"}}), "1 3 4 # #");
  EXPECT_EQ(outcome(yaml(), {.unknown = UnknownSpace::open, .keep_out = {"mask.yaml"}}),
            "1 3 4 # 3");
  write("map.pgm", "P2 5 1 100  75 25 75 75 100");
  EXPECT_EQ(outcome(scaled("map.pgm"), {.keep_out = {"mask.yaml"}}), "2 4 4 # 3");
}

TEST_F(RosGreyMask, ThatLimitsSpeedCostsTheTimeThatItTakes) {
  EXPECT_EQ(outcome(yaml(), {.costs = "mask.yaml"}), "1 2 4 # #");
  EXPECT_EQ(outcome(yaml(), {.costs = "mask.pgm"}), "1 2 4 # #");
  EXPECT_EQ(outcome(yaml(), {.legend = parse_legend("50=7,*=1"), .costs = "mask.pgm"}),
            "1 7 1 1 #");
  EXPECT_EQ(outcome(yaml(), {.costs = write("costs.pgm", "P2 5 1 255  1 2 3 4 5")}), "1 2 3 4 #");
  EXPECT_THAT(outcome(yaml(), {.costs = write("bare.pgm", "P2 5 1 255  254 254 64 254 254")}),
              HasSubstr("in a speed mask it is dark that is slow"));
  EXPECT_THAT(outcome(yaml(), {.costs = write("walls.yaml", yaml())}), HasSubstr("'mode: scale'"));
  EXPECT_THAT(outcome("S...E", {.costs = "mask.yaml"}), HasSubstr("only lie on another ROS map"));
}

TEST_F(RosGreyMask, ThatIsASpeedMaskGivesSeconds) {
  LoadOptions options{.unknown = UnknownSpace::open,
                      .top_speed = 2,
                      .speed_mask = "mask.pgm",
                      .speed_filter = SpeedFilter{SpeedLimit::percent, 100, -1}};
  const Map map = parse(yaml(), options);
  EXPECT_EQ(cells_of(map), "0.5 1 2 0.5 1");
  EXPECT_EQ(cost_unit(map), "s");
  EXPECT_THAT(map.files, ElementsAre("map.pgm", "mask.yaml", "mask.pgm"));
  options.keep_out = {"mask.yaml"};
  EXPECT_EQ(outcome(yaml(), options), "0.5 3 8 # 3");
  options.speed_mask = "map.pgm";
  EXPECT_THAT(outcome(yaml(), options), HasSubstr("takes a mask's YAML file"));
  options.speeds = 3.0;
  EXPECT_THAT(outcome(yaml(), options), HasSubstr("leave out `speeds`"));
  EXPECT_THAT(outcome(yaml(), {.speeds = LayerFile{"mask.yaml"}}), HasSubstr("as `speed_mask`"));
}

TEST_F(RosGreyMask, KeepsACostMapsObstaclesAsCostsInRawMode) {
  write("mask.pgm", "P2 5 1 255  0 99 100 254 0");
  write("mask.yaml", yaml({{"image", "mask.pgm"}, {"mode", "raw"}}));
  EXPECT_EQ(outcome(yaml(), {.costs = "mask.yaml"}), "1 # # # #");
  const LoadOptions zoned{.top_speed = 1, .speed_mask = "mask.yaml", .speed_filter = SpeedFilter{}};
  EXPECT_THAT(outcome(yaml(), zoned), ::testing::ContainsRegex("^1 1.01[0-9]* 1 1 #$"));
}

TEST_F(Ros, IsTheMapThatTheSameDataGivesInMemory) {
  write("map.pgm", "P2 3 2 255  99 100 255  0 25 98");
  const std::vector<std::int8_t> data{0, 25, 98, 99, 100, -1};
  const Map file = parse(yaml({{"mode", "raw"}, {"resolution", "0.05"}, {"origin", "[1, 2, 3]"}}));
  const Map memory = from_occupancy({data, 3, 2, 0.05F, {1, 2, 3}});
  EXPECT_EQ(memory.rules, file.rules);
  EXPECT_EQ(memory.frame->centre({2, 0}), file.frame->centre({2, 0}));
  // An index opens only on the very same cells.
  const std::string index = encode_index(Index(file.grid, file.rules));
  EXPECT_THAT(parse_index(index, memory.grid, memory.rules).warnings, IsEmpty());
}

TEST_F(Ros, OpensAnIndexThatListsNoPricesIfItHasNoGreys) {
  const Map map = parse(yaml());
  Layers unpriced = map.grid.layers();
  unpriced.class_costs.clear();
  const std::string index = encode_index(Index(Grid(std::move(unpriced)), {}));
  EXPECT_THAT(parse_index(index, map.grid, map.rules).warnings, IsEmpty());
}

TEST_F(RosGreyMask, OutlastsAnUpdateUnlessItIsALayerOfCosts) {
  const std::vector<std::int8_t> data{100, 0, 0, 0, 0};
  Map map = parse(yaml(), {.keep_out = {"mask.yaml"}});
  EXPECT_EQ(update_occupancy(map, OccupancyWindow{data, 5, 1}), 2U);
  EXPECT_EQ(cells_of(map), "# 3 4 # 3");
  map = parse(yaml(), {.costs = "mask.yaml"});
  EXPECT_THAT(error_of([&] { return update_occupancy(map, OccupancyWindow{data, 5, 1}); }),
              HasSubstr("takes no updates"));
}

TEST_F(Ros, FindsItsImageBesideItselfAndNamesBothFilesIfNot) {
  std::filesystem::create_directory("site");
  write("site/map.yaml", yaml());
  const auto message = [] { return error_of([] { return load("site/map.yaml"); }); };
  EXPECT_THAT(message(), HasSubstr("site/map.yaml, line 2: its image site/map.pgm is missing"));
  write("site/map.pgm", "P5 2 2 255\n");
  EXPECT_THAT(message(), AllOf(HasSubstr("site/map.yaml"), HasSubstr("site/map.pgm: is cut off")));
  for (const char* moved : {"/gone/maps/map.pgm", "~/map.pgm", "C:\\maps\\map.pgm"}) {
    EXPECT_THAT(parse(yaml({{"image", moved}})).files, ElementsAre("map.pgm"));
  }
  EXPECT_THAT(outcome(yaml({{"image", "site"}})), HasSubstr("site is not a regular file"));
  EXPECT_THAT(outcome(yaml({{"image", "site/map.yaml"}})), HasSubstr("is not a PNG, PGM"));
}

TEST_F(Ros, ReadsAnyLineEnds) {
  for (const char* end : {"\r\n", "\r", " \t\n\t\n"}) {
    std::string text;
    for (const char c : "# saved\n---\n" + yaml()) text += c == '\n' ? end : std::string{c};
    EXPECT_EQ(outcome(text), "# # # # 1 1");
  }
}

TEST_F(Ros, ReadsANoBreakSpaceAfterAKey) {
  EXPECT_EQ(outcome(yaml({{"negate", ""}}) + "negate:\u00a01\n"), "1 # # # # #");
}

TEST_F(Ros, IsRefusedWithThePlaceOfItsFault) {
  EXPECT_THAT(outcome(yaml({{"resolution", ""}})), HasSubstr("has no resolution. Add a line"));
  EXPECT_THAT(outcome(yaml({{"resolution", "0"}})),
              HasSubstr("line 6: resolution must be above 0"));
  EXPECT_THAT(outcome(yaml({{"resolution", "0,05"}})), HasSubstr("must be a number, not '0,05'"));
  EXPECT_THAT(outcome(yaml({{"origin", "[1, 2]"}})), HasSubstr("[x, y, yaw], not a list of 2"));
  EXPECT_THAT(outcome(yaml({{"origin", "[1, 2, inf]"}})), HasSubstr("yaw must be a number"));
  EXPECT_THAT(outcome(yaml({{"origin", "[1, 2"}})), HasSubstr("is not valid YAML"));
  EXPECT_THAT(outcome(yaml({{"negate", "maybe"}})), HasSubstr("line 3: negate must be"));
  EXPECT_THAT(outcome(yaml({{"mode", "binary"}})),
              HasSubstr("trinary, scale or raw, not 'binary'"));
  EXPECT_THAT(outcome(yaml({{"occupied_thresh", "65"}})), HasSubstr("from 0 to 1, not '65'"));
  EXPECT_THAT(outcome(yaml(), kAsCosts), HasSubstr("`as` does not apply"));
}

TEST_F(Ros, AThresholdItselfCounts) {
  write("map.pgm", "P2 3 1 255  0 128 255");
  const std::string extremes = yaml({{"free_thresh", "0"}, {"occupied_thresh", "1"}});
  EXPECT_EQ(outcome(extremes), "# # 1");
  EXPECT_EQ(outcome(extremes, kUnknownIsOpen), "# 1 1");
}

TEST_F(Ros, RefusesThresholdsThatAreSwapped) {
  EXPECT_THAT(outcome(yaml({{"free_thresh", "0.7"}})),
              HasSubstr("line 1: free_thresh must be at most occupied_thresh, which is 0.65"));
}

TEST_F(Ros, HasLimitsOnItsYaml) {
  EXPECT_THAT(outcome(yaml({{"z", std::string(70'000, 'a')}})), HasSubstr("may have 65536"));
  EXPECT_THAT(outcome(yaml({{"z", std::string(3000, '[') + std::string(3000, ']')}})),
              HasSubstr("nested too deeply"));
  std::string aliases = "a0: &a0 [0, 0]\n";
  for (int i = 1; i < 60; ++i)
    aliases += io::concat("a", i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");
  EXPECT_EQ(outcome(yaml() + aliases), "# # # # 1 1");
}

}  // namespace
}  // namespace wayfield::testing
