// The options that shape any map, one-way cells, and Moving AI's water.

#include <string>

#include "io/maps.hpp"
#include "support/scratch.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ShapeTables : public InScratchFolder {
 protected:
  static constexpr const char* kRoom = "S..\n..E\n";

  /// The fences, or else the message that refuses them.
  static std::string fenced(const std::string& table, LoadOptions options = {}) try {
    options.fences = write("fences.csv", table);
    return fences_of(parse(kRoom, options));
  } catch (const Error& error) {
    return error.what();
  }

  static Map linked(const std::string& table) {
    return parse(kRoom, {.links = write("links.csv", table)});
  }
};

TEST_F(ShapeTables, FencesAreReadHoweverTheyWereSaved) {
  for (const char* table : {
           "from_x,from_y,to_x,to_y,one_way\n0,0,1,0,false\n2,1,2,0,true\n",
           "Doors\r\n\r\nOne way;To X;To Y;From X;From Y;Note\r\n;1;0;0;0;a\r\nYES;2;0;2;1;b\r\n",
           ",from_x,from_y,to_x,to_y,directed\n0,0.0,0.0,1.0,0.0,NA\n1,2.0,1.0,2.0,0.0,1.0\n",
           "0 0 1 0\n2 1 2 0 True\n",
           "2,1,2,0,true\n1,0,0,0\n0,0,1,0\n",
       }) {
    EXPECT_EQ(fenced(table), "0,0|1,0 2,1>2,0") << table;
  }
  EXPECT_EQ(fenced("from_x,from_y,to_x,to_y\n"), "");
}

TEST_F(ShapeTables, ABadRowGetsItsLineAndTheReason) {
  const auto row = [](const std::string& text) {
    return fenced("from_x,from_y,to_x,to_y,one_way\n0,0,1,0\n" + text + "\n");
  };
  EXPECT_THAT(row("0,0,1,1"), AllOf(HasSubstr("fences.csv, line 3: "), HasSubstr("side")));
  EXPECT_THAT(row("2,0,3,0"),
              HasSubstr("line 3: 3,0 is off the map, whose cells run from 0,0 to 2,1"));
  EXPECT_THAT(row("0,0,1e30,0"), HasSubstr("is off the map"));
  EXPECT_THAT(row("0.5,0,1,0"), HasSubstr("line 3: 0.5,0 is not a cell"));
  EXPECT_THAT(row("0,0,1,0,east"), HasSubstr("line 3: one_way is 'east', not true or false"));
  EXPECT_THAT(row("0,0,1"), HasSubstr("line 3: to_y is empty"));
  EXPECT_THAT(error_of([] { return linked("from_x,from_y,to_x,to_y,cost\n0,0,2,1,-1\n"); }),
              AllOf(HasSubstr("links.csv, line 2: "), HasSubstr("cost")));
}

TEST_F(ShapeTables, AColumnInDoubtIsRefused) {
  EXPECT_THAT(fenced("from_x,from_y,to_x,to_y,two_way\n0,0,1,0,false\n"),
              HasSubstr("Head it one_way"));
  EXPECT_THAT(fenced("0,0,0,1,1\n"), HasSubstr("expected the headings"))
      << "Or the first is a label.";
  EXPECT_THAT(error_of([] { return linked("0,0,2,1,true\n"); }), HasSubstr("to_y and cost"));
  EXPECT_THAT(error_of([] { return linked("0,0,2,1,3\n0,0,2,1,true\n"); }),
              HasSubstr("line 2: cost is no number"));
}

TEST_F(ShapeTables, AColumnThatMayChangeTheMeaningIsRefused) {
  const auto with = [](const std::string& heading) {
    return fenced("from_x,from_y,to_x,to_y," + heading + "\n0,0,1,0,1\n");
  };
  for (const char* heading : {"direction", "one_wya", "Reversible"}) {
    EXPECT_THAT(with(heading), HasSubstr("head it one_way")) << heading;
  }
  EXPECT_THAT(with("cost"), HasSubstr("nothing crosses a fence"));
  EXPECT_THAT(with("to_floor"), HasSubstr("the map is flat"));
  EXPECT_EQ(with("note"), "0,0|1,0");
}

TEST_F(ShapeTables, ALinkIntoAWallGetsAWarning) {
  const Map map = parse("S#E\n", {.links = write("links.csv", "0,0,2,0,9\n0,0,1,0,1\n")});
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr("blocked end is unused; see line 2")));
}

TEST_F(ShapeTables, FencesFollowTheLattice) {
  EXPECT_EQ(fenced("2,0,0,0\n", {.wrap = Wrap::x}), "0,0|2,0");
  EXPECT_THAT(fenced("2,0,0,0\n"), HasSubstr("line 1"));
  EXPECT_EQ(fenced("1,0,0,1\n", {.hex = Hex::odd_r}), "1,0|0,1");
  EXPECT_THAT(fenced("1,0,0,1\n", {.hex = Hex::even_r}), HasSubstr("line 1"));
}

TEST_F(ShapeTables, LinksAreNumberedByTheirRows) {
  const Map map = linked("from_x;from_y;to_x;to_y;cost;one_way\n0;0;2;1;0,5;TRUE\n1;1;0;0;7;\n");
  EXPECT_THAT(map.grid.links(),
              ElementsAre(Link{{0, 0}, {2, 1}, 0.5, true}, Link{{1, 1}, {0, 0}, 7}));
  EXPECT_THAT(map.files, ElementsAre("links.csv"));
  EXPECT_EQ(Pathfinder(map).route({0, 0}, {2, 1}).cost, 0.5);
}

TEST_F(ShapeTables, AddToWhatTheMapHas) {
  const Map map =
      parse("+-+-+-+\n|S|~ E|\n+-+-+-+\n",
            {.legend = parse_legend("~=5"), .fences = write("more.csv", "1,0,2,0,true\n")});
  EXPECT_EQ(fences_of(map), "0,0|1,0 1,0>2,0");
  EXPECT_EQ(map.grid.cost_at({1, 0}, {}), 5);
}

TEST_F(ShapeTables, ACostLayerBringsItsOneWayCells) {
  const Map map = parse("1,2\n", {.as = Meaning::heights,
                                  .legend = parse_legend("7=west,*=2"),
                                  .costs = write("belts.csv", "7,1\n")});
  EXPECT_EQ(map.grid.one_way_at({0, 0}), OneWay::west);
  EXPECT_EQ(map.grid.one_way_at({1, 0}), OneWay::none);
}

TEST(Lattices, AnyFormatTakesHexagonsAndWrapping) {
  for (const char* text : {"S.\n.E\n", "Sa\nbE\n", "12\n34\n", "[[1, 2], [3, 4]]"}) {
    LoadOptions options{.hex = Hex::even_q, .wrap = Wrap::x};
    if (text[0] == '[') options.as = Meaning::costs;
    const Map map = parse(text, options);
    EXPECT_EQ(map.grid.hex(), Hex::even_q) << text;
    EXPECT_EQ(map.grid.wrap(), Wrap::x) << text;
    EXPECT_EQ(map.rules.moves, 6) << text;
  }
  EXPECT_THAT(outcome("S.\n..\n.E\n", {.hex = Hex::odd_r, .wrap = Wrap::y}),
              AllOf(HasSubstr("map: "), HasSubstr("even")));
}

TEST(OneWayCells, AnArrowIsAKeyAndNoRange) {
  const Map map = parse("S><^v.E\n", with_legend(">=east,<=West,^=north,v=south"));
  std::string ways;
  for (int x = 0; x < 6; ++x)
    ways += io::concat(kNames<OneWay>[static_cast<int>(map.grid.one_way_at({x, 0}))], " ");
  EXPECT_EQ(ways, "none east west north south none ");
  EXPECT_FALSE(map.grid.has_classes());
  EXPECT_FALSE(parse("S.E\n", with_legend(">=east")).grid.has_one_way_cells());
  EXPECT_THAT(outcome("S.>.E\n#...#\n", {}), HasSubstr("'>' has no meaning"));
  EXPECT_THAT(error_of([] { return parse_legend(">=none"); }),
              HasSubstr("east, south, west or north"));
}

TEST(OneWayCells, NumbersAndRangesMayHaveDirections) {
  for (const char* text : {"0,5,9\n", "059\n"}) {
    const Map map = parse(text, with_legend(">=5=east,9=3,*=1"));
    EXPECT_EQ(cells_of(map), "1 1 3");
    EXPECT_EQ(map.grid.one_way_at({1, 0}), OneWay::east);
    EXPECT_EQ(map.grid.one_way_at({2, 0}), OneWay::none);
  }
  EXPECT_THAT(outcome("0,5,9\n", with_legend("0..5=east,5..9=west")), HasSubstr("in both"));
}

std::string benchmark_map(std::string_view rows) {
  return io::concat("type octile\nheight ", std::ranges::count(rows, '\n'), "\nwidth ",
                    rows.find('\n'), "\nmap\n", rows);
}

TEST(Water, CanBeCrossedAndLeftButNotEntered) {
  const Map map = parse(benchmark_map(".WW.\n....\n"));
  Pathfinder finder(map);
  EXPECT_EQ(finder.route({1, 0}, {3, 0}).cost, 2);
  EXPECT_EQ(finder.route({0, 0}, {3, 0}).cost, 5) << "No diagonal clips the water.";
  EXPECT_EQ(finder.route({0, 0}, {1, 0}).status, Status::unreachable);
}

TEST(Water, IsNotEnteredAslantOrOverASeam) {
  for (const char* rows : {"..\n.W\n", ".T\n.W\n", ".T\nTW\n", ".W\nTW\n"}) {
    const Map map = parse(benchmark_map(rows));
    EXPECT_EQ(
        Pathfinder(map.grid, {.cut_corners = CutCorners::always}).route({0, 0}, {1, 1}).status,
        Status::unreachable)
        << rows;
  }
  EXPECT_EQ(fences_of(parse(benchmark_map("W..\n"), {.wrap = Wrap::x})), "1,0>0,0 2,0>0,0");
  EXPECT_EQ(fences_of(parse(benchmark_map("..\nW.\n"), {.hex = Hex::odd_r})),
            "0,0>0,1 1,0>0,1 1,1>0,1");
}

TEST(Water, IsWhatALegendSays) {
  const Map walled = parse(benchmark_map(".W\n"), with_legend("W=wall"));
  EXPECT_EQ(cells_of(walled), "1 #");
  EXPECT_FALSE(walled.grid.has_fences());
  EXPECT_FALSE(parse(benchmark_map(".W\n"), with_legend("W=3")).grid.has_fences());
  EXPECT_FALSE(parse(benchmark_map(".T\n")).grid.has_fences());
}

}  // namespace
}  // namespace wayfield::testing
