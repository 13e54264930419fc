#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "wayfield/grid.hpp"

namespace wayfield::bench {

/// Plain PIBT on four moves, as Okumura, Machida, Défago and Tamura (2022) give it: the agent that
/// has had its goal for longest goes first, ties between steps fall at random, and each goal has a
/// table from a breadth-first search. It has no swaps, no hindrance and no guidance.
class TextbookFleet {
 public:
  TextbookFleet(const Grid& grid, std::span<const Cell> starts);

  void set_goal(std::size_t agent, Cell goal);
  /// Every agent must have a goal.
  void tick();
  [[nodiscard]] std::span<const std::size_t> arrived() const { return arrived_; }

 private:
  static constexpr int kNone = -1;
  struct Agent {
    int at = kNone;
    int next = kNone;
    int waited = 0;
    std::vector<std::uint16_t> distances{};
  };

  bool move(int agent, int pusher);

  int width_;
  std::vector<int> vertices_;
  std::vector<std::array<int, 4>> neighbours_;  ///< Those that there are come first.
  std::vector<int> standing_;
  std::vector<int> coming_;
  std::vector<int> queue_;
  std::vector<Agent> agents_;
  std::vector<int> order_;
  std::vector<std::size_t> arrived_;
  std::mt19937 random_{1};
};

}  // namespace wayfield::bench
