#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Volumes : public Shell {
 protected:
  Volumes() {
    write("box.3dmap", "voxel 3 2 2\n1 0 0\n1 1 0\n");
    write("ground", "S..\n...\n");
    write("upper", "...\nE..\n");
    write("stairs.csv", "from_x,from_y,from_z,to_x,to_y,to_z,cost\n2,1,0,2,1,1,5\n");
  }
};

constexpr const char* kOverTheWall = "route box.3dmap --moves 6 --from 0,1,0 --to 2,1,0 ";

TEST_F(Volumes, ARouteIsWrittenAsTriples) {
  const std::string route = kOverTheWall;
  EXPECT_EQ(output(route + "--cell-size 1,1,2"),
            "cost 6 in 4 steps, from 0,1,0 to 2,1,0\nlength 6, ascent 2, descent 2\n"
            "path 0,1,0 0,1,1 1,1,1 2,1,1 2,1,0\n");
  EXPECT_THAT(output(route + "--json --output r.csv --output r.npy --profile p.csv"),
              AllOf(HasSubstr(R"([2, 1, 1], [2, 1, 0]], "length": 4, "ascent": 1, "descent": 1)"),
                    Not(HasSubstr("floor_changes"))));
  EXPECT_THAT(read("r.csv"), StartsWith("x,y,z\n0,1,0\n0,1,1\n"));
  EXPECT_THAT(read("r.npy"), HasSubstr("'shape': (5, 3)"));
  EXPECT_THAT(read("p.csv"), HasSubstr("cost,x,y,z\n0,0,,0,0,0,0,1,0\n1,1,,1,0,1,0,1,1\n"));
}

TEST_F(Volumes, PlacesNeedAZ) {
  const std::string route = "route box.3dmap --to 0,0,0 --from ";
  EXPECT_THAT(refusal(route + "0,1"), HasSubstr("Write X,Y,Z, with z from 0 to 1"));
  EXPECT_THAT(refusal(route + "0,2,0"), HasSubstr("run from 0,0,0 to 2,1,1"));
  EXPECT_THAT(refusal(route + "0,1,1 --via 0,0,1,0"), HasSubstr("is not X,Y,Z"));
  EXPECT_THAT(refusal(route + write("flat.csv", "x,y\n0,1\n")), HasSubstr("x, y and z"));
  EXPECT_THAT(refusal(route + write("both.csv", "x,y,z,floor\n0,1,1,0\n")), HasSubstr("'floor'"));
  for (const char* table : {"0,1,1\n", "Level;Y;X\n1;1;0\n"}) {
    EXPECT_THAT(output(route + write("t.csv", table)), HasSubstr("from 0,1,1 to 0,0,0"));
  }
}

TEST_F(Volumes, ABatchHasColumnsOfZ) {
  write("q.3dscen", "version 1\nbox.3dmap\n0 1 0 2 1 0 4 2\n0 2 0 0 0 0 1 1\n");
  const Outcome outcome = run("wayfield batch box.3dmap q.3dscen --check");
  EXPECT_EQ(outcome.out,
            "from_x,from_y,from_z,to_x,to_y,to_z,status,cost,steps\n"
            "0,1,0,2,1,0,found,4,4\n0,2,0,0,0,0,out_of_bounds,inf,0\n");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("line 4"), HasSubstr("1 of 2 costs match")));
}

TEST_F(Volumes, AFieldHasTheAxesZYX) {
  const std::string field = "field box.3dmap --moves 6 --from 0,0,0 ";
  EXPECT_THAT(output(field + "--output f.json --output f.csv --directions d.npy --places p.csv"),
              StartsWith("reached 10 of 12 cells"));
  EXPECT_EQ(read("f.json"), "[[[0,null,4],\n  [1,null,5]],\n [[1,2,3],\n  [2,3,4]]]\n");
  EXPECT_THAT(read("f.csv"),
              AllOf(StartsWith("x,y,z,value\n0,0,0,0\n1,0,0,inf\n"), EndsWith("2,1,1,4\n")));
  EXPECT_THAT(read("d.npy"), HasSubstr("'shape': (2, 2, 3)"));
  EXPECT_THAT(read("p.csv"), HasSubstr("x,y,z,cells,moved,feature\nfrom,0,\"(0, 0, 0)\",0,0,0,1,"));
  EXPECT_THAT(refusal(field + "--catchments c.csv"), HasSubstr("the map is a volume"));
}

TEST_F(Volumes, ARouteSaysWhereItChangesFloor) {
  const std::string route = "route ground --floor upper ";
  EXPECT_THAT(output(route + "--links stairs.csv"),
              HasSubstr("\nup to floor 1 by link 0, from 2,1,0 to 2,1,1\npath 0,0,0 "));
  EXPECT_THAT(output(route + "--links stairs.csv --moves any --json"),
              AllOf(HasSubstr(R"("waypoints": [[0, 0, 0], [2, 1, 0], [2, 1, 1], [0, 1, 1]])"),
                    HasSubstr(R"("link": 0, "from": [2, 1, 0], "to": [2, 1, 1]}])"),
                    HasSubstr(R"("ascent": 1, "descent": 0)")));
  output("field ground --floor upper --links stairs.csv --moves any --from S --corners c.csv");
  EXPECT_THAT(read("c.csv"), EndsWith("\n1,1,1,2,1,1\n2,1,1,2,1,0\n"));
  EXPECT_THAT(output(route, 1), EndsWith("add stairs with --links\n"));
  EXPECT_THAT(
      output("info ground --floor upper --json"),
      AllOf(HasSubstr(R"("depth":2,"cell_size":[1,1,1])"), HasSubstr(R"("goals":[[0,1,1]])")));
}

TEST_F(Volumes, FloorsThatDifferInTheirMovesAreWarnedOfUntilOneChooses) {
  write("plan", "P1 3 2 000 000");
  EXPECT_THAT(run("wayfield info ground --floor plan").err, HasSubstr("Give --moves to choose"));
  EXPECT_EQ(run("wayfield info ground --floor plan --moves 4").err, "");
}

TEST_F(Volumes, AWalkerHasEightMoves) {
  EXPECT_THAT(
      output("info box.3dmap --headroom 1 --max-climb 1"),
      AllOf(HasSubstr("blocked    2\n"), HasSubstr("--moves 8 --max-climb 1 --headroom 1")));
  EXPECT_THAT(output("route box.3dmap --headroom 1 --max-climb 1 --from 0,1,0 --to 2,1,0"),
              EndsWith("length 2, ascent 1, descent 1\npath 0,1,0 1,1,1 2,1,0\n"));
}

}  // namespace
}  // namespace wayfield::testing
