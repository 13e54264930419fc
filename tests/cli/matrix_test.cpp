#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;

class ManySites : public Shell {
 protected:
  ManySites() { write("map.csv", "1,2,4,inf,1\n"); }

  static std::string matrix(const std::string& flags) {
    return "matrix map.csv --as costs " + flags;
  }
};

TEST_F(ManySites, HaveARowForEachStart) {
  EXPECT_EQ(output(matrix("--from 0,0 --from 2,0 --to 1,0 --to 4,0 --to 0,0")),
            "2,inf,0\n2,inf,3\n");
  EXPECT_EQ(output(matrix("--from 0,0 --from 2,0 --threads 2")), "0,6\n3,0\n");
  EXPECT_EQ(output("matrix " + write("maze", "S.E\n##E\n")), "2,3\n");
  EXPECT_THAT(refusal(matrix("")), HasSubstr("--from"));
}

TEST_F(ManySites, AreHeadedByNamesThatStayText) {
  write("sites.csv", "x,y,name\n0,0,=1+1\n2,0,\"Mill, \"\"old\"\"\"\n");
  EXPECT_EQ(output(matrix("--from sites.csv --to 1,0")),
            ",\"(1, 0)\"\n'=1+1,2\n\"Mill, \"\"old\"\"\",2\n");
}

TEST_F(ManySites, LookNoFurtherThanAMaxCost) {
  EXPECT_EQ(output(matrix("--from 0,0 --from 2,0 --max-cost 3")), "0,inf\n3,0\n");
}

TEST_F(ManySites, GoToAFile) {
  EXPECT_EQ(output(matrix("--from 0,0 --from 4,0 --output costs.csv")), "");
  EXPECT_EQ(read("costs.csv"), "0,inf\ninf,0\n");
  output(matrix("--from 0,0 --from 4,0 --output costs.json"));
  EXPECT_EQ(read("costs.json"), "[[0,null],\n [null,0]]\n");
  EXPECT_THAT(refusal(matrix("--from 0,0 --output map.csv")), HasSubstr("is an input"));
}

TEST_F(ManySites, ShareOutAField) {
  const std::string field = "field map.csv --as costs --from 4,0 --from 0,0 --nearest near.csv";
  output(field);
  EXPECT_EQ(read("near.csv"), "1,1,1,-1,0\n");
  output("field map.csv --as costs --from 2,0 --max-cost 2 --nearest near.csv");
  EXPECT_EQ(read("near.csv"), "-1,0,0,-1,-1\n");
  EXPECT_THAT(refusal(field + " --turn-cost 1"), HasSubstr("--nearest cannot go with"));
}

TEST_F(ManySites, ThatAreBlockedAreNamed) {
  write("sites.csv", "x,y,name\n0,0,Ford\n3,0,Mill\n");
  for (const std::string command : {"field", "matrix"}) {
    const Outcome outcome = run("wayfield " + command + " map.csv --as costs --from sites.csv");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err,
              "wayfield: warning: --from: 'Mill' at 3,0 is blocked, so it has no routes\n");
  }
}

}  // namespace
}  // namespace wayfield::testing
