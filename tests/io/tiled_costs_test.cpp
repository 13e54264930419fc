// What a Tiled map's cells cost: properties, classes, hidden layers and cells with no tile.

#include <filesystem>
#include <initializer_list>
#include <string>

#include "io/tiled.hpp"

namespace wayfield::testing {
namespace {

using io::concat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const LoadOptions kCostProperty{.cost_property = "cost"};

std::string tiled_property(std::string_view value, std::string_view name = "cost") {
  return concat("<properties><property name='", name, "' value='", value, "'/></properties>");
}

/// Tiles 1, 2 and so on have these values. Later ones have none.
std::string tiles_with(std::initializer_list<const char*> values, std::string_view name = "cost") {
  std::string text = "<tileset firstgid='1' tilewidth='10' tileheight='10'>";
  for (int id = 0; const char* value : values) {
    text += concat("<tile id='", id++, "'>", tiled_property(value, name), "</tile>");
  }
  return text + "</tileset>";
}

TEST_F(Tiled, AHiddenLayerCountsOnlyIfItAloneHasCosts) {
  const std::string tiles = tiles_with({"2", "wall"});
  const std::string hidden = "<group visible='0'>" + tile_row("110") + "</group>";
  EXPECT_EQ(outcome(tmx(3, 1, tiles + tile_row("323") + hidden), kCostProperty), "1 # 1");
  EXPECT_EQ(outcome(tmx(3, 1, tiles + tile_row("333") + hidden), kCostProperty), "2 2 1");
}

TEST_F(Tiled, ACellWithNoTileIsNoGround) {
  const std::string tiles = tiles_with({"2", "wall"});
  const std::string level = tmx(3, 1, tiles + tile_row("103") + tile_row("000", "name='walls'"));
  EXPECT_EQ(outcome(level, kCostProperty), "2 # 1");
  EXPECT_THAT(parse(level, kCostProperty).warnings, ElementsAre(HasSubstr("add `unknown` open")));
  EXPECT_EQ(outcome(level, {.wall_layer = {"walls"}, .cost_property = "cost"}), "2 # 1");
  EXPECT_EQ(outcome(level, {.unknown = UnknownSpace::open, .cost_property = "cost"}), "2 1 1");
  EXPECT_EQ(outcome(level, kWallLayer), "1 1 1");
  EXPECT_EQ(outcome(tmx(3, 1, tiles + tile_row("020")), kCostProperty), "1 # 1")
      << "Only obstacles are drawn.";
}

TEST_F(Tiled, ABoolIsAWallOrFloorAsItsNameSays) {
  const auto level = [](const char* name, const char* legend = "") {
    return outcome(tmx(3, 1, tiles_with({"true", "false"}, name) + tile_row("123")),
                   {.legend = parse_legend(legend), .cost_property = name});
  };
  EXPECT_EQ(level("collides"), "# 1 1");
  EXPECT_EQ(level("isSolid"), "# 1 1");
  EXPECT_EQ(level("can_walk"), "1 # 1");
  EXPECT_THAT(level("wet"), HasSubstr("does not say whether true or false is the wall"));
  EXPECT_EQ(level("wet", "true=5,*=2"), "5 2 2");
  EXPECT_THAT(level("wet", ">0=wall"), HasSubstr("not the range '>0'"));
  EXPECT_EQ(outcome(tmx(2, 1, tiles_with({"true"}, "walkable") + tile_row("12")),
                    {.cost_property = "walkable"}),
            "1 #");
}

TEST_F(Tiled, AHiddenLayerThatAddsWallsIsInDoubt) {
  const std::string level = tmx(
      3, 1,
      tiles_with({"2", "wall"}) + tile_row("112") + tile_row("200", "name='walls' visible='0'"));
  EXPECT_THAT(outcome(level, kCostProperty), HasSubstr("walls in the hidden layer 'walls'"));
  EXPECT_EQ(outcome(level, {.wall_layer = {"walls"}, .cost_property = "cost"}), "# 2 #");
}

TEST_F(Tiled, AnUnmarkedTileIsAWallOverWalkableGroundToo) {
  const std::string level = tmx(
      3, 1, tiles_with({"true"}, "walkable") + tile_row("111") + tile_row("022") + tile_row("001"));
  const auto with = [&](const char* legend) {
    return outcome(level, {.legend = parse_legend(legend), .cost_property = "walkable"});
  };
  EXPECT_EQ(with(""), "1 # 1");
  EXPECT_EQ(with("true=2,*=wall"), "2 # 2");
  EXPECT_EQ(with("true=2,*=1"), "2 2 2");
}

TEST_F(Tiled, AFlagMayBeWrittenAsANumber) {
  const auto level = [](const char* name, const char* first, const char* legend = "") {
    return outcome(tmx(2, 1, tiles_with({first, "0"}, name) + tile_row("12")),
                   {.legend = parse_legend(legend), .cost_property = name});
  };
  EXPECT_EQ(level("collides", "1"), "# 1");
  EXPECT_EQ(level("walkable", "1"), "1 #");
  EXPECT_EQ(level("moveCost", "1"), "1 0");
  EXPECT_EQ(level("wet", "3"), "3 0");
  EXPECT_EQ(level("wet", "1", "true=wall,*=2"), "# 2");
  EXPECT_THAT(level("wet", "1"), HasSubstr("such as '1=wall,*=1'"));
  EXPECT_THAT(level("collides", "2"), HasSubstr("such as '2=wall,*=1'"));
}

TEST_F(Tiled, ACostMayBeATilesetsOrSpelledInAnotherCase) {
  const std::string marsh = "<tileset firstgid='5'>" + tiled_property("5") + "<tile id='1'>" +
                            tiled_property("7", "Cost") + "</tile></tileset>";
  EXPECT_EQ(outcome(tmx(3, 1, tiles_with({"2"}) + marsh + tile_row("156")), kCostProperty),
            "2 5 7");
}

TEST_F(Tiled, ACostMayBeAMemberOfAnotherProperty) {
  const auto tile = [](int id, const std::string& members) {
    return concat("<tile id='", id,
                  "'><properties><property name='soil' type='class' propertytype='Bog'>", members,
                  "</property></properties></tile>");
  };
  write("a.tmx", tmx(2, 1,
                     "<tileset firstgid='1'>" + tile(0, tiled_property("9")) + tile(1, "") +
                         "</tileset>" + tile_row("12")));
  EXPECT_THAT(error_of([] { return load("a.tmx", kCostProperty); }), HasSubstr("the class 'Bog'"));
  write("game.tiled-project", R"({"propertyTypes": [
      {"name": "Bog", "type": "class", "members": [
        {"name": "self", "type": "class", "propertyType": "Bog", "value": {}},
        {"name": "base", "type": "class", "propertyType": "Mud", "value": {}}]},
      {"name": "Mud", "type": "class", "members": [{"name": "cost", "value": 6}]}]})");
  EXPECT_EQ(cells_of(load("a.tmx", kCostProperty)), "9 6");
  EXPECT_EQ(outcome(tiled_json(1, 1, R"({"type": "tilelayer", "width": 1, "height": 1, "data": [1],
      "properties": [{"name": "soil", "type": "class", "value": {"base": {"cost": 4}}}]})"),
                    kCostProperty),
            "4");
}

TEST_F(Tiled, ObjectsAndLayersHaveCostsToo) {
  const std::string tiles = tiles_with({"2", "wall"});
  write("crate.tx", "<template>" + tiles + "<object gid='2'/></template>");
  write("bog.tx",
        "<template><object width='10' height='10'>" + tiled_property("7") + "</object></template>");
  const std::string objects =
      "<objectgroup><object gid='2' y='10'/><object gid='2' x='10' y='10' visible='0'/>"
      "<object template='crate.tx' x='20' y='10'/><object template='bog.tx' x='30'/>"
      "<object template='crate.tx' x='40' y='10'>" +
      tiled_property("3") + "</object><object x='50' width='10' height='10'/></objectgroup>";
  EXPECT_EQ(outcome(tmx(6, 1, tiles + tile_row("111111") + objects), kCostProperty), "# 2 # 7 3 2");
  const std::string road =
      "<layer width='2' height='1'>" + tiled_property("0.5") + "<data>3,0</data></layer>";
  EXPECT_EQ(outcome(tmx(2, 1, tiles + tile_row("11") + road), kCostProperty), "0.5 2");
}

TEST_F(Tiled, ATilesOwnCostOverridesItsCollisionShape) {
  const std::string box = "<objectgroup><object width='10' height='10'/></objectgroup>";
  const std::string tiles =
      concat("<tileset firstgid='1'><tile id='0'>", box, "</tile><tile id='1'>",
             tiled_property("4"), box, "</tile></tileset>");
  EXPECT_EQ(outcome(tmx(3, 1, tiles + tile_row("123")), kCostProperty), "# 4 1");
}

TEST_F(Tiled, AClassGivesItsDefaultFromTheProject) {
  std::filesystem::create_directory("maps");
  const auto level = [](const char* row) {
    const std::string tiles =
        "<tileset firstgid='1'><tile id='0' type='Bog'/><tile id='1' "
        "class='Bog'>" +
        tiled_property("20") + "</tile><tile id='2' type='Grass'/></tileset>";
    return cells_of(load(write("maps/a.tmx", tmx(3, 1, tiles + tile_row(row))), kCostProperty));
  };
  EXPECT_EQ(level("233"), "20 1 1");
  EXPECT_THAT(error_of([&] { return level("123"); }), HasSubstr("defines the class 'Bog' in"));
  const auto project = [](int cost) {
    return concat(R"({"propertyTypes": [{"name": "Bog", "type": "class", "members": [)",
                  R"({"name": "cost", "type": "int", "value": )", cost, "}]}]}");
  };
  write("game.tiled-project", project(8));
  EXPECT_EQ(level("123"), "8 20 1");
  write("other.tiled-project", project(9));
  EXPECT_THAT(error_of([&] { return level("123"); }), HasSubstr("class 'Bog' has another default"));
}

}  // namespace
}  // namespace wayfield::testing
