// Footprints as text, yaws, and the measures, files and explanations of a vehicle's route.

#include <cmath>
#include <numbers>

#include "io/maps.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/export.hpp"
#include "wayfield/measures.hpp"
#include "wayfield/pathfinder.hpp"
#include "wayfield/profile.hpp"
#include "wayfield/window.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;

TEST(Footprints, AreReadAsPeopleWriteThem) {
  const std::vector<Point> corners{{0.5, 0.25}, {0.5, -0.25}, {-1, 0}};
  for (const char* text :
       {"[[0.5,0.25],[0.5,-0.25],[-1,0]]", "[ [0.5, 0.25], [.5, -0.25], [-1.0, 0] ]\n",
        "\"[[0.5, 0.25], [0.5, -0.25], [-1, 0],]\"", "'((0.5, 0.25), (+0.5, -0.25), (-1, 0,),)'",
        "footprint: \"[[0.5, 0.25],\r\n\t[0.5, -0.25], [-1, 0]]\"",
        "[[ 0.5  0.25]\n [ 5e-1 -0.25]\n [-1.  0.]]", "(0.5,0.25), (0.5,-0.25), (-1,0)",
        "[(0.5, 0.25), (0.5, -0.25), (-1, 0)],", "{{0.5, 0.25}, {0.5, -0.25}, {-1, 0}}"}) {
    EXPECT_EQ(parse_footprint(text), corners) << text;
  }
  EXPECT_TRUE(parse_footprint("[]").empty());
}

TEST(Footprints, ThatAreMalformedAreRefusedWithTheFault) {
  for (const auto& [text, fault] : {
           std::pair{"[[1,1,0],[1,-1,0]]", "corner 1 has 3"},
           {"[[1,1],[1],[-1,0,2]]", "corner 2 has 1"},
           {"[[1,1],[1,-1],[-1,0]", "pair up"},
           {"[[1,1],[1,-1],[-1,0]]]", "pair up"},
           {"[[1,1],[1,-1],[-1,0])", "pair up"},
           {"\"[[1,1],[1,-1],[-1,0]]", "pair up"},
           {"[[1,1],[1,-1,[-1,0]]", "round corner 2"},
           {"[[[1,1],[1,-1],[-1,0]]]", "round corner 1"},
           {"[[1,1],1,-1],[-1,0]]", "round each corner"},
           {"1,1,1,-1,-1,0", "round each corner"},
           {"[[1,,1],[1,-1],[-1,0]]", "corner 1 has a gap"},
           {"[[1,1],[1m,-1],[-1,0]]", "corner 2 has '1m'"},
           {"[[1,1],[1,nan],[-1,0]]", "corner 2 has 'nan'"},
           {"", "[[X,Y],...]"},
       }) {
    const std::string_view given = text;
    EXPECT_THAT([&] { return parse_footprint(given); }, ThrowsMessage<Error>(HasSubstr(fault)))
        << text;
  }
}

TEST(Yaws, GrowTowardTheFramesYAxis) {
  const double quarter = std::numbers::pi / 2;
  const Grid grid(4, 4);
  const Rules rules;
  const Frame upward{.row = {0, -1}};
  const Frame turned{.column = {0, 1}, .row = {1, 0}};  // A ROS origin with a yaw of pi/2.
  EXPECT_EQ(heading_of(quarter, {grid, rules}), 270);
  EXPECT_EQ(heading_of(1.57, {grid, rules, &upward}), 90);
  EXPECT_EQ(heading_of(-3.14, {grid, rules, &upward}), 180);
  EXPECT_EQ(heading_of(6.2832, {grid, rules, &upward}), 0);
  EXPECT_EQ(heading_of(quarter, {grid, rules, &turned}), 0);
  EXPECT_EQ(yaw_of(90, {grid, rules, &turned}), std::numbers::pi);
  EXPECT_EQ(yaw_of(180, {grid, rules}), std::numbers::pi);
  EXPECT_FALSE(std::signbit(yaw_of(0, {grid, rules, &upward})));
  EXPECT_THAT(([&] { return heading_of(90, {grid, rules}); }),
              ThrowsMessage<Error>(AllOf(HasSubstr("degrees"), HasSubstr("1.5708"))));
}

TEST(Yaws, OfPosesCanBeGivenBack) {
  const Grid grid(30, 30);
  const Rules rules{.turn_radius = 3, .reverse_cost = 1};
  const Route route = Pathfinder(grid, rules)
                          .route({.starts = {{12, 15}},
                                  .goals = {{14, 18}},
                                  .start_heading = 20,
                                  .goal_heading = 200});
  const Frame slanted{.origin = {3, -7}, .column = {0.06, 0.08}, .row = {0.08, -0.06}};
  ASSERT_TRUE(route);
  for (const Frame* frame : {static_cast<const Frame*>(nullptr), &slanted}) {
    const MapView map(grid, rules, frame);
    const std::vector<Pose> along = poses(route, map);
    ASSERT_EQ(along.size(), route.poses.size());
    for (std::size_t i = 0; i < along.size(); ++i) {
      const auto [cell, heading] = cell_and_heading(along[i], map);
      EXPECT_NEAR(cell.x, route.poses[i].x, 0.501);
      EXPECT_NEAR(cell.y, route.poses[i].y, 0.501);
      EXPECT_NEAR(std::remainder(heading - route.poses[i].heading, 360), 0, 0.3);
      if (i + 1 == along.size()) break;
      const double ahead = (along[i + 1].x - along[i].x) * std::cos(along[i].yaw) +
                           (along[i + 1].y - along[i].y) * std::sin(along[i].yaw);
      EXPECT_EQ(ahead < 0, along[i].reverse);
    }
    EXPECT_THROW(std::ignore = cell_and_heading({100, 100}, map), Error);
  }
}

TEST(Drives, AreMeasuredAndPricedAlongTheCurve) {
  const Grid grid(30, 30);
  const Rules rules{.turn_radius = 4, .reverse_cost = 1.5};
  const MapView map(grid, rules);
  const Route route =
      Pathfinder(grid, rules)
          .route(
              {.starts = {{12, 15}}, .goals = {{12, 18}}, .start_heading = 0, .goal_heading = 0});
  const Measures measures = measure(route, map);
  EXPECT_GT(measures.reversed, 1);
  EXPECT_LT(measures.reversed, measures.length - 1);
  EXPECT_NEAR(measures.length + 0.5 * measures.reversed, route.cost, 1e-9);
  EXPECT_THAT(summary_of(route, map), HasSubstr(", reversed "));

  const std::vector<Station> profile = profile_of(route, map);
  EXPECT_NEAR(profile.back().distance, measures.length, 1e-9);
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const double length = profile[i].distance - profile[i - 1].distance;
    EXPECT_NEAR(profile[i].cost - profile[i - 1].cost, 1.25 * length, 0.25 * length + 1e-5);
  }
  const std::vector<Track> tracks = tracks_of(route, map);
  ASSERT_EQ(tracks.size(), 1U);
  ASSERT_EQ(tracks[0].size(), route.poses.size());
  EXPECT_NEAR(tracks[0][3].x, route.poses[3].x, 1e-12);
  EXPECT_EQ(std::ranges::count(encode_route(route, map, FileFormat::csv), '\n'),
            std::ssize(route.poses) + 1);
  EXPECT_THAT(encode_poses(route, map, FileFormat::csv), StartsWith("x,y,yaw,direction\n12,15,0,"));
}

TEST(Drives, ThatOnlyTurnOnTheSpotHaveNoLength) {
  const Grid grid(5, 5);
  const Rules rules{.angle_cost = 2, .turn_radius = 0};
  const MapView map(grid, rules);
  const Route route =
      Pathfinder(grid, rules)
          .route({.starts = {{2, 2}}, .goals = {{2, 2}}, .start_heading = 0, .goal_heading = 90});
  EXPECT_EQ(measure(route, map).length, 0);
  EXPECT_EQ(tracks_of(route, map), (std::vector<Track>{{{2, 2}, {2, 2}}}));
  EXPECT_NEAR(profile_of(route, map).back().cost, 2, 1e-9);
}

TEST(Drives, ThatOnlyAWindowsEdgeBarsAreCutShort) {
  Grid grid(60, 30);
  grid.set_blocked(Rect(30, 3, 1, 27), true);
  const Rules rules{.turn_radius = 2, .footprint = {{2, 2}, {2, -2}, {-2, -2}, {-2, 2}}};
  MapView map(grid, rules);
  map.cut_edges.top = true;
  Pathfinder finder(grid, rules);
  for (const int x : {15, 50}) {
    const Query query{{{10, 25}}, {{x, 25}}};
    EXPECT_EQ(WindowCheck(finder, map).cuts_short(query, finder.route(query)), x == 50);
  }
}

TEST(Drives, ThatFailNameTheBarrierInTheWay) {
  Grid lane(9, 1);
  const Rules rules{.turn_radius = 0};
  const Query query{{{8, 0}}, {{0, 0}}};
  lane.set_one_way(Cell{4, 0}, OneWay::east);
  EXPECT_THAT(why_no_route(Status::unreachable, query, {lane, rules}), HasSubstr("one-way cell"));
  lane.set_one_way(Cell{4, 0}, OneWay::none);
  lane.add_fence({{4, 0}, {5, 0}});
  EXPECT_THAT(why_no_route(Status::unreachable, query, {lane, rules}), HasSubstr("a fence"));
}

TEST(Drives, ThatFailAreExplainedByWhatToChange) {
  Grid lane(40, 7);
  Rules rules{.turn_radius = 4, .footprint = {{2, 1}, {2, -1}, {-2, -1}, {-2, 1}}};
  const auto why = [&](Cell from, double heading, Cell to) {
    const Query query{.starts = {from}, .goals = {to}, .start_heading = heading, .goal_heading = 0};
    return why_no_route(Pathfinder(lane, rules).route(query).status, query, {lane, rules});
  };
  EXPECT_THAT(why({10, 1}, 90, {30, 3}),
              AllOf(StartsWith("at the start the `footprint` overlaps"),
                    HasSubstr("at 10,2 (`snap` 1 moves"), HasSubstr("or at the heading ")));
  EXPECT_THAT(why({10, 3}, 0, {39, 3}),
              AllOf(HasSubstr("however it faces"), HasSubstr("37,3"), HasSubstr("`snap_goal` 2")));
  EXPECT_THAT(why({30, 3}, 0, {10, 3}), HasSubstr("if `reverse_cost` let it reverse"));
  rules.turn_radius = 3;
  rules.footprint = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
  EXPECT_THAT(why({30, 3}, 0, {10, 3}), HasSubstr("with a `turn_radius` of 1.5"));
  lane.set_blocked(Rect(20, 1, 1, 6), true);
  EXPECT_THAT(why({10, 3}, 0, {30, 3}), HasSubstr("no way has room for the `footprint`"));
  lane.set_blocked(Cell{20, 0}, true);
  EXPECT_THAT(why({10, 3}, 0, {30, 3}), AllOf(HasSubstr("unreachable"), Not(HasSubstr("room"))));
}

}  // namespace
}  // namespace wayfield::testing
