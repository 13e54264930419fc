#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class AnyAngleCommand : public Shell {
 protected:
  /// The way over the wall is two legs of 2.5 and one of 1.
  static void write_maps() {
    run(R"(printf '.....\n..#..\nS.#.E\n' > wall.txt; printf '1,1,1\n3,3,3\n' > costs.csv)");
    run(R"(printf '.......\n...#...\n...#...\nS..#..E\n' > wide.txt)");
  }
};

TEST_F(AnyAngleCommand, PrintsTheLegs) {
  write_maps();
  EXPECT_EQ(output("route wall.txt --moves any"),
            "cost 5.242641 in 3 legs, from 0,2 to 4,2\nwaypoints 0,2 1.5,0.5 2.5,0.5 4,2\n");
  EXPECT_THAT(output("route wall.txt --moves ANY --json"),
              AllOf(HasSubstr(R"("waypoints": [[0, 2], [1.5, 0.5], [2.5, 0.5], [4, 2]], )"),
                    HasSubstr(R"("exact": true)")));
  EXPECT_THAT(output("route costs.csv --as costs --moves any --from 0,0 --to 2,1 --json"),
              HasSubstr(R"("exact": false)"));
}

TEST_F(AnyAngleCommand, MarksWhereTheLegsBreak) {
  write_maps();
  EXPECT_THAT(output("route wall.txt --moves any --wrap x --to 4,1"),
              HasSubstr("waypoints 0,2 -0.5,1.5 | 4.5,1.5 4,1\n"));
  EXPECT_THAT(output("route wall.txt --moves any --wrap x --to 4,1 --json"),
              HasSubstr(R"([4, 1]], "breaks": [1], )"));
}

TEST_F(AnyAngleCommand, ServesBatchesAndMatrices) {
  write_maps();
  run(R"(printf 'from_x,from_y,to_x,to_y\n0,2,4,2\n' > queries.csv)");
  EXPECT_THAT(output("batch wall.txt queries.csv --moves any"), HasSubstr("found,5.24264"));
  EXPECT_THAT(output("matrix wall.txt --moves any"), StartsWith("5.24264"));
}

TEST_F(AnyAngleCommand, AnIndexNamesItsMoves) {
  write_maps();
  output("index wall.txt --moves any --output wall.index");
  EXPECT_THAT(output("route wall.txt --moves any --index wall.index"), StartsWith("cost 5.242641"));
  EXPECT_THAT(refusal("route wall.txt --moves 8 --index wall.index"),
              HasSubstr("was 'any', and is now '8'"));
}

TEST_F(AnyAngleCommand, WritesTheCornersOfAField) {
  write_maps();
  output("field wall.txt --moves any --to E --corners corners.csv");
  EXPECT_THAT(run("cat corners.csv").out,
              AllOf(StartsWith("x,y,corner_x,corner_y\n"), HasSubstr("\n0,2,1.5,0.5\n"),
                    HasSubstr("\n3,1,4,2\n")));
  EXPECT_EQ(run("wc -l < corners.csv").out, "13\n");
  EXPECT_THAT(output("field costs.csv --as costs --moves any --to 0,0 --json"),
              HasSubstr(R"("exact": false)"));
  EXPECT_THAT(refusal("field wall.txt --to E --corners c.csv"), HasSubstr("--moves any"));
  EXPECT_THAT(refusal("field wall.txt --moves any --to E --corners c.tif"), HasSubstr(".npy"));
}

TEST_F(AnyAngleCommand, SketchesAThinLineAlongEachLeg) {
  write_maps();
  EXPECT_THAT(output("route wide.txt --moves any --show"),
              StartsWith("...>...\n../#\\..\n./.#.\\.\nS..#..E\n"));
}

TEST_F(AnyAngleCommand, RefusesWhatGoesBySteps) {
  write_maps();
  for (const std::string flag : {"--smooth", "--turn-cost 1", "--leap 2,0", "--diagonal-cost 1"}) {
    EXPECT_THAT(refusal("route wall.txt --moves any " + flag),
                AllOf(HasSubstr("--moves is any"), HasSubstr(flag.substr(0, flag.find(' ')))));
  }
  EXPECT_THAT(refusal("route wall.txt --moves 360"), HasSubstr("32, any, 6"));
  EXPECT_THAT(run("wayfield route wall.txt --moves any --charge mean").err,
              HasSubstr("nothing comes of --charge"));
}

}  // namespace
}  // namespace wayfield::testing
