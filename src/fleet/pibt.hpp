#pragma once

#include <utility>

#include "fleet/distances.hpp"
#include "fleet/random.hpp"

namespace wayfield::detail::fleet {

/// The agents at one tick, and what they want.
struct Crowd {
  std::span<const Vertex> now;  ///< Distinct.
  /// To each agent's goal. With null, or with no way there, an agent only gets out of the way.
  std::span<const Distances* const> distances;
  std::span<const Agent> order;  ///< Every agent once, the most urgent first.
  /// Empty, or for each agent the vertex that it tries first. One out of reach is ignored.
  std::span<const Vertex> preferred{};
  std::span<const Vertex> barred{};  ///< Only the steps that are given may end there.
  /// The distances count prices, so that a lower one does not mean a better step. Every step down
  /// is then as good as another, unless it pushes an agent.
  bool flowing = false;
};

/// One step for all agents, by priority inheritance with backtracking (Okumura, Machida, Défago and
/// Tamura, 2022): an agent takes its best step, and pushes whoever stands there. Agents that must
/// pass in a corridor back out to a junction (Okumura, 2023), and of equal steps an agent takes the
/// one that least hinders its neighbours (Okumura and Nagai, 2025).
class Pibt {
 public:
  Pibt(const FleetGraph& graph, std::uint64_t seed);

  /// Fills in each entry of `next` that is `kNoVertex`. The others are waits or steps of the graph
  /// that must be made. Returns false if it finds no way around those, so with none it never does.
  /// No agent is pushed to where it could no longer reach its goal.
  bool step(const Crowd& crowd, std::span<Vertex> next);

  /// The effort since this was last asked, for a `Budget`.
  [[nodiscard]] std::uint64_t take_effort() { return std::exchange(effort_, 0); }

 private:
  struct Option {
    int rank;  ///< The lowest is tried first.
    Vertex to;
  };
  /// An agent in a chain of pushes. Those of the last link are at the end of `options_`.
  struct Link {
    Agent agent;
    std::uint32_t first_option;
    Agent follower;  ///< The agent for which it backs out of a corridor.
  };
  /// The ways on from a vertex, apart from the way back.
  struct Exits {
    int count = 0;
    Vertex last = kNoVertex;
  };

  bool reserve_given_steps();
  bool push(Agent first);
  void add_link(Agent agent);
  [[nodiscard]] int flowing_rank(const Distances& distances, Vertex from, Vertex to);
  std::size_t best_option(const Link& link);
  [[nodiscard]] int hindrance(Vertex from, Vertex to) const;
  [[nodiscard]] bool is_free(Vertex from, Vertex to) const;
  void reserve(Agent agent, Vertex to);

  Agent agent_to_let_past(Agent agent, Vertex wanted);
  bool must_pass(Agent behind, Agent ahead, Vertex from, Vertex to);
  bool leads_to_junction(Vertex from, Vertex to);
  Exits exits(Vertex from, Vertex to);
  [[nodiscard]] bool has_step(Vertex from, Vertex to) const;

  const FleetGraph* graph_;
  Random random_;
  std::uint64_t effort_ = 0;
  Crowd crowd_;
  std::span<Vertex> next_;
  std::vector<Agent> standing_;  ///< Who is at each vertex now.
  std::vector<Agent> coming_;    ///< Who will be there next.
  std::vector<Link> chain_;
  std::vector<Option> options_;
};

}  // namespace wayfield::detail::fleet
