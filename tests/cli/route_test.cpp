#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using RouteCommand = Shell;
using SolveCommand = Shell;
using Usage = Shell;

TEST_F(RouteCommand, PrintsOneJsonObject) {
  write("maze", "S.\n#E\n");
  EXPECT_THAT(output("route - --algorithm bfs --json < maze"),
              StartsWith(R"({"status": "found", "cost": 2, "steps": 2, )"
                         R"("path": [[0, 0], [1, 0], [1, 1]], "algorithm": "bfs", "expanded": )"));
  EXPECT_THAT(output("route maze --to 0,1 --json", 1),
              StartsWith(R"({"status": "goal_blocked", "cost": null, "steps": 0, "path": [], )"));
}

TEST_F(RouteCommand, TakesPlacesAsCellsCharactersAndFiles) {
  write("maze", "S..x....x.E\n");
  write("points.csv", "x,y\n1,0\n5,0\n");
  EXPECT_THAT(output("route maze --from x --legend x=1"), StartsWith("cost 2 in"));
  EXPECT_THAT(output("route maze --from points.csv --legend x=1"), StartsWith("cost 5 in"));
  EXPECT_THAT(output("route maze --to 7,0 --to 4,0 --legend x=1"), StartsWith("cost 4 in"));
}

TEST_F(RouteCommand, PassesEachFlagToTheEngine) {
  write("hall", "#S...\n###..\n###.E\n");
  write("open", "S....\n.....\n....E\n");
  write("slope.csv", "0,2,1\n");
  const std::string slope = "slope.csv --from 0,0 --to 2,0 --as ";
  const std::pair<std::string, std::string> cases[] = {
      {"hall --via 4,0 --via 2,0", "cost 9 "},
      {"hall --via 4,0 --turn-cost 10", "cost 15 "},
      {"hall --from 0,0 --snap 1", "cost 5 "},
      {"hall --within 1", "cost 4 "},
      {"hall --to 2,2 --closest", "cost 4 "},
      {"hall --max-cost 4.5", "no route"},
      {"hall --radius 1", "no route"},
      {"hall --to 2,0 --keep-away 2,4", "cost 3 "},
      {"hall --moves 8 --diagonal-cost 1 --cut-corners one", "cost 3 "},
      {"open --agent-size 2", "no route"},
      {"open --moves 16", "cost 4.472136 "},
      {"open --cell-size 10,1", "cost 42 "},
      {"open --moves 8 --smooth | tail -1", "waypoints 0,0 4,2\n"},
      {slope + "costs --charge mean", "cost 2.5 "},
      {slope + "heights --max-climb 1", "no route"},
      {slope + "heights --max-climb 1 --z-scale 0.5", "cost 2 "},
      {slope + "heights --max-drop 0.5", "no route"},
      {slope + "heights --max-uphill 150", "no route"},
      {slope + "heights --max-downhill 150", "cost 2 "},
      {slope + "heights --walk naismith", "cost 15.4398 s "},
  };
  for (const auto& [arguments, start] : cases) {
    EXPECT_THAT(run("wayfield route " + arguments).out, StartsWith(start)) << arguments;
  }
}

TEST_F(RouteCommand, RefusesBadInputByName) {
  write("maze", "S..\n..E\n");
  write("bare", "...\n");
  write("points.csv", "x,y\n1,0\n9,0\n");
  const std::pair<const char*, const char*> cases[] = {
      {"gone.txt", "gone.txt: cannot be read"},
      {"$'a\\e[2Jb'", "a\\x1b[2Jb"},
      {"bare --from 0,0", "--to"},
      {"maze --to 1,2", "swapped"},
      {"maze --to -1,1e30", "off the map"},
      {"maze --to 1.5,1", "--coords"},
      {"maze --to 1,1 --coords map", "no frame"},
      {"maze --to q", "'q'"},
      {"maze --to points.csv", "points.csv, line 3: 9,0 is off the map"},
      {"maze --via .", "several cells"},
      {"maze --moves 5", "--moves takes 4, 8, 16, 32, any, 6, 18, 26 or 0, not '5'"},
      {"maze --max-climb=-1", "--max-climb"},
      {"maze --moves 8 --diagonal-cost 3", "--diagonal-cost is 3"},
      {"maze --moves 8 --algorithm bfs", "bfs"},
      {"maze --algorithm best", "auto, bfs, dijkstra, astar or jps"},
      {"maze --output route.doc", ".csv"},
      {"maze --json --show", "choose one"},
      {"maze --form 0,0", "--from"},
      {"maze maze", "too many"},
      {"", "MAP"},
  };
  for (const auto& [arguments, message] : cases) {
    EXPECT_THAT(refusal(std::string("route ") + arguments),
                AllOf(HasSubstr(message), Not(HasSubstr("`"))));
  }
}

TEST_F(RouteCommand, ShowsTheGoalThatARouteStopsShortOf) {
  write("maze", "S..#E\n");
  EXPECT_THAT(output("route maze --closest --show"), StartsWith("S>*#E\n"));
  EXPECT_THAT(output("route maze --from 2,0 --closest --show"), StartsWith("..S#E\n"));
}

TEST_F(RouteCommand, ShowsTheRouteAndScalesAWideMap) {
  write("maze", "S#E.\n....\n");
  EXPECT_THAT(output("route maze --show"), StartsWith("S#E.\n>>^.\n"));
  write("wide", "S" + std::string(298, '.') + "E\n");
  EXPECT_THAT(output("route wide --show"),
              StartsWith("S" + std::string(98, '*') + "E\neach character is 3 x 6 cells\n"));
}

TEST_F(RouteCommand, ShowsColourOnlyOnATerminalThatWantsIt) {
  write("maze", "S.E\n");
  const std::string on_terminal =
      R"(python3 -c 'import pty; pty.spawn(["wayfield", "route", "maze", "--show"])')";
  EXPECT_THAT(run("TERM=xterm NO_COLOR= " + on_terminal).out, HasSubstr("\x1b[48;5;"));
  EXPECT_THAT(run("TERM=xterm NO_COLOR=1 " + on_terminal).out, StartsWith("S>E\r\n"));
}

TEST_F(SolveCommand, ClimbsAHill) {
  write("hill", "SzabcdefghijklmnopqrstuvwxyE\n");
  EXPECT_EQ(output("solve hill-climb hill", 1), "Part 1: no route\nPart 2: 25\n");
  EXPECT_EQ(output("solve hill-climb hill --json", 1), "{\"part1\": null, \"part2\": 25}\n");
  EXPECT_THAT(refusal("solve hill-climb " + write("flat", "Sab\n")), HasSubstr("no goal"));
}

TEST_F(SolveCommand, ExpandsPacmansNeighboursInOrder) {
  write("board", "0 1\n1 0\n2 3\n-P-\n.--\n");
  const std::string by_the_left = "2\n0 1\n0 0\n1 0\n";
  EXPECT_EQ(output("solve pacman board"), by_the_left);
  EXPECT_EQ(output("solve pacman board --algorithm ucs"), by_the_left);
  EXPECT_EQ(output("solve pacman board --algorithm bfs"),
            "5\n0 1\n0 0\n0 2\n1 1\n1 0\n" + by_the_left);
  EXPECT_EQ(output("solve pacman board --algorithm dfs"),
            "4\n0 1\n1 1\n1 2\n1 0\n2\n0 1\n1 1\n1 0\n");
  EXPECT_EQ(run("wayfield solve pacman " + write("shut", "%P%.%\n")).status, 1);
}

TEST_F(Usage, EveryHelpOpensWithExamplesAndFitsAHundredColumns) {
  for (const std::string command : {"", "route", "field", "batch", "compare", "info", "solve",
                                    "solve pacman", "solve hill-climb"}) {
    const std::string help = output(command + " --help");
    EXPECT_THAT(help.substr(0, help.find("\nUsage: ")), HasSubstr("\n  wayfield " + command));
    EXPECT_THAT(help, Not(::testing::ContainsRegex("[^\n]{101}")));
  }
}

TEST_F(Usage, AnUnknownCommandListsTheKnownOnes) {
  EXPECT_THAT(refusal("rout maze"), AllOf(HasSubstr("'rout'"), HasSubstr("route, field")));
  EXPECT_THAT(refusal("solve"), HasSubstr("hill-climb and pacman"));
  EXPECT_THAT(refusal(""), HasSubstr("Usage"));
}

}  // namespace
}  // namespace wayfield::testing
