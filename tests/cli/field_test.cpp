#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using FieldCommand = Shell;

TEST_F(FieldCommand, TakesStartingCostsFromNumbersAndColumns) {
  run(R"(echo ..... > row.txt; printf 'name,Entry fee,x,y\na,3,0,0\nb,-1,4,0\n' > sites.csv)");
  output("field row.txt --to sites.csv --start-cost 'entry fee' --output cost.csv");
  EXPECT_EQ(run("cat cost.csv").out, "3,2,1,0,-1\n");
  output("field row.txt --to 0,0 --to 4,0 --start-cost -2 --start-cost 0.5 --nearest site.csv");
  EXPECT_EQ(run("cat site.csv").out, "0,0,0,0,1\n");
  EXPECT_THAT(output("field row.txt --to 0,0 --start-cost -9 --show"), HasSubstr("cost is -5"));
  EXPECT_THAT(output("field row.txt --to 0,0 --start-cost 9 --max-cost 2", 1),
              HasSubstr("too high"));

  EXPECT_THAT(refusal("field row.txt --to sites.csv --start-cost toll"), HasSubstr("toll"));
  EXPECT_THAT(refusal("field row.txt --to 0,0 --start-cost toll"), HasSubstr("no column 'toll'"));
  EXPECT_THAT(refusal("field row.txt --to 0,0 --start-cost 1 --start-cost 2"),
              HasSubstr("2 times"));
  EXPECT_THAT(refusal("field row.txt --to 0,0 --start-cost nan"), HasSubstr("'(0, 0)' has no"));
}

TEST_F(FieldCommand, LimitsARangeToSight) {
  run(R"(printf '....\n###.\n....\n' > bend.txt)");
  EXPECT_THAT(output("field bend.txt --from 0,0 --in-sight"), HasSubstr("reached 4 of"));
  EXPECT_THAT(output("route bend.txt --from 0,0 --to 0,2 --within 3 --in-sight"),
              HasSubstr("to 3,2"));
  EXPECT_THAT(refusal("route bend.txt --from 0,0 --to 0,2 --in-sight"),
              HasSubstr("needs --within"));
}

}  // namespace
}  // namespace wayfield::testing
