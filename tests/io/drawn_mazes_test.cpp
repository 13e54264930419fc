#include <string>

#include "io/maps.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(DrawnMazes, AreTheSameInEveryStyle) {
  for (const char* text : {
           "+---+---+---+\n| S | G     |\n+   +---+   +\n|           |\n+---+---+---+\n",
           "o---o---o---o\r\n| S | G     |\r\no   o---o   o\r\n|           |\r\no---o---o---o",
           "+--+--+--+\n|S | E   |\n+  +--+  +\n|        |\n+--+--+--+\n",
           "+-+-+-+\n|S|G  |\n+ +-+ +\n|     |\n+-+-+-+\n",
           "Level 1\n\n  +-+-+-+  \n  |A|B  |\n  + +-+ +\n  |     |\t\n  +-+-+-+\n\n",
           "+---+-------+\n| S | G     |\n|   +---+   |\n|           |\n+-----------+\n",
           "+--+--+--+\n|S |     |\n|  |G    |\n+  +--+  +\n|        |\n|        |\n+--+--+--+\n",
           "┌───┬───────┐\n│ S │ G     │\n│   └───╴   │\n│           │\n└───────────┘\n",
           "+ - + - + - +\n| S | G     |\n+- -+ - +   +\n|           |\n+ - + - + - +\n",
           "+ S + G +---+\n| . | . . . |\n+ . +---+ . +\n| . . . . . |\n+---+---+---+\n",
           "+-+-+-+\n\n|S|G  |\n\n+ +-+ +\n\n|     |\n\n+-+-+-+\n",
           R"(["+-+-+-+", "|S|G  |", "+ +-+ +", "|     |", "+-+-+-+"])",
           "+  +  +--+\n|  |     |\n+  +--+  +\n|        |\n+--+--+--+\n",
       }) {
    ASSERT_EQ(outcome(text), "1 1 1 / 1 1 1") << text;
    const Map map = parse(text);
    EXPECT_EQ(map.format, "drawn-maze");
    EXPECT_EQ(fences_of(map), "0,0|1,0 1,0|1,1") << text;
    EXPECT_THAT(map.starts, ElementsAre(Cell{0, 0})) << text;
    EXPECT_THAT(map.goals, ElementsAre(Cell{1, 0})) << text;
    EXPECT_EQ(map.rules.moves, 4);
  }
}

TEST(DrawnMazes, ALabelOutsideTheWallIsRefusedWithTheWayOut) {
  const std::string maze = "+   +---+\n|   |   |\n+   +   +\n|       |\n+---+   +\n";
  EXPECT_THAT(outcome("  S\n" + maze + "      E\n"), HasSubstr("line 7: this line stands outside"));
  EXPECT_THAT(outcome("Exit\n" + maze), HasSubstr("line 1: 'Exit' stands outside"));
  EXPECT_THAT(parse("Start\n" + maze).starts, ElementsAre(Cell{0, 0}));
}

TEST(DrawnMazes, TheirCellsTakeALegendAndMarkers) {
  const Map map = parse("+---+---+---+---+\n|###  é   >   x\n+---+---+---+---+\n",
                        {.legend = parse_legend("é=5,>=east"), .markers = {"x"}});
  EXPECT_EQ(cells_of(map), "# 5 1 1");
  EXPECT_EQ(map.grid.one_way_at({2, 0}), OneWay::east);
  EXPECT_THAT(map.markers.at(0).cells, ElementsAre(Cell{3, 0}));
  EXPECT_THAT(map.starts, IsEmpty()) << "One gap is no way through.";
  EXPECT_THAT(outcome("+-+-+\n|S  |\n+ + +\n|  ?|\n+-+-+\n"),
              HasSubstr("line 4: at cell 1,1, '?' has no meaning"));
}

TEST(DrawnMazes, ALegendOfTheirStrokesMakesEachCharacterACell) {
  const char* const text = "+-+\n|S|\n+ +\n";
  EXPECT_EQ(outcome(text, with_legend("+=wall,-=wall,|=wall")), "# # # / # 1 # / # 1 #");
  EXPECT_EQ(outcome(text, with_legend("*=wall")), "# # # / # 1 # / # 1 #");
  EXPECT_EQ(outcome("+-------+\n| Costs |\n+-------+\n1,2\n3,4\n", kAsCosts), "1 2 / 3 4");
}

TEST(DrawnMazes, WrapOnlyWhereBothOuterWallsAreOpen) {
  const char* const text = "+-+-+-+\n S   G\n+ + + +\n      |\n+-+-+-+\n";
  EXPECT_EQ(fences_of(parse(text)), "");
  EXPECT_EQ(fences_of(parse(text, {.wrap = Wrap::x})), "0,1|2,1");
  EXPECT_THAT(outcome("+-+-+\n|S|G|\n+-+-+\n", {.hex = Hex::odd_r}), HasSubstr("`hex` cannot"));
}

TEST(DrawnMazes, AreRefusedWithThePlaceOfTheFault) {
  const auto with = [](const char* lines) {
    return outcome(io::concat("+---+---+\n", lines, "+---+---+\n"));
  };
  EXPECT_THAT(with("| S  | G|\n"), HasSubstr("line 2: at character 6, '|' is out of line"));
  EXPECT_THAT(with("| S |   |\n+--+---+\n|     G |\n"),
              HasSubstr("line 3: at character 4, '+' is out of line"));
  EXPECT_THAT(with("| S |   |\n+-  +---+\n|     G |\n"),
              HasSubstr("line 3: at character 2, a wall is drawn only in part"));
  EXPECT_THAT(with("| S |   |\n+---+\n|     G |\n"),
              HasSubstr("line 3: at character 9, the outer wall lacks a post"));
  EXPECT_THAT(with("| S G   |\n"), HasSubstr("'G' is where a wall or a post would be"));
  EXPECT_THAT(with("|S G|   |\n"), HasSubstr("one cell holds both 'S' and 'G'"));
  EXPECT_THAT(with("| S |   | G\n"), HasSubstr("'G' is outside the maze's outer wall"));
  EXPECT_THAT(with("| S | G |\n+---+---+\n\n+---+---+\n|   |   |\n"),
              HasSubstr("line 4: a blank line may part two mazes"));
  EXPECT_THAT(with(""), HasSubstr("line 2: two lines of posts"));
  EXPECT_THAT(outcome("+-+-+\n|S|G|\n+ + +\n|   |\n"),
              HasSubstr("line 4: the maze has no bottom wall"));
  EXPECT_THAT(outcome("+--+---+\n|S | G |\n+--+---+\n"), HasSubstr("not evenly spaced"));
}

}  // namespace
}  // namespace wayfield::testing
