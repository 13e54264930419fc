#pragma once

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// An agent's last arrival is at least so many ticks later than if it were alone.
struct Delay {
  Agent agent;
  int ticks;
};
/// Every plan has at least one of these delays.
using Core = std::vector<Delay>;

/// Finds the least sum of delays that meets every core: a cheapest hitting set, by iterative
/// deepening. Only the agents that cores join to the newest one are looked at again.
class Cores {
 public:
  explicit Cores(std::size_t agents)
      : cores_of_(agents), delays_(agents), trial_(agents), shares_(agents) {}

  /// The `delays` must be settled, and must not meet this core.
  void add(Core core);
  /// Works for at most about so much effort. What it does not finish is partly lost.
  void settle(Budget& budget, std::uint64_t effort);

  [[nodiscard]] bool is_settled() const { return joined_.empty(); }
  /// For each agent, once they are settled.
  [[nodiscard]] const std::vector<int>& delays() const { return delays_; }
  /// No smaller sum meets every core.
  [[nodiscard]] Tick bound() const { return bound_; }

 private:
  /// An agent's delay in the trial, and the most that it may become.
  struct Range {
    int least = 0;
    int most = 0;
  };

  /// Whether the cores from `unmet_[first]` on can be met with `spare` more ticks.
  bool meet(std::size_t first, int spare, Budget& budget);

  std::vector<Core> cores_;
  std::vector<std::vector<std::uint32_t>> cores_of_;
  std::vector<int> delays_;
  Tick bound_ = 0;

  std::vector<Agent> joined_;         ///< Those whose delays are not settled.
  int sum_ = 0;                       ///< Their delays add up to no less.
  std::vector<std::uint32_t> unmet_;  ///< A list of cores for each level of the search.
  std::vector<Range> trial_;
  std::vector<int> shares_;
  std::uint64_t stop_ = 0;
};

}  // namespace wayfield::detail::fleet
