// What a user is told who has mistaken the dimensions of a map, or the kind of its agent.

#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class Dimensions : public Shell {
 protected:
  Dimensions() {
    write("tower.3dmap", "voxel 3 1 3\n1 0 0\n1 0 1\n");
    write("plan", "S..\n..E\n");
  }

  static std::string warning(const std::string& arguments) {
    const Outcome outcome = run("wayfield " + arguments);
    EXPECT_LT(outcome.status, 2) << arguments;
    return outcome.err;
  }
  static std::string links(const std::string& row) {
    return " --links " + write("links.csv", "from_x,from_y,from_z,to_x,to_y,to_z,cost\n" + row);
  }
  static std::string array(const std::string& name, const std::string& shape,
                           const std::string& bytes) {
    const std::string header =
        "{'descr': '|u1', 'fortran_order': False, 'shape': (" + shape + "), }\n";
    return write(name,
                 std::string("\x93NUMPY\1\0", 8) + char(header.size()) + '\0' + header + bytes);
  }
};

TEST_F(Dimensions, AZIsNotTakenForAYaw) {
  EXPECT_THAT(refusal("route plan --to 2,1,1"),
              AllOf(HasSubstr("--floor"), HasSubstr("write 1.0")));
  EXPECT_THAT(refusal("route plan --to 2,1,12"), HasSubstr("--floor"));
  EXPECT_THAT(warning("route plan --to 2,1,0"), HasSubstr("seems to have a z"));
  EXPECT_THAT(output("route plan --to 2,1,0.0"), HasSubstr("goal yaw 0"));
  EXPECT_THAT(output("route plan --to 0,1,0.0", 1), HasSubstr("keeps to the yaw of --to"));
  EXPECT_THAT(refusal("route plan --headroom 2 --max-climb 1"), HasSubstr("--floor"));
  EXPECT_THAT(refusal("route plan plan"), HasSubstr("put --floor before it"));
}

TEST_F(Dimensions, AnArrayWithAnAxisOfOneSaysHowToBeAVolume) {
  for (const char* shape : {"1, 2, 2", "2, 2, 1"}) {
    const std::string route = "route " + array("a.npy", shape, "\1\1\1\1") + " --as costs ";
    output(route + "--from 0,0 --to 0,1");
    output(route + "--from 0,0,0 --to 0,1,0 --cell-size 1,1,1");
    for (const std::string& flags : std::vector<std::string>{
             "--from 0,0,0 --to 0,1,0", "--moves 6", "--headroom 1", links("0,0,0,0,0,1,1\n")}) {
      EXPECT_THAT(refusal(route + flags), HasSubstr("give --cell-size three numbers"));
    }
  }
}

TEST_F(Dimensions, AFlatMapSaysThatItDropsFloors) {
  const std::string matrix = "matrix plan --from ";
  EXPECT_THAT(warning(matrix + write("t.csv", "x,y,Floor\n0,0,G\n0,0,1\n")),
              HasSubstr("column of floors is not read"));
  output(matrix + write("t.csv", "x,y,z,level\n0,0,12,1\n0,0,15,1\n"));
}

TEST_F(Dimensions, PlacesMayBeAnArray) {
  const std::string places = array("p.npy", "2, 3", {0, 0, 0, 0, 0, 2});
  EXPECT_EQ(output("matrix tower.3dmap --from " + places), "0,2\n2,0\n");
  EXPECT_THAT(refusal("matrix plan --from " + places), HasSubstr("a row of x and y"));
  EXPECT_THAT(refusal("field tower.3dmap --from " + array("m.npy", "1, 1, 3", "\1\1\1")),
              HasSubstr("np.argwhere"));
}

TEST_F(Dimensions, TheWrongKindOfAgentGetsAWarning) {
  const std::string route = "route tower.3dmap --from 0,0,0 --to 2,0,0";
  EXPECT_THAT(warning(route + links("0,0,0,0,0,2,1\n")), HasSubstr("add --moves 8"));
  output(route + " --moves 26 --links links.csv");
  EXPECT_THAT(warning(route + " --max-climb 1"), HasSubstr("add --headroom"));
  output(route + " --max-climb 0", 1);
  EXPECT_THAT(warning(route + " --leap 1,0,2"), HasSubstr("its length, and no z"));
  for (const char* command : {"field", "matrix --to 0,0,1"}) {
    EXPECT_THAT(warning(command + std::string(" plan --floor plan --from 0,0,0")),
                HasSubstr("add stairs with --links"));
  }
}

TEST_F(Dimensions, AWalkerIsToldWhereItCanStand) {
  const std::string route = "route tower.3dmap --headroom 1 --max-climb 1 --from 0,0,0 --to ";
  EXPECT_THAT(warning(route + "1,0,2" + links("0,0,0,0,0,2,1\n")),
              HasSubstr("unused, as 0,0,2 is in the air (a walker can stand at 0,0,0)"));
  output(route + "1,0,2" + links("0,0,0,1,0,2,1\n"));
  EXPECT_THAT(refusal(route + "1,0,3"), HasSubstr("an empty floor on top"));
}

TEST_F(Dimensions, AScenarioForAnotherVolumeIsNoticed) {
  const auto batch = [](const std::string& goal) {
    return "batch tower.3dmap " +
           write("q.3dscen", "version 1\nOther.3dmap\n0 0 0 " + goal + " 1 1\n");
  };
  EXPECT_THAT(refusal(batch("9 9 9")), HasSubstr("was made for 'Other.3dmap'"));
  EXPECT_THAT(warning(batch("1 0 0")), HasSubstr("blocked on this map"));
  output(batch("0 0 1"));
}

TEST_F(Dimensions, ASkeletonNeedsItsCornersCut) {
  write("thin.3dmap", "rev_voxel 2 2 2\n0 0 0\n1 1 1\n");
  const std::string route = "route thin.3dmap --from 0,0,0 --to 1,1,1 ";
  EXPECT_THAT(output(route, 1), HasSubstr("1 cell; --cut-corners always opens"));
  EXPECT_THAT(output(route + "--moves 18 --cut-corners always", 1), HasSubstr("; --moves 26 with"));
  output(route + "--cut-corners always");
}

TEST_F(Dimensions, FilesSayWhatTheyLack) {
  EXPECT_THAT(warning("info plan --floor " + write("loft", "..\n..\n")),
              HasSubstr("padded with walls to 3 x 2"));
  EXPECT_THAT(refusal("info tower.3dmap --links " +
                      write("l.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n0,0,0,0,0,1\n")),
              HasSubstr("lacks a column with the heading cost"));
  const std::string costs = array("c.npy", "1, 2", "\1\2");
  const std::string info = "info " + costs + " --legend '0=wall,*=1' --costs " + costs;
  EXPECT_THAT(refusal(info), HasSubstr("ends in a colon: 'c.npy:'"));
  output(info + ":");
}

}  // namespace
}  // namespace wayfield::testing
