#pragma once

#include <algorithm>

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// Tracks that may collide, however many at one place. An agent with no track is nowhere.
class Draft {
 public:
  Draft(const FleetGraph& graph, std::size_t agents)
      : graph_(graph), tracks_(agents), visitors_(graph.size()) {}

  [[nodiscard]] const Tracks& tracks() const { return tracks_; }
  [[nodiscard]] Vertex at(Agent agent, int tick) const {
    return tracks_[agent][std::min(std::size_t(tick), tracks_[agent].size() - 1)];
  }

  void set(Agent agent, Track track) {
    for (const Vertex vertex : tracks_[agent]) std::erase(visitors_[vertex], agent);
    tracks_[agent] = std::move(track);
    for (const Vertex vertex : tracks_[agent]) {
      std::vector<Agent>& visitors = visitors_[vertex];
      if (visitors.empty() || visitors.back() != agent) visitors.push_back(agent);
    }
  }

  /// Calls `visit(agent)` for each that collides with a step or a wait that begins at this tick.
  void for_each_collision(Vertex from, Vertex to, int tick, const auto& visit) const {
    for (const Agent other : visitors_[to]) {
      const Vertex next = at(other, tick + 1);
      if (next == to || (next == from && at(other, tick) == to)) visit(other);
    }
    graph_.for_each_crossing(from, to, [&](Vertex one, Vertex next) {
      for (const Agent other : visitors_[one]) {
        if (at(other, tick) == one && at(other, tick + 1) == next) visit(other);
      }
    });
  }

 private:
  const FleetGraph& graph_;
  Tracks tracks_;
  std::vector<std::vector<Agent>> visitors_;  ///< For each vertex, those whose tracks touch it.
};

}  // namespace wayfield::detail::fleet
