#pragma once

#include "fleet/incumbent.hpp"
#include "fleet/working_plan.hpp"

namespace wayfield::detail::fleet {

/// Large neighbourhood search, after MAPF-LNS (Li, Chen, Harabor, Stuckey and Koenig, 2021). It
/// takes a late agent and a few that are in its way out of a plan, and plans them again one by one.
/// Once that has had its time, simulated annealing lets the plan leave a local optimum.
class NeighbourhoodSearch {
 public:
  /// The problem must outlive it.
  NeighbourhoodSearch(const Problem& problem, std::uint64_t seed, Budget& budget);

  /// Spends about `effort` on making the incumbent's plan cheaper. It goes on where it left off,
  /// unless another solver has found a cheaper plan since.
  void run(Budget& budget, std::uint64_t effort, Incumbent& best);

 private:
  /// Returns false if there is no room for the plan.
  bool adopt(const Incumbent& best, Budget& budget);
  void publish(Incumbent& best);
  [[nodiscard]] int delay(Agent agent) const { return plan_.arrival(agent) - alone_[agent]; }
  /// How much dearer the next group may become.
  [[nodiscard]] int allowance();
  void join(Agent agent);
  void gather(std::size_t size, Budget& budget);
  /// Gathers those in the way of a quicker track, from about where the agent loses time.
  void walk(Agent agent, std::size_t size, Budget& budget);
  /// Keeps the group's new tracks if they cost at most `allowed` more than the old.
  void replan(int allowed, Budget& budget);

  const Problem& problem_;
  Random random_;
  WorkingPlan plan_;
  std::vector<int> alone_;
  Tick cost_ = 0;              ///< Of the working plan, which may be dearer than the incumbent.
  Tick published_ = kForever;  ///< The incumbent's cost, when this last read or wrote it.
  bool adopted_ = false;
  std::uint64_t rounds_ = 0;    ///< How many groups were tried since the plan was adopted.
  std::uint64_t cold_at_ = 0;   ///< The round at which this spell of annealing ends.
  std::uint64_t heat_ = 0;      ///< In 1024ths, at the start of the spell.
  std::vector<Agent> changed_;  ///< Those whose tracks may differ from the incumbent's.
  std::vector<bool> is_changed_;
  std::vector<Agent> group_;
  std::vector<int> earliest_;  ///< For each of the group, while none of them is in the table.
  Tracks fresh_;               ///< Likewise, its new track.
};

}  // namespace wayfield::detail::fleet
