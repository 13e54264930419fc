// Busy cells and fleets, as the command takes and reports them.

#include <algorithm>
#include <array>
#include <sstream>

#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Reads a .txt plan for 4 moves, in which no agent may jump, meet another or swap with one.
void expect_no_collision(std::string plan, std::size_t agents) {
  using Spot = std::array<int, 2>;
  std::ranges::replace_if(plan, [](char c) { return c < '0' || c > '9'; }, ' ');
  std::istringstream numbers(plan);
  std::vector<Spot> before;
  for (int tick = 0; numbers >> tick;) {
    std::vector<Spot> after(agents);
    for (Spot& spot : after) ASSERT_TRUE(numbers >> spot[0] >> spot[1]);
    ASSERT_EQ(std::set(after.begin(), after.end()).size(), agents) << tick;
    for (std::size_t i = 0; i < before.size(); ++i) {
      ASSERT_LE(std::abs(after[i][0] - before[i][0]) + std::abs(after[i][1] - before[i][1]), 1);
      for (std::size_t j = 0; j < i; ++j)
        ASSERT_FALSE(after[i] == before[j] && after[j] == before[i]);
    }
    before = after;
  }
  EXPECT_EQ(before.size(), agents);
}

class Fleets : public Shell {
 protected:
  Fleets() {
    write("bay.txt", "S...E\n##.##\n");
    write("door.csv", "x,y,time,until\n3,0,0,5\n");
    write("pair.csv", "name,from_x,from_y,to_x,to_y\nada,0,0,4,0\nbob,4,0,0,0\n");
  }
};

TEST_F(Fleets, ARouteWaitsForADoor) {
  EXPECT_THAT(output("route bay.txt --busy door.csv --period 10 --start-time 20 --wait-cost 0.5 "
                     "--profile p.csv"),
              StartsWith("cost 5.5 in 7 ticks, from 0,0 to 4,0\nstarts at tick 20 and arrives at "
                         "tick 27, after 3 waits\nwaits at "));
  EXPECT_THAT(read("p.csv"), AllOf(HasSubstr(",4.5,3,0\n"), HasSubstr(",5.5,4,0\n")));
  EXPECT_THAT(output("route bay.txt --busy door.csv --period 10 --to 3,0 --at-goal stay", 1),
              HasSubstr("at tick 6, but cannot stay there for good, as --at-goal asks"));
  write("trips.csv", "from_x,from_y,to_x,to_y,start_time\n0,0,4,0,\n0,0,4,0,3\n3,0,4,0,2\n");
  EXPECT_EQ(output("batch bay.txt trips.csv --busy door.csv --start-time 1"),
            "from_x,from_y,to_x,to_y,status,cost,steps,start_time,arrival,waits\n"
            "0,0,4,0,found,6,6,1,7,2\n0,0,4,0,found,4,4,3,7,0\n3,0,4,0,start_blocked,inf,0,,,\n");
}

TEST_F(Fleets, TimeIsRefusedWhereItHasNoMeaning) {
  EXPECT_THAT(refusal("route bay.txt --wait-cost 2"), HasSubstr("--wait-cost has a meaning only"));
  EXPECT_THAT(refusal("fleet bay.txt pair.csv --period 2"), HasSubstr("add --busy FILE"));
  EXPECT_THAT(refusal("route bay.txt --busy door.csv --period 0"),
              HasSubstr("a whole number from 1"));
  EXPECT_THAT(refusal("field bay.txt --busy door.csv"), HasSubstr("'--busy' is not a flag"));
  EXPECT_THAT(refusal("route bay.txt --busy door.csv --output door.csv"), HasSubstr("is an input"));
}

TEST_F(Fleets, OneAgentGivesWay) {
  EXPECT_EQ(
      output("fleet bay.txt pair.csv --time-limit 60 --output plan.txt --pass-order order.csv"),
      "cost 11 for 2 agents, of which the last arrives at tick 6\nit is proven to be the cheapest\n"
      "the agents take turns at 5 cells, and no ring of them must move at once\n");
  EXPECT_THAT(read("plan.txt"),
              AllOf(StartsWith("0:(0,0),(4,0),\n"), HasSubstr("\n6:(4,0),(0,0),\n")));
  expect_no_collision(read("plan.txt"), 2);
  EXPECT_THAT(read("order.csv"), HasSubstr("0,cell,0,0,"));
  EXPECT_THAT(output("fleet bay.txt pair.csv --agents 1 --busy door.csv --start-time 2"),
              StartsWith("cost 5 for 1 agent, which arrives at tick 7\n"));
  EXPECT_THAT(output("fleet bay.txt pair.csv --any-goal"), HasSubstr("'ada': 0,0\n'bob': 4,0\n"));
}

TEST_F(Fleets, TakeFourMovesUnlessToldAndReportRings) {
  write("square.map", "type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
  write("one.csv", "0,0,1,1\n");
  EXPECT_THAT(output("fleet square.map one.csv"), StartsWith("cost 2 "));
  EXPECT_THAT(output("fleet square.map one.csv --moves 8"), StartsWith("cost 1 "));
  write("ring.csv", "0,0,1,0\n1,0,1,1\n1,1,0,1\n0,1,0,0\n");
  EXPECT_THAT(output("fleet square.map ring.csv --pass-order order.json"),
              HasSubstr("1 ring of agents must move at once: agent 0, "));
  write("costs.csv", "1,5\n1,1\n");
  EXPECT_THAT(run("wayfield fleet costs.csv one.csv --as costs").err,
              HasSubstr("the map's cells do not count"));
  write("dem.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n0 9\n1 2\n");
  if (run("wayfield info dem.asc --as heights").status == 0) {  // It needs GDAL.
    EXPECT_THAT(output("fleet dem.asc one.csv --as heights --max-climb 1"),
                HasSubstr("0,0 0,1 1,1"));
  }
  EXPECT_THAT(refusal("fleet square.map one.csv --turn-cost 1"),
              HasSubstr("--turn-cost is about turns"));
}

TEST_F(Fleets, NameTheLinesAtFault) {
  for (const auto& [row, message] : {
           std::pair{"0,0,3,0", "bad.csv, lines 1 and 3: two agents have the start 0,0"},
           {"3,0,4,0", "bad.csv, lines 1 and 3: two agents have the goal 4,0"},
           {"0,1,3,0", "bad.csv, line 3: the start 0,1 is in a wall"},
           {"3,0,2,1", "bad.csv, line 3: the goal 2,1 is among the --blocked cells"},
       }) {
    write("bad.csv", std::string("0,0,4,0\n1,0,2,0\n") + row);
    EXPECT_THAT(refusal("fleet bay.txt bad.csv --blocked 2,1"), HasSubstr(message));
  }
}

TEST_F(Fleets, MendAPlanFromWhereTheAgentsAre) {
  write("yard.txt", "....\n....\n....\n");
  write("old.csv",
        "agent,tick,x,y,name\n0,5,0,0,'=a\n0,6,1,0,'=a\n0,7,1,1,'=a\n0,8,2,1,'=a\n0,9,2,0,'=a\n"
        "1,5,3,2,gone\n");
  const std::string mend = "fleet yard.txt now.csv --work-limit 0 --previous ";
  write("now.csv", "name,from_x,from_y,to_x,to_y\nnew,0,2,1,2\n=a,1,0,2,0\n");
  EXPECT_THAT(output(mend + "old.csv"), HasSubstr("'=a': 1,0 1,1 2,1 2,0\n"));
  EXPECT_THAT(output(mend + "old.csv --output new.csv"), StartsWith("cost 4 "));
  write("now.csv", "0,2,1,2\n1,1,2,0\n");
  EXPECT_THAT(output(mend + "new.csv"), HasSubstr("agent 1: 1,1 2,1 2,0\n"));
  EXPECT_THAT(run("wayfield " + mend + "old.csv").err, HasSubstr("so all are planned anew"));
  EXPECT_THAT(refusal(mend + "now.csv"), HasSubstr("now.csv: is not a plan with the columns"));
  write("gap.csv", "agent,tick,x,y\n0,0,0,0\n0,2,1,0\n");
  EXPECT_THAT(refusal(mend + "gap.csv"), HasSubstr("line 3: agent 0 goes from tick 0 to tick 2"));
}

TEST_F(Fleets, PointOutSlips) {
  EXPECT_THAT(refusal("fleet pair.csv bay.txt"), HasSubstr("pair.csv: is a list of queries"));
  write("aisle.txt", "..>..\n");
  EXPECT_THAT(refusal("fleet aisle.txt pair.csv"), HasSubstr("'>=east' for a one-way cell"));
  write("other.scen", "version 1\n0\tmaps/my cove.map\t5\t2\t0\t0\t4\t0\t4\n");
  EXPECT_THAT(run("wayfield fleet bay.txt other.scen").err,
              HasSubstr("was made for 'maps/my cove.map', but the map is bay.txt"));
  write("my cove.txt", read("bay.txt"));
  EXPECT_EQ(run("wayfield fleet 'my cove.txt' other.scen").err, "");
  write("excel.csv", "name;from_x;from_y;to_x;to_y\r\nJ\xfcrgen;0;0;4;0\r\n");
  EXPECT_THAT(run("wayfield fleet bay.txt excel.csv --json").err, HasSubstr("is not UTF-8"));
  EXPECT_THAT(refusal("fleet bay.txt excel.csv --output plan.csv"), HasSubstr("Save the file as"));
}

TEST_F(Fleets, SayWhyThereIsNoPlan) {
  const Outcome outcome =
      run_in_vain("wayfield fleet bay.txt pair.csv --blocked 2,1 --time-limit 60 --output plan.csv",
                  {"plan.csv"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out,
              AllOf(StartsWith("no plan: "), HasSubstr("cannot all get past one another")));
  write("same.csv", "0,0,4,0\n1,0,4,0\n");
  EXPECT_THAT(output("fleet bay.txt same.csv --any-goal", 1),
              HasSubstr("2 agents have 1 goal among"));
  EXPECT_THAT(output("fleet bay.txt pair.csv --blocked 2,0", 1),
              HasSubstr("line 2 ('ada'), the first of 2 that are stuck: even with no other agent "
                        "in the way, the goal is unreachable\n"));
  EXPECT_THAT(output("fleet bay.txt pair.csv --blocked 2,0 --json", 1),
              StartsWith(R"({"status": "unreachable", "cost": null, )"));
}

TEST_F(Fleets, CtrlCWritesTheBestPlanSoFar) {
  // So dense a crowd is never proven, and only the signal ends its planning.
  std::string map;
  std::string agents;
  for (int y = 0; y < 8; ++y) map += "........\n";
  for (int i = 0; i < 48; ++i) {
    for (const int cell : {i, (i * 29 + 40) % 64})
      agents += std::to_string(cell % 8) + " " + std::to_string(cell / 8) + " ";
    agents += "\n";
  }
  write("open.txt", map);
  write("crowd.txt", agents);
  const Outcome outcome =
      run("mkfifo progress; set -m; WAYFIELD_PROGRESS=lines env --default-signal wayfield fleet "
          "open.txt "
          "crowd.txt --time-limit 100 --output plan.txt 2>progress &\n"
          "exec 3<progress; grep -q 'planning, cost [0-9]*, lower bound' <&3 && kill -INT $! $!; "
          "wait $!");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr(" for 48 agents"), HasSubstr("was interrupted")));
  expect_no_collision(read("plan.txt"), 48);
}

}  // namespace
}  // namespace wayfield::testing
