#include <cmath>
#include <numbers>
#include <random>

#include "io/tiled.hpp"

namespace wayfield::testing {
namespace {

using io::concat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A map of 4 x 3 tiles, drawn as "#... .... ....".
std::string drawn(const std::string& text) {
  std::string cells;
  for (const char c : cells_of(parse(text, kWallLayer))) {
    if (c != ' ') cells += c == '/' ? ' ' : c == '1' ? '.' : c;
  }
  return cells;
}

std::string with_objects(std::string_view objects, std::string_view changes = "") {
  return tmx(4, 3,
             concat("<tileset firstgid='1' tilewidth='20' tileheight='10'/>",
                    "<tileset firstgid='9' objectalignment='topright'/>",
                    "<objectgroup name='walls'>", objects, "</objectgroup>"),
             changes);
}

std::string walls(std::string_view objects, std::string_view changes = "") {
  return drawn(with_objects(objects, changes));
}

TEST_F(Tiled, AShapeCoversTheCellsWhoseCentresItHolds) {
  EXPECT_EQ(walls("<object x='6' y='4' width='20' height='12'/>"), ".##. .##. ....");
  EXPECT_EQ(walls("<object x='5' y='5' width='10' height='10'/>"), "#... .... ....");
  EXPECT_EQ(walls("<object x='-1e9' y='20' width='1e12' height='99'/>"), ".... .... ####");
  EXPECT_THAT(outcome(with_objects("<object id='7' width='1e308' height='1e308' rotation='45'/>"),
                      kWallLayer),
              HasSubstr("object '7' reaches more than 1e12 tiles"));
  EXPECT_EQ(walls("<object width='40' height='30'><ellipse/></object>"), ".##. #### .##.");
  EXPECT_EQ(walls("<object x='2' y='2' width='36' height='26'><capsule/></object>"),
            ".##. #### .##.");
  EXPECT_EQ(walls("<object x='40'><polygon points='0,0 -39,0 0,39'/></object>"), ".### ..## ...#");
}

TEST_F(Tiled, AShapeTurnsClockwiseAroundItsPlace) {
  EXPECT_EQ(walls("<object x='20' width='30' height='10' rotation='90'/>"), ".#.. .#.. .#..");
  EXPECT_EQ(walls("<object x='2' y='-2' width='30' height='6' rotation='45'/>"), "#... .#.. ....");
}

TEST_F(Tiled, ATileObjectHangsFromItsAnchor) {
  EXPECT_EQ(walls("<object gid='2147483649' x='10' y='20'/>"), ".... .##. ....");
  EXPECT_EQ(walls("<object gid='9' x='10' y='20' width='10' height='10'/>"), ".... .... #...");
}

TEST_F(Tiled, AnIsometricMapMeasuresShapesAlongItsAxes) {
  const char* const isometric = "orientation='isometric' tilewidth='20'";
  EXPECT_EQ(walls("<object x='10' y='10' width='30' height='10'/>", isometric), ".... .### ....");
  // A picture stands upright on the screen, where the cells of a diagonal lie one above another.
  EXPECT_EQ(walls("<object gid='1' x='20' y='20' width='10' height='20'/>", isometric),
            "#... .#.. ....");
}

TEST_F(Tiled, ShapesMoveWithTheirLayersAndGroups) {
  EXPECT_EQ(drawn(tiled_json(4, 3, R"({"type": "group", "name": "walls", "offsetx": 10, "layers": [
      {"type": "objectgroup", "offsetx": 10, "offsety": 10, "objects": [
        {"x": 0, "y": 0, "width": 10, "height": 10, "ellipse": true},
        {"x": 10, "y": 10, "polygon": [{"x": 0, "y": 0}, {"x": 12, "y": 0}, {"x": 0, "y": 12}]}]}]})")),
            ".... ..#. ...#");
}

TEST_F(Tiled, AnObjectTakesWhatItLacksFromItsTemplate) {
  write("crate.tx", "<template><object width='20' height='10'/></template>");
  write("sign.tj", R"({"type": "template", "tileset": {"firstgid": 1, "source": "signs.tsj"},
                       "object": {"gid": 1, "width": 10, "height": 10}})");
  write("signs.tsj", R"({"objectalignment": "bottomright"})");
  EXPECT_EQ(
      walls(
          "<object template='crate.tx'/><object template='crate.tx' y='20' width='10' height='10'/>"
          "<object template='sign.tj' x='40' y='30'/>"),
      "##.. .... #..#");
  EXPECT_EQ(walls("<object template='crate.tx' width='10'/>"), "##.. .... ....");
  write("wedge.tx", "<template><object><polygon points='0,0 12,0 0,12'/></object></template>");
  EXPECT_EQ(walls("<object template='wedge.tx' width='40' height='30'><ellipse/></object>"),
            ".##. #### .##.");
  EXPECT_THAT(outcome(with_objects("<object template='gone.tx'/>"), kWallLayer),
              HasSubstr("its template gone.tx is missing"));
}

TEST_F(Tiled, WarnsOfObjectsThatMakeNoWall) {
  const Map map = parse(with_objects("<object x='5' y='5'><point/></object>"
                                     "<object x='15' y='5'/>"
                                     "<object width='40' height='30'><text>Hall</text></object>"),
                        kWallLayer);
  EXPECT_EQ(cells_of(map), "1 1 1 1 / 1 1 1 1 / 1 1 1 1");
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("no wall comes of 3 objects in layer 'walls'")));
}

TEST_F(Tiled, APolygonThatCrossesItselfIsFilledByTheEvenOddRule) {
  EXPECT_EQ(
      walls("<object><polygon points='0,0 30,0 30,20 10,20 10,10 40,10 40,30 0,30'/></object>"),
      "###. #..# ####");
}

TEST_F(Tiled, TurnedShapesBlockTheCentresThatTheyHoldAndEachStepAcrossThem) {
  std::mt19937 random(1);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int round = 0; round < 60; ++round) {
    const std::string_view kind = std::array{"", "<ellipse/>", "<capsule/>"}[round % 3];
    const Point at{between(0, 120), between(0, 120)};
    const Point half{between(3, 50), round % 2 == 0 ? between(3, 50) : between(0.5, 3)};
    const double angle = between(-7, 7);
    const Map map =
        parse(tmx(12, 12,
                  concat("<objectgroup name='walls'><object x='", at.x, "' y='", at.y, "' width='",
                         2 * half.x, "' height='", 2 * half.y, "' rotation='",
                         angle * 180 / std::numbers::pi, "'>", kind, "</object></objectgroup>")),
              kWallLayer);
    // In cells, with the shape grown by `margin` pixels.
    const auto holds = [&](double column, double row, double margin) {
      const Point to{10 * column + 5 - at.x, 10 * row + 5 - at.y};
      const double x = std::abs(to.x * std::cos(angle) + to.y * std::sin(angle) - half.x);
      const double y = std::abs(to.y * std::cos(angle) - to.x * std::sin(angle) - half.y);
      const double radius = kind.empty() ? 0 : std::min(half.x, half.y);
      if (kind == "<ellipse/>")
        return std::hypot(x / (half.x + margin), y / (half.y + margin)) <= 1;
      return std::hypot(std::max(x - half.x + radius, 0.0), std::max(y - half.y + radius, 0.0)) <=
             std::max(radius + margin, 0.0);
    };
    const auto blocked = [&](int x, int y) { return map.grid.blocked({x, y}); };
    for (int cell = 0; cell < 121; ++cell) {
      const int x = cell % 11;
      const int y = cell / 11;
      ASSERT_TRUE(blocked(x, y) || !holds(x, y, -0.02)) << round << " " << cell;
      const bool bars_east =
          blocked(x, y) || blocked(x + 1, y) || map.grid.fenced({x, y}, {x + 1, y});
      const bool bars_south =
          blocked(x, y) || blocked(x, y + 1) || map.grid.fenced({x, y}, {x, y + 1});
      bool touches_east = false;
      for (int i = 0; i <= 50; ++i) {
        const double part = i / 50.0;
        ASSERT_TRUE(bars_east || !holds(x + part, y, -0.02)) << round;
        ASSERT_TRUE(bars_south || !holds(x, y + part, -0.02)) << round;
        touches_east |= holds(x + part, y, 0.2);
      }
      const bool is_small = std::hypot(half.x, half.y) < 7;
      ASSERT_TRUE(holds(x, y, 0.02) || is_small || !blocked(x, y)) << round << " " << cell;
      ASSERT_TRUE(touches_east || !bars_east || blocked(x, y) || blocked(x + 1, y)) << round;
    }
  }
}

}  // namespace
}  // namespace wayfield::testing
