// Plans of random walks are run with random delays. An agent under way holds both of its cells.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "engine/random_world.hpp"

namespace wayfield::test {
namespace {

using WalkedPaths = std::vector<std::vector<Cell>>;
using testing::ElementsAre;

/// Twice the middle of a step. Two steps swap or cross just if they share it.
std::array<int, 3> middle_of_step(const Grid& grid, Cell from, Cell to) {
  const Voxel a = grid.voxel(from);
  const Voxel b = grid.voxel(to);
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

/// The crowd is so dense that it often turns in a ring.
WalkedPaths random_crowd_walks(Random& random, const Grid& grid) {
  std::vector<Cell> now;
  for (int i = 0; i < grid.width() * grid.rows(); ++i) {
    if (random.chance(0.7)) now.push_back({i % grid.width(), i / grid.width()});
  }
  WalkedPaths paths(now.size());
  for (int tick = 0; tick < 8; ++tick) {
    std::vector<Cell> next;
    for (std::size_t a = 0; a < now.size(); ++a) {
      paths[a].push_back(now[a]);
      const Voxel at = grid.voxel(now[a]);
      const Cell to = grid.cell({at.x + random.between(-1, 1), at.y + random.between(-1, 1),
                                 grid.is_volume() ? random.between(0, 1) : 0});
      next.push_back(grid.contains(to) ? to : now[a]);
    }
    for (bool clash = true; std::exchange(clash, false);) {
      for (std::size_t a = 0; a < now.size(); ++a) {
        for (std::size_t b = 0; b < now.size() && next[a] != now[a]; ++b) {
          if (a == b || (next[a] != next[b] && middle_of_step(grid, now[a], next[a]) !=
                                                   middle_of_step(grid, now[b], next[b]))) {
            continue;
          }
          next[a] = now[a];
          clash = true;
        }
      }
    }
    now = next;
  }
  return paths;
}

class LateCrowd {
 public:
  LateCrowd(const Grid& grid, WalkedPaths paths)
      : grid_(grid), stops_(std::move(paths)), finished_(stops_.size()), moving_(stops_.size()) {
    for (auto& stops : stops_) stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
  }

  void run(Random& random, const PassOrder& order) {
    for (std::vector<std::size_t> free; !(free = order.may_move(finished_)).empty();) {
      for (std::size_t a = 0; a < stops_.size(); ++a) {
        ASSERT_TRUE(moving_[a] == 0 || std::ranges::count(free, a) == 1) << "held under way";
      }
      const std::size_t agent = random.pick(free);
      if (std::exchange(moving_[agent], 0) != 0) {
        ++finished_[agent];
        continue;
      }
      const PlannedMove& move = order.moves[agent][finished_[agent]];
      ASSERT_EQ(move.to, to(agent));
      const auto group = move.ring ? order.rings[*move.ring].agents : std::vector{agent};
      for (std::size_t i = 0; i < group.size(); ++i) {
        const std::size_t ahead = group[(i + 1) % group.size()];
        ASSERT_EQ(std::ranges::count(free, group[i]), 1);
        ASSERT_TRUE(!move.ring || to(group[i]) == from(ahead));
        ASSERT_NO_FATAL_FAILURE(check_start(group[i], ahead));
        moving_[group[i]] = 1;
      }
    }
    for (std::size_t a = 0; a < stops_.size(); ++a) {
      ASSERT_EQ(finished_[a] + 1, stops_[a].size()) << "deadlock";
    }
  }

 private:
  [[nodiscard]] Cell from(std::size_t agent) const { return stops_[agent].at(finished_[agent]); }
  [[nodiscard]] Cell to(std::size_t agent) const { return stops_[agent].at(finished_[agent] + 1); }

  /// It may enter only the cell of the agent `ahead`, which starts with it.
  void check_start(std::size_t agent, std::size_t ahead) const {
    for (std::size_t other = 0; other < stops_.size(); ++other) {
      if (other == agent) continue;
      ASSERT_TRUE(other == ahead || to(agent) != from(other));
      if (moving_[other] == 0) continue;
      ASSERT_NE(to(agent), to(other));
      ASSERT_NE(middle_of_step(grid_, from(agent), to(agent)),
                middle_of_step(grid_, from(other), to(other)));
    }
  }

  const Grid& grid_;
  WalkedPaths stops_;
  std::vector<std::size_t> finished_;
  std::vector<int> moving_;
};

TEST(PassOrder, KeepsAPlanSafeAndMovingUnderAnyDelay) {
  std::size_t rings = 0;
  std::size_t crossings = 0;
  for_each_seed(300, [&](Random& random) {
    const Grid grid = random.chance(0.3) ? Grid(2, 2, 2) : Grid(random.between(2, 4), 3);
    const WalkedPaths paths = random_crowd_walks(random, grid);
    const PassOrder order = pass_order(grid, paths);
    LateCrowd(grid, paths).run(random, order);
    rings += order.rings.size();
    crossings += order.crossings.size();
  });
  if (work_share() < 1) return;
  EXPECT_GT(rings, 10U);
  EXPECT_GT(crossings, 30U);
}

TEST(PassOrder, NamesSharedCellsCrossingsAndRings) {
  const Grid grid(5, 2);
  const WalkedPaths paths = {{{0, 0}, {1, 0}},
                             {{1, 0}, {1, 1}},
                             {{1, 1}, {0, 0}},
                             {{3, 0}, {4, 1}},
                             {{4, 0}, {4, 0}, {3, 1}}};
  const PassOrder order = pass_order(grid, paths);
  ASSERT_EQ(order.cells.size(), 3U);
  EXPECT_THAT(order.cells[0].passes, ElementsAre(Pass{0, 0, 0}, Pass{2, 1, kForever}));
  ASSERT_EQ(order.rings.size(), 1U);
  EXPECT_THAT(order.rings[0].agents, ElementsAre(0, 1, 2));
  ASSERT_EQ(order.crossings.size(), 1U);
  EXPECT_EQ(order.crossings[0].after_agent, 3U);
  EXPECT_THAT(order.may_move(std::vector<std::size_t>(5)), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(order.may_move(std::vector<std::size_t>{1, 0, 1, 1, 0}), ElementsAre(1, 4));
  EXPECT_THROW((void)order.may_move(std::vector<std::size_t>(4)), Error);
  EXPECT_THROW((void)order.may_move(std::vector<std::size_t>(5, 2)), Error);
}

TEST(PassOrder, RefusesPathsThatCollide) {
  const auto refusal = [](const WalkedPaths& paths) -> std::string {
    try {
      (void)pass_order(Grid(3, 3), paths);
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  };
  using testing::HasSubstr;
  EXPECT_THAT(refusal({{{1, 0}}, {{0, 0}, {0, 0}, {1, 0}}}), HasSubstr("both in 1,0 at tick 2"));
  EXPECT_THAT(refusal({{{0, 0}, {1, 0}}, {{1, 0}, {0, 0}}}), HasSubstr("0 and 1 swap"));
  EXPECT_THAT(refusal({{{0, 0}, {1, 1}}, {{1, 0}, {0, 1}}}), HasSubstr("0 and 1 cross"));
  EXPECT_THAT(refusal({{{0, 0}, {3, 0}}}), HasSubstr("outside the map at tick 1"));
  EXPECT_THAT(refusal(WalkedPaths(1)), HasSubstr("has no cell"));
}

}  // namespace
}  // namespace wayfield::test
