#include "io/tiled.hpp"

namespace wayfield::testing {
namespace {

using io::concat;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The ids 0, 1, 0, 0x80000002, 0xf0000000 and 300, by their compression.
const std::pair<std::string, std::string> kPacked[] = {
    {"", "AAAAAAEAAAAAAAAAAgAAgAAAAPAsAQAA"},
    {"zlib", "eJxjYGBgYGSAACYGhgYg9UEHKAAACicBoQ=="},
    {"gzip", "H4sIAAAAAAACA2NgYGBgZIAAJgaGBiD1QQcoAABaRdrvGAAAAA=="},
    {"zstd", "KLUv/SAYwQAAAAAAAAEAAAAAAAAAAgAAgAAAAPAsAQAA"},
};

std::string row(std::string_view name, std::string_view tiles) {
  return concat("<layer name='", name, "' width='3' height='1'><data encoding='csv'>", tiles,
                "</data></layer>\n");
}

std::string encoded(int width, int height, std::string_view method, std::string_view data) {
  return tmx(width, height,
             concat("<layer name='walls' width='", width, "' height='", height,
                    "'><data encoding='base64' compression='", method, "'>\n  ", data,
                    "\n</data></layer>"));
}

TEST_F(Tiled, ReadsEveryEncodingInBothSyntaxes) {
  const std::string cells = "1 # 1 / # 1 #";
  const auto json = [](std::string_view data) {
    return tiled_json(
        3, 2,
        concat(R"({"type": "tilelayer", "name": "walls", "width": 3, "height": 2, )", data, "}"));
  };
  for (const auto& [method, data] : kPacked) {
    EXPECT_EQ(outcome(encoded(3, 2, method, data), kWallLayer), cells);
    EXPECT_EQ(outcome(json(concat(R"("encoding": "base64", "compression": ")", method,
                                  R"(", "data": ")", data, "\"")),
                      kWallLayer),
              cells);
  }
  EXPECT_EQ(outcome("// Level 1\n" + json(R"("data": [0, 1, 0, 2147483650, 4026531840, 300])"),
                    kWallLayer),
            cells);
  EXPECT_EQ(outcome(tmx(3, 1, row("walls", "\r\n-2147483646,\r\n4026531840, 3\r\n")), kWallLayer),
            "# 1 #");
  EXPECT_EQ(outcome(tmx(2, 1,
                        "<layer name='walls' width='2' height='1'><data><tile/> <tile "
                        "gid='4'/></data></layer>"),
                    kWallLayer),
            "1 #");
}

TEST_F(Tiled, RefusesDataOfAnotherSizeThanDeclared) {
  for (const auto& [method, data] : kPacked) {
    EXPECT_THAT(outcome(encoded(40'000, 40'000, method, data), kWallLayer),
                HasSubstr("line 3: layer 'walls' claims 40000 x 40000 tiles, but holds 6"));
    if (method.empty()) continue;
    EXPECT_THAT(outcome(encoded(5, 1, method, data), kWallLayer),
                HasSubstr("swells past its declared size"));
    for (std::size_t size = 0; size + 4 < data.size(); size += 4) {
      EXPECT_THAT(outcome(encoded(3, 2, method, data.substr(0, size)), kWallLayer),
                  HasSubstr("damaged or cut off"));
    }
  }
  EXPECT_THAT(outcome(tmx(4, 1, row("walls", "0,0,0")), kWallLayer),
              HasSubstr("is 3 x 1 tiles, but the map is 4 x 1"));
}

TEST_F(Tiled, FindsLayersByNamePathOrGroup) {
  const std::string map =
      tmx(3, 1,
          row("a", "1,0,0") + "<group name='g' visible='0'>" + row("a", "0,1,0") +
              "<group name='h'>" + row("b", "0,0,1") + "</group></group>");
  EXPECT_EQ(outcome(map, {.wall_layer = {"a"}}), "# # 1");
  EXPECT_EQ(outcome(map, {.wall_layer = {"g/a"}}), "1 # 1");
  EXPECT_EQ(outcome(map, {.wall_layer = {"g"}}), "1 # #");
  EXPECT_EQ(outcome(map, {.wall_layer = {"a", "h"}}), "# # #");
  const auto lists_them = HasSubstr("Its layers are 'a', 'g/a' and 'g/h/b'");
  EXPECT_THAT(outcome(map, {.wall_layer = {"A"}}), AllOf(HasSubstr("layer 'A'"), lists_them));
  EXPECT_THAT(outcome(map), AllOf(HasSubstr("`wall_layer`"), lists_them));
}

TEST_F(Tiled, AnInfiniteMapIsTheBoxAroundItsChunks) {
  const std::string xml = tmx(99, 99, R"(<layer name="walls"><data encoding="csv">
      <chunk x="-2" y="-1" width="2" height="1">1,0</chunk>
      <chunk x="0" y="0" width="2" height="1">0,1</chunk></data></layer>
      <objectgroup name="walls"><object x="-10" y="0" width="10" height="10"/></objectgroup>)",
                              "infinite='1'");
  const std::string json = tiled_json(99, 99, R"({"type": "tilelayer", "name": "walls", "chunks": [
      {"x": -2, "y": -1, "width": 2, "height": 2, "data": [1, 0, 0, 1]},
      {"x": 1, "y": 0, "width": 1, "height": 1, "data": [1]}]})",
                                      R"("infinite": true,)");
  for (const std::string& text : {xml, json}) {
    const Map map = parse(text, kWallLayer);
    EXPECT_EQ(cells_of(map), "# 1 1 1 / 1 # 1 #");
    EXPECT_EQ(map.frame->in_cells({-1, 0}), (Point{1, 1}));
  }
}

TEST_F(Tiled, TheTopmostTileWithThePropertyGivesTheCost) {
  std::filesystem::create_directory("sets");
  write("sets/a.tsx", R"(<tileset><image source="never-opened.png"/>
      <tile id="0"><properties><property name="cost" value="2.5"/></properties></tile>
      <tile id="1"><properties><property name="cost" value="Wall"/></properties></tile></tileset>)");
  write("b.json", R"({"tiles": [{"id": 1, "properties": [{"name": "cost", "value": 0.5}]}]})");
  write("c.json", R"({"tiles": [{"id": 0, "properties": [{"name": "cost", "value": 7},
                                                         {"name": "wet", "value": "very"}]}]})");
  const std::string sets =
      "<tileset firstgid='1' source='sets\\a.tsx'/><tileset firstgid='10' source='b.json'/>"
      "<tileset firstgid='20' source='c.json'/>";
  const LoadOptions priced{.cost_property = "cost"};
  const Map map =
      parse(tmx(3, 1, sets + row("ground", "2147483649,2,2") + row("top", "10,11,0")), priced);
  EXPECT_EQ(cells_of(map), "2.5 0.5 #");
  EXPECT_THAT(map.files, ElementsAre("sets/a.tsx", "b.json", "c.json"));
  const std::string walled = tmx(3, 1, sets + row("walls", "0,0,3") + row("top", "20,0,1"));
  EXPECT_EQ(outcome(walled, {.wall_layer = {"walls"}, .cost_property = "cost"}), "7 1 #");
  EXPECT_THAT(outcome(walled, {.cost_property = "price"}),
              HasSubstr("Its tiles have 'cost' and 'wet'"));
  EXPECT_THAT(outcome(walled, {.cost_property = "wet"}),
              HasSubstr("c.json: tile '0' has the cost 'very'"));
  write("c.json", R"({"tiles": [{"id": 0, "properties": [{"name": "cost", "value": -1}]}]})");
  EXPECT_THAT(outcome(walled, priced), HasSubstr("negative cost '-1'"));
}

TEST_F(Tiled, IsRefusedWithTheReason) {
  const auto refusal = [](const std::string& text) { return outcome(text, kWallLayer); };
  const std::string walls = row("walls", "0,0,0");
  EXPECT_THAT(refusal(tmx(3, 1, walls, "orientation='oblique'")),
              HasSubstr("has the orientation 'oblique'"));
  EXPECT_THAT(refusal(tmx(3, 1, "<tileset source='gone.tsx'/>" + walls)),
              HasSubstr("map, line 3: its tileset gone.tsx is missing"));
  EXPECT_THAT(refusal("<tileset name='a'/>"), HasSubstr("holds a 'tileset', not a Tiled map"));
  EXPECT_THAT(refusal(tmx(3, 1, row("walls", "0,x,0"))),
              HasSubstr("has 'x' in place of a tile's id"));
  EXPECT_THAT(refusal(encoded(3, 2, "lzma", "AAAA")), HasSubstr("'lzma', not zlib, gzip or zstd"));
  EXPECT_THAT(refusal(encoded(3, 2, "", "AA!A")), HasSubstr("not base64"));
  EXPECT_THAT(refusal(tmx(3, 1, "<layer>\n")), HasSubstr("line 4: is not valid XML"));
  EXPECT_THAT(refusal(tiled_json(3, 1, "{")), HasSubstr("line 2: is not valid JSON"));
  EXPECT_THAT(refusal(tiled_json(3, 1, "7")), HasSubstr("has '7' among its layers"));
  const std::string hidden = concat("//", std::string(5000, ' '), std::string("\0 7\0\n", 5));
  EXPECT_THAT(refusal(hidden + tiled_json(3, 1, "")), HasSubstr("it has a zero byte"));
  std::string nest;
  for (int i = 0; i < 300; ++i) nest = concat("<group>", nest, "</group>");
  EXPECT_THAT(refusal(tmx(3, 1, nest)), HasSubstr("more than 200 deep"));
  EXPECT_THAT(refusal(tiled_json(3, 1, std::string(300, '['))), HasSubstr("more than 200 deep"));
  EXPECT_THAT(refusal(tiled_json(3, 1, "1e999")), HasSubstr("line 2: is not valid JSON: number"));
  EXPECT_THAT(refusal(tmx(3, 1, "<layer name='walls' x='1'><data/></layer>")),
              HasSubstr("has an x or a y"));
}

TEST_F(Tiled, RefusesTheJsonOfOldVersions) {
  for (const char* tileset : {R"("tileproperties": {"0": {"cost": 7}})", R"("tiles": {"0": {}})",
                              R"("properties": {"cost": 7})"}) {
    EXPECT_THAT(outcome(tiled_json(1, 1, "", concat(R"("tilesets": [{)", tileset, "}],"))),
                HasSubstr("is JSON from before Tiled 1.2"));
  }
}

TEST_F(Tiled, ATilesetThatGrewPricesNoTileOfTheNext) {
  const std::string sets = R"(<tileset firstgid="1">
      <tile id="1"><properties><property name="cost" value="2"/></properties></tile>
      <tile id="2"><properties><property name="cost" value="9"/></properties></tile></tileset>
      <tileset firstgid="3"/>)";
  EXPECT_EQ(outcome(tmx(3, 1, sets + row("ground", "1,2,3")), {.cost_property = "cost"}), "1 2 1");
}

}  // namespace
}  // namespace wayfield::testing
