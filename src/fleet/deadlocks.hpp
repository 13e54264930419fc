#pragma once

#include "fleet/joint_search.hpp"

namespace wayfield::detail::fleet {

/// Looks for a few agents that could not all arrive even if the rest of the fleet were gone.
///
/// An agent's room is all that it can reach and still reach a goal. In a large room agents can
/// nearly always pass each other, so it looks at those with small rooms first, and at who else must
/// enter them. Each round allows larger rooms and longer searches.
class Deadlocks {
 public:
  explicit Deadlocks(const Ends& ends);

  /// Looks at one agent.
  void advance(Budget& budget);

  /// Whether it has found a deadlock or a plan, or has nothing more to try.
  [[nodiscard]] bool is_done() const {
    return !deadlocked_.empty() || !plan_.empty() || doubtful_.empty();
  }
  /// In order, and none if none is known.
  [[nodiscard]] const Group& deadlocked() const { return deadlocked_; }
  /// A plan, however dear, if it has solved the whole fleet at once. Otherwise it is empty.
  [[nodiscard]] const Tracks& plan() const { return plan_; }

 private:
  using Outcome = JointSearch::Outcome;

  /// The agent and those that it must share its room with, nearest first; or none if that is large.
  [[nodiscard]] Group roommates(Agent agent, Budget& budget);
  [[nodiscard]] Outcome examine(const Group& mates, Budget& budget);
  /// If they are deadlocked, it keeps as few of them as still are.
  Outcome try_group(Group group, Budget& budget);

  const Ends& ends_;
  JointSearch search_;
  std::vector<int> no_deadlines_;
  std::vector<std::uint32_t> order_in_room_;  ///< For each vertex; `kNoVertex` between calls.
  Group doubtful_;
  std::size_t next_ = 0;  ///< Which of those this round has come to.
  std::size_t largest_room_ = 16;
  Group deadlocked_;
  Tracks plan_;
};

}  // namespace wayfield::detail::fleet
