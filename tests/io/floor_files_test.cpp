// Flat maps that are stacked as floors, and the tables that join them.

#include <string>

#include "io/maps.hpp"
#include "support/scratch.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class FloorFiles : public InScratchFolder {
 protected:
  /// Black, and then red.
  static constexpr const char* kPlan = "P3 2 1 255  0 0 0  255 0 0\n";

  static Map stack(const std::vector<std::string>& floors, LoadOptions options = {}) {
    for (std::size_t z = 1; z < floors.size(); ++z) {
      options.floors.emplace_back(write(io::concat("floor", z), floors[z]));
    }
    return load(write("floor0", floors[0]), options);
  }

  /// The cells, or else the message that refuses them.
  static std::string stacked(const std::vector<std::string>& floors,
                             const LoadOptions& options = {}) try {
    return cells_of(stack(floors, options));
  } catch (const Error& error) {
    return error.what();
  }
};

TEST_F(FloorFiles, EachKeepsWhatItHoldsAndIsPaddedWithWalls) {
  const Map map = stack({"S.>\n", "+--+--+\n|  |G |\n+--+--+\n", "a#\n.a\n", kPlan},
                        {.legend = parse_legend(">=east"), .markers = {"a", "#ff0000", "#00ff00"}});
  EXPECT_EQ(cells_of(map), "1 1 1 / # # # // 1 1 # / # # # // 1 # # / 1 1 # // # 1 # / # # #");
  EXPECT_EQ(voxels_of(map, map.starts), "0,0,0");
  EXPECT_EQ(voxels_of(map, map.goals), "1,0,1");
  ASSERT_EQ(map.markers.size(), 2);
  EXPECT_EQ(voxels_of(map, map.markers[0].cells), "0,0,2 1,1,2");
  EXPECT_EQ(voxels_of(map, map.markers[1].cells), "1,0,3");
  EXPECT_TRUE(map.grid.fenced(map.grid.cell({0, 0, 1}), map.grid.cell({1, 0, 1})));
  EXPECT_EQ(map.grid.one_way_at({2, 0}), OneWay::east);
  EXPECT_THAT(map.files, ElementsAre("floor0", "floor1", "floor2", "floor3"));
  EXPECT_EQ(map.rules.moves, 4);
  EXPECT_THAT(
      map.warnings,
      ElementsAre(HasSubstr("floor0: is 3 x 1 cells, so it is laid at the top left"),
                  HasSubstr("floor3: as a floor above floor0, it takes that floor's `moves` 4")));
}

TEST_F(FloorFiles, NoFloorGuessesAtItsEnds) {
  const Map map = stack({"S.\n", "+  +--+\n|     |\n+--+  +\n", ".G\n"});
  EXPECT_EQ(map.starts.size() + map.goals.size(), 2);
  EXPECT_THAT(stacked({"S.T\n...\n", "..G\n"}), HasSubstr("'T' has no meaning"));
}

TEST_F(FloorFiles, OptionsGoToTheFormatsThatTakeThem) {
  EXPECT_EQ(stacked({".#\n", "1,0\n", kPlan}, kAsWalls), "1 # // # 1 // # #");
  EXPECT_EQ(
      stacked({".#\n", "2.5,9\n", "34\n", "P1 2 1 01"}, {.as = Meaning::costs, .nodata = {9}}),
      "1 # // 2.5 # // 3 4 // 1 #");
  EXPECT_THAT(stacked({"2,9\n", "P2 2 1 255 0 7"}, kAsCosts),
              HasSubstr("floor1: at cell 1,0, a grey"));
  EXPECT_EQ(stacked({"P2 2 1 255 1 2", "P2 2 1 255 0 7"}, kAsCosts), "1 2 // 0 7");
  EXPECT_THAT(stacked({"..\n", "1,0\n"}), HasSubstr("floor1: its numbers could be"));
  EXPECT_THAT(stacked({"..\n", "..\n"}, {.wall_layer = {"Walls"}}),
              HasSubstr("`wall_layer` is for"));
  EXPECT_THAT(stacked({"..\n", "..\n"}, with_legend("10=2")), HasSubstr("the key '10'"));
  EXPECT_THAT(stacked({"..\n", "..\n"}, {.keep_out = {"mask"}}),
              HasSubstr("`keep_out` cannot say"));
}

TEST_F(FloorFiles, ALegendsEntriesKeepTheirClasses) {
  const Map map = stack({".~\n", "10,0\n", kPlan, "27\n"},
                        with_legend("#ff0000=4,10=3,~=5,0=wall,#000000=wall,7=6"));
  EXPECT_EQ(cells_of(map), "1 5 // 3 # // # 4 // 2 6");
  EXPECT_EQ(map.grid.class_at(map.grid.cell({1, 0, 0})), 2);
  EXPECT_EQ(map.grid.class_at(map.grid.cell({0, 0, 1})), 1);
  EXPECT_EQ(map.grid.class_at(map.grid.cell({1, 0, 2})), 0);
}

TEST_F(FloorFiles, ThoseThatCannotBeReconciledAreRefused) {
  EXPECT_THAT(stacked({"..\n", "voxel 2 1 2\n"}), HasSubstr("floor1: is a volume"));
  EXPECT_THAT(stacked({"..\n", "Sab\n"}), HasSubstr("floor1: has heights, and floor0 has none"));
  EXPECT_THAT(stacked({"..\n", "...\n"}, {.wrap = Wrap::x}), HasSubstr("floor0: is smaller"));
  EXPECT_THAT(error_of([] { return parse("..\n", {.floors = {"lost"}}); }),
              HasSubstr("lost: cannot be read"));
}

#ifdef WAYFIELD_HAS_YAML
TEST_F(FloorFiles, FramesAlignThem) {
  write("room.pgm", "P2 2 1 255 254 0");
  const auto ros = [](std::string_view origin, double resolution = 0.5) {
    return io::concat("image: room.pgm\nresolution: ", resolution, "\norigin: [", origin,
                      "]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n");
  };
  const Map map = stack({ros("1, 1, 0"), ros("0.5, 1.5, 0"), "..#\n...\n"});
  EXPECT_EQ(cells_of(map), "# # # / # 1 # // 1 # # / # # # // 1 1 # / 1 1 1");
  EXPECT_EQ(map.frame->cell_at({1.2, 1.2}), (Cell{1, 1}));
  EXPECT_EQ(map.grid.cell_size(), (CellSize{0.5, 0.5}));
  EXPECT_FALSE(map.occupancy);
  EXPECT_TRUE(stack({ros("1, 1, 0"), ros("1, 1, 0")}, {.top_speed = 2}).grid.timed());
  EXPECT_THAT(stacked({ros("1, 1, 0"), ros("1.125, 1, 0")}),
              HasSubstr("add -0.125,0 to its origin"));
  EXPECT_THAT(stacked({ros("1, 1, 0"), ros("1, 1, 0.5")}), HasSubstr("the turn of its cells"));
  EXPECT_THAT(stacked({ros("1, 1, 0"), ros("1, 1, 0", 1)}), HasSubstr("1,1 against 0.5,0.5"));
  EXPECT_THAT(stacked({ros("1, 1, 0"), ros("1e9, 1, 0")}), HasSubstr("limits"));
  EXPECT_THAT(stacked({ros("1, 1, 0"), "...\n"}), HasSubstr("does not say where it lies"));
}
#endif

TEST_F(FloorFiles, LinksNameTheFloorsOfTheirEnds) {
  for (const char* table : {
           "from_x,from_y,from_z,to_x,to_y,to_z,cost,one_way\n1,0,0,0,1,1,2.5,true\n",
           "Lifts\r\nTo floor;From floor;Cost;To X;To Y;From X;From Y;One "
           "way\r\n1;0;2,5;0;1;1;0;yes\r\n",
           "1 0 0 0 1 1 2.5 true\n",
       }) {
    const Map map = stack({"..\n..\n", "..\n..\n"}, {.links = write("links.csv", table)});
    EXPECT_THAT(map.grid.links(), ElementsAre(Link{{1, 0}, map.grid.cell({0, 1, 1}), 2.5, true}))
        << table;
    EXPECT_EQ(parse_links(table, "links")[0].to_z, 1);
    EXPECT_THAT(outcome("..\n..\n", {.links = "links.csv"}),
                HasSubstr("names floor 1, but the map is flat"));
  }
  const auto fenced = [](const std::string& table) {
    return stacked({"..\n..\n", "..\n..\n"}, {.fences = write("fences.csv", table)});
  };
  EXPECT_THAT(fenced("from_x,from_y,to_x,to_y\n0,0,1,0\n"), HasSubstr("from_z"));
  EXPECT_THAT(fenced("0,0,2,1,0,2\n"), HasSubstr("line 1: there is no floor 2"));
  EXPECT_THAT(fenced("0,0,0.5,1,0,0\n"), HasSubstr("line 1: 0.5 is not a floor"));
  EXPECT_THAT(fenced("0,1,0,0,2,0\n"), HasSubstr("0,2 is off the map"));
  EXPECT_THAT(fenced("0,1,0,0,0,1\n"), HasSubstr("share a side"));
  EXPECT_THAT(fenced("from_x,from_y,from_z,to_x,to_y,to_z,to_floor\n0,0,0,1,0,0,1\n"),
              HasSubstr("two columns that may hold the floor"));
  for (const char* flat :
       {"0,0,0,1,0,0\n", "start_x,start_y,start_z,end_x,end_y,end_z\n0,0,812.5,1,0,815\n"}) {
    EXPECT_EQ(fences_of(parse("..\n", {.fences = write("flat.csv", flat)})), "0,0|1,0");
  }
  EXPECT_EQ(
      parse_fences("start_x,start_y,start_z,end_x,end_y,end_z\n0,0,1,1,0,1\n", "", true)[0].to_z,
      1);
}

}  // namespace
}  // namespace wayfield::testing
