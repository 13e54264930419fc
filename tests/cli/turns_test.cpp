#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;
using Headings = Shell;

TEST_F(Headings, AreDegreesOrPointsOfTheCompass) {
  write("room", "..E\n...\nS..\n");
  const std::string route = "route room --moves 8 --angle-cost 90 --start-heading ";
  for (const std::string heading : {"45", "-315", "NE", "ne", "North-East", "northeast"}) {
    EXPECT_THAT(output(route + heading), HasSubstr("cost 2.828427 ")) << heading;
  }
  EXPECT_THAT(output(route + "WEST"), HasSubstr("cost 137.8284 "));
  for (const std::string heading : {"up", "nan", "northsouth"}) {
    EXPECT_THAT(refusal(route + heading), HasSubstr("--start-heading takes degrees")) << heading;
  }
  EXPECT_THAT(refusal(route + "NNE"), HasSubstr("--start-heading is 67.5, but must be"));
}

TEST_F(Headings, HoldInEachCommand) {
  write("lane", "S.E.\n");
  write("pairs.csv", "0,0,2,0\n");
  const std::string flags = " --turn-cost 10 --start-heading north --goal-heading west";
  for (const std::string command :
       {"route lane", "compare lane", "corridor lane", "matrix lane", "batch lane pairs.csv"}) {
    EXPECT_THAT(output(command + flags), HasSubstr("24")) << command;
  }
  EXPECT_THAT(output("field lane --from S" + flags), HasSubstr("reached 3 of 4 cells"));
  EXPECT_THAT(refusal("field lane --to E --goal-heading E --directions d.csv"),
              HasSubstr("--directions cannot go with --goal-heading"));
}

TEST_F(Headings, AreThoseOfTheFirstPoseAndTheLast) {
  write("lane", "SE\n");
  output("route lane --start-heading north --poses poses.csv");
  EXPECT_EQ(read("poses.csv"), "x,y,yaw\n0,0,-1.5707963267948966\n1,0,0\n");
  output("route lane --to S --goal-heading south --poses poses.csv");
  EXPECT_EQ(read("poses.csv"), "x,y,yaw\n0,0,1.5707963267948966\n");
}

}  // namespace
}  // namespace wayfield::testing
