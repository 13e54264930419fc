#pragma once

#include <deque>
#include <map>

#include "fleet/cores.hpp"
#include "fleet/joint_search.hpp"

namespace wayfield::detail::fleet {

/// Raises a lower bound on the sum of arrivals, until it finds a plan that costs just that.
///
/// It gives each agent a deadline, as in Sharon and others, "The increasing cost tree search for
/// optimal multi-agent pathfinding" (2013), and mends collisions within the deadlines, first agent
/// by agent and then in ever larger groups. A group that cannot keep its deadlines gives a `Core`.
/// The next deadlines are the cheapest that meet all cores so far, as in Davies and Bacchus,
/// "Solving MAXSAT by solving a sequence of simpler SAT instances" (2011). One core covers all the
/// ways to collide in a corridor, in the open or at a goal, with no geometry.
class Prover {
 public:
  Prover(const Ends& ends, std::uint64_t seed);

  /// Takes one step, which is short at first and may grow to a few tenths of a second.
  void advance(Budget& budget);

  /// No plan costs less.
  [[nodiscard]] Tick bound() const { return alone_ + cores_.bound(); }
  /// Whether `tracks` are a plan that costs `bound`.
  [[nodiscard]] bool is_solved() const { return unchecked_.empty() && cores_.is_settled(); }
  [[nodiscard]] const Tracks& tracks() const { return draft_.tracks(); }

 private:
  using Outcome = JointSearch::Outcome;

  /// It goes to the back of the queue, so that easy cores are found before hard ones.
  void recheck(Agent agent);
  void settle_deadlines(Budget& budget);
  [[nodiscard]] Agent first_to_collide_with(Agent agent, Budget& budget) const;
  [[nodiscard]] Group group_around(Agent one, Agent other, std::size_t size);
  /// Gives them new tracks, or learns a core. Returns false if that was too hard.
  bool replan(const Group& group, Budget& budget);
  void learn_core(Group group, Budget& budget);

  const Ends& ends_;
  Random random_;
  JointSearch search_;
  Draft draft_;
  Cores cores_;
  Tick alone_ = 0;  ///< The sum of the earliest arrivals.
  std::vector<int> deadlines_;
  /// Any track that is missing, late or collides is of one of these.
  std::deque<Agent> unchecked_;
  /// For each agent, how often it has collided with each other since the last core.
  std::vector<std::map<Agent, int>> meetings_;
  std::size_t node_limit_ = std::size_t{1} << 16;
  std::uint64_t settling_effort_ = Budget::kEffortPerWork;
};

}  // namespace wayfield::detail::fleet
