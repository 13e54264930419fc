#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Vehicles : public Shell {
 protected:
  Vehicles() {
    std::string rows;
    for (int y = 0; y < 5; ++y) rows += "#" + std::string(18, '.') + "#\n";
    write("lane", rows);
  }

  const std::string car_ = " --turn-radius 4 --footprint '[[2, 1], [2, -1], [-2, -1], [-2, 1]]' ";
};

TEST_F(Vehicles, TheAnswerHasThePosesThatWereUsedAndWhatIsReversed) {
  const std::string query = "route lane --from 9.2,1.9,0.1 --to 8,2,0 --reverse-cost 2" + car_;
  EXPECT_EQ(output(query + "--poses poses.csv"),
            "cost 2 in 1 drive, from 9,2 to 8,2\nlength 1, reversed 1\n"
            "start at 9,2,0 (heading 0)\nreverse 1 to 8,2,0 (heading 0)\n");
  EXPECT_THAT(read("poses.csv"),
              AllOf(StartsWith("x,y,yaw,direction\n9,2,0,-1\n"), EndsWith("\n8,2,0,-1\n")));
  EXPECT_THAT(output(query + "--json"),
              AllOf(HasSubstr(R"("poses": [[9, 2, 0], [8.)"), HasSubstr(R"("directions": [-1, )"),
                    HasSubstr(R"("length": 1, "reversed": 1,)")));
  EXPECT_THAT(output("route lane --from 8,2,0,-1 --to 9,2" + car_),
              HasSubstr("forward 1 to 9,2,0"));
}

TEST_F(Vehicles, AYawIsAHeadingForAnAgentThatSteps) {
  const std::string rules = " --moves 4 --turn-cost 10";
  EXPECT_THAT(output("route lane --from 3,0,1.57 --to 3,4" + rules), StartsWith("cost 4 "));
  EXPECT_THAT(output("route lane --from 3,0,0 --to 3,4" + rules), StartsWith("cost 14 "));
  EXPECT_THAT(output("matrix lane --from 3,0,0 --to 3,4" + rules), HasSubstr("14"));
  EXPECT_THAT(output("routes lane --from 3,0,0 --to 3,4" + rules), HasSubstr(",14.0,"));
  output("field lane --from 1,0,0 --output costs.csv" + rules);
  EXPECT_THAT(read("costs.csv"), HasSubstr("\ninf,11,"));
}

TEST_F(Vehicles, YawsThatCannotBeUsedAreRefused) {
  for (const auto& [arguments, words] : {
           std::pair{"route lane --from 3,2,90 --to 9,2", "--from: the yaw 90 is more than"},
           {"route lane --from 3,2 --to 9,2,0 --goal-heading 0", "--to has a yaw, and --goal-h"},
           {"route lane --from 3,2,0 --from 4,2,3.14 --to 9,2", "--from differ in their yaws"},
           {"route lane --from 3,2,0 --from 4,2 --to 9,2", "--from differ in their yaws"},
           {"route lane --from 3,2 --to 9,2,0.5 --smooth", "--to has a yaw, but the straight legs"},
           {"route lane --from 3,2,0 --to 9,2 --moves any", "--from has a yaw, but the straight"},
           {"route lane --from 3,2 --via 5,2,0 --to 9,2", "takes no yaw"},
           {"network lane --from 3,2,0 --from 9,2,0", "takes no yaw"},
           {"route lane --from 3,2,0,5 --to 9,2", "X,Y,YAW"},
           {"route lane --turn-radius 1 --footprint '[[1,1,0],[1,2,0]]'", "corner 1 has 3"},
       }) {
    EXPECT_THAT(refusal(arguments), HasSubstr(words));
  }
}

TEST_F(Vehicles, EachRowOfABatchHasItsOwnHeadings) {
  write("queries.csv",
        "from_x,from_y,from_yaw,to_x,to_y,goal_heading\n3,0,1.57,3,4,\n3.2,0,0,3,4,\n3,0,,3,4,S\n");
  EXPECT_THAT(output("batch lane queries.csv --moves 4 --turn-cost 10"),
              EndsWith("\n3,0,3,4,found,4,4\n3,0,3,4,found,14,4\n3,0,3,4,found,4,4\n"));
  EXPECT_THAT(refusal("batch lane queries.csv --start-heading 0"),
              HasSubstr("line 2: the start has two headings"));
  write("queries.csv", "from_x;from_y;start_heading;to_x;to_y\n3;0;0,0;3;4\n3;0;NA;3;4\n");
  EXPECT_THAT(output("batch lane queries.csv --moves 4 --turn-cost 10"),
              EndsWith("found,14,4\n3,0,3,4,found,4,4\n"));
  write("queries.csv", "from_x,from_y,to_x,to_y,to_yaw\n3,0,3,4,0\n3,0,3,4,0.5\n");
  EXPECT_THAT(output("batch lane queries.csv --moves 4"),
              EndsWith("found,6,6\n3,0,3,4,found,6,6\n"));
  EXPECT_THAT(refusal("batch lane queries.csv --smooth --json"),
              HasSubstr("line 2: the goal has a yaw"));
}

TEST_F(Vehicles, AColumnOfYawsIsNeverPassedOverInSilence) {
  write("dock.csv", "x,y,Yaw\n9,2,3.14\n");
  write("queries.csv", "start_x,start_y,start_theta,goal_x,goal_y\n3,2,3.14,9,2\n");
  for (const auto& [query, words] :
       {std::pair{"route lane --from 3,2 --to dock.csv", "dock.csv: the column 'yaw' is not read"},
        {"batch lane queries.csv", "queries.csv: the column 'starttheta' is not read"}}) {
    EXPECT_THAT(refusal(query + car_), HasSubstr(words));
    const auto stepped = run(std::string("wayfield ") + query);
    EXPECT_THAT(stepped.out, HasSubstr("6"));
    EXPECT_THAT(stepped.err, HasSubstr(words));
  }
  write("queries.csv", "source_x,source_y,source_yaw,target_x,target_y\n3,0,0,3,4\n");
  EXPECT_THAT(output("batch lane queries.csv --moves 4 --turn-cost 10"), HasSubstr("found,14,"));
}

TEST_F(Vehicles, PosesThatAreAlsoTheGoalsOfAMatrixKeepTheirYaw) {
  const std::string poses = "matrix lane --moves 4 --turn-cost 10 --from 3,0,0 --from 3,4,0";
  EXPECT_EQ(output(poses), output(poses + " --to 3,0,0 --to 3,4,0"));
  EXPECT_NE(output(poses), output(poses + " --to 3,0 --to 3,4"));
}

TEST_F(Vehicles, SnappingFindsRoomForTheHeading) {
  const std::string query = " --to 9,2,0" + car_;
  // It would fit here if it faced north.
  EXPECT_THAT(output("route lane --from 2,2,0" + query, 1), HasSubstr("at 3,2 (--snap 1 moves"));
  EXPECT_THAT(output("route lane --from 2,2,0 --snap 1" + query), HasSubstr("start at 3,2,0"));
  EXPECT_THAT(output("route lane --from 2,2 --start-heading 0 --snap 1" + query),
              HasSubstr("start at 3,2,0"));
  write("queries.csv", "from_x,from_y,from_yaw,to_x,to_y\n2,2,0,9,2\n");
  EXPECT_THAT(output("batch lane queries.csv --snap 1" + car_), HasSubstr("found,6,"));
}

TEST_F(Vehicles, AMeasuredPoseIsRoundedToOneThatCanBeUsed) {
  EXPECT_THAT(output("route lane --from 3,2,0.1 --to 9,2,1.4 --moves 4"),
              HasSubstr("start yaw 0 (heading 0)\ngoal yaw 1.5708 (heading 270)\n"));
  // It clears the wall from 2.3 onward.
  const std::string van = " --turn-radius 4 --footprint '[[1,1], [1,-1], [-1.8,-1], [-1.8,1]]'";
  EXPECT_THAT(output("route lane --from 2.4,2,0 --to 9,2" + van), HasSubstr("start at 3,2,0"));
  EXPECT_THAT(output("route lane --from 2.2,2,0 --to 9,2" + van, 1), HasSubstr("--snap 0.8"));
  write("queries.csv", "from_x,from_y,from_yaw,to_x,to_y\n2.4,2,0,9,2\n");
  EXPECT_THAT(output("batch lane queries.csv" + van), HasSubstr("found,6,"));
}

TEST_F(Vehicles, NumbersInTheWrongUnitGetAWord) {
  for (const auto& [flags, words] : {
           std::pair{"--turn-radius 1 --start-heading 1.57",
                     "looks like radians. If it is, write 90"},
           {"--max-turn 1.047", "--max-turn is in degrees"},
           {"--turn-radius 80", "--turn-radius is 80, but the whole map"},
           {"--turn-radius 1 --reverse-cost 0.5", "at least 1"},
           {"--algorithm dfs", "solve pacman"},
       }) {
    EXPECT_THAT(run(std::string("wayfield route lane --from 3,2 --to 9,2 ") + flags).err,
                HasSubstr(words));
  }
}

TEST_F(Vehicles, ManyRoutesToOneGoalAllHavePoses) {
  const std::string table = output("routes lane --from . --to 9,2 --turn-radius 0 --json");
  EXPECT_THAT(table, AllOf(HasSubstr(R"("poses": [[18, 4, )"), ::testing::Not(HasSubstr("null"))));
}

TEST_F(Vehicles, AFlagThatDoesNothingGetsAWarning) {
  EXPECT_THAT(run("wayfield route lane --from 5,2 --to 9,2 --charge mean --moves 4" + car_).err,
              AllOf(HasSubstr("nothing comes of --charge"), HasSubstr("nothing comes of --moves")));
}

#ifdef WAYFIELD_HAS_YAML
TEST_F(Vehicles, PosesAreInTheFrameOfATurnedRosMap) {
  write("map.pgm", "P5 8 4 255\n" + std::string(32, '\xff'));
  write("map.yaml",
        "image: map.pgm\nresolution: 0.5\norigin: [10, 20, 1.5707963267948966]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n");
  const std::string answer =
      output("route map.yaml --turn-radius 1 --coords map --from 9.2,20.7,1.5 --to 9.2,23.3,1.57");
  EXPECT_EQ(answer,
            "cost 2.5 m in 1 drive, from 9.25,20.75 to 9.25,23.25\nlength 2.5 m\n"
            "start at 9.25,20.75,1.5708 (heading 0)\n"
            "forward 2.5 m to 9.25,23.25,1.5708 (heading 0)\n");
  // Without --coords map only the position is in cells.
  EXPECT_THAT(output("route map.yaml --turn-radius 1 --from 1,2,1.57 --to 6,2,1.57"),
              HasSubstr("forward 2.5 m to 6,2,1.5708 (heading 0)"));
}
#endif

}  // namespace
}  // namespace wayfield::testing
