#include "fleet/distances.hpp"

namespace wayfield::detail::fleet {

Distances::Distances(const FleetGraph& graph, std::span<const Vertex> goals)
    : steps_(graph.size(), kFar) {
  std::vector<Vertex> queue(goals.begin(), goals.end());
  for (const Vertex goal : goals) steps_[goal] = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const Vertex from : graph.predecessors(queue[next])) {
      if (steps_[from] != kFar) continue;
      steps_[from] = steps_[queue[next]] + 1;
      queue.push_back(from);
    }
  }
}

}  // namespace wayfield::detail::fleet
