#include <gmock/gmock.h>

#include <cmath>

#include "draw/pixels.hpp"
#include "wayfield/pictures.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::testing {
namespace {

using namespace draw;
using ::testing::HasSubstr;

class VehiclePictures : public ::testing::Test {
 protected:
  [[nodiscard]] Route drive(Cell from, Cell to, double heading) const {
    return Pathfinder(grid_, rules_)
        .route(
            {.starts = {from}, .goals = {to}, .start_heading = heading, .goal_heading = heading});
  }

  const Grid grid_{20, 12};
  // It reaches ahead and to the left, so a mirrored one would show.
  const Rules rules_{.turn_radius = 3, .footprint = {{0, 0}, {3, 0}, {0, 2}}, .reverse_cost = 1};
  const MapView map_{grid_, rules_};
};

TEST_F(VehiclePictures, TheFootprintsLeftIsTheDriversLeft) {
  const auto outlines = footprints_of(map_, drive({8, 10}, {8, 4}, 90));
  ASSERT_GE(outlines.size(), 3U);
  for (const auto& [outline, y] : {std::pair{outlines.front(), 10}, {outlines.back(), 4}}) {
    ASSERT_EQ(outline.size(), 4U);
    EXPECT_EQ(outline.front(), outline.back());
    EXPECT_NEAR(std::hypot(outline[1].x - 8, outline[1].y - (y - 3)), 0, 1e-9);
    EXPECT_NEAR(std::hypot(outline[2].x - 6, outline[2].y - y), 0, 1e-9);
  }
}

TEST_F(VehiclePictures, ReversingHasItsOwnLine) {
  for (const bool backs : {false, true}) {
    const Route route = backs ? drive({14, 6}, {3, 6}, 0) : drive({3, 6}, {14, 6}, 0);
    const Picture picture = picture_of(map_, {.route = &route}, {.size = 400, .bare = true});
    EXPECT_EQ(count_in(picture, kReverse, {7, 5.5}, {12, 6.5}) > 20, backs);
    EXPECT_EQ(count_in(picture, kRoute, {7, 5.5}, {12, 6.5}) > 20, !backs);
    EXPECT_GT(count_in(picture, kInk, {2.8, 4.2}, {3.2, 5}), 5);
    EXPECT_THAT(sketch_of(map_, {.route = &route}), HasSubstr(backs ? "Errrr" : "S>>>>"));
  }
}

TEST_F(VehiclePictures, AFailureShowsTheFootprintAtBothEnds) {
  const Route route = drive({5, 6}, {14, 1}, 0);
  ASSERT_EQ(route.status, Status::goal_blocked);
  const std::vector<Cell> start{{5, 6}};
  const std::vector<Cell> goal{{14, 1}};
  const Picture picture = picture_of(
      map_,
      {.route = &route, .starts = start, .goals = goal, .start_heading = 0, .goal_heading = 270},
      {.size = 400, .bare = true});
  EXPECT_GT(count_in(picture, kInk, {4.8, 4.2}, {5.2, 5}), 5);
  EXPECT_GT(count_in(picture, kInk, {13.8, 3}, {14.2, 3.8}), 5);
}

TEST_F(VehiclePictures, LinesMeetWhereTheDirectionChanges) {
  const Route route = drive({8, 5}, {8, 7}, 0);
  const std::vector<RouteLine> lines = lines_of(map_, route);
  ASSERT_GE(lines.size(), 2U);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    EXPECT_NE(lines[i].kind, lines[i - 1].kind);
    EXPECT_EQ(lines[i].points.front(), lines[i - 1].points.back());
  }
  EXPECT_EQ(lines.back().points.back(), (Point{8, 7}));
}

}  // namespace
}  // namespace wayfield::testing
