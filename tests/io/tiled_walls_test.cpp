// Where a Tiled map's walls lie: offsets, hidden layers and collision shapes.

#include <cstdint>
#include <string>

#include "io/tiled.hpp"

namespace wayfield::testing {
namespace {

using io::concat;
using ::testing::HasSubstr;

/// Tile 2 is a rock that fills its cell, 3 a coin, and 4 a post that misses the cell's centre.
const std::string kShapedTiles = R"(<tileset firstgid="1" tilewidth="10" tileheight="10">
    <tile id="1"><objectgroup><object width="10" height="10"/></objectgroup></tile>
    <tile id="2"><objectgroup><object x="3" y="3" width="4" height="4"/></objectgroup></tile>
    <tile id="3"><objectgroup><object width="2" height="2"/></objectgroup></tile></tileset>)";

/// Tile 9 is two cells wide and two tall, and is solid only in the top right one.
const std::string kLargeTile = R"(<tileset firstgid="9" tilewidth="99" tileheight="99">
    <tile id="0"><image width="20" height="20"/>
    <objectgroup><object x="10" width="10" height="10"/></objectgroup></tile></tileset>)";

TEST_F(Tiled, ATileLiesWhereItsOffsetsDrawIt) {
  const auto moved = [](const char* offset, const char* tileset = "") {
    return outcome(tmx(4, 1,
                       concat(tileset, "<group offsetx='10'>",
                              tile_row("1001", concat("name='walls' ", offset)), "</group>")),
                   kWallLayer);
  };
  EXPECT_EQ(moved(""), "1 # 1 1");
  EXPECT_EQ(moved("offsetx='4' offsety='-4'"), "1 # 1 1");
  EXPECT_EQ(moved("offsetx='6'"), "1 1 # 1");
  EXPECT_EQ(moved("offsetx='-20'"), "1 1 # 1");
  EXPECT_EQ(moved("offsety='1e300'"), "1 1 1 1");
  EXPECT_EQ(moved("", "<tileset firstgid='1'><tileoffset x='-10'/></tileset>"), "# 1 1 #");
  EXPECT_EQ(moved("",
                  "<tileset firstgid='1' tilewidth='30' tileheight='30'>"
                  "<tileoffset x='-10'/></tileset>"),
            "1 # 1 1")
      << "The offset centres a wide picture on its cell.";
  EXPECT_THAT(
      outcome(tmx(1, 1, tile_row("1", "name='walls' offsety='-10'"), "orientation='isometric'"),
              kWallLayer),
      HasSubstr("may raise its tiles or move them"));
}

TEST_F(Tiled, AnInfiniteMapGrowsToHoldAMovedLayer) {
  const auto layer = [](const char* attributes) {
    return concat("<layer ", attributes,
                  "><data><chunk width='1' height='1'>1</chunk></data></layer>");
  };
  const Map map =
      parse(tmx(9, 9, layer("") + layer("name='walls' offsetx='-20'"), "infinite='1'"), kWallLayer);
  EXPECT_EQ(cells_of(map), "# 1 1");
  EXPECT_EQ(map.frame->origin, (Point{-2, 0}));
}

TEST_F(Tiled, AGroupOfWallsThatIsPartlyHiddenIsInDoubt) {
  const auto grouped = [](const char* first) {
    return tmx(3, 1,
               concat("<group name='walls'>", tile_row("100", first),
                      tile_row("010", "name='old' visible='0'"), "</group>"));
  };
  EXPECT_THAT(outcome(grouped("name='new'"), kWallLayer), HasSubstr("hidden layer 'walls/old'"));
  EXPECT_EQ(outcome(grouped("name='new'"), {.wall_layer = {"walls", "old"}}), "# # 1");
  EXPECT_EQ(outcome(grouped("name='new'"), {.wall_layer = {"new"}}), "# 1 1");
  EXPECT_EQ(outcome(grouped("visible='0'"), kWallLayer), "# # 1");
}

TEST_F(Tiled, CollisionShapesAreWallsWithNoFlag) {
  EXPECT_EQ(outcome(tmx(4, 1, kShapedTiles + tile_row("1234"))), "1 # # #");
  const std::string hidden = tile_row("211", "name='b' visible='0'");
  EXPECT_THAT(outcome(tmx(3, 1, kShapedTiles + tile_row("112") + hidden)),
              HasSubstr("hidden layer 'b'"));
  EXPECT_EQ(outcome(tmx(3, 1, kShapedTiles + tile_row("212") + hidden)), "# 1 #");
  EXPECT_EQ(outcome(tmx(3, 1, kShapedTiles + tile_row("111") + hidden)), "# 1 1");
  EXPECT_EQ(
      outcome(tiled_json(2, 1, R"({"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]})",
                         R"("tilesets": [{"firstgid": 1, "tiles": [{"id": 1, "objectgroup":
                                  {"objects": [{"width": 10, "height": 10}]}}]}],)")),
      "1 #");
}

TEST_F(Tiled, CollisionShapesCountInEveryLayerButOneOfPickups) {
  const auto beside = [](const char* name) {
    return outcome(
        tmx(5, 1, kShapedTiles + tile_row("12300", name) + tile_row("00034", "name='walls'")),
        kWallLayer);
  };
  EXPECT_EQ(beside("name='Rocks'"), "1 # # # #");
  EXPECT_EQ(beside("name='Power-ups'"), "1 1 1 # #");
}

TEST_F(Tiled, CollisionShapesFlipWithTheirTile) {
  const auto flipped = [](std::uint32_t bits) {
    return outcome(tmx(2, 2,
                       concat(kLargeTile, "<layer width='2' height='2'><data>0,0,", bits << 29 | 9,
                              ",0</data></layer>")));
  };
  EXPECT_EQ(flipped(0b000), "1 # / 1 1");
  EXPECT_EQ(flipped(0b100), "# 1 / 1 1");
  EXPECT_EQ(flipped(0b010), "1 1 / 1 #");
  EXPECT_EQ(flipped(0b001), "1 1 / # 1");
  EXPECT_EQ(flipped(0b101), "1 1 / 1 #") << "A quarter turn clockwise.";
}

TEST_F(Tiled, ATileObjectIsSolidOnlyInItsShapes) {
  const auto placed = [](const char* attributes) {
    return outcome(tmx(4, 2,
                       concat(kShapedTiles, kLargeTile, "<objectgroup name='walls'><object ",
                              attributes, "/></objectgroup>")),
                   kWallLayer);
  };
  EXPECT_EQ(placed("gid='9' y='20'"), "1 # 1 1 / 1 1 1 1");
  EXPECT_EQ(placed("gid='9' y='20' width='40' height='20'"), "1 1 # # / 1 1 1 1");
  EXPECT_EQ(placed("gid='2147483657' y='20'"), "# 1 1 1 / 1 1 1 1");
  EXPECT_EQ(placed("gid='9' rotation='90'"), "1 1 1 1 / 1 # 1 1");
  EXPECT_EQ(placed("gid='4' x='20' y='20' width='20' height='20'"), "1 1 # 1 / 1 1 1 1");
  write("large.tx", concat("<template>", kLargeTile, "<object gid='9'/></template>"));
  EXPECT_EQ(placed("template='large.tx' x='20' y='20'"), "1 1 1 # / 1 1 1 1");
}

}  // namespace
}  // namespace wayfield::testing
