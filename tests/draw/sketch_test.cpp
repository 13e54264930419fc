#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>
#include <string>

#include "wayfield/io.hpp"
#include "wayfield/pictures.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

/// It begins with a new line, so that the expected text lines up.
std::string sketched(const Layers& layers, const Route& route = {}, Terminal terminal = {},
                     const Rules& rules = {}) {
  return "\n" + sketch_of({Grid(layers), rules}, {.route = &route}, terminal);
}

TEST(Sketches, OfFencesLookLikeAMaze) {
  const Layers maze{.width = 3, .height = 2, .fences = {{{0, 0}, {1, 0}}, {{2, 0}, {2, 1}}}};
  const Route route{.status = Status::found, .path = {{0, 0}, {0, 1}, {1, 1}, {1, 0}, {2, 0}}};
  EXPECT_EQ(sketched(maze, route), R"(
+---+---+---+
| S | >   E |
+   +   +---+
| >   ^     |
+---+---+---+
)");
  EXPECT_EQ(sketched(maze, route, {.columns = 12, .unicode = true}), R"(
+-+-+-+
|S|→ E|
+ + +-+
|→ ↑  |
+-+-+-+
)");
  EXPECT_THAT(sketched(maze, {}, {.columns = 6}), HasSubstr("fences need a wider terminal"));
}

TEST(Sketches, PointTheWayThroughOneWayFencesAndCells) {
  Layers layers{.width = 3,
                .height = 2,
                .wrap = Wrap::x,
                .fences = {{{0, 0}, {1, 0}, true}, {{2, 1}, {2, 0}, true}, {{2, 1}, {0, 1}}}};
  layers.one_way.resize(6);
  layers.one_way[4] = OneWay::east;
  const Route route{.status = Status::found, .path = {{0, 0}, {2, 0}, {2, 1}}};
  EXPECT_EQ(sketched(layers, route), R"(
+---+---+---+
  S <     *
+   +   +-v-+
|     >   E |
+---+---+---+
> v < ^ between cells: a fence, passed only this way
> v < ^ one-way cell
* route
the left and right edges are joined
)");
}

TEST(Sketches, StaggerHexagons) {
  Layers layers{.width = 3, .height = 2, .walls = {0, 1, 0, 0, 0, 0}, .hex = Hex::odd_r};
  const Route route{.status = Status::found, .path = {{0, 0}, {0, 1}, {1, 1}, {2, 0}}};
  EXPECT_EQ(sketched(layers, route, {.unicode = true}), "\nS # E\n → ↗ .\n");
  layers.hex = Hex::even_q;
  EXPECT_EQ(sketched(layers), "\n    #\n .     .\n    .\n .     .\n\n");
}

TEST(Sketches, PutFencesOnTheSidesOfHexagons) {
  EXPECT_EQ(sketched({.width = 2, .height = 2, .hex = Hex::odd_r, .fences = {{{1, 0}, {0, 1}}}}),
            R"(
 / \ / \
| .   . |
 \   \   \
  | .   . |
   \ / \ /
)");
  EXPECT_EQ(sketched({.width = 2, .height = 1, .hex = Hex::odd_q, .fences = {{{0, 0}, {1, 0}}}}),
            R"(
 ---
/   \
  .  ---
\   /   \
 ---  .
    \   /
     ---
)");
}

TEST(Sketches, PointAcrossAWrappedEdge) {
  const Route route{.status = Status::found, .path = {{1, 0}, {0, 0}, {5, 0}, {4, 0}}};
  EXPECT_THAT(sketched({.width = 6, .height = 1, .wrap = Wrap::x}, route),
              StartsWith("\n<S..E<\n"));
}

TEST(Sketches, NameLinksAndMarkLeaps) {
  const Layers layers{
      .width = 9, .height = 2, .links = {{{1, 0}, {4, 0}, 1}, {{0, 1}, {8, 1}, 1, true}}};
  const Route route{.status = Status::found,
                    .path = {{0, 0}, {1, 0}, {4, 0}, {5, 0}, {7, 0}, {8, 0}},
                    .links = {{1, 0}}};
  EXPECT_EQ(sketched(layers, route, {}, {.leaps = {{2, 0}}}), R"(
S@..@J.>E
O.......O
O link: 1,0 and 4,0; 0,1 to 8,1
J the route leaps from here
@ link taken: 1,0 to 4,0
)");
}

TEST(Sketches, KeepEveryShapeWithinTheTerminal) {
  for (const Hex hex : {Hex::none, Hex::odd_r, Hex::even_r, Hex::odd_q, Hex::even_q}) {
    for (const bool fenced : {false, true}) {
      Layers layers{.width = 6, .height = 4, .hex = hex, .wrap = Wrap::xy};
      if (fenced) layers.fences = {{{5, 0}, {0, 0}, true}, {{2, 3}, {2, 0}}};
      const Route route{.status = Status::found, .path = {{0, 3}, {5, 3}, {5, 0}}};
      for (int columns = 1; columns < 30; ++columns) {
        std::istringstream lines(sketched(layers, route, {columns, true, columns % 2 == 0}));
        int rows = 0;
        for (std::string line; std::getline(lines, line);) {
          if (!line.starts_with('\x1b')) continue;
          int width = 0;
          for (std::size_t i = 0; i < line.size(); ++i) {
            if (line[i] == '\x1b') {
              i = line.find('m', i);
            } else if ((line[i] & 0xc0) != 0x80) {
              ++width;
            }
          }
          EXPECT_LE(width, columns);
          ++rows;
        }
        EXPECT_GT(rows, 0);
      }
    }
  }
}

TEST(Sketches, ShowViasExpandedCellsAndAHeadingThatStaysText) {
  const Map map = parse("S...E\n");
  const std::vector<Cell> via = {{1, 0}};
  const std::vector<Cell> expanded = {{2, 0}};
  EXPECT_EQ(sketch_of(map, {.via = via, .expanded = expanded, .title = "a\x1b[2J"}),
            "a\\x1b[2J\n.&~..\n~ expanded\n& via\n");
}

}  // namespace
}  // namespace wayfield::testing
