// Places to visit, as the command takes and reports them.

#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Visits : public Shell {
 protected:
  Visits() {
    write("hall.txt", "..S.....E#.\n##########.\n");
    write("shops.csv", "x,y,name\n5,0,baker\n0,0,smith\n");
  }
};

TEST_F(Visits, GiveTheOrderByNameAndLeaveOutTheMapsGoal) {
  EXPECT_THAT(output("route hall.txt --visit shops.csv"),
              HasSubstr("cost 7 in 7 steps, from 2,0 to 5,0\norder 'smith' 'baker'\n"));
  EXPECT_THAT(output("route hall.txt --visit shops.csv --to E --json"),
              AllOf(HasSubstr(R"("order": [1, 0], "lower_bound": 10,)"),
                    HasSubstr(R"("visit": [{"cell": [5, 0], "name": "baker"}, )")));
  EXPECT_THAT(output("route hall.txt --visit 4,0 --round-trip --show"),
              AllOf(HasSubstr("from 2,0 to 2,0\norder 4,0\n"), HasSubstr("& place to visit")));
}

TEST_F(Visits, EatEveryDot) {
  write("tiny.lay", "%%%%%%%\n%.oP .%\n%.%%%G%\n%%%%%%%\n");
  EXPECT_THAT(output("route tiny.lay --visit ."), HasSubstr("cost 7 in 7 steps"));
  EXPECT_THAT(output("route tiny.lay --visit . --visit o"), HasSubstr("order 5,1 2,1 1,1 1,2\n"));
}

TEST_F(Visits, NameEachPlaceThatCannotBeReached) {
  write("more.csv", "x,y,name\n10,0,hermit\n9,0,ghost\n");
  const std::string route = "route hall.txt --visit shops.csv --visit more.csv";
  EXPECT_EQ(output(route, 1),
            "no route: --visit 'ghost' at 9,0 is blocked; --visit 'hermit' at 10,0 is unreachable; "
            "--within lets the route pass near a place instead\n");
  EXPECT_THAT(output(route + " --json", 1), HasSubstr(R"("unreached": [2, 3])"));
  EXPECT_THAT(output("route hall.txt --visit 0,0 --to 10,0", 1),
              HasSubstr("the goal is unreachable"));
  EXPECT_THAT(output("route hall.txt --visit shops.csv --max-cost 6", 1), HasSubstr("no order of"));
}

TEST_F(Visits, ApplyToEveryRouteOfMany) {
  write("pairs.csv", "2,0,3,0\n");
  EXPECT_THAT(output("batch hall.txt pairs.csv --visit shops.csv"), HasSubstr("found,9,9"));
  // So many goals would otherwise follow one field.
  EXPECT_THAT(output("routes hall.txt --from 2,0 --to . --every-pair --visit 8,0 --json"),
              HasSubstr(R"("cost": 14, )"));
}

TEST_F(Visits, AreRefusedByName) {
  EXPECT_THAT(refusal("route hall.txt --round-trip"), HasSubstr("needs places to --visit"));
  EXPECT_THAT(refusal("route hall.txt --visit 0,0 --round-trip --to E"), HasSubstr("no goal"));
  EXPECT_THAT(refusal("route hall.txt --visit 0,0 --snap-goal 2"), HasSubstr("no --to"));
  EXPECT_THAT(refusal("corridor hall.txt --visit 0,0"), HasSubstr("--visit"));
}

}  // namespace
}  // namespace wayfield::testing
