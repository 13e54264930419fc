// Hexagonal and staggered maps, and objects as places.

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "io/tiled.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/places.hpp"

namespace wayfield::testing {
namespace {

using io::concat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<Cell> place_named(const Map& map, std::string_view name) {
  const auto marker = std::ranges::find(map.markers, name, &Marker::name);
  return marker == map.markers.end() ? std::vector<Cell>{} : marker->cells;
}

std::string point_named(std::string_view name, Point at) {
  return concat("<object name='", name, "' x='", at.x, "' y='", at.y, "'><point/></object>");
}

/// A way to stagger tiles of 16 x 12 pixels.
struct Stagger {
  bool by_rows;
  bool even;
  int side;  ///< 0 for diamonds.

  [[nodiscard]] std::string attributes() const {
    return concat("orientation='", side > 0 ? "hexagonal" : "staggered", "' hexsidelength='6' ",
                  "tilewidth='16' tileheight='12' staggeraxis='", by_rows ? "y" : "x",
                  "' staggerindex='", even ? "even" : "odd", "'");
  }
  [[nodiscard]] Point centre(Cell tile) const {
    const double shove = (((by_rows ? tile.y : tile.x) & 1) == 0) == even ? 0.5 : 0;
    return by_rows ? Point{16 * (tile.x + shove) + 8, tile.y * (12 + side) / 2.0 + 6}
                   : Point{tile.x * (16 + side) / 2.0 + 8, 12 * (tile.y + shove) + 6};
  }
};

TEST_F(Tiled, TilesObjectsAndTheFrameAgreeOnEveryStaggeredLattice) {
  for (int kind = 0; kind < 16; ++kind) {
    const Stagger stagger{(kind & 1) != 0, (kind & 2) != 0, (kind & 4) != 0 ? 6 : 0};
    const Cell first = (kind & 8) != 0 ? Cell{-3, -1} : Cell{};
    const std::string attributes = concat(stagger.attributes(), first.x < 0 ? " infinite='1'" : "");
    for (int wall = 0; wall < 12; ++wall) {
      SCOPED_TRACE(concat(attributes, " ", wall));
      const Cell tile{first.x + wall % 4, first.y + wall / 4};
      std::string ids;
      for (int i = 0; i < 12; ++i) ids += i == wall ? "1," : "0,";
      if (first.x < 0) ids = concat("<chunk x='-3' y='-1' width='4' height='3'>", ids, "</chunk>");
      const auto [x, y] = stagger.centre(tile);
      std::string points;
      for (const Point by : {Point{7, 0}, {-7, 0}, {0, 5}, {0, -5}, {3, 3}, {-3, 3}}) {
        points += point_named("near", {x + by.x, y + by.y});
      }
      const Map map = parse(tmx(4, 3,
                                concat("<layer name='walls' width='4' height='3'><data>", ids,
                                       "</data></layer><objectgroup>", points, "</objectgroup>"),
                                attributes),
                            kWallLayer);
      const Cell cell = map.frame ? map.frame->cell_at({1.0 * tile.x, 1.0 * tile.y}) : tile;
      EXPECT_THAT(place_named(map, "near"), ElementsAre(cell));
      EXPECT_TRUE(map.grid.contains(cell) && map.grid.blocked(cell));
      EXPECT_EQ(std::ranges::count(cells_of(map), '1'), 11);
      if (!map.frame) continue;
      const Point back = map.frame->centre(cell);
      EXPECT_EQ((Point{std::floor(back.x + 1e-9), std::floor(back.y + 1e-9)}),
                (Point{1.0 * tile.x, 1.0 * tile.y}));
    }
  }
}

TEST_F(Tiled, TheStaggerNamesTheHexagons) {
  const auto hex_of = [](Stagger stagger) {
    return parse(tmx(1, 1, tile_row("0", "name='walls'"), stagger.attributes()), kWallLayer)
        .grid.hex();
  };
  EXPECT_EQ(hex_of({true, false, 6}), Hex::odd_r);
  EXPECT_EQ(hex_of({true, true, 6}), Hex::even_r);
  EXPECT_EQ(hex_of({false, false, 6}), Hex::odd_q);
  EXPECT_EQ(hex_of({false, true, 6}), Hex::even_q);
  const std::string from_an_odd_row = tmx(
      1, 1, "<layer name='walls'><data><chunk y='-1' width='1' height='1'>0</chunk></data></layer>",
      "orientation='hexagonal' infinite='1'");
  EXPECT_EQ(parse(from_an_odd_row, kWallLayer).grid.hex(), Hex::even_r);
  EXPECT_THAT(outcome(tmx(1, 1, "", "orientation='hexagonal' staggeraxis='z'")),
              HasSubstr("has the staggeraxis 'z'"));
}

TEST_F(Tiled, StaggeredTilesThatShareASideAreOneStepApart) {
  const std::string text = tmx(3, 5, "<objectgroup name='walls'/>", "orientation='staggered'");
  const Map map = parse(text, {.unknown = UnknownSpace::open, .wall_layer = {"walls"}});
  const auto cost = [&](Point from, Point to) {
    return Pathfinder(map).route(map.frame->cell_at(from), map.frame->cell_at(to)).cost;
  };
  EXPECT_EQ(cost({1, 2}, {1, 1}), 1);
  EXPECT_EQ(cost({1, 2}, {0, 3}), 1);
  EXPECT_DOUBLE_EQ(cost({1, 2}, {2, 2}), std::sqrt(2));
  EXPECT_DOUBLE_EQ(cost({1, 2}, {1, 0}), std::sqrt(2));
  EXPECT_EQ(std::ranges::count(cells_of(map), '1'), 15) << "The corners of the box are no ground.";
  EXPECT_THAT(error_of([&] { return Locator(map).cell({1, 2}); }), HasSubstr("add `coords` map"));
  EXPECT_THAT(outcome(text, {.wall_layer = {"walls"}, .wrap = Wrap::x}),
              HasSubstr("`wrap` cannot"));
  EXPECT_THAT(outcome(text, {.wall_layer = {"walls"}, .hex = Hex::odd_r}),
              HasSubstr("`hex` cannot"));
}

TEST_F(Tiled, AHexagonsShapesTurnBySixths) {
  const auto turned = [](std::uint32_t bits) {
    return fences_of(
        parse(tmx(3, 3,
                  concat("<tileset firstgid='1'><tile id='1'><objectgroup><object x='26' y='12' "
                         "width='2' height='8'/></objectgroup></tile></tileset>",
                         "<layer width='3' height='3'><data>1,1,1,1,", bits << 28 | 2,
                         ",1,1,1,1</data></layer>"),
                  "orientation='hexagonal' tilewidth='28' tileheight='32' hexsidelength='16'")));
  };
  EXPECT_EQ(turned(0b0000), "1,1|2,1");
  EXPECT_EQ(turned(0b0010), "1,1|2,2");
  EXPECT_EQ(turned(0b0001), "1,1|1,2");
  EXPECT_EQ(turned(0b0011), "0,1|1,1");
  EXPECT_EQ(turned(0b1010), "1,0|1,1");
}

TEST_F(Tiled, AnIsometricTilesetMeasuresShapesAlongItsAxes) {
  const Map map = parse(tmx(
      2, 2,
      "<tileset firstgid='1' tilewidth='20' tileheight='30'><grid orientation='isometric' "
      "width='20' height='10'/>"
      "<tile id='1'><objectgroup><object x='9' width='1' height='10'/></objectgroup></tile>"
      "<tile id='2'><objectgroup><object width='10' height='10'/></objectgroup></tile></tileset>"
      "<layer width='2' height='2'><data>2,1,3,1</data></layer>",
      "orientation='isometric' tilewidth='20'"));
  EXPECT_EQ(cells_of(map), "1 1 / # 1");
  EXPECT_THAT(fences_of(map), HasSubstr("0,0|1,0"));
}

TEST_F(Tiled, NamedObjectsArePlaces) {
  write("door.tx", "<template><object name='door' width='10' height='10'/></template>");
  const Map map =
      parse(tmx(4, 3,
                concat("<tileset firstgid='1' tilewidth='10' tileheight='30'/><objectgroup "
                       "name='walls'/><objectgroup offsetx='10'>",
                       point_named("Start", {1, 1}), point_named("far", {99, 1}),
                       "<object name='Exit' x='10' y='20' width='20' height='10'/>"
                       "<object name='giant' type='foe' gid='1' y='30'/><object class='foe' x='22' "
                       "y='2' width='2' height='2'/>"
                       "<object template='door.tx' y='10'/></objectgroup><objectgroup visible='0'>",
                       point_named("Start", {35, 15}), point_named("secret", {5, 25}),
                       "<object template='gone.tx'/></objectgroup>")),
            kWallLayer);
  EXPECT_THAT(map.starts, ElementsAre(Cell{1, 0}));
  EXPECT_THAT(map.goals, ElementsAre(Cell{2, 2}, Cell{3, 2}));
  EXPECT_THAT(place_named(map, "giant"), ElementsAre(Cell{1, 2}));
  EXPECT_THAT(place_named(map, "foe"), ElementsAre(Cell{3, 0}, Cell{1, 2}));
  EXPECT_THAT(place_named(map, "door"), ElementsAre(Cell{1, 1}));
  EXPECT_THAT(place_named(map, "secret"), ElementsAre(Cell{0, 2}));
  EXPECT_THAT(place_named(map, "far"), IsEmpty());
}

}  // namespace
}  // namespace wayfield::testing
