#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;

class IndexCommand : public Shell {
 protected:
  IndexCommand() {
    write("maze.txt", "S.#..\n..#..\n....E\n#...#\n");
    EXPECT_EQ(output("index maze.txt --output maze.index"),
              "indexed 5 x 4 cells in maze.index; use it with --index, under the same rules\n");
  }
};

TEST_F(IndexCommand, ServesRouteAndBatch) {
  EXPECT_THAT(output("route maze.txt --index maze.index --to 4,0 --json"),
              ::testing::ContainsRegex(R"("cost": ?8,.*"algorithm": ?"index")"));
  write("queries.csv", "from_x,from_y,to_x,to_y\n0,0,4,0\n0,0,2,0\n");
  EXPECT_EQ(output("batch maze.txt queries.csv --index maze.index"),
            output("batch maze.txt queries.csv"));
}

TEST_F(IndexCommand, WarnsThatANamedSearchLeavesItUnused) {
  EXPECT_THAT(run("wayfield route maze.txt --index maze.index --to 4,0 --algorithm astar").err,
              HasSubstr("does not use --index"));
}

TEST_F(IndexCommand, SaysWhyItRefuses) {
  EXPECT_THAT(refusal("index maze.txt"), HasSubstr("--output"));
  EXPECT_THAT(refusal("index maze.txt --turn-cost 1 --output x"), HasSubstr("--turn-cost"));
  EXPECT_THAT(refusal("route maze.txt --index maze.index --turn-cost 1"), HasSubstr("--turn-cost"));
  EXPECT_THAT(refusal("route maze.txt --index maze.index --moves 8"), HasSubstr("other rules"));
  EXPECT_THAT(refusal("route maze.txt --index maze.txt"), HasSubstr("not an index"));
  EXPECT_EQ(files(), (std::set<std::string>{"maze.index", "maze.txt"}));
}

}  // namespace
}  // namespace wayfield::testing
