#include "wayfield/explain.hpp"

#include "io/maps.hpp"
#include "wayfield/pathfinder.hpp"

namespace wayfield::testing {
namespace {

using ::testing::HasSubstr;

std::string why(const Grid& grid, const Query& query = {{{0, 0}}, {{4, 0}}},
                const Rules& rules = {}) {
  return why_no_route(Pathfinder(grid, rules).route(query).status, query, {grid, rules});
}

std::string unreachable(const std::string& cause) {
  return "the goal is unreachable" + cause + "; `closest` gets near it";
}

TEST(Explanations, NameTheFenceOrTheOneWayCell) {
  Grid grid(5, 1);
  EXPECT_EQ(why(grid), "");
  grid.add_fence({{2, 0}, {3, 0}, true});
  EXPECT_EQ(why(grid), unreachable(", as every way crosses a fence, such as from 2,0 to 3,0"));
  grid.remove_fence({{2, 0}, {3, 0}});
  grid.set_one_way(Cell{2, 0}, OneWay::west);
  EXPECT_EQ(why(grid),
            unreachable(", as every way goes against a one-way cell, such as from 1,0 to 2,0"));
  grid.set_blocked(Cell{3, 0}, true);
  EXPECT_EQ(why(grid), unreachable(""));
}

TEST(Explanations, NameTheLimitsOnTurnsAndRuns) {
  Grid grid(5, 1);
  Query query{{{0, 0}}, {{4, 0}}};
  EXPECT_EQ(why(grid, query, {.max_turn = 90, .max_run = 3}),
            unreachable(", as no way keeps to `max_run`"));
  query.start_heading = query.goal_heading = 180;
  EXPECT_EQ(why(grid, query, {.max_turn = 90}),
            unreachable(", as no way keeps to `start_heading` and `goal_heading`"));
  grid.set_blocked(Cell{2, 0}, true);
  EXPECT_EQ(why(grid, query, {.max_turn = 90}), unreachable(""));
}

TEST(Explanations, NameTheLink) {
  Grid grid(5, 1);
  grid.set_blocked(Cell{2, 0}, true);
  grid.remove_link(grid.add_link({{0, 0}, {4, 0}, 1, true}));
  const std::size_t link = grid.add_link({{3, 0}, {1, 0}, 1, true});
  EXPECT_EQ(why(grid), unreachable(", as the link from 3,0 to 1,0 is one-way"));
  grid.set_link(link, {{1, 0}, {3, 0}, 1});
  grid.set_blocked(Cell{3, 0}, true);
  EXPECT_EQ(why(grid), unreachable(", as the link from 1,0 to 3,0 has a blocked end"));
}

TEST(Explanations, NameTheLimitsOnHeightsOnlyIfTheyAreToBlame) {
  Grid grid(Layers{.width = 5, .height = 1, .heights = std::vector<double>{0, 0, 1, 1, 1}});
  const Query query{{{0, 0}}, {{4, 0}}};
  const Rules gentle{.max_uphill = 10};
  EXPECT_EQ(why(grid, query, gentle), unreachable(", as every way is too steep for `max_uphill`"));
  grid.set_blocked(Cell{3, 0}, true);
  EXPECT_EQ(why(grid, query, gentle), unreachable(""));
}

TEST(Explanations, CoverAQueryThatIsAtFault) {
  const Grid grid(5, 2);
  EXPECT_THAT(why(grid, {{{0, 0}}, {{9, 0}}}), HasSubstr("9,0 in `goals` is outside"));
  EXPECT_THAT(
      why(grid, {.starts = {{0, 0}}, .goals = {{3, 0}}, .blocked = {{0, 0}}}, {.agent_size = 2}),
      HasSubstr("the start is blocked"));
  EXPECT_EQ(why(grid, {.starts = {{0, 0}}, .goals = {{4, 0}}, .max_cost = 1}),
            "none was found within `max_cost`");
}

}  // namespace
}  // namespace wayfield::testing
