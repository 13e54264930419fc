#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using BatchCommand = Shell;

TEST_F(BatchCommand, GivesEachQueryAStatus) {
  write("maze", "..#.\n");
  write("queries.csv", "from_x,from_y,to_x,to_y\n0,0,1,0\n0,0,3,0\n2,0,0,0\n0,0,-1,1e12\n");
  EXPECT_EQ(output("batch maze queries.csv"),
            "from_x,from_y,to_x,to_y,status,cost,steps\n0,0,1,0,found,1,1\n"
            "0,0,3,0,unreachable,inf,0\n2,0,0,0,start_blocked,inf,0\n"
            "0,0,-1,1000000000000,out_of_bounds,inf,0\n");
}

TEST_F(BatchCommand, KeepsTheOrderOnManyThreads) {
  write("row", std::string(97, '.'));
  std::string queries;
  std::string expected = "from_x,from_y,to_x,to_y,status,cost,steps\n";
  for (int i = 0; i < 20'000; ++i) {  // More than one chunk.
    const std::string query = "0,0," + std::to_string(i % 97) + ",0";
    queries.append(query).append("\n");
    expected.append(query).append(",found,").append(std::to_string(i % 97));
    expected.append(",").append(std::to_string(i % 97)).append("\n");
  }
  EXPECT_TRUE(output("batch row --threads 4 " + write("queries.csv", queries)) == expected);
}

TEST_F(BatchCommand, ChecksAScenario) {
  write("open.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
  write("right.scen", "version 1\n0 open.map 2 2 0 0 1 1 1.41\n");
  write("wrong.scen", read("right.scen") + "0 open.map 2 2 0 0 1 1 1.39\n");
  EXPECT_EQ(run("wayfield batch open.map right.scen --check").status, 0);
  const Outcome wrong = run("wayfield batch open.map wrong.scen --check");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.err, HasSubstr("wrong.scen, line 3: the cost is 1.414"));
  EXPECT_THAT(wrong.err, HasSubstr("1 of 2 costs match"));
  write("other.scen", "version 1\n0 open.map 4 4 0 0 1 1 1.41\n");
  EXPECT_THAT(refusal("batch open.map other.scen"), HasSubstr("a map of 4 x 4 cells, not 2 x 2"));
}

TEST_F(BatchCommand, RefusesBeforeItPrints) {
  write("maze", "...\n...\n");
  write("good.csv", "0,0,1,1\n");
  EXPECT_THAT(refusal("batch maze " + write("late.csv", "0,0,1,1\n0,0,1.5,1\n")),
              HasSubstr("line 2"));
  EXPECT_THAT(refusal("batch maze good.csv --moves 8 --algorithm bfs"), HasSubstr("bfs"));
  EXPECT_THAT(refusal("batch maze good.csv --check"), HasSubstr(".scen"));
}

}  // namespace
}  // namespace wayfield::testing
