#include <gmock/gmock.h>

#include "draw/pixels.hpp"
#include "draw/scene.hpp"
#include "wayfield/io.hpp"
#include "wayfield/pictures.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::testing {
namespace {

using namespace draw;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

TEST(TimedPictures, AWaitIsMarkedAndIsNoStep) {
  Map map = parse(".....\n");
  const Route route{.status = Status::found,
                    .cost = 7,
                    .path = {{0, 0}, {0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 0}, {3, 0}, {4, 0}},
                    .start_time = 0};
  EXPECT_EQ(sketch_of(map, {.route = &route}), "S>w>E\nw waits: 1 tick at 0,0; 2 ticks at 2,0\n");
  const Picture picture = picture_of(map, {.route = &route});
  EXPECT_TRUE(alike(colour_at(picture, {2, 0.16}), kRoute));
  EXPECT_TRUE(alike(colour_at(picture, {3, 0.16}), kFloor));

  map.rules.moves = 0;
  map.rules.leaps = {{1, 0}};
  EXPECT_EQ(lines_of(map, route).size(), 4);
}

TEST(FleetPictures, EachAgentHasItsColourAndItsLetter) {
  const Map map = parse(".....\n.....\n");
  const FleetPlan plan{
      .status = Status::found,
      .paths = {{{0, 0}, {1, 0}, {1, 0}, {2, 0}, {3, 0}}, {{3, 1}, {2, 1}, {1, 1}, {0, 1}}}};
  const std::vector<Cell> goals{{3, 0}, {0, 1}, {4, 1}};
  const Overlay overlay{.goals = goals, .fleet = &plan};
  EXPECT_EQ(sketch_of(map, overlay),
            "a>>A.\nB<<bE\na to b the agents' starts, in order; capitals their goals\n");
  const Picture picture = picture_of(map, overlay);
  for (const int agent : {0, 1}) {
    const Point low{0.6, agent - 0.5};
    const Point high{2.4, agent + 0.5};
    EXPECT_GT(count_in(picture, colour_of_agent(agent), low, high), 500);
    EXPECT_EQ(count_in(picture, colour_of_agent(1 - agent), low, high), 0);
  }
  EXPECT_TRUE(alike(colour_at(picture, {4, 1}), kGoal));
}

TEST(FleetPictures, MarksBearWhatTellsTheNamesApart) {
  const Map map = parse("...\n");
  const FleetPlan plan{.status = Status::found, .paths = {{{0, 0}, {1, 0}}, {{1, 0}, {2, 0}}}};
  const auto tags = [&](const std::vector<std::string>& names) {
    const Overlay overlay{.fleet = &plan, .names = names};
    const Scene scene(map, overlay, nullptr);
    return scene.agents[0].tag + " " + scene.agents[1].tag;
  };
  EXPECT_EQ(tags({"AMR-010", "bob"}), "10 bo");
  EXPECT_EQ(tags({"a1", "b1"}), "1 1b");
  EXPECT_EQ(tags({"a7", "b2048"}), "0 1");
  const std::vector<std::string> names{"ada", "bob"};
  EXPECT_THAT(sketch_of(map, {.fleet = &plan, .names = names}), HasSubstr("a 'ada', b 'bob'\n"));
}

TEST(FleetPictures, AStepBetweenTheEndsOfALinkTakesIt) {
  Map map = parse("..#..\n");
  map.grid.add_link({{1, 0}, {3, 0}});
  const FleetPlan plan{.status = Status::found,
                       .paths = {{{4, 0}, {3, 0}, {3, 0}, {1, 0}, {0, 0}}}};
  EXPECT_THAT(sketch_of(map, {.fleet = &plan}), HasSubstr("A@#@a\n"));
}

TEST(FleetPictures, ASketchOfACrowdCountsThoseThatPass) {
  const Map map = parse(std::string(30, '.') + "\n");
  FleetPlan plan{.status = Status::found};
  for (int x = 0; x < 27; ++x) plan.paths.push_back({{x, 0}, {x + 1, 0}, {x + 1, 0}, {x + 2, 0}});
  EXPECT_EQ(
      sketch_of(map, {.fleet = &plan}),
      "12" + std::string(25, '3') + "21.\nthe higher the digit, the more agents pass, up to 3\n");
  plan.paths[3].push_back({30, 0});
  EXPECT_THAT([&] { return picture_of(map, {.fleet = &plan}); },
              ThrowsMessage<Error>(HasSubstr("an agent's path at 30,0")));
}

}  // namespace
}  // namespace wayfield::testing
