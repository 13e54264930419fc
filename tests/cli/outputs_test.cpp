#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Outputs : public Shell {
 protected:
  Outputs() { write("maze", "S.#\n#E#\n"); }

  static void write_large_map() {
    std::string map;
    for (int y = 0; y < 300; ++y) map += std::string(300, '.') + "\n";
    write("maze", map);
  }
};

TEST_F(Outputs, HoldARoute) {
  output("route maze --output route.CSV");
  EXPECT_EQ(read("route.CSV"), "x,y\n0,0\n1,0\n1,1\n");
  output("route maze --output route.json");
  EXPECT_THAT(read("route.json"), HasSubstr(R"("path": [[0, 0], [1, 0], [1, 1]])"));
  output("route maze --output route.npy");
  EXPECT_THAT(read("route.npy"), HasSubstr("i4', 'fortran_order': False, 'shape': (3, 2)"));
  EXPECT_EQ(read("route.npy").size(), 128 + 3 * 2 * 4);
}

TEST_F(Outputs, HoldAFieldAndItsDirections) {
  EXPECT_THAT(output("field maze --to E --output cost.csv --directions step.json --json"),
              HasSubstr(R"("reached": 3, "max_cost": 2, "seconds": )"));
  EXPECT_EQ(read("cost.csv"), "2,1,inf\ninf,0,inf\n");
  EXPECT_EQ(read("step.json"), "[[1,3,255],\n [255,0,255]]\n");
  output("field maze --from S --max-cost 1 --output cost.json --directions step.npy");
  EXPECT_EQ(read("cost.json"), "[[0,1,null],\n [null,null,null]]\n");
  EXPECT_THAT(read("step.npy"), EndsWith(std::string("\0\5\xff\xff\xff\xff", 6)));
}

TEST_F(Outputs, NeverReplaceAnInputOrEachOther) {
  write("costs.csv", "1,2\n");
  write("points.csv", "0,0\n");
  std::filesystem::create_symlink("costs.csv", "link.csv");
  const std::string field = "field --as costs --from points.csv ";
  EXPECT_THAT(refusal(field + "costs.csv --output link.csv"), HasSubstr("is an input"));
  EXPECT_THAT(refusal(field + "costs.csv --directions ./points.csv"), HasSubstr("is an input"));
  EXPECT_THAT(refusal(field + "- --output costs.csv < costs.csv"), HasSubstr("is an input"));
  EXPECT_THAT(refusal(field + "costs.csv --output a.csv --directions ./a.csv"), HasSubstr("two"));
  EXPECT_THAT(refusal(field + "costs.csv --output gone/a.csv"), HasSubstr("cannot be written"));
  EXPECT_EQ(read("costs.csv"), "1,2\n");
  EXPECT_THAT(files(), ElementsAre("costs.csv", "link.csv", "maze", "points.csv"));
}

TEST_F(Outputs, StayAsTheyWereWithNoRoute) {
  write("old.csv", "old");
  EXPECT_EQ(run("wayfield route maze --to 2,0 --output old.csv").status, 1);
  EXPECT_EQ(run("wayfield field maze --to 2,0 --output old.csv").status, 1);
  EXPECT_EQ(read("old.csv"), "old");
  EXPECT_THAT(files(), ElementsAre("maze", "old.csv"));
}

TEST_F(Outputs, StayAsTheyWereOnAFullDisk) {
  write_large_map();
  write("old.csv", "old");
  const Outcome outcome = run("ulimit -f 8; wayfield field maze --from 0,0 --output old.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, StartsWith("wayfield: old.csv: cannot be written"));
  EXPECT_EQ(read("old.csv"), "old");
  EXPECT_THAT(files(), ElementsAre("maze", "old.csv"));
  EXPECT_THAT(refusal("info maze > /dev/full"), HasSubstr("cannot be written"));
}

TEST_F(Outputs, StayAsTheyWereAfterCtrlC) {
  write_large_map();
  write("old.csv", "old");
  // The costs are written first. The directions overfill a pipe, which holds the command there.
  const Outcome outcome =
      run("set -m; mkfifo pipe.csv\n"
          "wayfield field maze --from 0,0 --output old.csv --directions pipe.csv &\n"
          "exec 3<pipe.csv; read -r -n 1 <&3; ls -A; kill -INT $!; wait $!; echo status $?");
  EXPECT_THAT(outcome.out, HasSubstr(".tmp\n"));
  EXPECT_THAT(outcome.out, EndsWith("status 130\n"));
  EXPECT_EQ(read("old.csv"), "old");
  EXPECT_THAT(files(), ElementsAre("maze", "old.csv", "pipe.csv"));
}

}  // namespace
}  // namespace wayfield::testing
