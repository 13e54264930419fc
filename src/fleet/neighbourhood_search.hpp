#pragma once

#include "fleet/incumbent.hpp"
#include "fleet/track_search.hpp"

namespace wayfield::detail::fleet {

/// Large neighbourhood search, after MAPF-LNS (Li, Chen, Harabor, Stuckey and Koenig, 2021). It
/// takes a few agents that are in each other's way out of a plan, and plans them again one by one.
class NeighbourhoodSearch {
 public:
  /// The problem must outlive it.
  NeighbourhoodSearch(const Problem& problem, std::uint64_t seed);

  /// Spends about `effort` on making the incumbent's plan cheaper. It goes on where it left off,
  /// unless another solver has found a cheaper plan since.
  void run(Budget& budget, std::uint64_t effort, Incumbent& best);

 private:
  struct Visit {
    int tick;
    Agent agent;
  };

  void adopt(const Incumbent& best, Budget& budget);
  void publish(Incumbent& best);
  void note_visits(Agent agent);
  void forget_visits(Agent agent);
  [[nodiscard]] int arrival(Agent agent) const { return int(tracks_[agent].size()) - 1; }
  [[nodiscard]] int delay(Agent agent) const { return arrival(agent) - alone_[agent]; }
  [[nodiscard]] Agent who(Vertex vertex, int tick) const;
  void join(Agent agent);
  void gather(std::size_t size, Budget& budget);
  void walk(Agent agent, std::size_t size, Budget& budget);
  void replan(int allowance, Budget& budget);

  const Problem& problem_;
  Random random_;
  Occupancy table_;
  TrackSearch search_;
  std::vector<int> alone_;
  std::vector<Agent> owners_;
  std::vector<std::vector<Visit>> visits_;
  Tracks tracks_;
  Tick cost_ = 0;
  Tick published_ = kForever;
  std::vector<Agent> changed_;
  std::vector<bool> is_changed_;
  std::vector<Agent> group_;
  std::vector<int> earliest_;
  Tracks fresh_;
};

}  // namespace wayfield::detail::fleet
