// Regions come with the pockets, which every route on walls tests. Only a vast map does without.

#include "grid/regions.hpp"

#include <gtest/gtest.h>

#include "base/access.hpp"
#include "engine/random_world.hpp"
#include "grid/grid_data.hpp"

namespace wayfield::detail {
namespace {

TEST(Regions, AreTheSameWithoutPockets) {
  test::for_each_seed(200, [](test::Random& random) {
    const Grid grid = test::random_world(random, test::kWalls).grid;
    const BitPlane& open = Access::inside(grid)->open;
    const Regions regions(open, random.chance(0.5), chosen_isa());
    std::vector<std::uint32_t> first_joined(regions.runs().count());
    join_runs(open, regions.runs(), chosen_isa(), first_joined.data());
    for_each_cell(open.shape().whole(), [&](Cell cell) {
      if (!open.test(cell)) return;
      ASSERT_EQ(first_joined[regions.runs().at(cell)], regions.at(cell));
    });
  });
}

}  // namespace
}  // namespace wayfield::detail
