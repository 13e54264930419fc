// What a grid says of its lattice, fences, links and one-way cells, and how they are edited.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>
#include <tuple>

#include "engine/random_query.hpp"
#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Optional;

TEST(GridShapes, ListNeighboursClockwiseFromEast) {
  const auto around = [](Hex hex, Wrap wrap, Cell cell) {
    return Grid({.width = 4, .height = 4, .hex = hex, .wrap = wrap}).neighbours(cell);
  };
  using Around = std::vector<Cell>;
  EXPECT_EQ(around(Hex::none, Wrap::none, {1, 1}), (Around{{2, 1}, {1, 2}, {0, 1}, {1, 0}}));
  EXPECT_EQ(around(Hex::none, Wrap::x, {0, 0}), (Around{{1, 0}, {0, 1}, {3, 0}}));
  EXPECT_EQ(around(Hex::odd_r, Wrap::none, {1, 1}),
            (Around{{2, 1}, {2, 2}, {1, 2}, {0, 1}, {1, 0}, {2, 0}}));
  EXPECT_EQ(around(Hex::even_r, Wrap::none, {1, 1}),
            (Around{{2, 1}, {1, 2}, {0, 2}, {0, 1}, {0, 0}, {1, 0}}));
  EXPECT_EQ(around(Hex::odd_q, Wrap::none, {1, 1}),
            (Around{{2, 2}, {1, 2}, {0, 2}, {0, 1}, {1, 0}, {2, 1}}));
  EXPECT_THAT(around(Hex::none, Wrap::none, {9, 9}), IsEmpty());
}

TEST(GridShapes, AgreeWithGeometryOnNeighboursOffsetsAndDistances) {
  for_each_seed(200, [](Random& random) {
    const Grid grid =
        random_world(random, kHexagons | kWrapping | kOrNoShape | kTerrain | kCosts).grid;
    const Geometry geometry(grid);
    for (int round = 0; round < 20; ++round) {
      const Cell from = random.cell(grid);
      const Cell to = random.cell(grid);
      SCOPED_TRACE(testing::Message() << from << " to " << to);
      const auto beside = [&](Cell side) { return geometry.wrapped(side) == to; };
      if (from != to) {
        ASSERT_EQ(std::ranges::count(grid.neighbours(from), to) != 0,
                  std::ranges::any_of(geometry.sides(from), beside));
        ASSERT_EQ(!grid.fence_refusal({from, to}),
                  std::ranges::any_of(geometry.sides(from), beside));
      }
      const Cell image = plus(from, grid.offset(from, to));
      ASSERT_THAT(geometry.nearest_images(from, to), testing::Contains(image));
      ASSERT_PRED2(same_cost, grid.distance(from, to), geometry.step_length(from, image));
    }
  });
}

TEST(GridShapes, MeasureBetweenTheCentresOfHexagons) {
  const Grid grid(
      {.width = 10, .height = 4, .cell_sizes = {{5, 5}}, .hex = Hex::odd_r, .wrap = Wrap::x});
  EXPECT_DOUBLE_EQ(grid.distance({0, 0}, {0, 1}), 5);
  EXPECT_DOUBLE_EQ(grid.distance({0, 0}, {0, 2}), 5 * std::numbers::sqrt3);
  EXPECT_DOUBLE_EQ(grid.distance({0, 0}, {9, 1}), 5);
  EXPECT_EQ(grid.offset({0, 0}, {9, 1}), (Cell{-1, 1}));
}

TEST(GridShapes, ThatMakeNoSenseAreRefusedWithTheReason) {
  const auto refusal = [](const Layers& layers) { return Grid::refusal(layers); };
  EXPECT_THAT(refusal({.width = 4, .height = 3, .hex = Hex::odd_r, .wrap = Wrap::y}),
              Optional(HasSubstr("even")));
  EXPECT_THAT(refusal({.width = 3, .height = 4, .hex = Hex::even_q, .wrap = Wrap::xy}),
              Optional(HasSubstr("even")));
  EXPECT_EQ(refusal({.width = 3, .height = 3, .hex = Hex::odd_r, .wrap = Wrap::x}), std::nullopt);
  EXPECT_THAT(refusal({.width = 2, .height = 2, .cell_sizes = {{1, 2}}, .hex = Hex::odd_r}),
              Optional(HasSubstr("size")));
  EXPECT_THAT(refusal({.width = 2, .height = 2, .cell_sizes = {{1, 1}, {2, 2}}, .hex = Hex::odd_q}),
              Optional(HasSubstr("size")));
  EXPECT_THAT(refusal({.width = 2, .height = 2, .one_way = {OneWay::east}}),
              Optional(HasSubstr("one")));
  EXPECT_THAT(refusal({.width = 2, .height = 2, .fences = {{{0, 0}, {1, 1}}}}),
              Optional(HasSubstr("side")));
  EXPECT_THAT(refusal({.width = 2, .height = 2, .links = {{{0, 0}, {5, 77}}}}),
              Optional(HasSubstr("5,77")));
  EXPECT_THAT(refusal({.width = 2, .height = 2, .cell_sizes = {{1, 1}, {2, 2}}, .wrap = Wrap::y}),
              Optional(HasSubstr("`wrap`")));
  // A value that no name has may come from a file or another language.
  EXPECT_NE(refusal({.width = 2, .height = 2, .hex = Hex(9)}), std::nullopt);
  EXPECT_NE(refusal({.width = 2, .height = 2, .wrap = Wrap(9)}), std::nullopt);
  EXPECT_NE(refusal({.width = 1, .height = 1, .one_way = {OneWay(9)}}), std::nullopt);
}

TEST(GridShapes, RefuseABadEditAndStayAsTheyWere) {
  Grid grid(3, 3);
  for (const Fence& fence : {Fence{{0, 0}, {0, 0}}, Fence{{0, 0}, {2, 0}}, Fence{{0, 0}, {-1, 0}},
                             Fence{{3, 0}, {2, 0}}}) {
    EXPECT_NE(grid.fence_refusal(fence), std::nullopt) << fence.from << " to " << fence.to;
    EXPECT_THROW(grid.add_fence(fence), Error);
    EXPECT_THROW(grid.remove_fence(fence), Error);
  }
  const Link good{{0, 0}, {2, 2}, 1};
  ASSERT_EQ(grid.add_link(good), 0U);
  const std::uint64_t revision = grid.revision();
  for (const Link& link : {Link{{0, 0}, {3, 0}}, Link{{0, -1}, {1, 0}}, Link{{0, 0}, {1, 0}, -1},
                           Link{{0, 0}, {1, 0}, std::nan("")}, Link{{0, 0}, {1, 0}, 1e300}}) {
    EXPECT_NE(grid.link_refusal(link), std::nullopt) << link.to << " at " << link.cost;
    EXPECT_THROW(grid.add_link(link), Error);
    EXPECT_THROW(grid.set_link(0, link), Error);
  }
  EXPECT_THROW(grid.set_link(1, good), Error);
  EXPECT_THROW(grid.remove_link(1), Error);
  EXPECT_EQ(grid.revision(), revision);
  EXPECT_THAT(grid.links(), ElementsAre(good));
  EXPECT_FALSE(grid.has_fences());
}

TEST(GridShapes, KeepJustTheFencesThatEditsLeave) {
  for_each_seed(100, [](Random& random) {
    Grid grid = random_world(random, kHexagons | kWrapping | kOrNoShape | kSmall).grid;
    using Steps = std::set<std::tuple<int, int, int, int>>;
    const auto steps_of = [](const Fence& fence) {
      Steps steps{{fence.from.x, fence.from.y, fence.to.x, fence.to.y}};
      if (!fence.one_way) steps.emplace(fence.to.x, fence.to.y, fence.from.x, fence.from.y);
      return steps;
    };
    Steps barred;
    for (int round = 0; round < 60; ++round) {
      const Cell from = random.cell(grid);
      const Geometry geometry(grid);
      const Cell to = geometry.wrapped(random.pick(geometry.sides(from)));
      if (from == to || !grid.contains(to)) continue;
      const Fence fence{from, to, random.chance(0.5)};
      const bool adding = random.chance(0.5);
      const auto before = std::pair(barred.size(), grid.revision());
      adding ? grid.add_fence(fence) : grid.remove_fence(fence);
      for (const auto& step : steps_of(fence)) {
        if (adding) barred.insert(step);
        if (!adding) barred.erase(step);
      }
      ASSERT_EQ(grid.revision() != before.second, barred.size() != before.first);
      ASSERT_EQ(grid.has_fences(), !barred.empty());
      ASSERT_EQ(grid.fenced(from, to), barred.contains({from.x, from.y, to.x, to.y}));
      ASSERT_EQ(grid.fenced(to, from), barred.contains({to.x, to.y, from.x, from.y}));
      Steps listed;
      for (const Fence& one : grid.fences()) {
        for (const auto& step : steps_of(one)) ASSERT_TRUE(listed.insert(step).second) << "twice";
      }
      ASSERT_EQ(listed, barred);
    }
  });
}

TEST(GridShapes, KeepTheNumbersOfLinksThroughEdits) {
  const Link stairs{{0, 0}, {2, 2}, 3};
  const Link chute{{1, 0}, {0, 2}, 0, true};
  Grid grid({.width = 3, .height = 3, .links = {stairs, chute}});
  grid.set_link(1, chute);
  EXPECT_EQ(grid.revision(), 0U);
  grid.remove_link(0);
  EXPECT_EQ(grid.links()[0].cost, kInfinity);
  EXPECT_EQ(grid.links()[1], chute);
  EXPECT_EQ(grid.add_link(stairs), 2U);
  grid.set_link(0, chute);
  EXPECT_THAT(grid.links(), ElementsAre(chute, chute, stairs));
  EXPECT_GT(grid.revision(), 0U);
}

TEST(GridShapes, GainOneWayCellsByAnEdit) {
  Grid grid(3, 2);
  grid.set_one_way({0, 0, 3, 2}, OneWay::none);
  EXPECT_EQ(grid.revision(), 0U);
  EXPECT_FALSE(grid.has_one_way_cells());
  grid.set_one_way({2, -5, 9, 6}, OneWay::north);
  EXPECT_TRUE(grid.has_one_way_cells());
  EXPECT_EQ(grid.one_way_at({2, 0}), OneWay::north);
  for (const Cell cell : {Cell{1, 0}, Cell{2, 1}, Cell{3, 0}})
    EXPECT_EQ(grid.one_way_at(cell), OneWay::none);
  EXPECT_EQ(grid.revision(), 1U);
}

TEST(GridShapes, SurviveACloneAndBeingTakenApart) {
  for_each_seed(100, [](Random& random) {
    auto [grid, rules] = random_world(random, kEverything | kSmall);
    for (int edits = 0; edits < 4; ++edits) random_edit(random, grid, kEverything);
    const Cell start = random.cell(grid);
    const auto costs = Reference(grid, rules).field({&start, 1});
    Grid held = grid.clone();
    Pathfinder holder(held, rules);
    for (const Grid& copy : {grid.clone(), Grid(grid.layers()), Grid(grid.clone().layers()),
                             Grid(std::move(held).layers())}) {
      EXPECT_EQ(copy.hex(), grid.hex());
      EXPECT_EQ(copy.wrap(), grid.wrap());
      EXPECT_EQ(copy.fences(), grid.fences());
      EXPECT_TRUE(std::ranges::equal(copy.links(), grid.links()));
      EXPECT_EQ(Reference(copy, rules).field({&start, 1}), costs);
    }
    verify_field(Reference(grid, rules), {{start}}, false, holder.field_from(start));
  });
}

}  // namespace
}  // namespace wayfield::test
