#pragma once

#include "fleet/track_search.hpp"

namespace wayfield::detail::fleet {

/// Tracks for some or all of the agents, none of which collide, with the table that holds them and
/// a list of who passes each vertex.
class WorkingPlan {
 public:
  /// The problem must outlive it. Once the budget has ended, it finds and admits nothing.
  WorkingPlan(const Problem& problem, Budget& budget);

  /// An agent that has no place in the plan has an empty one.
  [[nodiscard]] const Tracks& tracks() const { return tracks_; }
  [[nodiscard]] int arrival(Agent agent) const { return int(tracks_[agent].size()) - 1; }

  /// The soonest that an agent which is not in the table could stay at its goal, if it cannot
  /// before the `known` tick.
  [[nodiscard]] int earliest(Agent agent, int known) const {
    return table_.free_from(problem_.goals[agent], known);
  }
  [[nodiscard]] int earliest(Agent agent) const { return earliest(agent, problem_.alone(agent)); }

  void clear(Budget& budget);
  /// For a track that it has found, or that it `admits`.
  void place(Agent agent, const Track& track, Budget& budget);
  void lift(Agent agent, Budget& budget);
  // A trial changes only the table, and the tracks that it keeps are then recorded.
  void add(const Track& track, Budget& budget);
  void remove(const Track& track, Budget& budget);
  void record(Agent agent, const Track& track, Budget& budget);

  /// As `TrackSearch::find`, for an agent that is not in the table. Its goal need not be free from
  /// the earliest tick on.
  bool find(Agent agent, TrackSearch::Limits limits, Budget& budget, Random& random, Track& track);
  /// Whether these vertices lead such an agent to its goal by legal steps, and collide with
  /// nothing.
  [[nodiscard]] bool admits(Agent agent, const Track& track, Budget& budget);
  /// It then finds and admits nothing until it is cleared.
  [[nodiscard]] bool is_full() const { return table_.bytes() > kMostBytes; }

  [[nodiscard]] Agent parked_at(Vertex vertex) const { return parked_[vertex]; }
  /// `kNobody` if the vertex is free then, or only busy.
  [[nodiscard]] Agent who(Vertex vertex, int tick) const;
  /// Calls `visit(agent)` for each that collides with a step or a wait that begins at this tick.
  void for_each_in_the_way(Vertex from, Vertex to, int tick, const auto& visit) const {
    if (const Agent other = who(to, tick + 1); other != kNobody) visit(other);
    if (from == to || !table_.is_barred(from, to, tick)) return;
    const auto moving = [&](Vertex one, Vertex next) {
      const Agent other = who(one, tick);
      if (other != kNobody && tick < arrival(other) && tracks_[other][tick + 1] == next) {
        visit(other);
      }
    };
    moving(to, from);
    table_.graph().for_each_crossing(from, to, moving);
  }

 private:
  /// A whole stay, so that a long wait does not make a long list.
  struct Visit {
    int first;
    int end;
    Agent agent;

    friend bool operator==(Visit, Visit) = default;
  };
  static constexpr std::size_t kMostBytes = std::size_t{512} << 20;

  /// Whether the table can hold a track that ends at this tick. If so, it has the busy cells so
  /// far.
  [[nodiscard]] bool has_room(int tick, Budget& budget);

  const Problem& problem_;
  Occupancy table_;
  int busy_ticks_ = 0;  ///< The table has the busy cells of all ticks before this.
  TrackSearch search_;
  Tracks tracks_;
  std::vector<std::vector<Visit>> visits_;  ///< For each vertex, in no order.
  std::vector<Agent> parked_;               ///< For each vertex, the agent whose track ends there.
};

/// One of the steps that bring an agent nearer to its goal, by chance; or the goal itself.
[[nodiscard]] Vertex step_nearer(const Problem& problem, Agent agent, Vertex from, Random& random);

}  // namespace wayfield::detail::fleet
