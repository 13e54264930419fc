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
       "the start has too little room for --radius; --snap R moves it to an open cell"},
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
  const auto result = run("wayfield route door --output a.csv --output b.json");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("--output takes one FILE: 'a.csv', not 'b.json'"));
}

TEST_F(Advice, NamesHeightRulesOnAFlatMap) {
  EXPECT_THAT(run("wayfield route door --max-uphill 5 --z-scale 2").err,
              HasSubstr("no heights, so nothing comes of --max-uphill and --z-scale"));
}

#ifdef WAYFIELD_HAS_YAML
TEST_F(Advice, OffersPosesForARosMap) {
  write("map.pgm", "P2 2 1 1  1 1");
  write("map.yaml",
        "image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.1\n");
  EXPECT_THAT(refusal("route map.yaml --from 0,0 --to 1,0 --output r.geojson"),
              HasSubstr("use --poses"));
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
