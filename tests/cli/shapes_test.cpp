#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Shapes : public Shell {
 protected:
  Shapes() {
    write("rooms", "S.#..\n..#.E\n");
    write("links.csv", "from_x,from_y,to_x,to_y,cost,one_way\n1,0,3,1,0.5,true\n");
    write("fences.csv", "from_x,from_y,to_x,to_y\n0,0,1,0\n");
  }
};

TEST_F(Shapes, LeapsRepeatAndMayBeNegative) {
  EXPECT_THAT(output("route rooms --moves 0 --leap 2,1 --leap -1,0,0.5 --leap=4,0 --to 3,0"),
              StartsWith("cost 4.5 in 2 steps, from 0,0 to 3,0\npath 0,0 4,0 3,0\n"));
  for (const std::string leap : {"2", "1.5,0", "1,0,-1", "1,0,1,1", "a,b", "1,0,"}) {
    EXPECT_THAT(refusal("route rooms --leap " + leap), HasSubstr("--leap takes DX,DY or DX,DY,L"));
  }
  EXPECT_THAT(refusal("route rooms --moves 6"), AllOf(HasSubstr("--moves"), HasSubstr("hex")));
}

TEST_F(Shapes, ARouteSaysWhichLinksItTook) {
  EXPECT_EQ(
      output("route rooms --links links.csv"),
      "cost 2.5 in 3 steps, from 0,0 to 4,1\nby 1 link, from 1,0 to 3,1\npath 0,0 1,0 3,1 4,1\n");
  EXPECT_THAT(output("route rooms --links links.csv --json"),
              AllOf(HasSubstr(R"([4, 1]], "links": [{"step": 1, "link": 0}], )"),
                    HasSubstr(R"("exact": true})")));
  EXPECT_THAT(output("route rooms --wrap x --json"), Not(HasSubstr("links")));
  EXPECT_THAT(output("route rooms --links links.csv --from E --to S", 1),
              HasSubstr("as the link from 1,0 to 3,1 is one-way; --closest"));
}

TEST_F(Shapes, AFieldHasCodesForLeapsAndLinks) {
  EXPECT_THAT(output("field rooms --links links.csv --to E --directions d.csv --json"),
              HasSubstr(R"("links": [{"cell": [1, 0], "next": [3, 1], "link": 0}]})"));
  EXPECT_THAT(read("d.csv"), StartsWith("1,254,255,"));
  output("field rooms --moves 0 --leap 0,1 --leap 4,0 --to 4,0 --directions d.csv");
  EXPECT_THAT(read("d.csv"), StartsWith("19,255,255,255,0\n"));
  output("field rooms --moves 0 --leap 0,1 --leap 4,0 --from S --directions d.csv");
  EXPECT_THAT(read("d.csv"), StartsWith("0,255,255,255,20\n18,"));
}

TEST_F(Shapes, InfoListsThem) {
  const std::string info = "info rooms --hex odd-r --wrap x --fences fences.csv --links links.csv";
  EXPECT_THAT(output(info), HasSubstr("hex        odd-r\nwrap       x\nfences     1\nlinks      1\n"
                                      "rules      --moves 6\n"));
  EXPECT_THAT(output("info rooms --leap 2,0 --leap -1,2,3"),
              AllOf(HasSubstr("--moves 4 --leap 2,0 --leap -1,2,3\n"), Not(HasSubstr("fences"))));
  EXPECT_THAT(output("info rooms --leap 2,0 --leap -1,2,3 --json"),
              AllOf(HasSubstr(R"("leaps":[[2,0],[-1,2,3]])"), HasSubstr(R"("hex":"none")")));
  EXPECT_THAT(output("info " + write("aisle", "S>>E\n####\n") + " --legend '>=east'"),
              HasSubstr("one way    2\n"));
}

TEST_F(Shapes, GiveOneCostInEveryCommand) {
  write("queries.csv", "from_x,from_y,to_x,to_y\n0,0,4,1\n");
  const std::pair<std::string, std::string> cases[] = {
      {"--wrap x", "2"},
      {"--hex odd-r --wrap x", "1"},
      {"--leap 2,0,1", "4"},
      {"--links links.csv --fences fences.csv", "4.5"}};
  for (const auto& [shape, cost] : cases) {
    SCOPED_TRACE(shape);
    const std::string flags = " " + shape + " ";
    output("index rooms --output a.index" + flags);
    EXPECT_THAT(output("route rooms --index a.index" + flags), StartsWith("cost " + cost + " in"));
    EXPECT_THAT(output("batch rooms queries.csv" + flags), HasSubstr("found," + cost + ","));
    EXPECT_EQ(output("matrix rooms" + flags), cost + "\n");
    EXPECT_EQ(output("compare rooms --json" + flags + "| cut -d, -f2 | sort -u"),
              " \"cost\": " + cost + "\n");
    EXPECT_THAT(refusal("route rooms --index a.index"), HasSubstr("a.index: is "));
  }
}

TEST_F(Shapes, AnIndexSaysWhichLeapDiffers) {
  output("index rooms --leap 2,0 --leap -2,0 --output a.index");
  const std::string route = "route rooms --index a.index --leap -2,0 ";
  output(route + "--leap 2,0");
  EXPECT_THAT(refusal(route), HasSubstr("built with --leap '2,0', which is now left out"));
  EXPECT_THAT(refusal(route + "--leap 2,0 --leap 1,1"), HasSubstr("built without --leap '1,1'"));
  output("index rooms --hex odd-r --wrap x --moves 8 --output a.index");
  output("route rooms --hex odd-r --wrap x --moves 6 --index a.index");
}

TEST_F(Shapes, AreNoBoardForPacman) {
  write("drawn", "+---+---+\n| S | G |\n+   +   +\n|       |\n+---+---+\n");
  EXPECT_THAT(refusal("solve pacman drawn"), HasSubstr("fences"));
}

}  // namespace
}  // namespace wayfield::testing
