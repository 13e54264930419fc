// Tables of busy cells and of agents, and what is made of timed routes and of plans.

#include "wayfield/fleet_files.hpp"

#include "io/maps.hpp"
#include "support/scratch.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/many_routes.hpp"
#include "wayfield/profile.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

Map small_hall() { return parse("S...\n.#..\n...E\n"); }
Map small_loft() { return parse("voxel 3 2 2\n1 1 0\n"); }

TEST(BusyTable, IsReadHoweverItIsSaved) {
  const std::vector<Busy> rows = {{{1, 0}, 3, 5}, {{2, 2}, 7}, {{0, 1}, 0, kForever}};
  for (const char* table :
       {"x,y,time,until\n1,0,3,5\n2,2,7,\n0,1,0,forever\n",
        "Doors\nUntil;Tick;note;Y;X\r\n5,0;3;a;0;1\r\nNA;7;b;2;2\r\nForever;0;;1;0",
        "1,0,3,5\n2,2,7\n0,1,0,inf\n"}) {
    EXPECT_EQ(parse_busy(table, "busy", small_hall()).rows, rows) << table;
  }
  EXPECT_THAT(parse_busy("x,y,time\n1,0,3\n", "busy", small_hall()).rows,
              ElementsAre(Busy{{1, 0}, 3}));
  EXPECT_THAT(parse_busy("x,y,time,until\n", "busy", small_hall()).rows, IsEmpty());
  EXPECT_THAT(parse_busy("x,y,z,time\n2,1,1,4\n", "busy", small_loft()).rows,
              ElementsAre(Busy{{2, 3}, 4}));

  Map framed = small_hall();
  framed.frame = Frame{.origin = {10, 20}, .column = {0.5, 0}, .row = {0, -0.5}};
  const Locator locator(framed, Coords::map);
  EXPECT_THAT(parse_busy("x,y,time\n11.2,19.4,1\n", "busy", framed, {&locator}).rows,
              ElementsAre(Busy{{2, 1}, 1}));
}

TEST(BusyTable, NamesTheLineAndTheWayOut) {
  for (const auto& [table, message] : {
           std::pair{"x,y,time\n0,0,1\n0,0,-1\n", "busy, line 3: time is -1, which is no tick"},
           {"x,y,time\n0,0,1.5\n", "line 2: time is 1.5, which is no tick. A tick is the time of"},
           {"x,y,time,until\n0,0,1,1e30\n", "or forever for a span with no end"},
           {"x,y,time,until\n0,0,9,2\n", "line 2: until is 2, which is before its time of 9"},
           {"x,y,time,until\n0,0,,2\n", "line 2: time is empty"},
           {"x;y;time\n0;0;1.000\n", "line 2: '1.000' is ambiguous"},
           {"x,y,time,until\n0,0,1,never\n", "For no end, write forever"},
           {"x,y,time\n4,0,1\n", "line 2: 4,0 is off the map"},
           {"x,y,time,duration\n0,0,1,4\n", "'duration' may say how long"},
           {"x,y,time,until,until\n0,0,1,4,5\n", "in one column headed until"},
           {"x,y,time,period\n0,0,1,4\n", "repeat by one `period`"},
           {"x,y,z,time\n0,0,1,4\n", "the map is flat"},
           {"x,y\n0,0\n", "expected the headings x, y, time and until"},
       }) {
    EXPECT_THAT(error_of([text = table] { return parse_busy(text, "busy", small_hall()); }),
                HasSubstr(message));
  }
  EXPECT_THAT(
      error_of([] { return parse_busy("x,y,time,until\n0,0,1,2\n", "busy", small_loft()); }),
      HasSubstr("lacks a column with the heading z"));
}

TEST(BusyTable, WarnsOfRowsThatDoNotFitThePeriod) {
  const char* const table =
      "x,y,time,until\n0,0,10,13\n0,0,12,12\n0,0,9,2\n0,0,3,forever\n0,0,0,forever\n";
  EXPECT_THAT(
      parse_busy(table, "busy", small_hall(), {.period = 12}).warnings,
      ElementsAre(HasSubstr("first period too; see line 3"), HasSubstr("next period; see line 4"),
                  HasSubstr("every tick; see line 5")));
}

TEST(AgentTable, TakesScenariosNamesAndSetsOfGoals) {
  const char* const scenario =
      "version 1\n0 a.map 4 3 0 0 3 2 99\n0 a.map 4 3 1 0 0 2 0\n0 a.map 4 3 9 9 9 9 1\n";
  const AgentTable first = parse_agents(scenario, "a.scen", small_hall(), {.agents = 2});
  EXPECT_THAT(first.query.starts, ElementsAre(Cell{0, 0}, Cell{1, 0}));
  EXPECT_THAT(first.query.goals, ElementsAre(Cell{3, 2}, Cell{0, 2}));
  EXPECT_THAT(first.query.goal_agents, IsEmpty());
  EXPECT_THAT(first.names, IsEmpty());

  const char* const table =
      "agent,from_x,from_y,to_x,to_y\nb,0,0,3,2\na,1,0,0,2\nc,2,0,2,2\nb,0,0,3,1\n";
  const AgentTable sets = parse_agents(table, "agents", small_hall(), {.agents = 2});
  EXPECT_THAT(sets.names, ElementsAre("b", "a"));
  EXPECT_THAT(sets.lines, ElementsAre(2, 3));
  EXPECT_THAT(sets.query.goals, ElementsAre(Cell{3, 2}, Cell{0, 2}, Cell{3, 1}));
  EXPECT_THAT(sets.query.goal_agents, ElementsAre(0, 1, 0));
}

TEST(AgentTable, RefusesWhatAFleetCannotHonour) {
  for (const auto& [table, message] : {
           std::pair{"0,0,3,2\n", "lists 1 agent, but `agents` is 2"},
           {"0,0,3,2\n1,0,1,1\n", "line 2: the goal 1,1 is in a wall"},
           {"0,0,3,2\n1,0,3,3\n", "line 2: 3,3 is off the map"},
           {"version 1\n0 a.map 9 9 0 0 3 2 5\n0 a.map 9 9 1 0 8 8 5\n", "a map of 9 x 9 cells"},
           {"from_x,from_y,to_x,to_y,to_yaw\n0,0,3,2,1\n",
            "'toyaw', but the agents of a fleet face"},
           {"from_x,from_y,to_x,to_y,start_time\n0,0,3,2,1\n", "set out at one `start_time`"},
           {"from_x,from_y,to_x,to_y,Priority\n0,0,3,2,1\n", "counts the same"},
           {"agent,from_x,from_y,to_x,to_y\na,0,0,3,2\nb,1,0,0,2\na,3,2,0,0\n",
            "line 4: the agent 'a' has another start on line 2"},
       }) {
    EXPECT_THAT(error_of([text = table] {
                  return parse_agents(text, "agents", small_hall(), {.agents = 2});
                }),
                HasSubstr(message));
  }
}

TEST(FleetMoves, KeepToTheFloorsOfABuilding) {
  Map loft = small_loft();
  EXPECT_EQ(fleet_moves(loft), 6);
  loft.rules.moves = 8;
  EXPECT_EQ(fleet_moves(loft), 4);
  EXPECT_EQ(fleet_moves(parse("S.\n.E\n", {.hex = Hex::odd_r})), 6);
}

TEST(FleetRules, DropWhatTheMapBroughtButNotWhatWasNamed) {
  Map map = parse("0\n2\n", kAsHeights);
  map.rules.walk = Walk::tobler;
  EXPECT_FALSE(Pathfinder(map.grid, fleet_rules(map)).fleet_refusal({}));
  EXPECT_EQ(fleet_rules(map).moves, 4);
  EXPECT_EQ(fleet_rules(map, std::vector<std::string>{"walk", "moves"}), map.rules);
}

TEST(PlanFiles, HoldEachAgentAtEachTick) {
  const Map map = small_hall();
  const std::vector<std::string> names = {"a,b", "c"};
  const FleetPlan plan{.status = Status::found,
                       .paths = {{{0, 0}, {0, 0}, {1, 0}}, {{1, 0}, {2, 0}}},
                       .cost = 3,
                       .lower_bound = 2,
                       .makespan = 2};
  EXPECT_EQ(encode_plan(plan, map, FileFormat::txt),
            "0:(0,0),(1,0),\n1:(0,0),(2,0),\n2:(1,0),(2,0),\n");
  EXPECT_EQ(encode_plan(plan, map, FileFormat::csv, {names, 5}),
            "agent,tick,x,y,name\n0,5,0,0,\"a,b\"\n0,6,0,0,\"a,b\"\n0,7,1,0,\"a,b\"\n1,5,1,0,c\n1,"
            "6,2,0,c\n");
  EXPECT_THAT(
      encode_plan(plan, map, FileFormat::json, {names}),
      StartsWith(
          R"({"status": "found", "cost": 3, "lower_bound": 2, "exact": false, "makespan": 2, )"
          R"("paths": [[[0, 0], [0, 0], [1, 0]], [[1, 0], [2, 0]]], "names": ["a,b", "c"], )"));
  EXPECT_THAT(encode_plan(plan, map, FileFormat::json, {.repeatable = false}),
              testing::HasSubstr(R"(]]], "seconds": )"));
  EXPECT_EQ(encode_layers({layer_of(plan, map)}, map, FileFormat::csv),
            "name,agent,arrival,waits,length_m\nagent 0,0,2,1,1.0\nagent 1,1,1,0,1.0\n");
  EXPECT_THAT(error_of([&] { return encode_plan(plan, small_loft(), FileFormat::txt); }),
              HasSubstr("have no z"));
  EXPECT_THAT(error_of([&] { return encode_plan({}, map, FileFormat::csv); }),
              HasSubstr("no plan to write"));
}

TEST(PlanFiles, BreakALineAtALink) {
  Map map = small_hall();
  std::ignore = map.grid.add_link({{3, 2}, {0, 0}, 7});
  const FleetPlan plan{.status = Status::found, .paths = {{{1, 0}, {0, 0}, {3, 2}, {3, 1}}}};
  EXPECT_EQ(layer_of(plan, map).features.at(0).lines.size(), 2);
  EXPECT_THAT(fleet_warnings(map), ElementsAre(HasSubstr("the map's links do not count")));
}

TEST(PassOrderFiles, ListCellsCrossingsAndRings) {
  const PassOrder order{.cells = {{{1, 0}, {{1, 0, 0}, {0, 2, kForever}}}},
                        .crossings = {{0, 4, 1, 2}},
                        .rings = {{7, {2, 3}}}};
  EXPECT_EQ(encode_pass_order(order, small_hall(), FileFormat::csv, {.start_time = 10}),
            "group,kind,agent,time,until,x,y\n0,cell,1,10,10,1,0\n0,cell,0,12,forever,1,0\n"
            "1,crossing,1,12,13,,\n1,crossing,0,14,15,,\n2,ring,2,17,18,,\n2,ring,3,17,18,,\n");
  EXPECT_EQ(encode_pass_order(order, small_hall(), FileFormat::json),
            R"({"cells": [{"cell": [1, 0], "passes": [{"agent": 1, "time": 0, "until": 0}, )"
            R"({"agent": 0, "time": 2, "until": null}]}],)"
            "\n"
            R"( "crossings": [{"agent": 0, "time": 4, "after_agent": 1, "after_time": 2}],)"
            "\n"
            R"( "rings": [{"time": 7, "agents": [2, 3]}]})"
            "\n");
}

TEST(TimedRoute, WaitsAddCostAndTicksButNoLength) {
  Map map = parse("0\n2\n1\n", kAsHeights);
  map.frame = Frame{.unit = "m"};
  map.rules.leaps = {{2, 0}};
  Route route{.status = Status::found,
              .cost = 3.5,
              .path = {{0, 0}, {0, 0}, {0, 1}, {0, 1}, {0, 1}, {0, 2}}};
  route.start_time = 10;
  EXPECT_THAT(waits_of(route), ElementsAre(Wait{{0, 0}, 10, 11}, Wait{{0, 1}, 12, 14}));
  const Measures measures = measure(route, map);
  EXPECT_THAT((std::array{measures.length, measures.ascent, measures.descent}),
              ElementsAre(2, 2, 1));
  EXPECT_EQ(tracks_of(route, map).at(0).size(), 3);
  EXPECT_EQ(cells_crossed(route, map).size(), 3);
  for (const Pose& pose : poses(route, map)) EXPECT_EQ(pose.yaw, yaw_of(270, map));
  EXPECT_EQ(
      encode_profile(profile_of(route, map, {.wait_cost = 0.5}), FileFormat::csv),
      "distance,height,grade,ascent,descent,cost,x,y\n0,0,,0,0,0,0.5,0.5\n0,0,,0,0,0.5,0.5,0.5\n"
      "1,2,200,2,0,1.5,0.5,1.5\n1,2,,2,0,2,0.5,1.5\n1,2,,2,0,2.5,0.5,1.5\n2,1,-100,2,1,3.5,0.5,2."
      "5\n");
  EXPECT_THAT(encode_route(route, map, FileFormat::csv), StartsWith("x,y,tick\n0,0,10\n0,0,11\n"));
  const std::string json = encode_route(route, map, FileFormat::json);
  EXPECT_THAT(json, HasSubstr(R"("steps": 5, "start_time": 10, "arrival": 15, "waits": 3,)"));
  EXPECT_THAT(json, HasSubstr(R"("cost_unit": "")"));
}

TEST(TimedRoute, SaysWhyThereIsNone) {
  const Map map = parse("S..E#.\n");
  const auto why = [&](const Busy& row, Query query = {}) {
    const Reservations busy({&row, 1});
    query.starts = map.starts;
    if (query.goals.empty()) query.goals = map.goals;
    query.busy = &busy;
    return why_no_route(Pathfinder(map).route(query).status, query, map);
  };
  EXPECT_THAT(why({{0, 0}, 4}, {.start_time = 4}), StartsWith("the start is busy at tick 4"));
  EXPECT_THAT(why({{3, 0}, 2, kForever}), StartsWith("the goal is busy for good"));
  EXPECT_THAT(why({{2, 0}, 1, kForever}), HasSubstr("; 2,0 is busy for good"));
  EXPECT_THAT(why({{2, 0}, 1, 9}, {.max_cost = 5}),
              HasSubstr("there is one without the `busy` cells"));
  EXPECT_THAT(why({{2, 0}, 1, 9}, {.goals = {{5, 0}}}), StartsWith("the goal is unreachable"));
  EXPECT_THAT(why({{2, 0}, 1, 9}, {.goals = {{4, 0}}}), StartsWith("the goal is blocked"));
  EXPECT_THAT(why({{2, 0}, 0, kMaxTick / 2}), HasSubstr("ticks"));
}

using SavedPlan = InScratchFolder;

TEST_F(SavedPlan, GivesEachAgentOneNumberAndOneName) {
  const std::vector<std::string> names = {"Bob", "Ann"};
  const auto paths = [&](const std::string& rows) {
    return load_paths(write("plan.csv", "agent,tick,x,y,name\n" + rows), small_hall(), 2, names);
  };
  EXPECT_THAT(paths("0,0,0,0,Ann\n0,1,1,0,\n1,0,3,2,Bob\n"),
              ElementsAre(ElementsAre(Cell{3, 2}), ElementsAre(Cell{0, 0}, Cell{1, 0})));
  for (const auto& [rows, problem] : {
           std::pair{"0,0,0,0,ANN\n0,1,1,0,Ann\n",
                     "line 3: agent 0 is named 'Ann' here, but 'ANN'"},
           std::pair{"inf,0,0,0,Ann\n", "line 2: the agent is inf"},
           std::pair{"nan,0,0,0,Ann\n", "line 2: the agent is nan"},
           std::pair{"-1,0,0,0,Ann\n", "line 2: the agent is -1"},
           std::pair{"0,0.5,0,0,Ann\n", "line 2: the tick is 0.5"},
       }) {
    const std::string table = rows;
    EXPECT_THAT([&] { return paths(table); }, ::testing::ThrowsMessage<Error>(HasSubstr(problem)));
  }
}

}  // namespace
}  // namespace wayfield::testing
