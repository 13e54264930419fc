#pragma once

#include <deque>

#include "fleet/working_plan.hpp"

namespace wayfield::detail::fleet {

/// Prioritised planning (Erdmann and Lozano-Pérez, 1987): agents are planned one at a time, each
/// round those before it, and the shortest journeys first. One that finds no track sends some that
/// are in its way to the back of the queue, and more of them each time. It is quick and its plans
/// are cheap where there is room, but it proves nothing.
class Prioritised {
 public:
  /// The problem must outlive it.
  Prioritised(const Problem& problem, std::uint64_t seed, Budget& budget);

  /// Starts with those of the `guesses` that are legal. There is one for each agent, or none.
  void start(const Tracks& guesses, Budget& budget);
  /// Goes on for about `effort`, and tells whether every agent now has its track.
  bool run(Budget& budget, std::uint64_t effort);
  [[nodiscard]] const Tracks& tracks() const { return plan_.tracks(); }

  /// Whether it has sent few agents back, and has taken no more effort than those that it has
  /// placed would need with room.
  [[nodiscard]] bool keeps_pace() const;
  /// Whether the agents have sent each other back so often that a new start is the better hope.
  [[nodiscard]] bool goes_round() const;

 private:
  bool plan(Agent agent, Budget& budget);
  void make_way(Agent agent, Budget& budget);
  /// A track that it could take if it were alone.
  const Track& lone_track(Agent agent);

  const Problem& problem_;
  WorkingPlan plan_;
  Random random_;
  std::deque<Agent> queue_;
  std::vector<int> failures_;  ///< Of each agent, since the start.
  int most_failures_ = 0;
  std::size_t sent_back_ = 0;
  int starts_ = 0;
  std::uint64_t spent_ = 0;
  std::uint64_t all_ticks_ = 0;     ///< The sum of what the agents would need alone.
  std::uint64_t placed_ticks_ = 0;  ///< The same for those that have a track.
  std::vector<Agent> in_the_way_;
  Track track_;
};

}  // namespace wayfield::detail::fleet
