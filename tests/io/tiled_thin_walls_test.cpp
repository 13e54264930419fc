// Shapes that pass between the centres of cells.

#include <array>
#include <cmath>
#include <numbers>
#include <random>
#include <string>

#include "io/tiled.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::testing {
namespace {

using io::concat;
using ::testing::HasSubstr;

Map thin_walls(std::string_view objects, Wrap wrap = Wrap::none) {
  return parse(tmx(4, 3, concat("<objectgroup name='walls'>", objects, "</objectgroup>")),
               {.wall_layer = {"walls"}, .wrap = wrap});
}

TEST_F(Tiled, AThinWallIsAFenceBetweenTheCellsThatItParts) {
  const Map upright = thin_walls("<object x='17' width='4' height='30'/>");
  EXPECT_EQ(cells_of(upright), "1 1 1 1 / 1 1 1 1 / 1 1 1 1");
  EXPECT_EQ(fences_of(upright), "1,0|2,0 1,1|2,1 1,2|2,2");
  EXPECT_EQ(fences_of(thin_walls("<object y='12' width='20'/>")), "0,0|0,1 1,0|1,1");
  EXPECT_EQ(fences_of(thin_walls("<object><polyline points='22,0 22,22 40,22'/></object>")),
            "1,0|2,0 1,1|2,1 2,1|2,2 3,1|3,2");
}

TEST_F(Tiled, SolidShapesLeaveAGridPlain) {
  for (const char* objects : {
           "<object x='9' y='9' width='22' height='12'/>",
           "<object x='10' width='10' height='10'/><object y='10' width='10' height='10'/>",
           "<object width='10' height='10'/><object x='10' y='10' width='10' height='10'/>",
           "<object><polyline points='0,0 40,0 40,30 0,30 0,0'/></object>",
       }) {
    EXPECT_FALSE(thin_walls(objects).grid.has_fences()) << objects;
  }
  EXPECT_EQ(cells_of(thin_walls("<object x='18' y='18' width='3' height='3'/>")),
            "1 1 1 1 / 1 # 1 1 / 1 1 1 1")
      << "No fence could stand for a post between four centres.";
}

TEST_F(Tiled, AThinWallOnAnEdgeBarsTheStepThatWraps) {
  for (const char* wall :
       {"<object x='1' width='2' height='10'/>", "<object x='40' height='10'/>"}) {
    EXPECT_EQ(fences_of(thin_walls(wall, Wrap::x)), "0,0|3,0") << wall;
    EXPECT_EQ(fences_of(thin_walls(wall)), "") << wall;
  }
}

TEST_F(Tiled, NoDiagonalSlipsBetweenAThinWallAndASolidOne) {
  const Map map = thin_walls(
      "<object x='10' width='10' height='10'/><object><polyline points='20,10 20,30'/></object>");
  EXPECT_EQ(Pathfinder(map.grid, {.cut_corners = CutCorners::always}).route({0, 0}, {3, 0}).status,
            Status::unreachable);
}

TEST_F(Tiled, ARailOnATilesEdgeIsAFence) {
  const auto railed = [](const char* rail, std::string_view layers) {
    return parse(tmx(3, 1,
                     concat("<tileset firstgid='1'><tile id='1'><objectgroup>", rail,
                            "</objectgroup></tile></tileset>", layers)));
  };
  const char* const left = "<object width='2' height='10'/>";
  EXPECT_EQ(fences_of(railed(left, tile_row("121"))), "0,0|1,0");
  EXPECT_EQ(fences_of(railed("<object><polyline points='0,0 10,0 10,10 0,10 0,0'/></object>",
                             tile_row("121"))),
            "0,0|1,0 1,0|2,0");
  EXPECT_EQ(cells_of(railed(left, tile_row("020"))), "1 1 1")
      << "A level of rails alone draws no floor.";
  EXPECT_THAT(error_of([&] {
                return railed(left, tile_row("121") + tile_row("002", "name='old' visible='0'"));
              }),
              HasSubstr("hidden layer 'old'"));
}

TEST_F(Tiled, ABridgeCoversAThinRiver) {
  const auto object = [](const char* box, const char* cost) {
    return concat("<objectgroup><object ", box, "><properties><property name='cost' value='", cost,
                  "'/></properties></object></objectgroup>");
  };
  const std::string river = object("x='8' width='1' height='20'", "wall");
  const std::string bridge = object("width='20' height='10'", "2");
  EXPECT_EQ(fences_of(parse(tmx(2, 2, river + bridge), {.cost_property = "cost"})), "0,1|1,1");
  EXPECT_EQ(fences_of(parse(tmx(2, 2, bridge + river), {.cost_property = "cost"})),
            "0,0|1,0 0,1|1,1");
}

// Many of these pass exactly through centres and corners.
TEST_F(Tiled, NoRouteCrossesAWallAtAnyAngleOnAnyLattice) {
  struct Lattice {
    const char* attributes;
    Point middle;  // As objects are measured.
  };
  constexpr std::array<Lattice, 6> kLattices = {{
      {"", {40, 40}},
      {"orientation='isometric' tilewidth='20'", {40, 40}},
      {"orientation='staggered' tilewidth='20'", {80, 25}},
      {"orientation='staggered' staggeraxis='x' staggerindex='even'", {25, 40}},
      {"orientation='hexagonal' hexsidelength='4'", {40, 30}},
      {"orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='even'", {30, 40}},
  }};
  std::mt19937 random(1);
  int parted = 0;
  for (int round = 0; round < 360; ++round) {
    const auto& [attributes, middle] = kLattices[round % 6];
    // On an isometric map a rotation is on the screen, so the wall is given by its corners.
    const double angle =
        (round / 6 % 2 == 0 ? 45.0 * (random() % 8) : random() % 360) * std::numbers::pi / 180;
    const Point at{middle.x + 5.0 * (random() % 3), middle.y + 5.0 * (random() % 3)};
    const Point far{std::round(500 * std::cos(angle)), std::round(500 * std::sin(angle))};
    const Point side{-far.y / 400, far.x / 400};
    const std::string shape =
        round / 12 % 2 == 0
            ? concat("<polyline points='", -far.x, ",", -far.y, " ", far.x, ",", far.y, "'/>")
            : concat("<polygon points='", -far.x, ",", -far.y, " ", far.x, ",", far.y, " ",
                     far.x + side.x, ",", far.y + side.y, " ", side.x - far.x, ",", side.y - far.y,
                     "'/>");
    // A row of named points on each side of it, and well clear of it.
    std::string points;
    for (const int sign : {-1, 1}) {
      for (int i = -8; i <= 8; ++i) {
        points += concat("<object name='", sign < 0 ? "start" : "goal", "' x='",
                         at.x + 12 * sign * side.x + i * far.x / 100, "' y='",
                         at.y + 12 * sign * side.y + i * far.y / 100, "'/>");
      }
    }
    const Map map =
        parse(tmx(8, 8,
                  concat("<objectgroup name='walls'><object x='", at.x, "' y='", at.y, "'>", shape,
                         "</object></objectgroup><objectgroup>", points, "</objectgroup>"),
                  attributes),
              kWallLayer);
    if (map.starts.empty() || map.goals.empty()) continue;
    Rules rules = map.rules;
    if (map.grid.hex() == Hex::none)
      rules = {.moves = round % 5 == 0 ? 16 : 8, .cut_corners = CutCorners::always};
    const Status status =
        Pathfinder(map.grid, rules).route({.starts = map.starts, .goals = map.goals}).status;
    ASSERT_NE(status, Status::found) << attributes << " " << shape << " at " << at.x << "," << at.y;
    parted += status == Status::unreachable ? 1 : 0;
  }
  EXPECT_GT(parted, 280);
}

}  // namespace
}  // namespace wayfield::testing
