#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

class FrictionAndTables : public Shell {
 protected:
  /// A route of 20 up a grade of 10%.
  static std::string up_a_ramp(const std::string& flags) {
    run(R"(printf '0 1 2\n0 1 2\n' > ramp.txt; printf '0 2 4\n9 9 9\n' > mud.txt)");
    return "route ramp.txt --as heights --cell-size 10 --moves 4 --from 0,0 --to 2,0 " + flags;
  }
};

TEST_F(FrictionAndTables, FrictionIsReadAsCostsAre) {
  const std::string route = up_a_ramp("--walk distance --friction ");
  EXPECT_THAT(output(route + "mud.txt"), StartsWith("cost 80 in"));
  EXPECT_THAT(output(route + "mud.txt --charge mean"), StartsWith("cost 60 in"));
  EXPECT_THAT(output(route + "'mud.txt:4=5,*=0'"), StartsWith("cost 70 in"));
  EXPECT_THAT(output(route + "'mud.txt:2=wall,*=1'"), StartsWith("cost 80 in 4 steps"));
  EXPECT_THAT(output(route + "mud.txt --nodata 4", 1), HasSubstr("blocked"));
}

TEST_F(FrictionAndTables, ATableMayBeInAnyOrderButHasOneCostForAGrade) {
  const std::string route = up_a_ramp("--walk pace.csv");
  run(R"(printf 'Cost;Grade (%%)\r\n5;20\r\n1;0\r\n5;20\r\n' > pace.csv)");
  EXPECT_THAT(output(route), StartsWith("cost 60 in"));
  EXPECT_THAT(output(route + " --walk distance"), StartsWith("cost 20 in"));
  EXPECT_THAT(output(route + " --speeds 3.6"), StartsWith("cost 60 s in"));
  run(R"(printf 'grade,cost\n0,1\n20,5\n0,2\n' > pace.csv)");
  EXPECT_THAT(refusal(route),
              HasSubstr("pace.csv, line 4: the grade 0 costs 2 here, but 1 on line 2"));
  run(R"(printf 'grade,cost\n0,1\n20,-1\n' > pace.csv)");
  EXPECT_THAT(refusal(route), HasSubstr("pace.csv, line 3: the cost is -1"));
}

TEST_F(FrictionAndTables, AnIndexIsForOneFrictionAndOneTable) {
  const std::string route = up_a_ramp("--index ramp.index --walk pace.csv --friction ");
  run(R"(printf 'grade,cost\n0,1\n20,5\n' > pace.csv)");
  output(
      "index ramp.txt --as heights --cell-size 10 --moves 4 --walk pace.csv --friction mud.txt "
      "--output ramp.index");
  EXPECT_THAT(output(route + "mud.txt"), StartsWith("cost 120 in"));
  EXPECT_THAT(refusal(route + "ramp.txt"), HasSubstr("another map"));
  run("echo 30,6 >> pace.csv");
  EXPECT_THAT(refusal(route + "mud.txt"), HasSubstr("the tables for --walk differ"));
}

}  // namespace
}  // namespace wayfield::testing
