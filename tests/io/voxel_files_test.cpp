// Moving AI's .3dmap and MagicaVoxel's .vox.

#include <array>
#include <string>

#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(VoxelList, IsReadHoweverItWasSaved) {
  for (const char* text : {
           "voxel 2 1 2\n1 0 0\n0 0 1\n",
           "voxel 2 1 2\r1 0 0\r0 0 1\r1 0 0",
           "\xef\xbb\xbf# A shed\r\n\r\nVOXEL\t2\t1\t2\r\n 1  0 0 \r\n\r\n0\t0\t1 # roof\r\n",
           "```\nvoxel,2,1,2\n1,0,0,\n0.000e+00 0.000e+00 1.000e+00\n```\n",
           "rev_voxel 2 1 2\n0 0 0\n1 0 1\n",
       }) {
    EXPECT_EQ(outcome(text), "1 # // # 1") << text;
  }
  const Map map = parse("voxel 3 2 1\n", kAsWalls);
  EXPECT_TRUE(map.grid.is_volume());
  EXPECT_EQ(map.rules.moves, 26);
}

TEST(VoxelList, CountsItsLinesAcrossPieces) {
  std::string text = "voxel 9 9 9\r\n";
  while (text.size() < (1 << 20) - 3)
    text += text.size() + 999 < 1 << 20 ? std::string(900, '#') + "\r\n" : "1 1 1\r\n";
  text += "2 3 4\r\n";
  const Map map = parse(text);
  EXPECT_TRUE(map.grid.blocked(map.grid.cell({2, 3, 4})));
  EXPECT_THAT(outcome(text + "5 6"),
              HasSubstr(io::concat("line ", std::ranges::count(text, '\n') + 1, ": ")));
}

TEST(VoxelList, NamesWhatIsWrong) {
  EXPECT_THAT(
      outcome("voxel 2 2 2\n0 0 0\n1 1"),
      HasSubstr(
          "line 3: expected the whole numbers x, y and z, not '1 1'. The file may be cut off"));
  EXPECT_THAT(outcome("voxel 2 2 2\n0 0.5 0\n"), HasSubstr("line 2: expected the whole"));
  EXPECT_THAT(outcome("voxel 2 3 4\n0 3 0\n"),
              HasSubstr("line 2: 0,3,0 is outside the header's 2 x 3 x 4"));
  EXPECT_THAT(outcome("voxel 2 3 4\n0 -1 1\n"), HasSubstr("is outside"));
  EXPECT_THAT(outcome("voxel 1e30 1 1\n"), HasSubstr("limits"));
  EXPECT_THAT(outcome("voxel 2 0 2\n"), HasSubstr("is empty"));
  EXPECT_THAT(outcome("1 1 1\n", {}, "a.3dmap"), HasSubstr("line 1: expected 'voxel'"));
  EXPECT_THAT(outcome("voxel 2 2 2\n", kAsCosts), HasSubstr("`as` does not apply"));
  EXPECT_THAT(outcome("voxel 2 2 2\n", {.barriers = {"a.shp"}}), HasSubstr("`barriers` cannot"));
  EXPECT_THAT(outcome("voxel 2 2 2\n", {.band = 1}), HasSubstr("`band` is for"));
}

TEST(VoxelList, CellsAreCubesUnlessTheyHaveThreeSides) {
  const std::string text = "voxel 2 2 2\n";
  EXPECT_EQ(parse(text, {.cell_size = CellSize{3, 3}}).grid.cell_depth(), 3);
  EXPECT_EQ(parse(text, {.cell_size = CellSize{1, 2}, .cell_depth = 5}).grid.cell_depth(), 5);
  EXPECT_THAT(outcome(text, {.cell_size = CellSize{1, 2}}), HasSubstr("or else three"));
  EXPECT_THAT(outcome("S.E\n", {.cell_depth = 2}), HasSubstr("is flat"));
}

std::string vox_part(int number) {
  return {char(number), char(number >> 8), char(number >> 16), char(number >> 24)};
}
std::string vox_part(std::string_view text) { return io::concat(vox_part(int(text.size())), text); }

std::string raw_chunk(std::string_view id, const std::string& body, const std::string& inner = "") {
  return io::concat(id, vox_part(int(body.size())), vox_part(int(inner.size())), body, inner);
}
std::string vox_chunk(std::string_view id, const auto&... parts) {
  return raw_chunk(id, io::concat(vox_part(parts)...));
}
std::string vox_file(const std::string& chunks) {
  return "VOX " + vox_part(200) + raw_chunk("MAIN", "", chunks);
}
/// Each voxel is x, y, z and its index.
std::string vox_model(Voxel size, const std::vector<std::array<char, 4>>& voxels) {
  std::string body = vox_part(int(voxels.size()));
  for (const auto& voxel : voxels) body.append(voxel.begin(), voxel.end());
  return vox_chunk("SIZE", size.x, size.y, size.z) + raw_chunk("XYZI", body);
}
std::string vox_transform(int id, int child, const char* shift, const char* turn = "4",
                          int layer = 0) {
  return vox_chunk("nTRN", id, 0, child, -1, layer, 1, 2, "_t", shift, "_r", turn);
}
std::string vox_shape(int id, int model) { return vox_chunk("nSHP", id, 0, 1, model, 0); }

const std::string kVoxShed = vox_model({3, 1, 2}, {{0, 0, 0, 1}, {1, 0, 0, 2}, {2, 0, 1, 3}});

TEST(Vox, VoxelsAreWallsUnlessALegendPricesThem) {
  const std::string file = vox_file(raw_chunk("NOTE", "any", "thing") + kVoxShed);
  EXPECT_EQ(outcome(file), "# # 1 // 1 1 #");
  EXPECT_EQ(outcome(file, with_legend("2=5")), "# 5 1 // 1 1 #");
  EXPECT_EQ(outcome(file, with_legend("#FFFFCC=5,*=2")), "2 5 1 // 1 1 2");
  EXPECT_EQ(outcome(file, with_legend("0=wall,>0=3,#ffffff=4,#ffffcc=4,2=6")), "4 6 # // # # 3");
  EXPECT_EQ(outcome(file, {.legend = parse_legend("*=1"), .nodata = {2}}), "1 # 1 // 1 1 1");
  EXPECT_EQ(parse(file, with_legend("2=east")).grid.one_way_at({1, 0}), OneWay::east);
  EXPECT_THAT(outcome(file, with_legend("#123456=2")), HasSubstr("no such colour"));
  EXPECT_THAT(outcome(file, kAsCosts), HasSubstr("`legend`"));

  const Map marked = parse(file, {.markers = {"3", "#ffffff", "9"}});
  EXPECT_EQ(cells_of(marked), "1 # 1 // 1 1 1");
  ASSERT_EQ(marked.markers.size(), 2);
  EXPECT_EQ(voxels_of(marked, marked.markers[0].cells), "2,0,1");
}

TEST(Vox, ColoursAndNumbersAreThoseThatTheEditorShows) {
  const std::string greys = vox_model({2, 1, 1}, {{0, 0, 0, char(216)}, {1, 0, 0, char(255)}});
  EXPECT_EQ(outcome(vox_file(greys), with_legend("#ee0000=2,#111111=3")), "2 3");
  std::string palette(1024, 0);
  palette.replace(4, 3, "\x12\x34\x56");
  std::string order = {3, 1, 2};
  while (order.size() < 256) order += char(order.size() + 1);
  const std::string file =
      vox_file(kVoxShed + raw_chunk("RGBA", palette) + raw_chunk("IMAP", order));
  EXPECT_EQ(outcome(file, with_legend("#123456=4,1=7")), "# 4 1 // 1 1 7");
}

TEST(Vox, TheSceneTurnsAndMovesItsModels) {
  const std::string models =
      vox_model({4, 1, 1}, {{0, 0, 0, 1}, {1, 0, 0, 2}}) + vox_model({1, 1, 1}, {{0, 0, 0, 3}});
  const auto scene = [&](const char* outer, const char* inner, const std::string& more = "") {
    return outcome(
        vox_file(models + vox_transform(0, 1, "7 -9 30", outer) + vox_chunk("nGRP", 1, 0, 2, 2, 4) +
                 vox_transform(2, 3, "0 0 0", inner) + vox_shape(3, 0) +
                 vox_transform(4, 5, "1 0 1", "4", 1) + vox_shape(5, 1) + more),
        with_legend("1=wall,2=2,3=3"));
  };
  const char* const left = "17";  // A quarter turn, which takes x to y.
  EXPECT_EQ(scene("4", "4"), "# 2 1 1 // 1 1 1 3");
  EXPECT_EQ(scene(left, "4"), "# / 2 / 1 / 1 // 1 / 1 / 1 / 3");
  EXPECT_EQ(scene("4", "20"), "1 1 2 # // 1 1 1 3") << "Mirrored in x.";
  const std::string hiding = vox_chunk("LAYR", 1, 1, "_hidden", "1", -1);
  EXPECT_EQ(scene(left, left, hiding), "1 1 2 #");
  EXPECT_EQ(scene("4", "105", hiding), "1 // 1 // 2 // #") << "The specification's example.";
  EXPECT_EQ(scene(left, "105", hiding), "1 // 1 // 2 // #");
  EXPECT_EQ(scene("105", left, hiding), "# 2 1 1");
}

TEST(Vox, AnAnimationIsItsFirstFrame) {
  const std::string models =
      vox_model({2, 1, 1}, {{0, 0, 0, 1}}) + vox_model({2, 1, 1}, {{1, 0, 0, 1}});
  const Map packed = parse(vox_file(vox_chunk("PACK", 2) + models));
  EXPECT_EQ(cells_of(packed), "# 1");
  EXPECT_THAT(packed.warnings, ElementsAre(HasSubstr("first frame")));
  EXPECT_EQ(outcome(vox_file(models + vox_transform(0, 1, "0 0 0") +
                             vox_chunk("nSHP", 1, 0, 2, 0, 1, "_f", "5", 1, 1, "_f", "0"))),
            "1 #");
  EXPECT_THAT(outcome(vox_file(models)), HasSubstr("no scene that places them"));
}

TEST(Vox, NamesWhatIsWrong) {
  const std::string whole = vox_file(kVoxShed);
  for (std::size_t size = 8; size < whole.size(); ++size) {
    EXPECT_THAT(outcome(whole.substr(0, size)), HasSubstr("map: is cut off")) << size;
  }
  const auto with = [](const std::string& nodes) { return outcome(vox_file(kVoxShed + nodes)); };
  EXPECT_THAT(with(vox_transform(0, 0, "0 0 0")),
              HasSubstr("'nTRN' chunk at byte 72 is in the scene twice"));
  EXPECT_THAT(with(vox_transform(0, 1, "0 0 0")), HasSubstr("names the node 1"));
  EXPECT_THAT(with(vox_transform(0, 1, "0 0")), HasSubstr("has '0 0' for _t"));
  EXPECT_THAT(with(vox_transform(0, 1, "0 0 0", "5")), HasSubstr("rotation"));
  EXPECT_THAT(with(vox_shape(0, 1)), HasSubstr("a model that the file lacks"));
  EXPECT_THAT(with(vox_chunk("nGRP", 0, 0, 1 << 30)), HasSubstr("too short"));
  EXPECT_THAT(with(vox_chunk("nGRP", 0, 1, "_hidden", "1", 1, 1) + vox_shape(1, 0)),
              HasSubstr("hidden"));
  EXPECT_THAT(with(vox_chunk("nGRP", 0, 0, 2, 1, 2) + vox_shape(1, 0) +
                   vox_transform(2, 1, "2000 2000 2000")),
              HasSubstr("limits"));
  EXPECT_THAT(outcome(vox_file(vox_model({1, 1, 1}, {{0, 1, 0, 1}}))),
              HasSubstr("voxel at 0,1,0, outside"));
  EXPECT_THAT(outcome(vox_file(vox_model({-1, 1, 1}, {}))), HasSubstr("limits"));
}

}  // namespace
}  // namespace wayfield::testing
