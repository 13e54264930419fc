// Places, measures, explanations and stored fields in a volume.

#include <cmath>
#include <random>

#include "io/lists.hpp"
#include "io/maps.hpp"
#include "wayfield/explain.hpp"
#include "wayfield/many_routes.hpp"
#include "wayfield/profile.hpp"
#include "wayfield/stored_field.hpp"

namespace wayfield::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::FieldsAre;
using ::testing::HasSubstr;

const Rules kFlight{.moves = 26};

std::string why_not(const Grid& grid, const Rules& rules, Voxel start, Voxel goal) {
  const Query query{{grid.cell(start)}, {grid.cell(goal)}};
  return why_no_route(Pathfinder(grid, rules).route(query).status, query, {grid, rules});
}

/// Each query's six numbers and its length, or else the message that refuses them.
std::string voxel_queries(std::string_view content, bool volume = true) try {
  io::Source source(content, "list");
  const io::QueryList list = io::read_queries(source, volume);
  std::string text;
  for (std::size_t end = 0; end < list.floors.size(); ++end) {
    text += io::concat(list.point(end).x, ",", list.point(end).y, ",", list.floors[end], " ");
    if (end % 2 == 1) text += io::concat(list.queries[end / 2].length, ";");
  }
  return text;
} catch (const Error& error) {
  return error.what();
}

TEST(VolumePlaces, HaveAFloorInEveryCoordinateSystem) {
  const Grid grid(4, 3, 2);
  const Frame frame{.origin = {10, 23}, .column = {1, 0}, .row = {0, -1}};
  const Locator cells({grid, kFlight});
  const Locator metres({grid, kFlight, &frame}, Coords::map);
  const std::vector<Cell> corner = grid.cells({{3, 2, 1}});
  EXPECT_EQ(cells.cell({3, 2}, 1), corner[0]);
  EXPECT_EQ(metres.cell({13.2, 20.1}, 1), corner[0]);
  EXPECT_THAT(cells.texts(corner), ElementsAre("3,2,1"));
  EXPECT_THAT(metres.texts(corner), ElementsAre("13.5,20.5,1"));
  EXPECT_EQ(label_of(place_at(corner[0], grid)), "(3, 2, 1)");

  // The row after a floor's last is not the first of the next floor.
  EXPECT_EQ(error_of([&] { return cells.cell({0, 3}, 0); }),
            "0,3,0 is off the map, whose cells run from 0,0,0 to 3,2,1. With its numbers swapped "
            "it would fit: x comes first");
  EXPECT_THAT(error_of([&] { return metres.cell({13, 19.5}, 0); }), HasSubstr("off the map"));
  EXPECT_THAT(error_of([&] { return cells.cell({1, 2}, 3); }), HasSubstr("reversed"));
  EXPECT_THAT(error_of([&] { return cells.cell({1, 2}); }), HasSubstr("Write X,Y,Z"));
  EXPECT_THAT(error_of([&] { return metres.cell({11, 22}, 0.5); }), HasSubstr("number of a floor"));
  const Grid flat(4, 3);
  EXPECT_THAT(error_of([&] { return Locator({flat, {}}).cell({1, 2}, 0); }), HasSubstr("is flat"));
}

TEST(VolumePlaces, ComeFromScenariosAndTables) {
  for (const char* scenario : {"version 1\nship.3dmap\n1 2 3 4 5 6 7.5 1.1\n",
                               "version 1\r\nship\r\n\r\n1\t2\t3\t4\t5\t6\t7.5\t1.1\r\n",
                               "version 1;;\nship.3dmap;;\n1;2;3;4;5;6;7,5;1,1\n;;\n"}) {
    EXPECT_EQ(voxel_queries(scenario), "1,2,3 4,5,6 7.5;") << scenario;
    EXPECT_THAT(voxel_queries(scenario, false), HasSubstr("but the map is flat"));
  }
  for (const char* table :
       {"1,2,3,4,5,6\n", "to_z,to_y,to_x,from_z,from_y,from_x\n6,5,4,3,2,1\n",
        "Start X;Start Y;Start floor;Goal X;Goal Y;Goal floor\n1;2;3;4;5;6\n"}) {
    EXPECT_EQ(voxel_queries(table), "1,2,3 4,5,6 0;") << table;
  }
  EXPECT_THAT(voxel_queries("version 1\nship.3dmap\n1 2 3 4 5 6 7 1\n1 2 3 4\n"),
              HasSubstr("line 4"));
  EXPECT_THAT(voxel_queries("version 1\n0\ta.map\t8\t8\t0\t0\t1\t1\t1.4\n"),
              HasSubstr("a flat map"));
  EXPECT_THAT(voxel_queries("version 1\nid,a,b,c,d,e,f\n9,1,2,3,4,5,6\n"), HasSubstr("line 2"));
  EXPECT_THAT(voxel_queries("from_x,from_y,to_x,to_y\n1,2,3,4\n"), HasSubstr("from_z"));
  EXPECT_THAT(voxel_queries("from_x,from_y,from_z,from_floor,to_x,to_y,to_z\n1,2,3,1,4,5,6\n"),
              HasSubstr("two columns that may hold the floor"));
}

TEST(VolumePlaces, SnapToOneSideOfASlab) {
  Grid grid(3, 3, 3);
  grid.set_blocked({0, 0, 1, 3, 3, 1}, true);
  Pathfinder finder(grid, kFlight);
  std::vector<Place> places{place_at(grid.cell({1, 2, 1}), grid)};
  snap_places(places, finder, {grid, kFlight}, 1);
  EXPECT_EQ(places[0].moved, 1);
  EXPECT_TRUE(places[0].cells.empty());
  EXPECT_EQ(grid.voxel(places[0].cell).y, 2);
}

TEST(VolumeMeasures, OfAFlightAddUpToItsCost) {
  std::mt19937 random(1);
  const auto below = [&](int end) { return int(random() % unsigned(end)); };
  for (int round = 0; round < 40; ++round) {
    Grid grid(Layers{.width = 6, .height = 5, .cell_sizes = {{1, 2}}, .depth = 4, .cell_depth = 3});
    const auto any = [&] { return Voxel{below(6), below(5), below(4)}; };
    for (int wall = 0; wall < 20; ++wall) grid.set_blocked(any(), true);
    const Rules rules{.moves = 26, .climb_cost = 0.5};
    const Voxel start = any();
    const Voxel goal = any();
    const Route route = Pathfinder(grid, rules).route(start, goal);
    if (!route) continue;
    const Measures measures = measure(route, {grid, rules});
    EXPECT_NEAR(measures.length + measures.ascent / 2, route.cost, 1e-9);
    EXPECT_EQ(measures.ascent - measures.descent, 3 * (goal.z - start.z));
    EXPECT_EQ(cells_crossed(route, {grid, rules}), route.path);
    const std::vector<Station> profile = profile_of(route, {grid, rules});
    ASSERT_EQ(profile.size(), route.path.size());
    for (std::size_t i = 0; i < profile.size(); ++i) {
      const Station& station = profile[i];
      EXPECT_EQ(Voxel(int(station.x), int(station.y), station.floor.value_or(-1)),
                grid.voxel(route.path[i]));
      EXPECT_EQ(station.height, 3 * grid.voxel(route.path[i]).z);
      EXPECT_NEAR(station.cost, station.distance + station.ascent / 2, 1e-9);
    }
  }
}

TEST(VolumeMeasures, FollowAStraightLegThroughTheAir) {
  const Grid grid(7, 4, 3);
  const Route route =
      Pathfinder(grid, kFlight)
          .route({.starts = {{0, 0}}, .goals = grid.cells({{6, 3, 2}}), .smooth = true});
  EXPECT_NEAR(measure(route, {grid, kFlight}).length, 7, 1e-9);
  const std::vector<Station> profile = profile_of(route, {grid, kFlight});
  ASSERT_EQ(profile.size(), 7);
  EXPECT_EQ((Vertex{profile[3].x, profile[3].y, profile[3].height}), (Vertex{3, 1.5, 1}));
  EXPECT_EQ(grid.voxel(cells_crossed(route, {grid, kFlight}).back()), Voxel(6, 3, 2));
}

TEST(VolumeMeasures, ARouteSaysWhereItChangesFloor) {
  Grid grid(9, 2, 2);
  grid.add_link({grid.cell({0, 0, 0}), grid.cell({8, 0, 0}), 1});
  grid.add_link({grid.cell({8, 1, 0}), grid.cell({8, 1, 1}), 1});
  const Rules rules;
  const Route route = Pathfinder(grid, rules).route(Voxel{0, 0, 0}, Voxel{8, 0, 1});
  EXPECT_THAT(floor_changes(route, grid), ElementsAre(FloorChange{2, 1, {8, 1, 0}, {8, 1, 1}}));
  EXPECT_EQ(measure(route, {grid, rules}).length, 2);
  EXPECT_THAT(tracks_of(route, {grid, rules}).back(),
              ElementsAre(Vertex{8, 1, 1}, Vertex{8, 0, 1}));
  EXPECT_THAT(encode_poses(route, {grid, rules}, FileFormat::csv), HasSubstr("\n8,0,1,-1.57"));
}

TEST(VolumeMeasures, StairsClimbByTheFloorsOrByTheirHeights) {
  for (const int moves : {8, kAnyAngle}) {
    for (const auto& [heights, rise] :
         {std::pair{Values(), 3.0}, {std::vector<double>{100, 100, 104.5, 104.5}, 4.5}}) {
      Grid grid(Layers{.width = 2, .height = 1, .heights = heights, .depth = 2, .cell_depth = 3});
      grid.add_link({grid.cell({1, 0, 0}), grid.cell({1, 0, 1}), 7});
      const Rules rules{.moves = moves};
      Pathfinder finder(grid, rules);
      EXPECT_THAT(measure(finder.route({0, 0, 0}, {0, 0, 1}), {grid, rules}),
                  FieldsAre(2, rise, 0, std::nullopt, 0));
      EXPECT_THAT(measure(finder.route({0, 0, 1}, {0, 0, 0}), {grid, rules}),
                  FieldsAre(2, 0, rise, std::nullopt, 0));
    }
  }
}

TEST(VolumePlaces, ARowOfTotalsIsNoQuery) {
  const std::string table =
      "name,from_x,from_y,from_z,to_x,to_y,to_z\na,1,2,0,3,4,1\nb,1,1,1,2,2,0\n";
  EXPECT_THAT(voxel_queries(table + "Total,2,3,1,5,6,1\n"),
              AllOf(HasSubstr("line 4"), HasSubstr("adds up the rows above it")));
  EXPECT_THAT(voxel_queries(table + "Total,2,3,1,5,6,0\n"), EndsWith("2,3,1 5,6,0 0;"));
  EXPECT_THAT(voxel_queries(table + "c,2,3,1,5,6,1\n"), EndsWith("2,3,1 5,6,1 0;"));
}

TEST(VolumeExplanations, NameFloorsThatNoLinkJoins) {
  Grid grid(3, 3, 3);
  grid.add_link({grid.cell({0, 0, 0}), grid.cell({0, 0, 1}), 1, true});
  EXPECT_EQ(why_not(grid, {}, {1, 1, 0}, {1, 1, 2}),
            "the goal is unreachable, as no link leads from floor 0 to floor 2, and these `moves` "
            "keep to a floor; add stairs with `links`");
  EXPECT_THAT(why_not(grid, {}, {1, 1, 1}, {1, 1, 0}), HasSubstr("from 0,0,0 to 0,0,1 is one-way"));
}

TEST(VolumeExplanations, NameASealedSpace) {
  Grid grid(50, 50, 50);
  grid.set_blocked({10, 20, 30, 4, 3, 3}, true);
  grid.set_blocked({11, 21, 31, 2, 1, 1}, false);
  const std::string space = " is sealed in a space of 2 cells between 11,21,31 and 12,21,31;";
  EXPECT_THAT(why_not(grid, kFlight, {0, 0, 0}, {11, 21, 31}), HasSubstr("as it" + space));
  EXPECT_THAT(why_not(grid, kFlight, {11, 21, 31}, {0, 0, 0}), HasSubstr("as the start" + space));
}

TEST(VolumeExplanations, SayWhereABallFits) {
  Grid grid(9, 9, 9);
  grid.set_blocked({0, 0, 3, 9, 9, 1}, true);
  const Rules ball{.moves = 26, .radius = 1};
  EXPECT_THAT(why_not(grid, ball, {4, 4, 4}, {4, 4, 6}),
              HasSubstr("for a ball of `radius` (it fits at 4,4,5, which is 1 away)"));
  grid.set_blocked({4, 4, 3}, false);
  EXPECT_THAT(why_not(grid, ball, {4, 4, 1}, {4, 4, 6}), HasSubstr("wide enough for `radius`"));
}

TEST(VolumeExplanations, SayWhereAWalkerCanStand) {
  Grid grid(3, 1, 6);
  grid.set_blocked({1, 0, 1}, true);
  const auto why = [&](Voxel start) {
    return why_not(grid, {.max_climb = 1, .headroom = 2}, start, {2, 0, 0});
  };
  EXPECT_THAT(why({1, 0, 5}), HasSubstr("is in the air (a walker can stand at 1,0,2)"));
  EXPECT_THAT(why({1, 0, 1}), HasSubstr("is inside a block (a walker can stand at 1,0,2)"));
  EXPECT_THAT(why({1, 0, 0}), HasSubstr("under a roof that leaves 1 cell of its `headroom` of 2"));
  EXPECT_THAT(why_not(grid, {.max_climb = 1, .headroom = 2}, {0, 0, 0}, {2, 0, 0}),
              EndsWith("too low a roof for `headroom`; `closest` gets near it"));
  EXPECT_THAT(why_not(grid, {.max_climb = 1, .headroom = 2}, {0, 0, 0}, {1, 0, 2}),
              HasSubstr("too steep for `max_climb`"));
}

TEST(VolumeFields, AreStoredAndRestored) {
  Grid grid(4, 3, 3);
  grid.set_blocked({1, 1, 1}, true);
  const Field field = Pathfinder(grid, kFlight).field_to(Voxel{0, 0, 0});
  const Field copy =
      restored_field(field.bounds(), field.costs(), field.directions(), extras_of(field));
  for (int id = 0; id < 36; ++id) {
    const Voxel at{id % 4, id / 4 % 3, id / 12};
    EXPECT_EQ(copy.cost(at), field.cost(at));
    EXPECT_EQ(copy.route(at).path, field.route(at).path);
  }
}

}  // namespace
}  // namespace wayfield::testing
