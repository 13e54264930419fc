#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;

class Advice : public Shell {
 protected:
  Advice() { write("door", "S..#...\n.......\n...#..E\n"); }
};

TEST_F(Advice, FitsTheQuery) {
  const std::pair<std::string, std::string> cases[] = {
      {"--via 3,0", "--via 3,0 is blocked"},
      {"--from 3,0 --snap 0.5", "the start is blocked, and no cell near enough is free"},
      {"--to 3,0 --within 0.5",
       "the goal is blocked, and no cell near enough is free; --closest gets near it"},
      {"--from 2,0 --radius 1",
       "the start has too little room for --radius; --snap moves it to an open cell"},
      {"--to 5,0 --agent-size 2",
       "the goal is unreachable, as no way is wide enough for --agent-size; --closest gets near "
       "it"},
      {"--via 5,0 --agent-size 2 --closest",
       "a --via is unreachable, as no way is wide enough for --agent-size"},
  };
  for (const auto& [flags, reason] : cases) {
    EXPECT_EQ(output("route door " + flags, 1), "no route: " + reason + "\n");
  }
}

TEST_F(Advice, RefusesASecondFileForOneFlag) {
  const auto result = run("wayfield index door --output a.csv --output b.json");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("--output takes one FILE: 'a.csv', not 'b.json'"));
}

TEST_F(Advice, RefusesAWordThatHasNoPlace) {
  for (const auto& [words, message] : std::initializer_list<std::pair<std::string, std::string>>{
           {"field door --to 0,0 --output= --directions=d.csv", "--output takes FILE, which is"},
           {"route door --output --poses=p.csv", "--output takes FILE, which is missing"},
           {"route door --moves", "--moves takes 4|8|16|32|any|6|18|26|0, which is missing"},
           {"route door --json=false", "--json takes no value"},
           {"route door --form=0,0", "'--form' is not a flag of wayfield route"},
           {"route door ++", "'++' is one argument too many"},
           {"route door -- --version", "'--version' is one argument too many"},
           {"route ''", "MAP is empty"},
           {"--json route door", "Flags go after the command"},
           {"help route", "'help' is not a command; wayfield has route"},
           {"solve", "name a command; wayfield solve has hill-climb and pacman"},
           {"solve --json hill-climb door", "Flags go after the command"}}) {
    EXPECT_THAT(refusal(words), HasSubstr(message)) << words;
  }
}

TEST_F(Advice, GivesAFamilysHelpWhereverItIsAskedFor) {
  EXPECT_THAT(output("solve --help"), HasSubstr("hill-climb"));
  EXPECT_EQ(output("--help solve"), output("solve --help"));
}

TEST_F(Advice, TakesAFileThatIsNamedLikeAFlag) {
  write("--maze", "S.E\n###\n");
  EXPECT_THAT(output("route --output=--way.csv -- --maze"), HasSubstr("cost 2"));
  EXPECT_THAT(read("--way.csv"), HasSubstr("2,0"));
}

TEST_F(Advice, RefusesALegendThatWouldOpenEveryWall) {
  const std::string route = "route " + write("a.csv", "0,1,0\n0,0,0\n") + " --from 0,0 --to 2,0";
  EXPECT_THAT(refusal(route + " --as walls --legend '*=2'"), HasSubstr("would open them all"));
  EXPECT_THAT(output(route + " --as walls --legend '0=2,*=wall'"), HasSubstr("cost 8"));
}

TEST_F(Advice, WarnsOfARadiusOrSmoothingThatShowsNowhere) {
  write("maze", "S.E\n...\n###\n");
  write("ridge.csv", "0,9,0\n");
  const std::string ridge = "route ridge.csv --as heights --from 0,0 --to 2,0";
  EXPECT_THAT(run("wayfield " + ridge).err, HasSubstr("no rule reads the heights"));
  output(ridge + " --walk distance");
  write("pairs.csv", "0,0,2,0\n");
  for (const std::string command : {"compare maze --smooth", "batch maze pairs.csv --smooth"}) {
    EXPECT_THAT(run("wayfield " + command).err, HasSubstr("nothing comes of --smooth"));
    output(command + " --json");
  }
}

TEST_F(Advice, NamesHeightRulesOnAFlatMap) {
  EXPECT_THAT(refusal("route door --max-uphill 5 --z-scale 2"),
              HasSubstr("no heights, so nothing would come of --max-uphill and --z-scale"));
}

#ifdef WAYFIELD_HAS_YAML
TEST_F(Advice, OffersPosesForARosMap) {
  write("map.pgm", "P2 2 1 1  1 1");
  write("map.yaml",
        "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.1\n");
  EXPECT_THAT(refusal("route map.yaml --from 0,0 --to 1,0 --output r.geojson"),
              HasSubstr("use a route's --poses"));
}
#endif

TEST_F(Advice, WarnsOfCornersThatNoMoveCuts) {
  const std::string route = "route " + write("maze", "S.E\n###\n") + " --cut-corners one";
  EXPECT_THAT(run("wayfield " + route).err, HasSubstr("nothing comes of --cut-corners"));
  output(route + " --moves 8 --algorithm UCS");
  output(route + " --smooth");
  EXPECT_THAT(refusal(route + " --costs ''"), HasSubstr("--costs takes FILE"));
}

}  // namespace
}  // namespace wayfield::testing
