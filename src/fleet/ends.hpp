#pragma once

#include "fleet/problem.hpp"

namespace wayfield::detail::fleet {

/// Where agents start and may end. Unlike a `Problem`, it leaves an agent its choice of goals, so
/// what is proven of it holds for every assignment.
struct Ends {
  const FleetGraph& graph;
  std::vector<Vertex> starts;
  std::vector<Vertex> goals;                ///< `kNoVertex` for an agent that has a choice.
  std::vector<const Distances*> distances;  ///< To the nearest of each agent's goals.
  std::vector<int> earliest;                ///< No agent could arrive sooner if it were alone.
  const BusyCells* busy = nullptr;

  [[nodiscard]] std::size_t agents() const { return starts.size(); }
  [[nodiscard]] int distance(Agent agent, Vertex from) const { return (*distances[agent])[from]; }
};

/// Some agents, each once.
using Group = std::vector<Agent>;

}  // namespace wayfield::detail::fleet
