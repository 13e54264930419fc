#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>
#include <sstream>

#include "draw/heading.hpp"
#include "draw/pixels.hpp"
#include "draw/scene.hpp"
#include "support/scratch.hpp"
#include "wayfield/pictures.hpp"
#include "wayfield/profile.hpp"
#include "wayfield/wayfield.hpp"

namespace wayfield::testing {
namespace {

using namespace draw;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Three floors of 7 x 3 cells, with stairs from the first to the second, and on to the third.
class FloorPictures : public InScratchFolder {
 protected:
  FloorPictures() {
    grid_.set_blocked(Cuboid(0, 1, 1, 6, 1, 1), true);
    grid_.add_link({grid_.cell({6, 0, 0}), grid_.cell({6, 0, 1}), 2});
    grid_.add_link({grid_.cell({0, 2, 1}), grid_.cell({0, 2, 2}), 2});
  }

  [[nodiscard]] Route climb() const {
    return Pathfinder(grid_, rules_).route({0, 0, 0}, {3, 2, 2});
  }
  [[nodiscard]] Pixels drawn(const Overlay& overlay) const {
    picture_of(map_, overlay, {.size = 480}).save("floors.png");
    return {"floors.png", {7, 3}};
  }

  Grid grid_{7, 3, 3};
  Rules rules_{.moves = 4};
  MapView map_{grid_, rules_};
};

TEST_F(FloorPictures, ASketchSetsThemSideBySideAndSaysWhereTheRouteChangesFloor) {
  const Route route = climb();
  EXPECT_EQ(sketch_of(map_, {.route = &route}),
            "floor 0   floor 1   floor 2\n"
            "S>>>>>@   ......@   .......\n"
            ".......   ######V   .......\n"
            ".......   @<<<<<<   @>>E...\n"
            "U up, D down, X both, O other link: 6,0,0 and 6,0,1; 0,2,1 and 0,2,2\n"
            "@ link taken: 6,0,0 to 6,0,1; 0,2,1 to 0,2,2\n");
  EXPECT_EQ(heading_of(map_, {.route = &route}).caption, "from 0,0,0 to 3,2,2");
}

TEST_F(FloorPictures, ANarrowTerminalWrapsThem) {
  EXPECT_THAT(sketch_of(map_, {}, {.columns = 17}), ::testing::StartsWith("floor 0   floor 1\n"
                                                                          "......U   ......D\n"
                                                                          ".......   ######.\n"
                                                                          ".......   U......\n"
                                                                          "\n"
                                                                          "floor 2\n"));
}

TEST_F(FloorPictures, EachPanelHasItsOwnWallsAndItsPartOfTheRoute) {
  const Route route = climb();
  const Pixels pixels = drawn({.route = &route});
  ASSERT_EQ(pixels.panels().size(), 3U);
  for (int floor = 0; floor < 3; ++floor) {
    EXPECT_EQ(alike(pixels.of({3, 1}, floor), kWall), floor == 1);
    EXPECT_EQ(alike(pixels.at(2.5, 0.5, floor), kRoute), floor == 0);
    EXPECT_EQ(alike(pixels.at(5.0, 2.5, floor), kRoute), floor == 1);
  }
  EXPECT_TRUE(alike(pixels.at(3.5, 2.5, 2), kGoal));
  EXPECT_TRUE(alike(pixels.at(6.5, 0.5, 0), kRoute));
  EXPECT_TRUE(alike(drawn({}).at(6.5, 0.5, 0), kLink));
}

TEST_F(FloorPictures, TheyShareTheScalesOfCostsAndOfAField) {
  const Field field = Pathfinder(grid_, rules_).field_from({0, 0, 0});
  const Pixels spread = drawn({.field = &field});
  for (const Voxel at : {Voxel{3, 2, 0}, Voxel{3, 2, 1}, Voxel{3, 1, 2}}) {
    EXPECT_TRUE(alike(spread.at(at.x + 0.6, at.y + 0.7, at.z),
                      field_ramp().at(field.cost(at) / field.max_cost())));
  }
  grid_.set_cost(Cuboid(0, 0, 1, 7, 3, 1), 2);
  grid_.set_cost(Cuboid(0, 0, 2, 7, 3, 1), 3);
  const Pixels priced = drawn({});
  for (int floor = 0; floor < 3; ++floor)
    EXPECT_TRUE(alike(priced.of({3, 2}, floor), cost_ramp().at(floor / 2.0)));
}

TEST_F(FloorPictures, LegsAndCorridorsAreSharedOutAmongThem) {
  const Route route{.status = Status::found,
                    .path = grid_.cells({{5, 0, 0}, {6, 0, 0}, {6, 0, 1}, {6, 1, 1}, {6, 0, 0}}),
                    .points = {{5, 0}, {6, 0}, {6, 3}, {6, 4}, {6, 0}},
                    .breaks = {1, 3}};
  const std::array<double, 3> costs{1, 2, 3};
  const Overlay overlay{.route = &route, .corridor = {{4, 2, 1, 3}, costs}};
  const std::vector<Facet> facets = facets_of(map_);
  const std::deque<Scene> scenes = scenes_of(map_, {&overlay, 1}, facets);
  ASSERT_EQ(scenes[0].parts.size(), 2U);
  EXPECT_THAT(scenes[0].parts[1].points, ElementsAre(Point{6, 0}));
  EXPECT_THAT(scenes[1].parts[0].points, ElementsAre(Point{6, 0}, Point{6, 1}));
  EXPECT_EQ(cost_in(scenes[0].corridor, {4, 2}), 1);
  EXPECT_EQ(cost_in(scenes[1].corridor, {4, 1}), 3);
  EXPECT_TRUE(scenes[2].corridor.costs.empty());
  EXPECT_EQ(lines_of(map_, climb()).size(), 3U);
}

TEST_F(FloorPictures, AProfileMarksEachChangeOfFloor) {
  const Picture chart = chart_of(profile_of(climb(), map_), map_, 320);
  chart.save("chart.png");
  const Pixels pixels("chart.png", {});
  // The route is 17 long, and changes floor after 6 and 14. The graphs begin 88 pixels in.
  const auto marked = [&](int distance) {
    return pixels.count(kLink, {88 + 320 * distance / 17 - 1, 200, 3, 150}) > 0;
  };
  EXPECT_THAT((std::array{marked(6), marked(10), marked(14)}), ElementsAre(true, false, true));
}

TEST_F(FloorPictures, ACellOutsideIsNamedByThreeNumbers) {
  const std::array outside{Cell{9, 4}};
  EXPECT_THAT([&] { static_cast<void>(picture_of(map_, {.starts = outside})); },
              ThrowsMessage<Error>(HasSubstr("9,1,1, which is outside this map of 7 x 3 x 3")));
}

class ProjectedPictures : public InScratchFolder {
 protected:
  Rules flight_{.moves = 26};
};

TEST_F(ProjectedPictures, ASketchHasThreeWithZUp) {
  Grid grid(4, 2, 3);
  grid.set_blocked(Cuboid(1, 0, 0, 1, 2, 2), true);
  const Route route{
      .status = Status::found,
      .path = grid.cells({{0, 0, 0}, {0, 0, 1}, {0, 0, 2}, {1, 0, 2}, {2, 0, 2}, {3, 1, 1}})};
  EXPECT_THAT(
      sketch_of({grid, flight_}, {.route = &route}),
      ::testing::StartsWith("from above (x, y)   from the front (x, z)   from the side (y, z)\n"
                            "S>\\.                >>\\.                    \\.\n"
                            ".=.E                ^#.E                    ^E\n"
                            "                    S#..                    S=\n"));
}

TEST_F(ProjectedPictures, UnequalSidesKeepTheirProportions) {
  const Grid grid(
      Layers{.width = 40, .height = 10, .cell_sizes = {{1, 2}}, .depth = 3, .cell_depth = 10});
  picture_of({grid, flight_}, {}, {.size = 300}).save("volume.png");
  const std::vector<Rect> panels = Pixels("volume.png", {}).panels();
  ASSERT_EQ(panels.size(), 3U);
  const int unit = panels[0].width / 40;
  const auto size = [&](Rect panel) { return Cell{panel.width / unit, panel.height / unit}; };
  EXPECT_THAT((std::array{size(panels[0]), size(panels[1]), size(panels[2])}),
              ElementsAre(Cell{40, 20}, Cell{40, 30}, Cell{20, 30}));
}

TEST_F(ProjectedPictures, AWalkerSeesTheHeightOfTheGroundFromAbove) {
  Grid grid(70, 2, 5);
  grid.set_blocked(Cuboid(0, 0, 0, 70, 2, 1), true);
  grid.set_blocked(Voxel{66, 1, 3}, true);
  const Rules walker{.headroom = 1};
  const std::vector<Facet> facets = facets_of({grid, walker});
  EXPECT_EQ(facets[0].grid.height_at({66, 0}), 1);
  EXPECT_EQ(facets[0].grid.height_at({66, 1}), 4);
}

TEST_F(ProjectedPictures, TheyAgreeWithACountOfEachLineOfSight) {
  std::mt19937 random(7);
  // The last is so long that two of its cells fall on one.
  for (const Voxel size :
       {Voxel{64, 5, 9}, Voxel{131, 17, 3}, Voxel{2, 3, 40}, Voxel{2051, 2, 2}}) {
    Layers layers{.width = size.x, .height = size.y, .depth = size.z};
    std::vector<double> costs;
    for (int i = 0; i < size.x * size.y * size.z; ++i) {
      layers.walls.push_back(random() % 3 == 0 ? 1 : 0);
      layers.classes.push_back(random() % 5 == 0 ? 1 : 0);
      costs.push_back(1.0 + double(random() % 50));
    }
    layers.costs = costs;
    const Grid grid(std::move(layers));
    const Rules rules{.moves = 6, .class_costs = {1, kInfinity}};
    for (const Facet& facet : facets_of({grid, rules})) {
      const int width = facet.grid.width();
      const auto cells = static_cast<std::size_t>(width) * facet.grid.height();
      std::vector<double> walls(cells);
      std::vector<double> all(cells);
      std::vector<double> least(cells, kInfinity);
      for (int i = 0; i < std::ssize(costs); ++i) {
        const Cell cell{i % size.x, i / size.x};
        const Cell seen = facet.projection.cell_of(grid.voxel(cell));
        const int id = seen.y * width + seen.x;
        walls[id] += grid.cost_at(cell, rules) == kInfinity ? 1 : 0;
        all[id] += 1;
        least[id] = std::min(least[id], grid.cost_at(cell, rules));
      }
      std::vector<std::pair<double, float>> hazes;
      for (int id = 0; id < std::ssize(all); ++id) {
        ASSERT_EQ(facet.grid.cost_at({id % width, id / width}, {}), least[id]) << facet.label;
        hazes.emplace_back(walls[id] / all[id], facet.haze.at(id));
      }
      std::ranges::sort(hazes);
      EXPECT_LT(hazes.front().second, hazes.back().second);
      for (std::size_t i = 1; i < cells; ++i) {
        ASSERT_LE(hazes[i - 1].second, hazes[i].second) << facet.label;
        ASSERT_TRUE(hazes[i - 1].first != hazes[i].first || hazes[i - 1].second == hazes[i].second);
      }
    }
  }
}

TEST_F(ProjectedPictures, AFieldShowsItsLeastCostInTheLineOfSight) {
  const Grid grid(5, 4, 3);
  const Rules rules{.moves = 6};
  const Field field = Pathfinder(grid, rules).field_from({1, 2, 0});
  const Overlay overlay{.field = &field};
  const std::vector<Facet> facets = facets_of({grid, rules});
  const std::deque<Scene> scenes = scenes_of({grid, rules}, {&overlay, 1}, facets);
  EXPECT_EQ(cost_in(scenes[0].field, {4, 0}), 3 + 2);
  EXPECT_EQ(cost_in(scenes[1].field, {4, 0}), 3 + 2);
  EXPECT_EQ(cost_in(scenes[2].field, {3, 1}), 1 + 1);
}

TEST_F(ProjectedPictures, NoLineOfASketchIsWiderThanTheTerminal) {
  const Rules on_floors;
  for (const Voxel size :
       {Voxel{300, 5, 4}, Voxel{4, 300, 5}, Voxel{3, 2, 300}, Voxel{9, 9, 100}}) {
    for (const double depth : {1e-9, 1.0, 1e9}) {
      const Grid grid(
          Layers{.width = size.x, .height = size.y, .depth = size.z, .cell_depth = depth});
      for (const MapView map : {MapView(grid, flight_), MapView(grid, on_floors)}) {
        std::istringstream lines(sketch_of(map, {}, {.columns = 30}));
        for (std::string line; std::getline(lines, line);)
          EXPECT_TRUE(line.size() <= 30 || line.ends_with(" cells")) << line;
      }
    }
  }
}

}  // namespace
}  // namespace wayfield::testing
