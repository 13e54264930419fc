// Roads beside barriers, and roads among blocked cells.

#include <cmath>
#include <random>

#include "gis/burning.hpp"

namespace wayfield::testing {
namespace {

class Banks : public Burning {
 protected:
  static constexpr int kSide = 14;

  double between(double low, double high) { return low + (high - low) * (random_() % 1001) / 1000; }

  /// From above the map to below it. Halves put it through corners and along borders.
  Polyline meander(bool by_halves) {
    Polyline river;
    for (double y = -1; river.empty() || river.back().y < kSide; y += between(1.5, 5)) {
      const Point point{between(4.5, 8), y};
      river.push_back(by_halves ? Point{std::round(2 * point.x) / 2, std::round(2 * y) / 2}
                                : point);
    }
    return river;
  }
  static Polyline moved(Polyline path, double east) {
    for (Point& point : path) point.x += east;
    return path;
  }
  static VectorFeature strip(const Polyline& path, double west, double east) {
    Polyline ring = moved(path, west);
    const Polyline back = moved(path, east);
    ring.insert(ring.end(), back.rbegin(), back.rend());
    ring.push_back(ring.front());
    return {{.polygons = {{ring}}}, {{}}};
  }
  static double x_at(const Polyline& path, double y) {
    const auto to = std::ranges::upper_bound(path, y, {}, &Point::y);
    return std::lerp(to[-1].x, to->x, (y - to[-1].y) / (to->y - to[-1].y));
  }
  static bool leaks(const Grid& grid, Cell from, Cell to) {
    if (grid.hex() != Hex::none) return joins(grid, from, to);
    return std::ranges::any_of(std::array{8, 32, kAnyAngle}, [&](int moves) {
      return joins(grid, from, to, {.moves = moves, .cut_corners = CutCorners::always});
    });
  }
  static double cost_between(const Grid& grid, Cell from, Cell to) {
    return Pathfinder(grid).route({{from}, {to}}).cost;
  }

 private:
  std::mt19937 random_{5};
};

TEST_F(Banks, ARiverIsCrossedOnlyWhereAFeatureCrossesIt) {
  const Cell west{0, 7};
  const Cell east{kSide - 1, 7};
  for (int trial = 0; trial < 120; ++trial) {
    SCOPED_TRACE(trial);
    Layers layers = plain(kSide, kSide);
    layers.hex = std::array{Hex::odd_r, Hex::even_q, Hex::none}[std::min(trial % 7, 2)];
    const Polyline course = meander(trial % 2 == 0);
    const double width = trial % 3 == 0 ? between(0.05, 1.5) : 0;
    const Features river = features({width > 0 ? strip(course, 0, width) : line(course)});
    const double stub = between(1, 12);
    const double creek = between(2, 11);
    const Features creeks = features({line({{-1, creek}, {x_at(course, creek), creek}})});
    const Features left = features({line(moved(course, -between(0.02, 0.9))),
                                    line({{0, stub}, {x_at(course, stub) - 0.02, stub}})});
    const Features right =
        features({trial % 5 < 2 ? strip(course, width + trial % 5 * 0.1, width + between(0.2, 3))
                                : line(moved(course, width + between(0.02, 0.9)))});
    LoadOptions options{.barriers = {creeks},
                        .burn = {{river, kInfinity}, {left, 0.5}, {right, 0.25}}};
    if (trial % 4 == 0) std::swap(options.burn[1], options.burn[2]);
    const Grid apart = burnt(layers, options);
    for (const int y : {0, kSide - 1}) EXPECT_FALSE(leaks(apart, {0, y}, east));

    options.barriers.clear();
    const double y = between(2, 11);
    const double x = x_at(course, y);
    const VectorFeature bridge = trial % 11 < 8 ? line({{x - 1, y}, {x + width + 1, y}})
                                                : box({x - 4, y - 0.2}, {x + width + 4, y + 0.2});
    options.burn.insert(options.burn.begin() + 1 + trial % 13 % 3, {features({bridge})});
    EXPECT_TRUE(joins(burnt(layers, options), west, east));
  }
}

TEST_F(Banks, ARoadKeepsItsCellsEvenBetweenTwoBarriers) {
  for (int trial = 0; trial < 40; ++trial) {
    const Polyline road = meander(trial % 2 == 0);
    const Grid grid = burnt(plain(kSide, kSide),
                            {.barriers = {features({line(moved(road, between(0.02, 0.6))),
                                                    line(moved(road, -between(0.02, 0.6)))})},
                             .burn = {{features({line(road)}), 0.5}}});
    const auto on_road = [&](int y) { return Cell{int(std::lround(x_at(road, y))), y}; };
    const Route route = Pathfinder(grid).route({{on_road(0)}, {on_road(kSide - 1)}});
    ASSERT_EQ(route.status, Status::found) << trial;
    for (const Cell cell : route.path) EXPECT_EQ(grid.cost_at(cell), 0.5) << trial;
    for (const int x : {0, kSide - 1}) EXPECT_FALSE(leaks(grid, on_road(0), {x, 0})) << trial;
  }
}

TEST_F(Banks, OfTwoRoadsInOneCellTheSlowerMovesOntoItsBank) {
  const Polyline river = {{3, -1}, {3, 9}};
  const Grid grid =
      burnt(plain(7, 5),
            {.barriers = {features({line(river)})},
             .burn = {{features({line(moved(river, -0.2), 0.5), line(moved(river, 0.2), 0.25)}), 1,
                       "kind"}}});
  EXPECT_EQ(cost_between(grid, {2, 0}, {2, 4}), 20);
  EXPECT_EQ(cost_between(grid, {3, 0}, {3, 4}), 10);
  EXPECT_TRUE(joins(grid, {3, 0}, {6, 0}));
  EXPECT_FALSE(leaks(grid, {0, 0}, {6, 0}));
}

TEST_F(Banks, APolygonOverARiverOpensAllOfIt) {
  const Grid grid = burnt(plain(7, 7), {.barriers = {features({line({{3.1, -1}, {3.3, 9}})})},
                                        .burn = {{features({box({2.9, -3}, {3.4, 12})})}}});
  EXPECT_FALSE(grid.has_fences());
  EXPECT_EQ(cost_between(grid, {0, 3}, {6, 3}), 60);
}

TEST_F(Banks, AreKeptApartAcrossAWrappedEdge) {
  Layers layers = plain(6, 4);
  layers.wrap = Wrap::x;
  const Polyline river = {{-0.2, -1}, {-0.2, 5}};
  const Grid grid = burnt(layers, {.barriers = {features({line(river), line(moved(river, 3))})},
                                   .burn = {{features({line(moved(river, 0.3))})}}});
  EXPECT_TRUE(joins(grid, {0, 0}, {1, 3}));
  EXPECT_FALSE(leaks(grid, {0, 0}, {5, 0}));
}

TEST_F(Banks, APathBesideAFenceFollowsTheGround) {
  const std::vector<double> valley = {50, 40, 20, 1, 0, 1, 30, 53, 53};
  EXPECT_THAT(profile(burnt(ground(valley), {.barriers = {features({line({{3, 2.3}, {5, 2.3}})})},
                                             .burn = {{features({line({{0, 2}, {8, 2}})})}}})),
              are(valley));
}

TEST_F(Banks, ACausewayIsAsLongAsARoadOnOpenGround) {
  for (int trial = 0; trial < 60; ++trial) {
    const Cell from{1, int(between(1, 12))};
    const Cell to{12, int(between(1, 12))};
    const auto near = [&](Cell cell) {
      return Point{cell.x + between(-0.4, 0.4), cell.y + between(-0.4, 0.4)};
    };
    const LoadOptions options{.burn = {{features({line({near(from), near(to)})}), 0.125}}};
    Layers sea = plain(kSide, kSide);
    const double on_land = cost_between(burnt(sea, options), from, to);
    sea.walls.assign(std::size_t{kSide} * kSide, 1);
    // Each end may take one diagonal as two straight steps.
    EXPECT_NEAR(cost_between(burnt(sea, options), from, to), on_land, 1.47) << trial;
  }
}

TEST_F(Banks, CausewaysACellApartAreNotJoined) {
  Layers sea = plain(kSide, kSide);
  sea.walls.assign(std::size_t{kSide} * kSide, 1);
  const Polyline road = {{0.2, 0}, {9.2, 9}};
  for (const int gap : {3, 4, 5}) {
    const Grid grid = burnt(sea, {.burn = {{features({line(road), line(moved(road, gap))})}}});
    EXPECT_FALSE(joins(grid, {0, 0}, {gap, 0}));
    EXPECT_EQ(leaks(grid, {0, 0}, {gap, 0}), gap == 3);  // Those touch at their corners.
    EXPECT_NEAR(cost_between(grid, {0, 0}, {8, 8}), 80 * std::sqrt(2), 6) << gap;
    EXPECT_NEAR(cost_between(grid, {gap, 0}, {gap + 8, 8}), 80 * std::sqrt(2), 6) << gap;
  }
}

}  // namespace
}  // namespace wayfield::testing
