#include "cli/shell.hpp"
#include "draw/pixels.hpp"

namespace wayfield::testing {
namespace {

using namespace draw;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Pictures : public Shell {
 protected:
  Pictures() { write("maze.txt", "S.#.E\n..#..\n.....\n"); }

  static Pixels drawn(const std::string& arguments, Cell cells, int status = 0) {
    output(arguments + " --output out.png", status);
    return {"out.png", cells};
  }

  /// An open square with a wall one cell thick down its middle, and a gap at the bottom.
  static void write_divided(int side) {
    std::string row(side, '.');
    const std::string last = row + "\n";
    row[side / 2] = '#';
    std::string text;
    for (int y = 1; y < side; ++y) text += row + "\n";
    write("large.txt", text + last);
  }
};

TEST_F(Pictures, RouteShowsWallsPathAndEnds) {
  const Pixels picture = drawn("route maze.txt", {5, 3});
  ASSERT_EQ(picture.panels().size(), 1U);
  EXPECT_EQ(picture.panels()[0].width, 5 * 96);
  EXPECT_EQ(picture.panels()[0].height, 3 * 96);
  EXPECT_TRUE(alike(picture.of({2, 0}), kWall));
  EXPECT_TRUE(alike(picture.of({1, 0}), kFloor));
  EXPECT_TRUE(alike(picture.at(2.5, 2.5), kRoute));
  EXPECT_TRUE(alike(picture.at(0.5, 0.5), kPaper));
  EXPECT_TRUE(alike(picture.at(4.5, 0.5), kGoal));
  EXPECT_GT(picture.count(kInk, {0, 0, picture.whole().width, picture.panels()[0].y}), 500);
}

TEST_F(Pictures, NoRouteIsDrawnWithWhatWasExplored) {
  write("shut.txt", "S.#.E\n..#..\n");
  const Pixels picture = drawn("route shut.txt --explored --algorithm bfs", {5, 2}, 1);
  EXPECT_EQ(picture.count(kRoute, picture.whole()), 0);
  EXPECT_TRUE(alike(picture.at(4.5, 0.5), kGoal));
  EXPECT_TRUE(alike(picture.of({1, 1}), order_ramp().at(1)));
  EXPECT_GT(brightness(picture.of({0, 0})), brightness(picture.of({1, 1})));
  EXPECT_TRUE(alike(picture.of({3, 1}), kFloor));
}

TEST_F(Pictures, CostsAndClassesAreARamp) {
  write("costs.csv", "1,5,9\n1,inf,1\n1,1,1\n");
  write("classes.txt", "gfs\ngwg\nggg\n");
  for (const std::string map :
       {"costs.csv --as costs", "classes.txt --legend g=1,f=5,s=9,w=wall"}) {
    const Pixels picture = drawn("route " + map + " --from 0,2 --to 2,2", {3, 3});
    for (const int x : {0, 1, 2}) {
      EXPECT_TRUE(alike(picture.of({x, 0}), cost_ramp().at(x / 2.0))) << map << x;
    }
    EXPECT_TRUE(alike(picture.of({1, 1}), kWall)) << map;
  }
}

TEST_F(Pictures, HeightsAreLitFromTheTopLeftEvenUnderCosts) {
  write("peak.csv", "0,0,0\n0,4,0\n0,0,0\n");
  write("costs.csv", "1,1,1\n1,3,1\n1,1,1\n");
  for (const std::string costs : {"", " --costs costs.csv"}) {
    const Pixels picture =
        drawn("route peak.csv --as heights --walk distance --from 0,0 --to 2,0" + costs, {3, 3});
    const Ramp& ramp = costs.empty() ? height_ramp() : cost_ramp();
    EXPECT_TRUE(alike(picture.of({1, 1}), ramp.at(1)));
    EXPECT_TRUE(alike(picture.of({0, 2}), ramp.at(0)));
    EXPECT_GT(brightness(picture.at(1.03, 1.6)), brightness(picture.of({1, 1})));
    EXPECT_LT(brightness(picture.at(2.03, 1.6)), brightness(picture.of({2, 1})) - 0.1);
  }
}

TEST_F(Pictures, WhatWasExploredOnTerrainHasAnOutline) {
  write("hill.txt", "SaazE\naaazz\naaazz\n");
  const Pixels picture = drawn("route hill.txt --explored", {5, 3}, 1);
  const Rect box = picture.panels().at(0);
  EXPECT_LT(brightness(picture.pixel(box.x + 3 * 96 - 1, box.y + 140)), 0.35);
  EXPECT_GT(brightness(picture.of({2, 1})), 0.45);
}

TEST_F(Pictures, ThousandsOfJumpPointsLeaveTheWallsInSight) {
  constexpr int kSide = 301;
  std::string pillars;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      pillars += x == kSide - 2 || (x % 2 == 1 && y % 2 == 1) ? '#' : '.';
    }
    pillars += '\n';
  }
  write("pillars.txt", pillars);
  const auto wall_pixels = [](const std::string& flags) {
    const Pixels picture =
        drawn("route pillars.txt --from 0,0 --to 300,0 --moves 8 --algorithm jps" + flags,
              {kSide, kSide}, 1);
    return picture.count(kWall, picture.whole());
  };
  EXPECT_GT(wall_pixels(" --explored"), 0.9 * wall_pixels(""));
}

TEST_F(Pictures, SmoothingDrawsStraightLegs) {
  write("open.txt", "S....\n.....\n....E\n");
  EXPECT_TRUE(alike(drawn("route open.txt --smooth", {5, 3}).at(2.5, 1.5), kRoute));
  EXPECT_TRUE(alike(drawn("route open.txt", {5, 3}).at(2.5, 1.5), kFloor));
}

TEST_F(Pictures, FieldHasItsRampContoursAndScale) {
  write("row.txt", "S" + std::string(40, '.') + "#.\n");
  const Pixels picture = drawn("field row.txt --from S", {43, 1});
  for (const int x : {0, 7, 20, 40}) {
    EXPECT_TRUE(alike(picture.of({x, 0}), field_ramp().at(x / 40.0))) << x;
  }
  EXPECT_TRUE(alike(picture.of({42, 0}), kFloor));
  for (int x = 1; x <= 40; ++x) {
    const bool line = brightness(picture.at(x, 0.8)) < 0.7 * brightness(picture.of({x, 0}));
    EXPECT_EQ(line, x % 5 == 0) << x;
  }
  const int below = picture.panels()[0].y + picture.panels()[0].height;
  const Rect key(0, below, picture.whole().width, picture.whole().height - below);
  EXPECT_GT(picture.count(field_ramp().at(0.3), key), 0);
}

TEST_F(Pictures, CompareTintsAsManyCellsAsItsTableSays) {
  write("open.txt", ".........\n.........\n...S...E.\n.........\n.........\n");
  std::istringstream table(output("compare open.txt --output out.png"));
  const Pixels picture("out.png", {9, 5});
  ASSERT_EQ(picture.panels().size(), 4U);
  std::string word;
  std::getline(table, word);
  for (int panel = 0; panel < 4; ++panel) {
    int expanded = 0;
    table >> word >> word >> word >> expanded >> word >> word;
    int tinted = 0;
    for (int i = 0; i < 45; ++i) tinted += alike(picture.of({i % 9, i / 9}, panel), kFloor) ? 0 : 1;
    EXPECT_EQ(tinted, expanded) << panel;
    EXPECT_TRUE(alike(picture.at(5.5, 2.5, panel), kRoute));
  }
}

TEST_F(Pictures, AShrunkenMapKeepsItsThinWallAndRoute) {
  write_divided(4096);
  const Pixels picture = drawn("route large.txt --from 99,99 --to 4000,99", {4096, 4096});
  EXPECT_EQ(picture.panels().at(0).width, 1024);
  EXPECT_LT(brightness(picture.at(2049, 20)), 0.55);
  EXPECT_TRUE(alike(picture.at(2060, 20), kFloor));
  EXPECT_GT(picture.count(kRoute, picture.panels()[0]), 3000);
}

TEST_F(Pictures, AShortRouteOnALargeMapIsSeenCloseUp) {
  write_divided(2000);
  const Pixels picture = drawn("route large.txt --from 5,5 --to 20,5", {100, 100});
  EXPECT_TRUE(alike(picture.at(10.5, 5.5), kRoute));
  EXPECT_TRUE(alike(picture.at(20.5, 5.5), kGoal));
}

TEST_F(Pictures, OddShapesAndNumbersAreDrawn) {
  write("long.txt", "S" + std::string(99'998, '.') + "E\n");
  EXPECT_EQ(drawn("field long.txt --to E", {100'000, 1}).panels().at(0).height, 16);
  const Rect tall = drawn("route maze.txt --cell-size 1,2", {5, 3}).panels().at(0);
  EXPECT_EQ(tall.height / 3, 2 * tall.width / 5);
  for (const std::string row : {"0,0", "1e-320,0", "1e-300,1e50", "1,1.0000000000000002"}) {
    write("odd.csv", row + "\n" + row + "\n");
    for (const std::string command : {"route --from 0,0", "field"}) {
      const Pixels picture = drawn(command + " odd.csv --as costs --to 1,1", {2, 2});
      EXPECT_TRUE(alike(picture.at(1.5, 1.5), kGoal)) << row;
    }
  }
}

TEST_F(Pictures, GoBesideAnotherOutput) {
  for (const std::string command : {"route maze.txt", "field maze.txt --to E"}) {
    output(command + " --output a.csv --output a.png");
    EXPECT_THAT(files(), ElementsAre("a.csv", "a.png", "maze.txt"));
    EXPECT_TRUE(alike(Pixels("a.png", {5, 3}).at(4.5, 0.5), kGoal));
    run("rm a.csv a.png");
  }
}

TEST_F(Pictures, RefusalsLeaveNoFile) {
  EXPECT_THAT(refusal("route maze.txt --explored"), HasSubstr("--output FILE.png"));
  EXPECT_THAT(refusal("route maze.txt --explored --output a.csv"), HasSubstr("--output FILE.png"));
  EXPECT_THAT(refusal("route maze.txt --output a.jpg"), HasSubstr(".png"));
  EXPECT_THAT(refusal("compare maze.txt --output a.csv"), HasSubstr(".png"));
  EXPECT_THAT(refusal("field maze.txt --to E --directions a.png"), HasSubstr(".npy"));
  EXPECT_THAT(refusal("compare maze.txt --output nowhere/a.png"), HasSubstr("nowhere/a.png"));
  EXPECT_EQ(run("trap '' XFSZ; ulimit -f 1; wayfield route maze.txt --output a.PNG").status, 2);
  EXPECT_THAT(files(), ElementsAre("maze.txt"));
}

}  // namespace
}  // namespace wayfield::testing
