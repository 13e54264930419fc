#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;

class Outputs : public Shell {
 protected:
  Outputs() { write("maze", "S.#\n#E#\n"); }
};

TEST_F(Outputs, HoldARoute) {
  output("route maze --output route.CSV");
  EXPECT_EQ(read("route.CSV"), "x,y\n0,0\n1,0\n1,1\n");
  output("route maze --output route.json");
  EXPECT_THAT(read("route.json"), HasSubstr(R"("path": [[0, 0], [1, 0], [1, 1]])"));
  output("route maze --output route.npy");
  EXPECT_THAT(read("route.npy"), HasSubstr("i4', 'fortran_order': False, 'shape': (3, 2)"));
  EXPECT_EQ(read("route.npy").size(), 128 + 3 * 2 * 4);
}

TEST_F(Outputs, HoldAFieldAndItsDirections) {
  EXPECT_THAT(output("field maze --to E --output cost.csv --directions step.json --json"),
              HasSubstr(R"("reached": 3, "max_cost": 2, "seconds": )"));
  EXPECT_EQ(read("cost.csv"), "2,1,inf\ninf,0,inf\n");
  EXPECT_EQ(read("step.json"), "[[1,3,255],\n [255,0,255]]\n");
  output("field maze --from S --max-cost 1 --output cost.json --directions step.npy");
  EXPECT_EQ(read("cost.json"), "[[0,1,null],\n [null,null,null]]\n");
  EXPECT_THAT(read("step.npy"), EndsWith(std::string("\0\5\xff\xff\xff\xff", 6)));
}

TEST_F(Outputs, RepeatInEveryCommand) {
  write("pairs.csv", "0,0,1,1\n");
  for (const std::string command :
       {"route maze", "field maze --to E", "batch maze pairs.csv", "matrix maze",
        "routes maze --from S --to E", "corridor maze", "network maze"}) {
    output(command + " --output alone.csv");
    output(command + " --output a.csv --output a.json --output b.csv --output a.csv");
    EXPECT_EQ(read("a.csv"), read("alone.csv")) << command;
    EXPECT_EQ(read("b.csv"), read("alone.csv")) << command;
    EXPECT_EQ(run("python3 -m json.tool a.json").status, 0) << command;
    run("rm a.* b.csv");
    EXPECT_THAT(refusal(command + " --output a.csv --output a.doc"), HasSubstr("--output writes"));
    EXPECT_THAT(refusal(command + " --output a.csv --output ./a.csv"), HasSubstr("two outputs"));
    EXPECT_THAT(files(), ElementsAre("alone.csv", "maze", "pairs.csv"));
  }
}

TEST_F(Outputs, OfARouteAreThoseOfItsCorridor) {
  output("route maze --output a.npy --poses a.csv --profile a.json");
  output("corridor maze --route b.npy --poses b.csv --profile b.json --profile c.json");
  for (const std::string end : {".npy", ".csv", ".json"})
    EXPECT_EQ(read("b" + end), read("a" + end));
  EXPECT_EQ(read("c.json"), read("a.json"));
}

TEST_F(Outputs, ListManyRoutesAsJson) {
  output("index maze --output maze.index");
  const std::string lines =
      output("routes maze --from S --from 1,0 --to E --index maze.index --json --output a.json");
  const std::size_t end = lines.find('\n');
  const std::string second = lines.substr(end + 1, lines.size() - end - 2);
  EXPECT_THAT(second, HasSubstr(R"("path": [[1, 0], [1, 1]])"));
  EXPECT_EQ(read("a.json"), "[" + lines.substr(0, end) + ",\n " + second + "]\n");
  EXPECT_THAT(refusal("routes maze --from S --to E --moves 8 --index maze.index"),
              HasSubstr("maze.index"));
}

#ifdef WAYFIELD_HAS_PNG
TEST_F(Outputs, BearATitleIfTheyArePictures) {
  const std::string routes = "routes maze --from S --to E ";
  output(routes + "--output plain.png");
  output(routes + "--output titled.png --title 'Día 1: the way home'");
  EXPECT_TRUE(read("titled.png") != read("plain.png"));
  EXPECT_THAT(refusal(routes + "--output a.csv --title Home"), HasSubstr("--output FILE.png"));
  for (const std::string& title : {std::string("家"), std::string(101, 'a')}) {
    EXPECT_THAT(refusal(routes + "--output a.png --title " + title), HasSubstr("Latin"));
  }
}
#endif

TEST_F(Outputs, NeverReplaceAnInputOrEachOther) {
  write("costs.csv", "1,2\n");
  write("points.csv", "0,0\n");
  std::filesystem::create_symlink("costs.csv", "link.csv");
  const std::string field = "field --as costs --from points.csv ";
  EXPECT_THAT(refusal(field + "costs.csv --output link.csv"), HasSubstr("is an input"));
  EXPECT_THAT(refusal(field + "costs.csv --directions ./points.csv"), HasSubstr("is an input"));
  EXPECT_THAT(refusal(field + "- --output costs.csv < costs.csv"), HasSubstr("is an input"));
  EXPECT_THAT(refusal(field + "costs.csv --output a.csv --directions ./a.csv"), HasSubstr("two"));
  EXPECT_THAT(refusal(field + "costs.csv --output gone/a.csv"), HasSubstr("cannot be written"));
  EXPECT_EQ(read("costs.csv"), "1,2\n");
  EXPECT_THAT(files(), ElementsAre("costs.csv", "link.csv", "maze", "points.csv"));
}

TEST_F(Outputs, StayAsTheyWereWithNoRoute) {
  write("old.csv", "old");
  EXPECT_EQ(run("wayfield route maze --to 2,0 --output old.csv").status, 1);
  EXPECT_EQ(run("wayfield field maze --to 2,0 --output old.csv").status, 1);
  EXPECT_EQ(read("old.csv"), "old");
  EXPECT_THAT(files(), ElementsAre("maze", "old.csv"));
}

TEST_F(Outputs, NeverReplaceAnInputByAnotherName) {
  write("costs.csv", "1,2\n");
  write("layer.csv", "1,2\n");
  run("ln costs.csv hard.csv; ln -s . here; wayfield index costs.csv --as costs --output i.json");
  const std::string route = "route costs.csv --as costs --from 0,0 --to 1,0 ";
  for (const std::string& line :
       {route + "--output hard.csv", route + "--poses here/here/costs.csv",
        route + "--index i.json --output i.json", std::string("index maze --output $PWD/maze"),
        std::string(
            "matrix costs.csv --as heights --from 0,0 --costs layer.csv --output layer.csv"),
        std::string("index /dev/stdin --output maze < maze")}) {
    EXPECT_THAT(refusal(line), HasSubstr("is an input"));
  }
#ifdef WAYFIELD_HAS_YAML
  write("floor.pgm", "P2 1 1 255 255\n");
  write("floor.yaml",
        "image: floor.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.2\n");
  run("cp floor.pgm mask.pgm");
  EXPECT_THAT(refusal("index floor.yaml --output floor.pgm"), HasSubstr("is an input"));
  EXPECT_THAT(refusal("index floor.yaml --keep-out mask.pgm --output mask.pgm"),
              HasSubstr("is an input"));
#endif
}

TEST_F(Outputs, NeverReplaceEachOtherByAnotherName) {
  run("ln -s new.csv early.csv; touch old.csv; ln old.csv hard.csv");
  EXPECT_THAT(refusal("route maze --output new.csv --poses early.csv"), HasSubstr("two outputs"));
  EXPECT_THAT(refusal("route maze --output old.csv --poses hard.csv"), HasSubstr("two outputs"));
  EXPECT_THAT(refusal("route maze --json --output old.csv >> old.csv"),
              HasSubstr("is standard output too"));
}

TEST_F(Outputs, GoThroughLinksAndKeepPermissions) {
  run("mkdir data; ln -s data/new.csv early.csv; ln -s loop.csv loop.csv");
  const std::string facts = " >/dev/null; stat -c '%a %F' early.csv data/new.csv";
  const std::string route = "wayfield route maze --output early.csv";
  EXPECT_THAT(run("umask 027; " + route + facts).out, EndsWith("link\n640 regular file\n"));
  EXPECT_THAT(run("chmod 604 early.csv; " + route + facts).out,
              EndsWith("link\n604 regular file\n"));
  EXPECT_THAT(refusal("route maze --output loop.csv"), HasSubstr("loop.csv: cannot be written"));
}

TEST_F(Outputs, TakeNoWarningsWhereStandardErrorIsClosed) {
  EXPECT_EQ(run("wayfield field maze --to E --to 2,0 --output cost.csv 2>&-").status, 0);
  EXPECT_EQ(read("cost.csv"), "2,1,inf\ninf,0,inf\n");
}

TEST_F(Outputs, MayBeAPipe) {
  EXPECT_EQ(run("wayfield index maze --output /dev/stdout | cat > piped").status, 0);
  output("index maze --output saved");
  EXPECT_TRUE(read("piped") == read("saved"));
}

}  // namespace
}  // namespace wayfield::testing
