#include "cli/shell.hpp"

namespace wayfield::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Poses = Shell;

TEST_F(Poses, OfAMapWithNoFrameAreInCells) {
  write("maze", "S.#\n#E#\n");
  output("route maze --poses poses.csv --output path.csv");
  EXPECT_EQ(read("poses.csv"), "x,y,yaw\n0,0,0\n1,0,1.5707963267948966\n1,1,1.5707963267948966\n");
  EXPECT_EQ(read("path.csv"), "x,y\n0,0\n1,0\n1,1\n");
  output("route maze --to S --poses poses.json");
  EXPECT_EQ(read("poses.json"), "[{\"x\": 0, \"y\": 0, \"yaw\": 0}]\n");
}

TEST_F(Poses, AreNotWrittenWithoutARouteOrAFormat) {
  write("maze", "S#E\n");
  EXPECT_THAT(run("wayfield route maze --poses poses.csv").err,
              HasSubstr("poses.csv was not written"));
  EXPECT_THAT(refusal("route maze --poses poses.npy"), HasSubstr("--poses writes .csv or .json"));
  EXPECT_THAT(files(), ElementsAre("maze"));
}

#ifdef WAYFIELD_HAS_YAML
TEST_F(Poses, OfARosMapAreInMetresAtItsWaypoints) {
  write("map.pgm", "P2 3 1 1  1 1 1");
  write("map.yaml",
        "image: map.pgm\nresolution: 0.1\norigin: [-10.1, 3, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n");
  output("route map.yaml --coords map --from -9.85,3.02 --to -10.09,3.02 --smooth --poses a.json");
  EXPECT_EQ(read("a.json"),
            "[{\"x\": -9.85, \"y\": 3.05, \"yaw\": 3.141592653589793},\n"
            " {\"x\": -10.05, \"y\": 3.05, \"yaw\": 3.141592653589793}]\n");
}

TEST_F(Poses, OfAPointOnABorderAreInTheLaterColumnAndRow) {
  constexpr int kSide = 40;
  write("map.pgm", "P5 40 40 255\n" + std::string(std::size_t{kSide} * kSide, '\xff'));
  write("map.yaml",
        "image: map.pgm\nresolution: 0.05\norigin: [-1, -1, 0]\nnegate: 0\n"
        "occupied_thresh: 0.65\nfree_thresh: 0.196\n");
  for (int border = 0; border <= kSide; ++border) {
    const std::string point =
        std::to_string((border - 20) * 0.05) + "," + std::to_string((20 - border) * 0.05);
    output("route map.yaml --coords map --output a.csv --from " + point + " --to " + point);
    const std::string cell = std::to_string(std::min(border, kSide - 1));
    EXPECT_EQ(read("a.csv"), "x,y\n" + cell + "," + cell + "\n") << point;
  }
  EXPECT_THAT(refusal("route map.yaml --coords map --from 0,0 --to 1.001,0"),
              HasSubstr("off the map"));
  EXPECT_THAT(refusal("route map.pgm --coords map --from 0,0 --to 1,1"),
              HasSubstr("map.pgm has no frame of its own, so --coords must be cell. For a ROS"));
}
#endif

}  // namespace
}  // namespace wayfield::testing
