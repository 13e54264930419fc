#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/verify.hpp"

namespace wayfield::test {
namespace {

using testing::HasSubstr;
using testing::Optional;

TEST(Grid, BlocksWallsAndNumbersThatAreNotFinite) {
  const Grid grid({.width = 5,
                   .height = 1,
                   .walls = {0, 7, 0, 0, 0},
                   .costs = std::vector<double>{0, 1, -kInfinity, 1, 2},
                   .heights = std::vector<float>{0, 0, 0, std::nanf(""), -3}});
  for (int x = -1; x <= 5; ++x) EXPECT_EQ(grid.blocked({x, 0}), x != 0 && x != 4) << x;
  EXPECT_EQ(grid.cost_at({4, 0}), 2);
  EXPECT_EQ(grid.height_at({4, 0}), -3);
  EXPECT_EQ(grid.cost_at({5, 0}), kInfinity);
}

TEST(Grid, SaysBeforehandWhatItWouldRefuse) {
  EXPECT_THAT(Grid::refusal({0, 4}), Optional(HasSubstr("is empty")));
  EXPECT_THAT(Grid::refusal({1'000'001, 1}), Optional(HasSubstr("too large")));
  EXPECT_THAT(Grid::refusal({50'000, 50'000}), Optional(HasSubstr("too large")));
  EXPECT_THAT(Grid::refusal({2, 2, {0, 0, 0}}), Optional(HasSubstr("3 walls")));
  EXPECT_THAT(Grid::refusal({.width = 1, .height = 2, .costs = std::vector<float>{1, -4}}),
              Optional(HasSubstr("negative cost -4 at 0,1")));
  EXPECT_THAT(Grid::refusal({.width = 1, .height = 1, .cell_sizes = {{0, 1}}}),
              Optional(HasSubstr("`cell_size`")));
  EXPECT_THAT(Grid::refusal({.width = 1, .height = 1, .costs = std::vector{1e308}}),
              Optional(HasSubstr("too large a cost")));
  EXPECT_EQ(Grid::refusal({1, 1'000'000}), std::nullopt);
  EXPECT_THROW(Grid(-1, 3), Error);
}

TEST(Grid, EditsRaiseTheRevisionAndLeaveAClone) {
  Grid grid(4, 4);
  const Grid clone = grid.clone();
  grid.set_blocked({2, 2, 2'000'000'000, 2'000'000'000}, true);
  grid.set_cost({0, 0}, 5);
  EXPECT_THROW(grid.set_cost({0, 0}, -1), Error);
  EXPECT_EQ(grid.revision(), 2U);
  EXPECT_TRUE(grid.blocked({3, 3}));
  EXPECT_EQ(grid.cost_at({0, 0}), 5);
  EXPECT_EQ(grid.cost_at({1, 0}), 1);
  EXPECT_FALSE(clone.blocked({3, 3}));
  EXPECT_FALSE(clone.has_costs());
}

TEST(Grid, IsKeptAliveByItsPathfinders) {
  Pathfinder finder(grid_of({"...", ".#.", "..."}));
  EXPECT_EQ(finder.route({0, 0}, {2, 2}).cost, 4);
}

}  // namespace
}  // namespace wayfield::test
