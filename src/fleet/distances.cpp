#include "fleet/distances.hpp"

#include <limits>

namespace wayfield::detail::fleet {
namespace {

/// Breadth-first search back from the goals. It gives no table if a distance does not fit.
template <class Count>
std::vector<Count> count_steps(const FleetGraph& graph, std::span<const Vertex> goals) {
  constexpr Count kUnseen = std::numeric_limits<Count>::max();
  std::vector<Count> steps(graph.size(), kUnseen);
  std::vector<Vertex> queue(graph.size() + 1);
  std::size_t end = 0;
  // Whether a vertex is new is a coin toss to the branch predictor, so there is no branch on it.
  const auto offer = [&](Vertex vertex, Count count) {
    queue[end] = vertex;
    end += std::size_t{steps[vertex] == kUnseen};
    steps[vertex] = std::min(steps[vertex], count);
  };
  for (const Vertex goal : goals) offer(goal, 0);
  for (std::size_t next = 0; next < end; ++next) {
    const auto count = Count(steps[queue[next]] + 1);
    if (count == kUnseen) return {};
    for (const Vertex from : graph.predecessors(queue[next])) offer(from, count);
  }
  return steps;
}

}  // namespace

Distances::Distances(const FleetGraph& graph, std::span<const Vertex> goals)
    : narrow_(count_steps<std::uint16_t>(graph, goals)) {
  if (narrow_.empty()) wide_ = count_steps<std::uint32_t>(graph, goals);
}

}  // namespace wayfield::detail::fleet
