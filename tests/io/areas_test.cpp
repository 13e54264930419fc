#include "wayfield/areas.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <set>

#include "wayfield/error.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

double signed_area(const Polyline& ring) {
  double twice = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    twice += ring[i - 1].x * ring[i].y - ring[i].x * ring[i - 1].y;
  }
  return twice / 2;
}

bool encloses(const Polyline& ring, Point at) {
  bool inside = false;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    const Point a = ring[i - 1];
    const Point b = ring[i];
    inside ^= (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x);
  }
  return inside;
}

auto times_covered(const OutputFeature& feature, Point at) {
  return std::ranges::count_if(feature.polygons, [&](const Polygon& polygon) {
    const auto holds = [&](const Polyline& ring) { return encloses(ring, at); };
    return holds(polygon[0]) && std::none_of(polygon.begin() + 1, polygon.end(), holds);
  });
}

/// Each ring must be closed, never touch itself, and run the right way. Returns the area.
double checked_area(const OutputFeature& feature) {
  double area = 0;
  for (const Polygon& polygon : feature.polygons) {
    for (const Polyline& ring : polygon) {
      std::set<std::pair<double, double>> corners;
      for (const Point at : ring) corners.emplace(at.x, at.y);
      EXPECT_TRUE(ring[0] == ring.back() && corners.size() == ring.size() - 1);
      EXPECT_EQ(signed_area(ring) > 0, &ring == polygon.data());
      area += signed_area(ring);
    }
  }
  return area;
}

TEST(Areas, HoldJustTheCellsOfTheirLevelAndPlace) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 60; ++trial) {
    Layers layers{.width = 12, .height = 10, .hex = Hex(trial % 5), .wrap = Wrap(trial % 4)};
    for (int i = 0; i < 120; ++i) layers.walls.push_back(i != 65 && random() % 10 < 3);
    const Grid grid(layers);
    const Rules rules{.moves = trial % 5 == 0 ? 8 : 6, .cut_corners = CutCorners::always};
    const std::vector<double> levels = {6, 2};
    const std::vector<Place> places(3);
    const Field field = Pathfinder(grid, rules)
                            .field_to({.places = {{5, 5}, {1, 2}, {11, 9}},
                                       .max_cost = trial % 3 == 0 ? 3 : kInfinity});
    const MapView map(grid, rules);
    const OutputLayer contours = contours_of(field, map, levels);
    const OutputLayer catchments = catchments_of(field, map, places, levels);
    const OutputLayer parts = service_areas_of(field, map, places, levels);
    const std::vector<std::int32_t> nearest = field.nearest();
    const Rect bounds = field.bounds();
    for (int i = 0; i < 120; ++i) {
      const Cell cell{i % 12, i / 12};
      const Point at = centre_of(grid.hex(), cell);
      const int own = bounds.contains(cell)
                          ? nearest[(cell.y - bounds.y) * bounds.width + cell.x - bounds.x]
                          : -1;
      for (int k = 0; k < 6; ++k) {
        const bool within = field.cost(cell) <= levels[k / 3];
        ASSERT_EQ(times_covered(contours.features[k / 3], at), within) << trial;
        ASSERT_EQ(times_covered(catchments.features[k % 3], at), own == k % 3) << trial;
        ASSERT_EQ(times_covered(parts.features[k], at), within && own == k % 3) << trial;
      }
    }
    for (int k = 0; k < 6; ++k) {
      const OutputFeature& contour = contours.features[k / 3];
      const OutputFeature& catchment = catchments.features[k % 3];
      EXPECT_NEAR(checked_area(contour), std::get<double>(contour.attributes[2]), 1e-9);
      EXPECT_NEAR(checked_area(catchment), std::get<double>(catchment.attributes[2]), 1e-9);
      EXPECT_NEAR(checked_area(parts.features[k]),
                  std::get<double>(catchment.attributes[5 - k / 3]), 1e-9);
    }
  }
}

TEST(Areas, OutlineAnyCostsInARotatedFrame) {
  const Grid grid(4, 3);
  const Frame frame{.origin = {10, 20}, .column = {0, 2}, .row = {2, 0}};
  const std::vector<double> costs = {7, kInfinity};
  const OutputLayer layer = contours_of(costs, {1, 2, 2, 1}, {grid, {}, &frame}, {{kInfinity}});
  EXPECT_THAT(layer.features[0].polygons[0][0], ::testing::IsSupersetOf({Point{14, 22}, {16, 24}}));
  EXPECT_EQ(checked_area(layer.features[0]), 4);
  EXPECT_THROW(std::ignore = contours_of(costs, {3, 2, 2, 1}, {grid, {}}, {{1}}), Error);
}

TEST(Areas, TakeLevelsOnlyInTheUnitOfTheCost) {
  const Grid grid(1, 1);
  const Frame frame{.unit = "m"};
  const Rules plain;
  const Rules walking{.walk = Walk::tobler};
  const MapView times(grid, walking, &frame);
  const MapView lengths(grid, plain, &frame);
  EXPECT_THAT(parse_levels("90, 30 min,1H30min,1.1h", times), ElementsAre(90, 1800, 5400, 3960));
  EXPECT_THAT(parse_levels("-2,500m,1.5km", lengths), ElementsAre(-2, 500, 1500));
  for (const char* wrong : {"30m", "h", "", "1,,2", "nan", "1h30"}) {
    EXPECT_THAT([&] { return parse_levels(wrong, times); },
                ThrowsMessage<Error>(HasSubstr("a time")));
  }
  EXPECT_THAT([&] { return parse_levels("1h", lengths); },
              ThrowsMessage<Error>(HasSubstr("a length")));
  EXPECT_THAT([&] { return parse_levels("1km", {grid, plain}); },
              ThrowsMessage<Error>(HasSubstr("plain")));
  EXPECT_THAT([&] { return parse_levels("1h", times, 60); },
              ThrowsMessage<Error>(HasSubstr("3600")));
}

}  // namespace
}  // namespace wayfield
