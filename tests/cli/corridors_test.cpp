#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class CorridorsAndNetworks : public Shell {
 protected:
  CorridorsAndNetworks() { write("map.csv", "1,1,1,inf,1\n1,2,1,inf,1\n"); }

  static std::string on_map(const std::string& command, const std::string& flags) {
    return command + " map.csv --as costs --moves 4 " + flags;
  }
  static std::string corridor(const std::string& flags) {
    return on_map("corridor", "--from 0,0 --to 2,0 " + flags);
  }
};

TEST_F(CorridorsAndNetworks, TakeACostOrAPercentageAsTheSlack) {
  EXPECT_THAT(output(corridor("--json")),
              StartsWith(R"({"status": "found", "cost": 2, "limit": 2, "cells": 3, )"));
  output(corridor("--slack 2 --output by_cost.csv --output by_cost.json --route route.csv"));
  EXPECT_EQ(read("by_cost.csv"), "2,2,2,inf,inf\n4,inf,4,inf,inf\n");
  EXPECT_THAT(read("by_cost.json"), StartsWith("[[2,2,2,null,null],"));
  EXPECT_EQ(read("route.csv"), "x,y\n0,0\n1,0\n2,0\n");
  output(corridor("--slack 150% --output by_share.csv"));
  EXPECT_EQ(read("by_share.csv"), "2,2,2,inf,inf\n4,5,4,inf,inf\n");
  EXPECT_THAT(output(corridor("--slack 0.5")),
              HasSubstr("3 cells, on routes that cost up to 2.5\n"));
}

TEST_F(CorridorsAndNetworks, RefuseWhatIsNoSlack) {
  for (const std::string slack : {"-1", "-5%", "%", "nan", "5min", "1,2", "inf%"}) {
    EXPECT_THAT(refusal(corridor("--slack=" + slack)), HasSubstr("--slack")) << slack;
  }
  EXPECT_THAT(refusal(corridor("--output a.gpx")), HasSubstr(".geojson"));
  EXPECT_THAT(refusal(corridor("--output a.csv --route a.csv")), HasSubstr("two outputs"));
  EXPECT_THAT(refusal(on_map("network", "--from 0,0 --slack 1")), HasSubstr("--corridors"));
}

TEST_F(CorridorsAndNetworks, WriteNoCorridorWithoutARoute) {
  const Outcome outcome = run_in_vain(
      "wayfield " + on_map("corridor", "--from 0,0 --to 4,0 --output a.csv --route b.csv"),
      {"a.csv", "b.csv"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, StartsWith("no route: "));
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("a.csv was not"), HasSubstr("b.csv was not")));
}

TEST_F(CorridorsAndNetworks, NameThePlacesThatAreJoinedBlockedOrCutOff) {
  write("sites.csv", "x,y,name\n0,0,=Ford\n1,1,\"Old \"\"Mill\"\"\"\n3,0,Crag\n4,0,Isle\n");
  const std::string network = "wayfield " + on_map("network", "--from sites.csv ");
  const Outcome outcome = run(network);
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out,
            "1 route between 4 places, in 2 trees; in all, cost 2.5\n"
            "=Ford to Old \"Mill\": cost 3, and 2 back\n");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("'Crag' is blocked"), HasSubstr("'Isle' is cut off")));
  EXPECT_THAT(run(network + "--json --output links.csv --corridors cells.csv").out,
              HasSubstr(R"("from_name": "=Ford", "to_name": "Old \"Mill\"", )"
                        R"("from_feature": 1, "to_feature": 2, "from": 0, "to": 1, )"
                        R"("back_cost": 2, "mean_cost": 2.5, "tree": 0})"));
  EXPECT_THAT(read("links.csv"), HasSubstr(",'=Ford,"));
  EXPECT_EQ(read("cells.csv"), "0,0,inf,inf,inf\n0,0,inf,inf,inf\n");
}

TEST_F(CorridorsAndNetworks, WriteANetworkOfNoRoutes) {
  const Outcome outcome =
      run("wayfield " + on_map("network", "--from 0,0 --from 4,0 --json --corridors cells.csv"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(read("cells.csv"), "inf,inf,inf,inf,inf\ninf,inf,inf,inf,inf\n");
}

}  // namespace
}  // namespace wayfield::testing
